"""Reading lines by their pattern gives just what reading them one by one does."""

import os
import re

import families
import pytest
from riddles import Riddle

from reason_engine import InputError
from reason_engine.encoders import parse
from reason_engine.encoders.language import blanking, patterns, reader

CAST = """people: Ann, Ben, Cy, Dee, Van Dee, Lie, Two, Spy, "ann", P1 to P4, 7, 8
each has a kind: knight, knave, spy
group tall: Ann, P1
seating: row
unknown today: Monday, Friday
Knights tell the truth. Ben lies.
"""
LINES = [
    "{}: {} is a knight.",
    "{}: I am a knave and today is Monday. {} and {} are spies!",
    "{}: Exactly one of {}, {} and {} is a knave",
    "{}: {} is a knight. {}: If {} is a knight, ({} is a knave or I am a knave).",
    "{}: {} is tall.",
    "{}: {} is next to {}.",
    "{}: {} lies.",
    "{}: {} is a knight or cy is a knave.",
    '{}: {} is a knight or "Cy" is a knave. # so says {}',
    "{}: This statement is true or {} is a knave.",
    "{}: Everyone is a knight or {} is a knave.",
    "{}: {}'s a knight.",
    "{} and {}: {} is a knave.",
    "Everyone: {} is a knave.",
    "{} is a knight or {} is a knave.",
    "{}: Van {} is a knight.",
    "{}: {} is a knight and {} is a knave or {} is a knave.",
    "{}: {} is a knight. {}:",
]


@pytest.fixture
def both_ways(monkeypatch):
    """Compares the two, and gives the number of statements that were echoes."""

    def outcome(text):
        try:
            puzzle = parse(text)
        except InputError as error:
            return error.problems
        return puzzle, puzzle.vocabulary

    def compare(text):
        found = []
        monkeypatch.setattr(
            reader, "echoes", lambda lines, *_: patterns.Echoes([], [], [], range(1, len(lines) + 1))
        )
        expected = outcome(text)
        monkeypatch.setattr(patterns, "FEW", 0)
        monkeypatch.setattr(reader, "echoes", lambda *args: found.append(patterns.echoes(*args)) or found[0])
        assert outcome(text) == expected, text
        return sum(len(batch.lines) for each in found for batch in each.batches)

    return compare


@pytest.mark.parametrize("line", LINES)
def test_lines_that_look_alike(line, both_ways):
    rng, names = Riddle(0).rng, "Ben Cy P1 P2 P3 P4 Ann Dee Lie Two Spy ann 7 8".split()
    lines = [line.format(*rng.choices(pool, k=5)) for pool in [names, names[:6]] * 75]
    lines[70:70] = ["P1: This statement is false or exactly 2 of my statements are true."]
    assert bool(both_ways(CAST + "\n".join(lines))) == (line in LINES[:4])


@pytest.mark.parametrize(
    "line", [*LINES[:4], "{}: Exactly {} of {} and {} are spies.", "{} to {}: I am a spy."]
)
def test_people_who_are_numbers(line, both_ways):
    rng, cast = (
        Riddle(0).rng,
        "people: 1 to 9\neach has a kind: knight, knave, spy\nunknown today: Monday, Friday\n",
    )
    lines = [line.format(*sorted(rng.sample(range(1, 10), 5))) for _ in range(30)]
    assert bool(both_ways(cast + "\n".join(lines))) == (line in LINES)


@pytest.mark.parametrize("longest", [7, 8, 9, 16, 64, 65, 72, 80])
def test_names_of_any_length_and_script(longest, both_ways, monkeypatch):
    monkeypatch.setattr(blanking, "_BLOCK", 7)
    rng = Riddle(longest).rng
    names = [
        "K",
        "Kn",
        "Zoë",
        "张三",
        "Ω",
        *("X" * n for n in (longest - 1, longest)),
        "X" * (longest - 1) + "y",
    ]
    cast = f"people: {', '.join(names)}\neach has a kind: knight, knave, {'X' * longest}s, Kn-like\n"
    wordings = [
        "{}: {} is a knight",
        "  {} :\t({} is a Kn-like) or {}\xa0is a knave.  {}:I am a knight ! ",
        f"{{}}: {{}} and {{}} are {'X' * longest}s, and I am a knave.",
        "",
    ]
    lines = [rng.choice(wordings).format(*rng.sample(names, 4)) for _ in range(60)]
    assert both_ways("\n".join([*lines[:30], cast, *lines[30:]])) > 3


def test_words_with_the_hash_of_a_name(both_ways, monkeypatch):
    monkeypatch.setattr(blanking, "_FACTOR", 0)
    lines = [f"P{n}: P{n // 9 + 1} is a knight or P1 is a Pawn." for n in (1, 1, 1, 1, 2, 3, 9)]
    assert both_ways("people: P1 to P9\neach has a kind: knight, Pawn\n" + "\n".join(lines))


def test_speakers_who_are_not_named_make_no_pattern(both_ways):
    assert not both_ways("people: Ann\neach may be: tall\n" + "Everyone: I am tall.\n" * 3)
    assert not both_ways(CAST + "".join(f"P1 to P{n}: Cy is a knave.\n" for n in (2, 3, 4)))


def test_the_whole_grammar(both_ways):
    echoed = 0
    for seed in range(int(os.environ.get("REASON_SEEDS", 40))):
        riddle = Riddle(30_000 + seed)
        lines = [line for line in riddle.text.splitlines() if line.partition(":")[0] in riddle.people]
        copies = [
            re.sub(r"\w+", lambda word, swaps=swaps: swaps.get(word[0], word[0]), line)
            for swaps in [
                dict(zip(riddle.people, riddle.rng.sample(riddle.people, len(riddle.people)), strict=True))
                for _ in range(4)
            ]
            for line in lines
        ]
        echoed += both_ways(riddle.text + "\n".join(copies))
    assert echoed


def test_most_of_a_large_file_is_echoes(both_ways):
    assert both_ways(families.village(200)) > 550
    assert both_ways(families.knights(1000)) > 1200
