"""Published wordings. Each claim is checked against its meaning, written out as Python."""

import random
from itertools import product

import pytest
from conftest import reason, reason_json

from reason_engine import InputError, worlds
from reason_engine.encoders import parse

MEET = "You meet three inhabitants: Ode, Pax and Rue."
CLAIMS = {
    "Pax is a knight": lambda o, p, r: p,
    "Pax is not a knave and I am a knave": lambda o, p, r: p and not o,
    "if Pax is a knave then Rue is a knight": lambda o, p, r: p or r,
    "If Pax is a liar, then Rue is a truth-teller": lambda o, p, r: p or r,
    "Pax is a knight if and only if Rue is a knave": lambda o, p, r: p != r,
    "it is not the case that (Pax is a knight or (Rue is a knave and Ode is a knight))": lambda o, p, r: (
        not (p or (o and not r))
    ),
    "(Pax is a knight and Rue is a knight) or Ode is a knave": lambda o, p, r: (p and r) or not o,
    "either Pax is a knight or I am a knave": lambda o, p, r: p or not o,
    "at least one of the following is true: that Pax is a knave or that I am a knave": lambda o, p, r: (
        not (p and o)
    ),
    "only a knave would say that Rue is a knave": lambda o, p, r: r,
    "Pax could claim that I am a knave": lambda o, p, r: p != o,
    "Pax would tell you that Rue is a knight": lambda o, p, r: p == r,
    "Rue could say that Pax is a knave": lambda o, p, r: p != r,
    "it's false that Pax is a knave": lambda o, p, r: p,
    "it's not the case that Pax is a knave": lambda o, p, r: p,
    "Pax and Rue are both knights or both knaves": lambda o, p, r: p == r,
    "I and Rue are the same": lambda o, p, r: o == r,
    "Pax and I are not the same": lambda o, p, r: o != p,
    "Pax and Rue are different": lambda o, p, r: p != r,
    "of Pax and I, exactly one is a knight": lambda o, p, r: p != o,
    "neither Pax nor I are knaves": lambda o, p, r: p and o,
    "both I and Rue are knaves": lambda o, p, r: not (o or r),
    "both Pax is a knight and I is a knave": lambda o, p, r: p and not o,
    "I know that Pax is a knave and that Rue is a knight": lambda o, p, r: r and not p,
    "Pax lies": lambda o, p, r: not p,
    "Pax never lies": lambda o, p, r: p,
    "Pax doesn't tell the truth": lambda o, p, r: not p,
    "Rue is always honest": lambda o, p, r: r,
    "Rue is lying": lambda o, p, r: not r,
    "only one of Ode, Pax and Rue lies": lambda o, p, r: o + p + r == 2,
    "exactly two of Ode, Pax and Rue tells the truth": lambda o, p, r: o + p + r == 2,
    "at least one of Pax and Rue always tells the lies": lambda o, p, r: not (p and r),
    "Ode, Pax and Rue all tell the truth": lambda o, p, r: o and p and r,
    "either exactly two of Ode, Pax and Rue tell the truth or none of them": lambda o, p, r: (
        o + p + r in (0, 2)
    ),
    "either all three of Ode, Pax and Rue lie, or two of them tell the truth": lambda o, p, r: (
        o + p + r in (0, 2)
    ),
    "either exactly one of Ode, Pax and Rue lies, or all three of them": lambda o, p, r: o + p + r in (0, 2),
    "they is not the same type as Rue": lambda o, p, r: o != r,
    "Pax is the same type as Rue": lambda o, p, r: p == r,
    "at least two of us are knaves": lambda o, p, r: o + p + r <= 1,
    "you can trust everything Pax says": lambda o, p, r: p,
}
SPEECH = [
    "Ode says {}.",
    "Ode said that {}.",
    "Ode told you that {}.",
    'Ode exclaimed, "{}."',
    'Ode was heard saying, "{}".',
    "Ode tells you, `{}.'",
    "Ode claims, ‘{}.’",
    "According to Ode, “{}”.",
    "According to Ode, {}.",
    'In Ode\'s words: "{}".',
    'As Ode put it, "{}".',
    'In a statement by Ode: "{}".',
    '"{}," Ode declared.',
    '"{}," says Ode.',
    '"{}" - Ode.',
    '"{}." — Ode',
    "\nOde: {}\n",
]


def honest(text):
    puzzle = parse(text)
    role = puzzle.attributes[0].values[0]
    return {tuple(world[f"{person}.kind"] == role for person in puzzle.people) for world in worlds(puzzle)}


def refused(text):
    with pytest.raises(InputError) as caught:
        parse(text)
    return caught.value.problems


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.slow
def test_every_claim_in_every_form_of_speech(claim):
    expected = {
        world for world in product((True, False), repeat=3) if bool(CLAIMS[claim](*world)) == world[0]
    }
    for form in SPEECH:
        assert honest(f"Knights tell the truth and knaves lie. {MEET} {form.format(claim)}") == expected, form


@pytest.mark.parametrize(
    ("preamble", "roles"),
    [
        (
            "A town is inhabited by angels and devils. Angels always tell the truth, and devils always lie.",
            ("angel", "devil"),
        ),
        ("Knaves always tell the truth, and knights always lie.", ("knave", "knight")),
        ("Heros always tell the truth. Witches never tell the truth.", ("hero", "witch")),
        ("On this island live sages, who never lie, and fools, who always lie.", ("sage", "fool")),
        ("Liars always tell the truth, and truth-tellers always lie.", ("liar", "truth-teller")),
    ],
)
def test_the_roles_are_read_from_the_text(preamble, roles):
    text = f"{preamble} Ode says that Ode is a {roles[1]} and Pax is a {roles[1]}."
    assert parse(text).attributes[0].values == roles
    assert honest(text) == {(False, True)}


WEB = """In this puzzle, each person either always tells the truth or always lies.
Clues: Ode is at the old mill. Pax is at the mill. Rue had soup for lunch. the person at the old mill lies.Rue
says the person at the mill tells the truth. Pax thinks their cousin is lying. Pax says Rue is tall.
Sol says the person at the old mill tells the truth.
Does Sol lie? Do Ode and the person at the mill tell the truth?
Your answer should be yes (if they tell the truth), no or unknown."""


def test_a_web_of_lies_with_places_and_distractions():
    (row,) = reason_json("solve", "-", input=WEB)
    assert (row["format"], row["answer"]) == ("prose", "yes, no, unknown")
    assert [note["text"][:9] for note in row["ignored"]] == [
        "Rue had s",
        "Pax think",
        "Pax says ",
        "Your answ",
    ]
    assert "passed over 4 sentences" in reason("solve", "-", input=WEB).stderr


def test_every_command_reads_prose():
    says = {
        "explain": "Sol is a liar",
        "count": "2 worlds",
        "worlds": "Sol.kind=liar",
        "cnf": "Sol.kind=liar",
        "draw": ">Sol<",
    }
    for command, words in says.items():
        assert words in reason(command, "-", input=WEB).stdout, command
    assert reason_json("ask", "-", "Sol is a liar", input=WEB)[0]["verdict"] == "true"
    converted = reason("convert", "-", input=WEB).stdout
    assert (
        reason_json("solve", "-", input=converted)[0]["possible"]
        == reason_json("solve", "-", input=WEB)[0]["possible"]
    )


def test_case_and_wrapping_do_not_matter():
    text = "Ode lies. Pax says Ode tells the truth. Mary Ann says Pax lies. Does Mary Ann tell the truth?"
    for typed in (
        text,
        text.replace(" tells", "\r\ntells"),
        text.replace(". ", "\n"),
        text.replace("Mary ", "").lower(),
    ):
        assert reason("solve", "-", input=typed).stdout == "yes\n"


def test_a_warning_when_either_matters():
    start = "You meet two inhabitants: Ode and Pax. Pax says that Ode and Pax are the same. "
    assert parse(start + "Ode says, `Either I am a knight or Pax is a knight.'").warnings
    assert not parse(start + "Ode says, `Either Pax is a knight or Pax is a knave.'").warnings


UNSUPPORTED = [
    "{0} rarely tells the truth.",
    "{0} lies on Mondays.",
    "{0} says {1} sometimes lies.",
    "{0} says {1} is a fibber.",
    "{0} doubts that {1} lies.",
    "{0} believes {1} is a liar.",
    "{0} says that {1} says that {0} lies.",
    "{0} says {1} lies, but {0} tells the truth.",
    "{0} agrees with {1}.",
    "{0} is just like {1}.",
    "{0} cannot be trusted.",
    "{0} is more honest than {1}.",
    "{0} says two of {0} and {1} lie.",
    "{0} says {1} lies and {0} lies or {1} tells the truth.",
    "{0} says that 2 + 2 = 5.",
    "{0} thinks {1} lies, and {0} is right.",
    "{0} says all three of {0} and {1} lie.",
    "Perhaps {0} said that {1} lies.",
    "{0} never said that {1} lies.",
    "Some people sometimes lie.",
    "Each person either always tells the truth or always lies, except on Sundays.",
    "The person at the pier lies.",
    "Give your answer assuming that exactly one of them lies.",
    "For example, {0} lies.",
    "What would {0} say?",
    "{0} might be a knave.",
]


@pytest.mark.parametrize("wording", UNSUPPORTED)
def test_unsupported_wordings_about_honesty_are_refused(wording):
    rng = random.Random(wording)
    for _ in range(4):
        sentences = ["Ode tells the truth.", "Pax says Ode lies.", "Rue says Pax lies.", "Sol says Rue lies."]
        mutant = sentences[rng.randrange(1, 4)] = wording.format(*rng.sample(["Ode", "Sol"], 2))
        problems = refused(" ".join([*sentences, "Does Sol tell the truth?"]))
        assert [(problem.text, problem.cause[:10]) for problem in problems] == [(mutant, "unreadable")]


@pytest.mark.parametrize("wording", ["So does Rue.", "Rue does not.", "She lies."])
def test_a_fact_does_not_lean_on_one_that_came_before_the_testimony(wording):
    assert refused(f"Ode tells the truth. Pax says Ode lies. {wording} Rue says Pax lies.")[0].text == wording


def test_any_word_put_into_a_claim_about_honesty_is_refused():
    rng = random.Random(0)
    words = "allegedly seldom perhaps hardly supposedly formerly secretly almost tomorrow".split()
    for claim in CLAIMS:
        parts = claim.split()
        parts.insert(rng.randint(0, len(parts)), rng.choice(words))
        problem, *_ = refused(f"{MEET} {rng.choice(SPEECH).format(' '.join(parts))} Pax is a knight.")
        assert problem.cause.startswith("unreadable")


@pytest.mark.parametrize(
    "frame",
    [
        "The island is inhabited by knights, knaves and spies.",
        "The island is inhabited by spies, knights and knaves.",
        "Saints always tell the truth.",
        "Knights always tell the truth, knaves always lie, and married knights always lie.",
        "Knights tell the truth and knaves lie, but not at night.",
        "There are both knights and knaves on the island.",
        "You meet three inhabitants: Ode and Pax.",
        "Pax says that Ode is a spy.",
    ],
)
def test_frames_that_change_the_rules_are_refused(frame):
    assert refused(f"{frame} Ode says that Pax is a knight.")[0].text == frame


def test_text_without_testimony_is_refused():
    assert "holds no testimony" in reason("solve", "-", input="It was a dark night.", status=2).stderr
