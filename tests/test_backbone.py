import os
import random

import pytest
from pysat.solvers import Minicard

from reason_engine import backbone, parts, sat
from reason_engine.circuit import AtMost
from reason_engine.sat import SOLVERS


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
