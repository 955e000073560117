import os
import random
from itertools import pairwise

import families
import pytest
from pysat.solvers import Minicard

from reason_engine import backbone, parts, sat, solve
from reason_engine.circuit import AtMost
from reason_engine.encoders import parse
from reason_engine.packing import Rows, packed
from reason_engine.sat import SOLVERS
from reason_engine.thinning import probing


def one_query_each(cnf, wanted):
    with Minicard(bootstrap_with=cnf.clauses) as solver:
        for literals, most in cnf.bounds:
            solver.add_atmost(literals, most)
        if not solver.solve():
            return None
        return {lit for variable in wanted for lit in (variable, -variable) if not solver.solve([-lit])}


def random_cnf(rng, with_bounds):
    """A few islands of clauses and bounds, with their variables shuffled together."""
    size = rng.randint(1, 80)
    order, clauses, bounds = rng.sample(range(1, size + 1), size), [], []
    while order:
        cut = rng.choice((3, 10, 80))
        island, order = order[:cut], order[cut:]

        def literals(count, island=island):
            return [v * rng.choice((1, 1, -1)) for v in rng.sample(island, min(count, len(island)))]

        clauses += [literals(rng.choice((2, 2, 2, 3, 3, 20))) for _ in range(rng.randint(0, 2 * len(island)))]
        clauses += [literals(1)] * (rng.random() < 0.3)
        if with_bounds and len(island) > 2:
            counted = literals(rng.randint(3, 40))
            bounds.append(AtMost(counted, rng.randint(1, len(counted) - 1)))
    return parts.Cnf(size, clauses, bounds)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("mode", ["as shipped", "every technique at once", "budgets run out"])
def test_against_one_query_for_each_variable(solver, mode, monkeypatch):
    rng, outcomes, attempt = random.Random(f"{solver}{mode}"), set(), sat.Solver.attempt
    if mode == "budgets run out":
        monkeypatch.setattr(sat.Solver, "attempt", lambda *a: None if rng.random() < 0.1 else attempt(*a))
    if mode != "as shipped":
        monkeypatch.setattr(backbone, "PART", 4)
        monkeypatch.setattr(backbone, "PATIENCE", 1)
        monkeypatch.setattr(backbone, "STREAK", 2)
        monkeypatch.setattr(backbone, "SAMPLE", 2)
        monkeypatch.setattr(parts, "PART", 4)
        monkeypatch.setattr(parts, "PACK", 4)
    for _ in range(int(os.environ.get("REASON_SEEDS", 200))):
        cnf = random_cnf(rng, "card" in solver and rng.random() < 0.6)
        wanted = [v for v in range(1, cnf.variables + 1) if rng.random() < 0.9]
        expected, found = one_query_each(cnf, wanted), backbone.backbone(cnf, wanted, solver)
        assert found is None if expected is None else sorted(found) == sorted(expected)
        outcomes.add(None if expected is None else bool(expected))
    assert outcomes == {None, False, True}


def in_tables(cnf, rng):
    """The same formula with chains and circles of new variables added, and most of its clauses in tables."""
    size, clauses = cnf.variables, list(cnf.clauses)[rng.choice([0, 0, 30]) :]
    for _ in range(rng.randint(1, 6)):
        links = [v * rng.choice((1, -1)) for v in range(size + 1, size + rng.choice((2, 3, 5, 9, 20)))]
        start, end = (rng.randint(1, min(size, rng.choice((2, 99)))) * rng.choice((1, -1)) for _ in "ab")
        walk = rng.choice([[start, *links, end]] * 3 + [links + links[:1], [-links[0], *links[::-1]], links])
        clauses += [rng.sample((-a, b), 2) for a, b in pairwise(walk)]
        size += len(links)
    loose, tables = [], {(2, 0): [[size, -size]] * (rng.random() < 0.2)}
    for clause in rng.sample(clauses, len(clauses)):
        group = loose if rng.random() < 0.05 else tables.setdefault((len(clause), rng.randrange(2)), [])
        group.append(clause)
    columns = [
        [packed([row[n] for row in rows]) for n in range(width)] for (width, _), rows in tables.items()
    ]
    return parts.Cnf(size, Rows(loose, columns), cnf.bounds)


@pytest.mark.parametrize("rounds", [1, 2, probing.ROUNDS])
def test_thinning_against_one_query_for_each_variable(rounds, monkeypatch):
    monkeypatch.setattr(backbone, "PAIRS", -1)
    monkeypatch.setattr(probing, "ROUNDS", rounds)
    rng, outcomes = random.Random(rounds), set()
    for _ in range(2 * int(os.environ.get("REASON_SEEDS", 200))):
        cnf = in_tables(random_cnf(rng, rng.random() < 0.4), rng)
        wanted = [v for v in range(1, cnf.variables + 1) if rng.random() < 0.9]
        expected, found = one_query_each(cnf, wanted), backbone.backbone(cnf, wanted)
        assert found is None if expected is None else sorted(found) == sorted(expected)
        outcomes.add(None if expected is None else bool(expected))
    assert outcomes == {None, False, True}


@pytest.mark.parametrize("family", ["ring", "chain", "knights"])
def test_thinning_spares_the_solver_most_clauses(family, monkeypatch):
    text = (
        families.knights(1500)
        if family == "knights"
        else families.werewolf_file([families.game(family, 1500)])
    )
    puzzle, add, verdicts, sizes = parse(text), sat.Solver.add, [], []

    def counting(solver, clauses, *bounds):
        sizes[-1] += len(list(clauses))
        add(solver, clauses, *bounds)

    monkeypatch.setattr(sat.Solver, "add", counting)
    for pairs in (0, 10**9):
        monkeypatch.setattr(backbone, "PAIRS", pairs)
        sizes.append(0)
        verdicts.append(solve(puzzle, method="sat"))
    assert verdicts[0] == verdicts[1]
    assert sizes[0] * 3 < sizes[1]


def test_what_literals_imply_is_what_unit_propagation_finds():
    rng, grew = random.Random(0), 0
    for _ in range(300):
        model = [v * rng.choice((1, -1)) for v in range(1, 9)]
        literals = [*model, *(-lit for lit in model)]
        clauses = [[rng.choice(model), *rng.sample(literals, rng.randint(1, 2))] for _ in range(20)]
        clauses = [rng.sample(clause, len(clause)) for clause in clauses if len(set(clause)) == len(clause)]
        true = set(start := rng.sample(model, 2))
        for clause in clauses * len(model):
            if len(left := [lit for lit in clause if -lit not in true]) == 1:
                true.update(left)
        assert parts.implied(clauses, start) == true
        grew += len(true) > 3
    assert grew > 50
