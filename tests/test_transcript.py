"""Statements that are held in batches mean just what they mean one by one."""

import os
import pickle
import random
from dataclasses import replace
from functools import partial

import families
import pytest
from oracle import as_set, possible_in, worlds_of

from reason_engine import (
    Count,
    Fact,
    Is,
    Manner,
    Not,
    Puzzle,
    Rule,
    Statement,
    Unknown,
    backbone,
    solve,
    worlds,
)
from reason_engine.encoders import parse
from reason_engine.model import transcript_of
from reason_engine.packing import packed
from reason_engine.transcript import Batch, Transcript

PEOPLE = ("A", "B", "C", "D")
KNIGHTS = Rule(Manner.TELLS_TRUTH, (("kind", "knight"),))
KNAVES = Rule(Manner.LIES, (("kind", "knave"),))
RULES = [
    (KNIGHTS, KNAVES),
    (KNAVES, Rule(Manner.TELLS_TRUTH)),
    (KNIGHTS,),
    (Rule(Manner.ALTERNATES, people=frozenset("AB")), KNAVES),
]


def formula(rng, kinds, names, depth=3):
    """The same seed gives the same formula, about other `names`."""
    shape = rng.randrange(8) if depth else rng.choice([0, 0, 0, 1])
    if shape == 0:
        return Is(f"{rng.choice(names)}.kind", rng.choice(kinds))
    if shape == 1:
        return Is("rain", rng.choice(["false", "true"]))
    if shape == 2:
        return Not(formula(rng, kinds, names, depth - 1))
    parts = tuple(formula(rng, kinds, names, depth - 1) for _ in range(rng.choice([2, 2, 2, 0, 1, 3])))
    return Count(parts, rng.choice([range(2, 3), range(1, 3)] * 2 + [range(0, 3, 2), range(1, 2), range(1)]))


def both_forms(seed):
    rng = random.Random(seed)
    kinds = ("knight", "knave", "spy")[: rng.choice([2, 2, 2, 3])]
    column = packed if seed % 4 else list
    lines, batches, said = rng.sample(range(1, 20), 5), [], []
    for numbers in (lines[:2], lines[2 : rng.randint(2, 4)]):
        shape, seats = rng.random(), {name: column(rng.choices(range(4), k=len(numbers))) for name in "xyz"}
        model = formula(random.Random(shape), kinds, "xyz")
        batches.append(Batch("x", model, seats, column(numbers)))
        for line, *row in zip(numbers, *seats.values(), strict=True):
            x, y, _ = names = [PEOPLE[seat] for seat in row]
            said.append(Statement(x, formula(random.Random(shape), kinds, names), line, f"so {y}!"))
    of_another = Count((Is(f"{said[0].speaker}.1"), formula(rng, kinds, PEOPLE)), range(1, 2))
    said.insert(0, Statement(rng.choice(PEOPLE), of_another, lines[4], "hm"))
    order = column(sorted(range(len(said)), key=lambda number: said[number].line))
    plain = Puzzle(
        people=PEOPLE,
        attributes=(Unknown("kind", kinds),),
        unknowns=(Unknown("rain"),),
        rules=rng.choice(RULES),
        statements=tuple(said[number] for number in order),
    )
    words = partial(map, [each.text if each is not said[0] else "" for each in plain.statements].__getitem__)
    return plain, replace(plain, statements=Transcript(said[:1], batches, PEOPLE, order, words))


@pytest.mark.parametrize("seed", range(int(os.environ.get("REASON_SEEDS", 120))))
def test_against_brute_force(seed, monkeypatch):
    monkeypatch.setattr(backbone, "PAIRS", seed % 3 and 10**9)
    plain, batched = both_forms(seed)
    expected, said = worlds_of(plain), transcript_of(batched)
    assert solve(batched).possible == possible_in(expected)
    assert as_set(worlds(batched)) == as_set(expected)
    assert [*zip(said.speakers, said.lines(), said.texts(), strict=True)] == [
        (each.speaker, each.line, each.text) for each in plain.statements
    ]
    some = list(plain.testimony)[seed % 2 :: 2]
    assert said.pick(some) == {name: plain.testimony[name] for name in some}
    assert batched == plain == pickle.loads(pickle.dumps(batched))


def test_callers_see_a_tuple_that_outlives_a_change_of_seats():
    plain, batched = both_forms(1)
    assert type(batched.statements) is tuple
    assert replace(batched, people=PEOPLE[::-1]).statements == plain.statements


@pytest.mark.parametrize(
    "text",
    [families.village(200), families.werewolf_file([families.game("random", 50)])],
    ids=["village", "game"],
)
def test_solving_spells_out_no_statement(text, monkeypatch):
    expected = solve(replace(parse(text)), method="sat").possible
    monkeypatch.setattr(Transcript, "_formulas", None)
    puzzle = parse(text).assuming(Fact(Count((), range(1))))
    assert solve(puzzle, method="sat").possible == expected
