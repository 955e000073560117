import os
import random
from itertools import combinations, pairwise

import families
import numpy as np
import pytest
from pysat.solvers import Minicard

from reason_engine import solve
from reason_engine.compile.circuit import Circuit
from reason_engine.encoders import parse
from reason_engine.queries import verdict
from reason_engine.sat import backbone, components, mus
from reason_engine.sat import solver as solving
from reason_engine.sat.cnf import Cnf
from reason_engine.sat.incremental import CircuitSolver
from reason_engine.sat.propagation import Propagator
from reason_engine.sat.solver import SOLVERS, Solver
from reason_engine.scale.preprocess import backbone_of_pairs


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
            bounds.append((counted, rng.randint(1, len(counted) - 1)))
    return Cnf(size, clauses, bounds)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("mode", ["as shipped", "every technique at once", "budgets run out"])
def test_against_one_query_for_each_variable(solver, mode, monkeypatch):
    rng, outcomes, attempt = random.Random(f"{solver}{mode}"), set(), Solver.attempt
    if mode == "budgets run out":
        monkeypatch.setattr(Solver, "attempt", lambda *a: None if rng.random() < 0.1 else attempt(*a))
    if mode != "as shipped":
        monkeypatch.setattr(solving, "HARD", 0)
        monkeypatch.setattr(backbone, "PART", 4)
        monkeypatch.setattr(backbone, "PATIENCE", 1)
        monkeypatch.setattr(backbone, "STREAK", 2)
        monkeypatch.setattr(backbone, "SAMPLE", 2)
        monkeypatch.setattr(components, "PART", 4)
        monkeypatch.setattr(components, "PACK", 4)
    for _ in range(int(os.environ.get("REASON_SEEDS", 200))):
        cnf = random_cnf(rng, solving.counts_natively(solver) and rng.random() < 0.6)
        wanted = [v for v in range(1, cnf.variables + 1) if rng.random() < 0.9]
        expected, found = one_query_each(cnf, wanted), backbone.backbone(cnf, wanted, solver)
        assert found is None if expected is None else sorted(found) == sorted(expected)
        outcomes.add(None if expected is None else bool(expected))
    assert outcomes == {None, False, True}


@pytest.mark.parametrize(
    ("name", "bounds", "moves"),
    [("auto", [], True), ("auto", [([1, 2, 3], 2)], False), ("minicard", [], False)],
)
def test_a_hard_search_of_plain_clauses_moves_to_glucose(name, bounds, moves):
    """Eight pigeons in seven holes, unless variable 57 frees the first. Variable 58 is in no clause."""
    holes = [range(1 + 7 * pigeon, 8 + 7 * pigeon) for pigeon in range(8)]
    apart = [(-a, -b) for hole in zip(*holes, strict=True) for a, b in combinations(hole, 2)]
    with Solver(name) as solver:
        solver.load(Cnf(58, [*apart, *map(list, holes[1:])], bounds))
        solver.add([[*holes[0], 57]])
        assert (solver.solve([-57]), solver.core(), solver.punctual) == (False, [-57], not moves)
        assert solver.solve()
        assert (solver.model()[57], len(solver.model())) == (57, 59)


@pytest.mark.parametrize(("rooms", "closed"), [(60, 0), (63, 0), (62, 2)])
def test_local_moves_swap_rooms(rooms, closed, monkeypatch):
    """Without them, each of the solver's models shows only a few of the 3,600 choices to be open."""
    models, model = [], Solver.model
    monkeypatch.setattr(Solver, "model", lambda solver: models.append(1) or model(solver))
    text = f"people: P1 to P60\neach has a different room: R1 to R{rooms}\nP1 is in R1.\n"
    possible = solve(parse(text + "".join(f"Nobody is in R{2 + n}.\n" for n in range(closed)))).possible
    assert [len(each) for each in possible.values()] == [1] + [rooms - closed - 1] * 59
    assert len(models) < 2 * backbone.PATIENCE


def chains_and_circles(rng):
    """Two-literal clauses: a few at random, then chains and circles of new variables."""
    size = rng.randint(2, 12)
    clauses = [[v * rng.choice((1, -1)) for v in rng.sample(range(1, size + 1), 2)] for _ in range(size)]
    for _ in range(rng.randint(1, 6)):
        links = [v * rng.choice((1, -1)) for v in range(size + 1, size + rng.choice((2, 3, 5, 9, 20)))]
        start, end = (rng.randint(1, min(size, rng.choice((2, 99)))) * rng.choice((1, -1)) for _ in "ab")
        walk = rng.choice([[start, *links, end]] * 3 + [links + links[:1], [-links[0], *links[::-1]], links])
        clauses += [rng.sample((-a, b), 2) for a, b in pairwise(walk)]
        size += len(links)
    return Cnf(size, rng.sample(clauses, len(clauses)), [])


def test_cutting_out_chains_against_one_query_for_each_variable():
    rng, forced = random.Random(0), 0
    for _ in range(2 * int(os.environ.get("REASON_SEEDS", 200))):
        cnf = chains_and_circles(rng)
        if (expected := one_query_each(cnf, range(1, cnf.variables + 1))) is not None:
            assert set(backbone_of_pairs(np.array(cnf.clauses).T, cnf.variables, None).tolist()) == expected
            forced += bool(expected)
    assert forced > 100


@pytest.mark.parametrize("family", ["ring", "chain"])
def test_cutting_out_chains_spares_the_solver_most_clauses(family, monkeypatch):
    puzzle, add = parse(families.werewolf_file([families.game(family, 1500)])), Solver.add
    verdicts, sizes = [], []

    def counting(solver, clauses, *bounds):
        sizes[-1] += len(clauses)
        add(solver, clauses, *bounds)

    monkeypatch.setattr(Solver, "add", counting)
    for players in (0, 10**9):
        monkeypatch.setattr(verdict, "SAT_UP_TO", players)
        sizes.append(0)
        verdicts.append(solve(puzzle, method="sat"))
    assert verdicts[0] == verdicts[1]
    assert sizes[0] * 3 < sizes[1]


def test_shrinking_with_rotation_leaves_a_minimal_contradiction(monkeypatch):
    monkeypatch.setattr(mus, "ROTATE_FROM", 0)
    rng, shrunk = random.Random(0), 0
    for _ in range(200):
        circuit, cnf = Circuit(), chains_and_circles(rng)
        circuit.variables = cnf.variables
        switches = list(circuit.block(len(cnf.clauses)))
        circuit.clauses += [[-switch, *clause] for switch, clause in zip(switches, cnf.clauses, strict=True)]
        fixed = [v * rng.choice((1, -1)) for v in rng.sample(range(1, cnf.variables + 1), 2)]
        with CircuitSolver(circuit) as solver, Minicard(bootstrap_with=circuit.clauses) as judge:
            if not judge.solve(fixed + switches):
                kept = mus.shrink(solver, fixed, switches)
                assert not judge.solve(fixed + kept)
                assert all(judge.solve(fixed + [s for s in kept if s != dropped]) for dropped in kept)
                shrunk += 1
    assert shrunk > 50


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
        propagator = Propagator(clauses)
        assert propagator.extend(start) is None
        assert set(propagator.true) == true
        grew += len(true) > 3
    assert grew > 50


def test_a_large_count_that_is_spoken_of_needs_few_models(monkeypatch):
    models = []
    monkeypatch.setattr(Solver, "model", lambda self, own=Solver.model: models.append(self) or own(self))
    kinds = "each has a kind: knight, knave\nKnights tell the truth. Knaves lie."
    puzzle = parse(f"people: P1 to P600\n{kinds}\nP1: Exactly 200 people are knights.")
    assert solve(puzzle).forced == {}
    assert len(models) < 10
