"""Head counts that cannot add up, which a solver alone needs exponential time to see."""

import os
import random
from collections import Counter
from itertools import product

import pytest
from oracle import as_set, possible_in, worlds_of

from reason_engine import explain, solve, worlds
from reason_engine.encoders import parse
from reason_engine.explaining.theory import Theory
from reason_engine.sat import arithmetic
from reason_engine.sat.simplex import Simplex
from reason_engine.sat.solver import SOLVERS, Solver

SEEDS = int(os.environ.get("REASON_SEEDS", 200))
VILLAGE = "people: P1 to P40\neach has a role: wolf, seer, villager\nSeers tell the truth.\n"
HOTEL = "people: P1 to P24\neach has a different room: R1 to R26\n"


def village(amount, last, speaker=""):
    counts = {"wolves": 13, "seers": 13, "villagers": last}
    return VILLAGE + "".join(f"{speaker}{amount} {n} people are {role}.\n" for role, n in counts.items())


def closed(rooms):
    return HOTEL + "".join(f"Nobody is in R{n}.\n" for n in range(1, rooms + 1))


def crowded(rooms):
    choice = " or ".join(f"R{n}" for n in range(1, rooms + 1))
    return HOTEL + "".join(f"P{n} is in {choice}.\n" for n in range(1, 15))


def in_teams(last):
    return VILLAGE + f"Exactly 26 people are wolves or seers.\nExactly {last} people are villagers."


@pytest.mark.parametrize(
    ("broken", "mended", "clues"),
    [
        (village("Exactly", 13), village("Exactly", 14), 3),
        (village("Exactly", 15), village("Exactly", 14), 3),
        (village("At most", 13), village("At most", 14), 3),
        (village("At least", 15), village("At least", 14), 3),
        (village("Exactly", 13, "P1: ") + "P1 is a seer.", village("Exactly", 13, "P1: "), 4),
        (in_teams(13), in_teams(14), 2),
        (closed(3), closed(2), 3),
        (crowded(13), crowded(14), 14),
    ],
    ids=["short", "over", "at most", "at least", "said", "teams", "closed", "crowded"],
)
def test_a_slip_is_found_with_its_conflict(broken, mended, clues):
    """Without arithmetic each takes hours. The time limit only keeps a failure from hanging."""
    assert solve(parse(broken), timeout=60).status == "impossible"
    assert len(explain(parse(broken), timeout=60).conflict) == clues
    assert solve(parse(mended), timeout=60).status == "open"


def test_what_the_counts_force():
    assert solve(parse(village("Exactly", 13, "P1: ")), timeout=60).possible["P1.role"] == (
        "villager",
        "wolf",
    )
    rooms = solve(parse(crowded(14)), timeout=60).possible
    assert set(rooms["P24.room"]) == {f"R{n}" for n in range(15, 27)}
    assert set(rooms["P1.room"]) == {f"R{n}" for n in range(1, 15)}


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_adds_up(solver):
    assert solve(parse(village("Exactly", 13)), solver=solver, timeout=60).status == "impossible"


def random_counts(rng):
    distinct = rng.random() < 0.3
    people, roles = rng.randint(3, 4), ["wolf", "seer", "monk", "fool", "king"][: 5 if distinct else 3]
    lines = [f"people: P1 to P{people}", f"each has a {'different ' * distinct}role: {', '.join(roles)}"]
    lines.append("Seers tell the truth. Monks lie.")
    for _ in range(rng.randint(2, 5)):
        some = " or ".join(f"a {role}" for role in rng.sample(roles, rng.choice((1, 1, 2))))
        amount = f"{rng.choice(('Exactly', 'At most', 'At least'))} {rng.randint(1, 2)} of us"
        subject = rng.choice((amount, amount, amount, f"P{rng.randint(1, people)}"))
        speaker = f"P{rng.randint(1, people)}: " * (rng.random() < 0.3)
        lines.append(f"{speaker}{subject} {rng.choice(('is', 'is', 'is not'))} {some}.")
    return parse("\n".join(lines))


@pytest.mark.slow
def test_against_brute_force_with_a_solver_that_is_always_stuck(monkeypatch):
    rng, attempt, lemmas, seen = random.Random(0), Solver.attempt, arithmetic._Adder._lemmas, Counter()

    def counting(*args):
        seen["lemmas"] += len(found := lemmas(*args))
        return found

    monkeypatch.setattr(Solver, "attempt", lambda *args: None if rng.random() < 0.6 else attempt(*args))
    monkeypatch.setattr(arithmetic._Adder, "_lemmas", counting)
    monkeypatch.setattr(arithmetic, "PATIENCE", 1)
    monkeypatch.setattr(arithmetic, "LARGE", 2)
    for _ in range(SEEDS // 2):
        expected = worlds_of(puzzle := random_counts(rng))
        assert solve(puzzle, solver=rng.choice(list(SOLVERS))).possible == possible_in(expected)
        assert as_set(worlds(puzzle)) == as_set(expected)
        assert bool(explain(puzzle).conflict) == (not expected)
        seen[bool(expected)] += 1
    assert min(seen[key] for key in ("lemmas", True, False)) > SEEDS // 20


def test_the_simplex_method_gives_a_point_or_a_proof():
    rng, refuted = random.Random(0), 0
    for _ in range(SEEDS):
        rows = [
            ({v: rng.choice((-2, -1, -1, 1, 1, 3)) for v in rng.sample(range(1, 7), 3)}, rng.randint(-2, 2))
            for _ in range(rng.randint(1, 7))
        ]

        def excess(point, rows=rows):
            return [sum(point[v] * each for v, each in row.items()) - most for row, most in rows]

        simplex = Simplex(rows)
        if (weights := simplex.refute(10**6)) is None:
            assert max(excess(simplex.values)) < 1e-6
            assert all(-1e-6 < value < 1 + 1e-6 for value in simplex.values.values())
            continue
        refuted += 1
        assert min(weights.values()) > 0
        for corner in map(excess, product((0, 1), repeat=7)):
            assert sum(corner[index] * weight for index, weight in weights.items()) > 1e-6
    assert SEEDS // 5 < refuted < SEEDS


def test_a_conflict_among_long_lists_builds_no_sorting_network():
    rooms = "".join(f"Nobody is in R{n}.\n" for n in (1, 2, 3))
    puzzle = parse(f"people: P1 to P40\neach is in a different room: R1 to R42\nP1 is not in R9.\n{rooms}")
    with Theory(puzzle) as theory:
        assert theory.circuit.variables < 2 * 40 * 42
    assert explain(puzzle).conflict == ("fact 2", "fact 3", "fact 4")
