"""`use order` against every way to line people up."""

import os
import random
from itertools import permutations, product

import pytest
from oracle import true_in

from reason_engine import worlds
from reason_engine.encoders import parse

SEEDS = range(int(os.environ.get("REASON_SEEDS", 6)))
NAMES, PETS = "Ann Ben Cy Di Ed".split(), "cat dog eel fox hen".split()
ORDINALS = "first second third fourth fifth".split()

# What the wordings after it mean, given the positions x, y and z, a number n, and the last position.
MEANINGS = [
    (
        lambda x, y, **_: x < y,
        "{x} is left of {y}; {x} lives somewhere to the left of {y}; {x} is before {y}; {x} beat {y};"
        "{x} finished ahead of {y}; {x} stands in front of {y}; {y} is to the right of {x};"
        "{y} sat right of {x}; {y} is somewhere behind {x}; {y} arrived after {x}",
    ),
    (lambda x, y, **_: x >= y, "{x} is not left of {y}; {x} didn't finish before {y}"),
    (
        lambda x, y, **_: x + 1 == y,
        "{x} is directly left of {y}; {x} lives immediately to the left of {y}; {x} came just before {y};"
        "{x} is right in front of {y}; {y} is just right of {x}; {y} is right behind {x};"
        "{y} finished immediately after {x}; {y} sits directly to the right of {x}",
    ),
    (
        lambda x, y, n, **_: x + n == y,
        "{x} is {n} places left of {y}; {y} lives exactly {n} doors to the right of {x};"
        "{x} finished {n} places ahead of {y}; {y} is {n} places behind {x}",
    ),
    (
        lambda x, y, n, **_: abs(x - y) == n,
        "{x} and {y} are {n} places apart; {x} and {y} live {n} houses apart;"
        "{x} sits {n} seats away from {y}",
    ),
    (
        lambda x, y, **_: abs(x - y) == 1,
        "{x} is next to {y}; {x} lives next door to {y}; {x} is beside {y}; {x} and {y} are neighbours;"
        "{x} and {y} sit next to each other; {x} is {y}'s neighbor; {x} lives in the house next to {y}",
    ),
    (lambda x, y, **_: abs(x - y) != 1, "{x} does not live next to {y}; {x} and {y} are not adjacent"),
    (lambda x, y, z, **_: abs(x - y) == 1 and y < z, "{x} has a neighbour who is {y} and {y} beat {z}"),
    (
        lambda x, y, z, **_: min(y, z) < x < max(y, z),
        "{x} is between {y} and {z}; {x} came between {y} and {z}",
    ),
    (lambda x, y, z, **_: {y, z} == {x - 1, x + 1}, "{x} is directly between {y} and {z}"),
    (lambda x, y, n, **_: abs(x - y) == n + 1, "There are {n} houses between {x} and {y}"),
    (lambda x, y, n, **_: abs(x - y) > n, "There are at least {n} seats between {x} and {y}"),
    (
        lambda x, n, **_: x == n,
        "{x} is {nth}; {x} finished {nth}; {x} came in {nth} place; {x} lives in the {nth} house;"
        "{x} is {nth} from the left; {x} is in position {n}; {x} lives in house {n}; {x} lives at number {n}",
    ),
    (lambda x, n, last, **_: last - x == n - 1, "{x} is {nth} from the right; {x} finished {nth} to last"),
    (lambda x, **_: x == 1, "{x} is first in line; {x} is on the far left; {x} is at the front"),
    (lambda x, last, **_: x == last, "{x} is last; {x} came last; {x} lives in the last house"),
    (lambda x, last, **_: x in (1, last), "{x} is at one end; {x} sits at either end"),
    (lambda x, last, **_: x - 1 == last - x, "{x} is in the middle; {x} lives in the centre house"),
]
CLUES = [(wording.strip(), meaning) for meaning, wordings in MEANINGS for wording in wordings.split(";")]


def heading(size, last):
    return f"use order\npeople: {', '.join(NAMES[:size])}\neach has a different position: 1 to {last}\n"


def clue(rng, wording, meaning, subjects, last):
    """Its words, and a test of a map from each subject to a position."""
    slots, n = dict(zip("xyz", rng.sample(subjects, 3), strict=True)), rng.randint(1, 3)
    words = wording.format(**slots, n=n, nth=ORDINALS[n - 1])
    return words, lambda at: meaning(**{slot: at[who] for slot, who in slots.items()}, n=n, last=last)


@pytest.mark.parametrize("last", [4, 5])
def test_each_clue_means_what_it_says(last):
    """Four people, so that with five positions one is empty."""
    rng, names = random.Random(last), NAMES[:4]
    clues = [clue(rng, *each, names, last) for each in CLUES]
    puzzle = parse(heading(4, last) + "".join(f"Ann: {words}.\n" for words, _ in clues))
    for positions in permutations(range(1, last + 1), 4):
        at = dict(zip(names, positions, strict=True))
        world = {f"{name}.position": str(position) for name, position in at.items()}
        for statement, (words, holds) in zip(puzzle.statements, clues, strict=True):
            assert true_in(statement.formula, world) == holds(at), (words, at)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_worlds_of_a_street_are_those_of_brute_force(seed):
    rng, size = random.Random(seed), 4 + seed % 2
    names, pets = NAMES[:size], PETS[:size]
    subjects = names + [f"the {pet} owner" for pet in pets]
    lines = product(permutations(range(1, size + 1)), repeat=2)
    streets = [dict(zip(subjects, people + owners, strict=True)) for people, owners in lines]
    truth, text = rng.choice(streets), heading(size, size) + f"each owns a different pet: {', '.join(pets)}\n"
    while len(streets) > 20:
        words, holds = clue(rng, *rng.choice(CLUES), subjects, size)
        if holds(truth):
            text, streets = f"{text}{words}.\n", [*filter(holds, streets)]
    found = []
    for world in worlds(parse(text)):
        at = {name: int(world[f"{name}.position"]) for name in names}
        found.append(at | {f"the {world[f'{name}.pet']} owner": at[name] for name in names})
    assert len(found) == len(streets), text
    assert all(each in streets for each in found), text
