"""`--verify` catches a compiler that has gone wrong, and passes one that has not."""

import os
import random

import pytest
from conftest import ROOT, reason
from oracle import as_set, possible_in
from pysat.solvers import Minisat22
from riddles import Riddle

from reason_engine import InputError, ReasonError, solve
from reason_engine.compile import passes
from reason_engine.encoders import load, parse
from reason_engine.queries.naive import NaiveEncoding
from reason_engine.scale import methods

CAMPFIRE = ROOT / "examples/campfire.puzzle"


def sabotage(monkeypatch, harm):
    """Have the compiler end with one more pass."""
    honest = passes.quickest
    monkeypatch.setattr(passes, "quickest", lambda puzzle: [*honest(puzzle), lambda e: harm(e) or ()])


def test_a_spurious_clause_is_caught(monkeypatch):
    sabotage(monkeypatch, lambda e: e.circuit.clauses.append([e.value("Abe.role", "wolf")]))
    assert solve(load(CAMPFIRE)).forced["Abe.role"] == "wolf"
    assert "Abe.role can be villager" in reason("solve", CAMPFIRE, "--verify", status=1).stderr


def test_a_dropped_clause_is_caught(monkeypatch):
    sabotage(monkeypatch, lambda e: e.circuit.clauses.__delitem__(-1))
    assert "Cal.role" not in solve(load(CAMPFIRE)).forced
    assert "verification failed" in reason("solve", CAMPFIRE, "--verify", status=1).stderr


@pytest.mark.parametrize("name", ["observatory", "toll-gate", "two-seers", "notice-board"])
def test_every_harm_that_changes_the_answer_is_caught(name, monkeypatch):
    puzzle, harms, caught = load(ROOT / f"tests/puzzles/{name}.puzzle"), [], 0
    right = solve(puzzle, verify=True)
    sabotage(monkeypatch, lambda encoding: harms[-1](encoding.circuit))
    for seed in range(40):

        def harm(circuit, seed=seed):
            rng = random.Random(seed)
            if seed % 2:
                circuit.clauses.append([rng.choice((1, -1)) * rng.randint(1, circuit.variables)])
            elif clauses := rng.choice([circuit.clauses, circuit.definitions]):
                del clauses[rng.randrange(len(clauses))]

        harms.append(harm)
        if solve(puzzle).possible != right.possible:
            with pytest.raises(ReasonError, match="verification failed"):
                solve(puzzle, verify=True)
            caught += 1
    assert caught > 3


@pytest.mark.parametrize("method", ["graph", "array"])
def test_a_wrong_wolf_is_caught(method, monkeypatch):
    honest = getattr(methods, f"_by_{method}")
    monkeypatch.setattr(methods, f"_by_{method}", lambda game: ~honest(game))
    reason("solve", "-", "--method", method, "--verify", input="1 2 1 w 2 v", status=1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("REASON_SEEDS", 60))))
def test_the_naive_encoding_has_the_worlds_of_brute_force(seed):
    riddle = Riddle(30_000 + seed)
    try:
        puzzle = parse(riddle.text)
    except InputError as error:
        assert "never apply" in str(error)
        return
    naive, found, expected = NaiveEncoding(puzzle), [], riddle.worlds()
    with Minisat22(bootstrap_with=naive.clauses) as solver:
        while solver.solve():
            true = set(solver.get_model())
            found.append(dict(pair for pair, variable in naive.variable.items() if variable in true))
            solver.add_clause([-naive.variable[pair] for pair in found[-1].items()])
    assert as_set(found) == as_set(expected)
    assert solve(puzzle, verify=True).possible == possible_in(expected)
