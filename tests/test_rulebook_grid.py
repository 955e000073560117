"""`use grid` against plain Python: what each clue means, and the worlds of whole puzzles."""

import os
import random
from itertools import compress, product

import pytest

from reason_engine import Is, Not, solve, worlds
from reason_engine.encoders import parse

SEEDS = range(int(os.environ.get("REASON_SEEDS", 4)))
NAMES = "Ann Ben Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Max Ned Oz Pam Rex Sue Tom Uma".split()


class Grid:
    """Sets of people, by place. `bad` and `good` are the criminals and the innocents."""

    def __init__(self, height, width, bad=()):
        self.height, self.width = height, width
        self.at = {name: divmod(seat, width) for seat, name in enumerate(NAMES[: height * width])}
        self.all, self.bad = {*self.at}, {*bad}
        self.good = self.all - self.bad
        self.cooks, self.judges = {*[*self.at][::3]}, {*[*self.at][1::3]}
        self.rows = [self.where(lambda r, c, n=n: r == n) for n in range(height)]
        self.columns = [self.where(lambda r, c, n=n: c == n) for n in range(width)]
        self.edges = self.rows[0] | self.rows[-1] | self.columns[0] | self.columns[-1]
        self.corners = (self.rows[0] | self.rows[-1]) & (self.columns[0] | self.columns[-1])

    def where(self, test):
        return {name for name, place in self.at.items() if test(*place)}

    def ray(self, who, down, right, reach=9):
        row, column = self.at[who]
        return self.where(
            lambda *at: at in [(row + n * down, column + n * right) for n in range(1, reach + 1)]
        )

    def around(self, who):
        row, column = self.at[who]
        return self.where(lambda r, c: max(abs(r - row), abs(c - column)) == 1)

    def between(self, one, other):
        ways = (0, 1), (1, 0), (0, -1), (-1, 0)
        return {name for a, b in ways for name in self.ray(one, a, b) & self.ray(other, -a, -b)}

    def connected(self, people):
        reached = sorted(people)[:1]
        for who in reached:
            sides = [self.ray(who, *way, 1) for way in ((0, 1), (1, 0), (0, -1), (-1, 0))]
            reached += set().union(*sides) & people - {*reached}
        return len(reached) == len(people)

    def heading(self):
        return (
            f"use grid\npeople: {', '.join(self.at)}\nseating: rows of {self.width}\n"
            f"list row: 1 to {self.height}\nlist column: {', '.join('ABCD'[: self.width])}\n"
            f"group cook: {', '.join(sorted(self.cooks))}\ngroup judge: {', '.join(sorted(self.judges))}\n"
        )


# Each clue, and what it means. `crooks(x)` counts the criminals around x, and `pals(x)` the innocents.
CLUES = """
{x} is innocent | x in good
{x} is a criminal | x in bad
There are {n} criminals in total | len(bad) == n
There are {n} innocents in row {r} | len(good & row) == n
There are exactly {n} criminals in column {k} | len(bad & column) == n
There is only one innocent above {x} | len(good & above) == 1
There are no criminals below {x} | not bad & below
There are at least {n} innocents to the left of {x} | len(good & left) >= n
There's an odd number of criminals to the right of {x} | len(bad & right) % 2 == 1
There's an even number of innocents on the edges | len(good & edges) % 2 == 0
There is exactly one criminal in between {x} and {y} | len(bad & between(x, y)) == 1
There are exactly {n} innocents in the corners | len(good & corners) == n
There are exactly {n} innocents neighboring {x} | pals(x) == n
There's an odd number of innocent cooks | len(good & cooks) % 2 == 1
Everyone above {x} is innocent | above <= good
Only one person in a corner is a criminal | len(bad & corners) == 1
Exactly {n} innocents in row {r} are neighboring {x} | len(good & row & around(x)) == n
Exactly {n} criminals on the edges are {x}'s neighbors | len(bad & edges & around(x)) == n
An odd number of innocents above {x} neighbor {y} | len(good & above & around(y)) % 2 == 1
Only one criminal in column {k} is below {x} | len(bad & column & below) == 1
None of the innocents in row {r} are cooks | not good & row & cooks
Only 1 of the {n} criminals in column {k} is {x}'s neighbor | of(1, n, bad & column, around(x))
Exactly 2 of the {n} innocents in row {r} are {x}'s neighbors | of(2, n, good & row, around(x))
Exactly 1 of the {n} innocents neighboring {y} is above {x} | of(1, n, good & around(y), above)
Only 1 of the {n} criminals below {x} is in row {r} | of(1, n, bad & below, row)
Exactly 2 of the {n} criminals neighboring {x} also neighbor {y} | of(2, n, bad & around(x), around(y))
None of the {n} innocents in row {r} is on the edges | of(0, n, good & row, edges)
Exactly 1 of {x}'s {n} innocent neighbors also neighbors {y} | of(1, n, good & around(x), around(y))
Only 1 of {x}'s {n} criminal neighbors is in column {k} | of(1, n, bad & around(x), column)
Both criminals in row {r} are {x}'s neighbors | of(2, 2, bad & row, around(x))
The only criminal in column {k} is above {x} | of(1, 1, bad & column, above)
The only innocent in row {r} is {x}'s neighbor | of(1, 1, good & row, around(x))
{x} is one of {n} criminals in column {k} | of(1, n, bad & column, {x})
{x} is one of {y}'s {n} innocent neighbors | of(1, n, good & around(y), {x})
{x} is the only criminal in row {r} | bad & row == {x}
{x} is one of two or more innocents in row {r} | x in good & row and len(good & row) >= 2
{x} has exactly {n} innocent neighbors | pals(x) == n
{x} has {n} criminal neighbours | crooks(x) == n
{x} has only one criminal neighbor | crooks(x) == 1
{x} only has one innocent neighbor | pals(x) == 1
{x} has no criminal neighbors | crooks(x) == 0
{x} has an odd number of innocent neighbors | pals(x) % 2 == 1
{x} has at least {n} innocent neighbors on the edges | len(good & around(x) & edges) >= n
{x} has more criminal neighbors than {y} | crooks(x) > crooks(y)
{x} has fewer innocent neighbors than {y} | pals(x) < pals(y)
{x} has more criminal than innocent neighbors | crooks(x) > pals(x)
{x} has the most criminal neighbors | only(everyone, lambda z: crooks(z) >= crooks(x)) == x
{x} has the fewest innocent neighbors | only(everyone, lambda z: pals(z) <= pals(x)) == x
{x} is the only one with exactly {n} criminal neighbors | only(everyone, lambda z: crooks(z) == n) == x
{x} is the only person in row {r} with {n} innocent neighbors | only(row, lambda z: pals(z) == n) == x
{x} and {y} have an equal number of innocent neighbors | pals(x) == pals(y)
{x} and {y} have the same number of criminal neighbors | crooks(x) == crooks(y)
{x} and {y} have only one innocent neighbor in common | len(good & around(x) & around(y)) == 1
{x} and {y} have no criminal neighbors in common | not bad & around(x) & around(y)
{x} and {y} share {n} innocent neighbors | len(good & around(x) & around(y)) == n
{x} and {y} share an odd number of criminal neighbors | len(bad & around(x) & around(y)) % 2 == 1
Only one person in row {r} has exactly {n} criminal neighbors | sum(crooks(z) == n for z in row) == 1
No one in a corner has more than {n} innocent neighbors | all(pals(z) <= n for z in corners)
Everyone has at least one innocent neighbor | all(map(pals, everyone))
Exactly 1 cook has a criminal directly above them | facing(cooks, bad, -1, 0) == 1
No judge has an innocent directly below them | facing(judges, good, 1, 0) == 0
Exactly {n} people in row {r} have a criminal directly to the left of them | facing(row, bad, 0, -1) == n
{n} of us {c} cooks have an innocent directly to the right of us | facing(cooks, good, 0, 1) == n
Exactly {n} judges have a criminal directly below them | facing(judges, bad, 1, 0) == n
There are more criminals than innocents | len(bad) > len(good)
There are more criminals than innocents in row {r} | len(bad & row) > len(good & row)
There are as many criminals as innocents above {x} | len(bad & above) == len(good & above)
There's an equal number of criminals and innocents in row {r} | len(bad & row) == len(good & row)
There are more criminal cooks than criminal judges | len(bad & cooks) > len(bad & judges)
There are as many innocent cooks as there are criminal judges | len(good & cooks) == len(bad & judges)
There's an equal number of innocent cooks and innocent judges | len(good & cooks) == len(good & judges)
There are more criminals among cooks than among judges | len(bad & cooks) > len(bad & judges)
There are more innocents above {x} than below {x} | len(good & above) > len(good & below)
There are more innocents in row {r} than criminals in column {k} | len(good & row) > len(bad & column)
There are more criminals in row {r} than row {s} | len(bad & row) > len(bad & row2)
There are fewer innocents in column {k} than in column {l} | len(good & column) < len(good & column2)
There's an equal number of criminals in rows {r} and {s} | len(bad & row) == len(bad & row2)
There's an equal number of innocents in columns {k} and {l} | len(good & column) == len(good & column2)
Row {r} has exactly {n} criminals | len(bad & row) == n
Row {r} has more innocents than row {s} | len(good & row) > len(good & row2)
Row {r} has more criminals than any other row | only(rows, lambda z: len(bad & z) >= len(bad & row)) == row
Column {k} has the fewest criminals | only(columns, lambda z: len(bad & z) <= len(bad & column)) == column
Row {r} is the only row with exactly {n} criminals | only(rows, lambda z: len(bad & z) == n) == row
Column {k} is the only column with {n} innocents | only(columns, lambda z: len(good & z) == n) == column
Only one row has exactly {n} innocents | sum(len(good & z) == n for z in rows) == 1
Each column has at least {n} criminals | all(len(bad & z) >= n for z in columns)
There is at least one innocent in each row | all(good & z for z in rows)
The innocents in column {k} are connected | connected(good & column)
All criminals in row {r} are connected | bad & row and connected(bad & row)
Both innocents below {x} are connected | len(good & below) == 2 and connected(good & below)
All innocents neighboring {x} are connected | pals(x) and connected(good & around(x))
All criminals are connected | bad and connected(bad)
"""
MEANINGS = dict(line.split(" | ") for line in CLUES.strip().splitlines())


def only(things, test):
    found = [each for each in things if test(each)]
    return found[0] if len(found) == 1 else None


def clue(rng, shape, wording):
    """Its words, and a test of a grid."""
    (x, y), n = rng.sample([*shape.at], 2), rng.randint(1, 3)
    (r, s), (k, k2) = rng.sample(range(shape.height), 2), rng.sample(range(shape.width), 2)
    words = wording.format(x=x, y=y, n=n, r=r + 1, s=s + 1, k="ABCD"[k], l="ABCD"[k2], c=len(shape.cooks))
    ways = {"above": (-1, 0), "below": (1, 0), "left": (0, -1), "right": (0, 1)}
    around = {name: shape.around(name) for name in shape.at}
    names = vars(shape) | {name: shape.ray(x, *way) for name, way in ways.items()}
    names |= {"x": x, "y": y, "n": n, "row": shape.rows[r], "row2": shape.rows[s], "only": only}
    names |= {"column": shape.columns[k], "column2": shape.columns[k2], "everyone": names.pop("all")}
    names |= {"around": around.get, "between": shape.between, "connected": shape.connected}
    names["of"] = lambda count, size, people, others: len(people) == size and len(people & others) == count
    names["facing"] = lambda people, them, *way: sum(bool(shape.ray(z, *way, 1) & them) for z in people)
    meaning = compile(MEANINGS[wording], wording, "eval")

    def holds(bad):
        good = shape.all - bad
        counts = {"crooks": lambda z: len(bad & around[z]), "pals": lambda z: len(good & around[z])}
        return bool(eval(meaning, names | counts | {"bad": bad, "good": good}))

    return words, holds


def true_clues(rng, shape, bad, count):
    found = []
    for wording in rng.sample([*MEANINGS], len(MEANINGS)):
        words, holds = clue(rng, shape, wording)
        found += [(f"{rng.choice([*shape.at])}: {words}.\n", holds)] * holds(bad)
    return found[:count]


def true_in(formula, bad, seen):
    """Definitions share their parts, so each part is worked out once."""
    if id(formula) not in seen:
        if isinstance(formula, Is):
            seen[id(formula)] = (formula.name.removesuffix(".criminal") in bad) == (formula.value == "true")
        elif isinstance(formula, Not):
            seen[id(formula)] = not true_in(formula.part, bad, seen)
        else:
            seen[id(formula)] = sum(true_in(part, bad, seen) for part in formula.parts) in formula.totals
    return seen[id(formula)]


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_each_clue_means_what_it_says(seed):
    rng, shape, clues = random.Random(seed), Grid(5, 4), []
    samples = [{name for name in NAMES if rng.random() < n / 100} for n in range(100)]
    samples.append(shape.rows[0] | shape.rows[2] | shape.rows[4] | {"Hal", "Max"})  # the longest snake
    for wording in MEANINGS:
        tries = (clue(rng, shape, wording) for _ in range(200))
        clues.append(next((words, holds) for words, holds in tries if len({*map(holds, samples)}) == 2))
    puzzle = parse(shape.heading() + "".join(f"Ann: {words}.\n" for words, _ in clues))
    for bad in samples:
        seen = {}
        for statement, (words, holds) in zip(puzzle.statements, clues, strict=True):
            assert true_in(statement.formula, bad, seen) == holds(bad), (words, bad)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_worlds_of_a_small_grid_are_those_of_brute_force(seed):
    rng, shape = random.Random(seed), Grid(*[(3, 3), (2, 4), (5, 2)][seed % 3])
    clues = true_clues(rng, shape, {*rng.sample([*shape.at], 4)}, 4)
    ways = (frozenset(compress(shape.at, way)) for way in product((0, 1), repeat=len(shape.at)))
    expected = {bad for bad in ways if all(holds(bad) for _, holds in clues)}
    text = shape.heading() + "".join(line for line, _ in clues)
    found = [
        {name for name in shape.at if each[f"{name}.criminal"] == "true"} for each in worlds(parse(text))
    ]
    assert {*map(frozenset, found)} == expected, text


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_the_true_grid_is_among_the_worlds(seed):
    rng, shape = random.Random(seed), Grid(5, 4)
    bad = {*rng.sample(NAMES, rng.randint(5, 15))}
    text = shape.heading() + "".join(line for line, _ in true_clues(rng, shape, bad, 20))
    possible = solve(parse(text)).possible
    assert all(str(name in bad).lower() in possible[f"{name}.criminal"] for name in NAMES), text


@pytest.mark.parametrize(
    "slip", [("1 to 3", "1 to 2"), ("1 to 3", "1 to 4"), ("A, B, C", "A, B"), ("of 3", "of 2")]
)
def test_lists_that_do_not_fit_the_seating_leave_no_world(slip):
    assert not [*worlds(parse(Grid(3, 3).heading().replace(*slip)))]
