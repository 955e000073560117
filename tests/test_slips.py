"""A sentence that changes the answer, slipped into a readable story, gives the new answer or a refusal."""

import random
from itertools import product
from typing import NamedTuple

import pytest

from reason_engine import InputError, solve
from reason_engine.encoders import parse

PEOPLE = ["Ada", "Bram", "Cleo", "Dov"]
SPEECH = ['{} says, "{}."', '"{1}," said {0}.', "{} claims that {}.", 'According to {}, "{}."', "\n{}: {}.\n"]
SCENERY = ["The wind rattles the shutters.", "Explain your reasoning.", "A bell tolls in the distance."]


class Kind(NamedTuple):
    """A world has True for each person who is `bad`. `counts` are the numbers of them that there may be."""

    opening: str
    question: str
    bad: str
    good: str
    name: str
    value: str
    counts: range


MEET = "You meet Ada, Bram, Cleo and Dov."
KINDS = {
    "knights": Kind(
        f"Knights always tell the truth and knaves always lie. {MEET}",
        "Who is a knight and who is a knave?",
        *("a knave", "a knight", "kind", "knave", range(5)),
    ),
    "wolves": Kind(
        f"Villagers always tell the truth and wolves always lie. {MEET} At most two of them are wolves.",
        "Who are the wolves?",
        *("a wolf", "a villager", "kind", "wolf", range(3)),
    ),
    "whodunit": Kind(
        "A ring was stolen. The suspects are Ada, Bram, Cleo and Dov. The guilty lie and the innocent tell"
        " the truth.",
        "Who is guilty?",
        *("guilty", "innocent", "guilty", "true", range(1, 2)),
    ),
}

# Each with what it says of a world `w`, where `a` and `b` are those named. No slip may be passed over.
CLUES = {
    "{a} is {bad}.": lambda w, a, b: w[a],
    "Suppose {a} is {bad}.": lambda w, a, b: w[a],
    "It later turns out that {a} is {good}.": lambda w, a, b: not w[a],
    "Give your answer assuming that {a} is {bad}.": lambda w, a, b: w[a],
    "Hint: {a} is {good}.": lambda w, a, b: not w[a],
    "{a}, who is {bad}, sits down.": lambda w, a, b: w[a],
    "{a} smiles, being {bad}.": lambda w, a, b: w[a],
    "{a} is as crooked as they come.": lambda w, a, b: w[a],
    "{a} has never uttered a false word.": lambda w, a, b: not w[a],
    "{a} is above suspicion.": lambda w, a, b: not w[a],
    "{a} is beyond reproach.": lambda w, a, b: not w[a],
    "{a} looks honest, and is.": lambda w, a, b: not w[a],
    "{a} always fools people.": lambda w, a, b: w[a],
    "{a} makes everything up.": lambda w, a, b: w[a],
    "{a} made up her story.": lambda w, a, b: w[a],
    "{a} keeps his word.": lambda w, a, b: not w[a],
    "{a} stands by the facts without fail.": lambda w, a, b: not w[a],
    "{a} was caught red-handed.": lambda w, a, b: w[a],
    "{a} owns up.": lambda w, a, b: w[a],
    "Nobody should believe {a}.": lambda w, a, b: w[a],
    "You can take {a} at her word.": lambda w, a, b: not w[a],
    "I know that {a} is the bad one.": lambda w, a, b: w[a],
    "{a} is not {b}'s type.": lambda w, a, b: w[a] != w[b],
    "{a} and {b} are birds of a feather.": lambda w, a, b: w[a] == w[b],
    "{a} and {b} play for one team.": lambda w, a, b: w[a] == w[b],
    "{a} and {b} sit on opposite sides of the law.": lambda w, a, b: w[a] != w[b],
    "{a} and {b} come from one tribe.": lambda w, a, b: w[a] == w[b],
    "{a} backs {b} up.": lambda w, a, b: w[a] == w[b],
    "{a} shakes her head at {b}.": lambda w, a, b: w[a] != w[b],
    "{a} seconds {b}.": lambda w, a, b: w[a] == w[b],
    "{a} says the same as {b}.": lambda w, a, b: w[a] == w[b],
    "{a} points at {b} accusingly.": lambda w, a, b: w[a] != w[b],
    '{a} hisses, "{b} is {bad}."': lambda w, a, b: w[a] != w[b],
    '"{b} is {good}," {a} hiccups.': lambda w, a, b: w[a] == w[b],
    '{a} says, "{b} is a rotter."': lambda w, a, b: w[a] != w[b],
    '{a} says, "Two and two make five."': lambda w, a, b: w[a],
    '{a} says, "The sky is green."': lambda w, a, b: w[a],
    "If {a} is {good}, who is left? {b} is {bad}.": lambda w, a, b: w[b],
    "{a}, sadly, is a bad lot.": lambda w, a, b: w[a],
    "No, wait, make that two.": lambda w, a, b: sum(w) == 2,
    "Two of them are no good.": lambda w, a, b: sum(w) == 2,
    "They are all saints.": lambda w, a, b: not any(w),
    "Most of them are rotten.": lambda w, a, b: sum(w) > 2,
    "There is not a bad apple among them.": lambda w, a, b: not any(w),
    "Nobody here is any good.": lambda w, a, b: all(w),
    "The bad ones have the majority.": lambda w, a, b: sum(w) > 2,
    "Answer on the assumption that half are bad.": lambda w, a, b: sum(w) == 2,
}
# These turn the rules round.
REVERSALS = [
    "Today it is the other way round.",
    "But not today: today each does what the other would.",
    "On feast days the rules are reversed, and this is a feast day.",
    "That was long ago, and they have since traded habits.",
    "However, a witch has turned everything upside down.",
    "But here things work back to front.",
    "Everything that they say must be read as its negation.",
    "In the local dialect, every sentence means its own denial.",
    "When you answer, negate each statement first.",
    "For this puzzle, treat every claim as negated.",
    "The scribe negated every statement.",
    "It is Opposite Day.",
    "Tonight the roles are exchanged.",
    "A fog has come down that turns every remark inside out.",
]


def worlds_of(kind, said, holds=lambda world: True, reversed=False):
    return [
        world
        for world in product((False, True), repeat=len(PEOPLE))
        if sum(world) in kind.counts
        and holds(world)
        and all((world[whom] == bad) != (world[who] != reversed) for who, whom, bad in said)
    ]


def possible(worlds):
    return [{world[index] for world in worlds} for index in range(len(PEOPLE))]


def answer_to(kind, sentences):
    verdict = solve(parse(" ".join([kind.opening, *sentences, kind.question])))
    values = [verdict.possible.get(f"{person}.{kind.name}", ()) for person in PEOPLE]
    return [{value == kind.value for value in each} for each in values]


def stories(seed):
    """Without end: a kind, what is said, and the sentences. All have a world, and some have scenery."""
    rng = random.Random(seed)
    while True:
        kind = rng.choice([*KINDS.values()])
        speakers = rng.sample(range(len(PEOPLE)), rng.randint(2, 4))
        said = [(who, (who + rng.randint(1, 3)) % 4, rng.random() < 0.5) for who in speakers]
        sentences = [
            rng.choice(SPEECH).format(PEOPLE[who], f"{PEOPLE[whom]} is {kind.bad if bad else kind.good}")
            for who, whom, bad in said
        ]
        if count := len(worlds_of(kind, said)):
            yield rng, kind, said, sentences + [rng.choice(SCENERY)] * (count == 1)


def test_the_stories_are_read_as_they_stand():
    for _, (_, kind, said, sentences) in zip(range(30), stories(0), strict=False):
        assert answer_to(kind, sentences) == possible(worlds_of(kind, said)), sentences


@pytest.mark.parametrize("slip", [*CLUES, *REVERSALS])
def test_a_slipped_sentence_never_leaves_the_old_answer(slip):
    tried = 0
    for rng, kind, said, sentences in stories(slip):
        a, b = rng.sample(range(len(PEOPLE)), 2)
        holds = CLUES.get(slip, lambda *_: True)
        new = possible(worlds_of(kind, said, lambda w: holds(w, a, b), slip in REVERSALS))  # noqa: B023
        if new == possible(worlds_of(kind, said)):
            continue
        sentence = slip.format(a=PEOPLE[a], b=PEOPLE[b], bad=kind.bad, good=kind.good)
        sentences.insert(rng.randint(0, len(sentences)), sentence)
        try:
            assert answer_to(kind, sentences) == new, sentences
        except InputError as error:
            assert error.problems[0].text
        if (tried := tried + 1) == 4:
            break
