"""Variables, numbers, phrases and `use`, against plain Python, and the faults that an author can make."""

import operator
import random
import re

import pytest
from conftest import ROOT, reason, reason_json
from oracle import true_in

from reason_engine import InputError, solve
from reason_engine.encoders import assume, load, parse, parse_sentence, to_text
from reason_engine.encoders.language.catalogue import rulebook
from reason_engine.encoders.language.pages import shipped

NAMES = ["Ann", "Ben", "Cy"]
HEAD = """people: Ann, Ben, Cy
seating: row
each has an age: 1 to 3
each has a role: cook, monk, wolf
unknown luck: -1, 0, 2
group villager: cook, monk
list night: 1 to 2
let X, Y, Z be people
let T, U be nights
let R be a role
let N be a number
let G be a group
let S be a sentence
let Q be an amount
let P be a predicate
known "X died on night T"
unknown "X likes Y", "the moon is full on night T"
"X is old" means X's age is at least 2.
"X is [much] older than Y", "Y looks/seems up to X" means
    X's age is more than Y's age.
"the score of X" means X's age times 2 minus the number of people who like X.
"X has N fans" means exactly N people like X.
"X doubts S" means X is a wolf or it is false that S.
"X trusts G" means for every Y such that Y is one of G, X likes Y.
"X plays the R" means X is R.
"Q elders P" means Q old people P.
Ben died on night 2.
"""
SIGNS = {"plus": operator.add, "minus": operator.sub, "times": operator.mul}
RELATIONS = {"": "eq", "not": "ne", "more than": "gt", "less than": "lt", "at least": "ge", "at most": "le"}
AMOUNTS = {
    "every": all,
    "some": any,
    "no": lambda found: not any(found),
    "exactly one": lambda found: sum(found) == 1,
    "at least two": lambda found: sum(found) >= 2,
    "most": lambda found: 2 * sum(found) > len(found),
}
RANGES = {"X": NAMES, "Y": NAMES, "Z": NAMES, "T": [1, 2], "U": [1, 2], "R": ["cook", "monk", "wolf"]}


class Maker:
    """Each method gives words and their meaning: a function of `w`, the world with the variables' values."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def one(self, bound, variables, constants):
        word = self.rng.choice([*constants, *(each for each in bound if each in variables for _ in "123")])
        return word, lambda w: w.get(word, word)

    def number(self, bound, depth):
        rng, (x, who), n = self.rng, self.one(bound, "XYZ", NAMES), self.rng.randint(0, 3)
        options = [
            self.one(bound, "TU", [n]),
            (f"{x}'s age", lambda w: age(w, who(w))),
            (f"{x}'s seat", lambda w: NAMES.index(who(w)) + 1),
            ("the luck", lambda w: int(w["luck"])),
            (f"the score of {x}", lambda w: 2 * age(w, who(w)) - fans(w, who(w))),
            ("the number of old villagers", lambda w: sum(age(w, p) > 1 and not wolf(w, p) for p in NAMES)),
        ]
        if depth and (free := [each for each in "XYZ" if each not in bound]):
            (a, first), (b, second), (c, third) = (self.number(bound, 0) for _ in "abc")
            sign, (text, holds) = rng.choice([*SIGNS]), self.sentence([*bound, free[0]], 0)
            options += [
                (f"{a} minus {b} times {c}", lambda w: first(w) - second(w) * third(w)),
                (f"({a} {sign} {b}) times {c}", lambda w: SIGNS[sign](first(w), second(w)) * third(w)),
                (
                    f"the number of {free[0]} such that ({text})",
                    lambda w: sum(holds(w | {free[0]: p}) for p in NAMES),
                ),
            ]
        return rng.choice(options)

    def sentence(self, bound, depth):
        rng, free = self.rng, [each for each in RANGES if each not in bound]
        if depth and rng.random() < 0.7:
            variable, amount = rng.choice(free), rng.choice([*AMOUNTS])
            (a, such), (b, holds) = (self.sentence([*bound, variable], depth - 1) for _ in "ab")
            if rng.random() < 0.5:
                a, such = "", lambda w: True

            def meaning(w):
                worlds = [w | {variable: value} for value in RANGES[variable]]
                return AMOUNTS[amount]([holds(each) for each in worlds if such(each)])

            return f"for {amount} {variable}{f' such that ({a})' * bool(a)}, ({b})", meaning
        (x, p), (y, q) = (self.one(bound, "XYZ", NAMES) for _ in "xy")
        (t, night), (r, role) = self.one(bound, "TU", [1, 2]), self.one(bound, "R", RANGES["R"])
        (a, first), (b, second) = self.number(bound, 1), self.number(bound, 0)
        relation, amount = rng.choice([*RELATIONS]), rng.choice([*AMOUNTS])
        compare = getattr(operator, RELATIONS[relation])
        return rng.choice(
            [
                *[(f"{a} is {relation} {b}", lambda w: compare(first(w), second(w)))] * 4,
                (f"{a} is odd", lambda w: first(w) % 2 == 1),
                (f"{x} is not {y}", lambda w: p(w) != q(w)),
                (f"{x} does not like {y}", lambda w: not likes(w, p(w), q(w))),
                (f"{x} is much older than {y}", lambda w: age(w, p(w)) > age(w, q(w))),
                (f"{x} looked up to {y}", lambda w: age(w, p(w)) < age(w, q(w))),
                (f"nobody is older than {y}", lambda w: all(age(w, z) <= age(w, q(w)) for z in NAMES)),
                (f"{x} died on night {t}", lambda w: (p(w), night(w)) == ("Ben", 2)),
                (f"someone died on night {t} plus 1", lambda w: night(w) == 1),
                (f"the moon is not full on night {t}", lambda w: not full(w, night(w))),
                (f"the moon was full on night {b} plus 0", lambda w: full(w, second(w))),
                (f"{x} has {b} fans", lambda w: fans(w, p(w)) == second(w)),
                (f"{x} plays the {r}", lambda w: w[f"{p(w)}.role"] == role(w)),
                (f"{x} is a villager", lambda w: not wolf(w, p(w))),
                (f"{x} doubts ({y} is old)", lambda w: wolf(w, p(w)) or age(w, q(w)) < 2),
                (f"{x} trusts the wolves", lambda w: all(likes(w, p(w), z) for z in NAMES if wolf(w, z))),
                (
                    f"{amount} elders like {y}",
                    lambda w: AMOUNTS[amount]([likes(w, z, q(w)) for z in NAMES if age(w, z) > 1]),
                ),
                (
                    f"at most ({b}) people are wolves",
                    lambda w: sum(wolf(w, z) for z in NAMES) <= second(w),
                ),
            ]
        )


def age(w, who):
    return int(w[f"{who}.age"])


def wolf(w, who):
    return w[f"{who}.role"] == "wolf"


def likes(w, who, whom):
    return w[f"{who} likes {whom}"] == "true"


def fans(w, whom):
    return sum(likes(w, who, whom) for who in NAMES)


def full(w, night):
    return w.get(f"the moon is full on night {night}") == "true"


@pytest.mark.parametrize("seed", range(12))
def test_sentences_mean_what_plain_python_says(seed):
    maker = Maker(seed)
    said = [maker.sentence([], depth) for depth in (0, 0, 0, 0, 1, 1, 1, 2)]
    words, holds = maker.sentence(["X", "T"], 0)
    text = HEAD + "".join(f"Cy: {each}.\n" for each, _ in said) + f"If Ann is Ann then ({words}).\n"
    meanings = [meaning for _, meaning in said]
    meanings.append(lambda w: all(holds(w | {"X": x, "T": t}) for x in NAMES for t in (1, 2)))
    for puzzle in (parse(text), parse(to_text(parse(text)))):
        for _ in range(40):
            world = {name: maker.rng.choice(values) for name, values in puzzle.domains.items()}
            for each, meaning in zip([*puzzle.statements, puzzle.facts[-1]], meanings, strict=True):
                assert true_in(each.formula, world) == meaning(world), (each.text, world)


def test_only_a_plain_fact_or_an_assumption_logs_a_known_phrase():
    puzzle = parse(HEAD + "Ann and Cy died on night 1.\nAnn: Ann died on night 2.\nWho died on night 2?")
    assert solve(puzzle).answers[0].certain == ("Ben",)
    assert [fact.event for fact in parse(HEAD + "Nobody died on night 1.").facts] == [True, False]
    later = assume(assume(puzzle, "Cy is a wolf"), "Ann died on night 2")
    assert solve(later).answers[0].certain == ("Ann", "Ben")
    assert (solve(later).forced["Ann.1"], solve(later).forced["Cy.role"]) == ("true", "wolf")
    assert solve(parse(to_text(later))).possible == solve(later).possible
    assert solve(puzzle).forced["Ann.1"] == "false"
    assert "logged only" in parse(HEAD + "Ann or Cy died on night 1.").warnings[0].reason


def test_a_filling_is_expanded_once():
    chain = "".join(f'"X has level{n + 1}" means X has level{n} or X has level{n}.\n' for n in range(45))
    puzzle = parse(f'{HEAD}"X has level0" means X is a wolf.\n{chain}Ann has level45.')
    assert solve(puzzle).forced["Ann.role"] == "wolf"


def test_show_merges_worlds():
    text = HEAD + 'show role, "the moon is full on night T"'
    assert reason_json("count", "-", input=text)[0]["worlds"] == str(27 * 4)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ('"X is tall" means X is big.\n"X is big" means X is tall.', "leads back to itself"),
        ('"X is tall" means Y likes X.', "Y is not a slot"),
        ('"X is old" means X is a wolf.', "declared twice"),
        ('"X is a wolf" means X is old.', "declared already"),
        ('"X hugs W" means X is old.', "W is not a variable"),
        ('"X hugs X" means X is old.', "stands twice"),
        ('unknown "X scored N"', "only a definition"),
        ("Ann died on night 7.", "`7` is not a night"),
        ("Ann plays the 3.", "`3` is not a role"),
        ("Ann: X is old.", "which X is meant"),
        ("Is X old?", "which X is meant"),
        ("N is odd.", "only be a slot"),
        ("Ann's role is more than 2.", "is not a number"),
        ("let A be a person", "cannot be a variable"),
        ("let W be a colour\nW is odd.", "not a list"),
        ("show colour", "not an attribute"),
        ("use clocktowr", "no rulebook is called"),
        ('use "/dev/null"', "only a puzzle that is in a file"),
        ("list big: 1 to 900\nlet B, C be bigs\nB is more than C.", "past the limit"),
    ],
)
def test_faults(lines, said):
    with pytest.raises(InputError) as caught:
        parse(HEAD + lines)
    (problem,) = caught.value.problems
    assert said in problem.cause
    assert problem.line > HEAD.count("\n")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game/parts").mkdir(parents=True)

    def save(**files):
        for name, text in files.items():
            path = "game/p.puzzle" if name == "p" else f"game/parts/{name}.rules"
            (tmp_path / path).write_text(text)
        return "game/p.puzzle"

    return save


CAST = 'people: Ann, X\neach may be: tall\nuse "parts/a.rules"\n'


def test_a_rulebook_stands_where_it_is_used_and_keeps_its_variables(folder):
    a = 'use "b.rules"\r\nlet X be a person\r\n"X is short" means X is not big.\r\nFor some X, X is short.'
    puzzle = load(
        folder(
            p=CAST + 'use "parts/b.rules"\nX is big.', a=a, b='let Y be people\n"Y is big" means Y is tall'
        )
    )
    assert solve(puzzle).forced == {"Ann.tall": "false", "X.tall": "true"}
    assert [(fact.file, fact.line) for fact in puzzle.facts] == [("parts/a.rules", 4), ("", 5)]
    assert str(parse_sentence(puzzle, "Ann is big").words) == "Ann is big"


def test_a_fault_in_a_rulebook_names_its_file_and_the_uses_that_led_there(folder):
    a = 'let Y be a person\n"Y is shy" means Y is tall and\n  Y is next to Ann.\n"Y is coy" means Y is shy.'
    errors = reason("solve", folder(p=CAST + "Ann is coy.", a=a), status=2).stderr
    assert errors.startswith("game/parts/a.rules:3:8: nobody has neighbours")
    assert re.findall("Used on (.*?):", errors) == ["line 4 of parts/a.rules", "line 4"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a": 'use "b.rules"', "b": 'use "a.rules"'}, "game/parts/b.rules:1:5: this `use` leads back"),
        ({"a": 'use "../p.puzzle"'}, "game/parts/a.rules:1:5: this `use` leads back"),
        ({"a": '\nuse "c.rules"'}, "game/parts/a.rules:2:5: there is no file game/parts/c.rules"),
    ],
)
def test_faults_of_use(folder, files, said):
    errors = reason("solve", folder(p=CAST, **files), status=2).stderr
    assert errors.startswith(said)
    assert "parts/a.rules is used on line 3" in errors


def test_text_that_is_not_a_file_never_reads_one(folder, tmp_path):
    folder(a="Ann is tall.")
    text = CAST.replace("parts/", f"{tmp_path}/game/parts/")
    assert solve(load(folder(p=text))).forced == {"Ann.tall": "true"}
    assert "only a puzzle that is in a file" in reason("solve", "-", input=text, status=2).stderr
    with pytest.raises(InputError, match="only a puzzle that is in a file"):
        parse(text)


@pytest.mark.parametrize("name", shipped())
def test_each_example_of_a_shipped_rulebook_is_read_and_shown(name):
    book, shown = rulebook(name), reason("rulebooks", name).stdout
    examples = [each for offer in book.offers for each in offer.examples]
    assert len(examples) == book.source.count("# e.g. ") > 0
    assert all(each in shown for each in examples)
    assert book.summary in reason("rulebooks").stdout
    text = (ROOT / f"examples/{name}.puzzle").read_text()
    longer = parse(text + "\n".join(examples))
    assert len(longer.facts) + len(longer.statements) > len(examples)


def test_a_slot_for_an_ordinal():
    puzzle = parse(HEAD + '"X is [the] Nth" means X\'s seat is N and X is old.\n')
    for written in "Ben is second", "Ben is the 2nd":
        assert parse_sentence(puzzle, written).words == "Ben is second"
    with pytest.raises(InputError):
        parse_sentence(puzzle, "Ben is the two")


def test_a_slash_gives_an_article_other_spellings():
    puzzle = parse(HEAD + '"X is in a/the rut" means X is old.\n')
    assert parse_sentence(puzzle, "Ann is in a rut") == parse_sentence(puzzle, "Ann is in the rut")


@pytest.mark.parametrize(
    "sentence",
    ["There are as many cooks as there are monks", "There's an equal number of cooks and monks"],
)
def test_equal_numbers(sentence):
    puzzle = parse(HEAD)
    assert parse_sentence(puzzle, sentence) == parse_sentence(puzzle, "There are as many cooks as monks")


def test_a_copy_of_a_shipped_rulebook_does_the_same(tmp_path):
    (tmp_path / "mine.rules").write_text(reason("rulebooks", "avalon", "--source").stdout)
    original = ROOT / "examples/avalon.puzzle"
    (tmp_path / "p.puzzle").write_text(original.read_text().replace("use avalon", 'use "mine.rules"'))
    assert solve(load(tmp_path / "p.puzzle")).possible == solve(load(original)).possible


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("my rank is 2", "Cy's age is 2"),
        ("Ann and Ben have hats", "Ann is a cook and Ben is a cook"),
        ("Ann doubts that Ben is old", "Ann doubts (Ben is old)"),
        (
            "someone who is old and does not like me is a wolf",
            "for some X, X is old and X is a wolf and X does not like Cy",
        ),
    ],
)
def test_phrases_bend_as_english_does(written, plain):
    more = """"X's rank" means X's age.\n"X has a hat" means X is a cook.\n"""
    verdict = solve(parse(f"{HEAD}{more}Cy: ({written}) if and only if ({plain})."))
    assert verdict.possible["Cy.1"] == ("true",)


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ("X scored N points", "Ann scored 1 point"),
        ("X has N as score", "Ann has 1 as score"),
        ("X counts N this round", "Ann counts 1 this round"),
        ("X makes N its score", "Ann makes 1 its score"),
    ],
)
def test_only_a_noun_loses_its_plural_after_one(phrase, words):
    head = "people: Ann, Ben\neach has a score: 1, 2\nlet X be a person\nlet N be a number\n"
    use = phrase.replace("X", "Ann").replace("N", "1")
    assert parse(f'{head}"{phrase}" means X\'s score is N.\n{use}.').facts[0].formula.words == words
