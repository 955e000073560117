import random
from itertools import product

import pytest

from reason_engine.compile.circuit import Circuit
from reason_engine.sat.incremental import CircuitSolver


def random_count(rng, variables, longest):
    literals = [rng.choice((1, -1)) * rng.randint(1, variables) for _ in range(rng.randint(0, longest))]
    start = rng.randint(-1, len(literals) + 1)
    return literals, range(start, start + rng.randint(0, len(literals) + 3), rng.choice((1, 1, 1, 2, 3)))


@pytest.mark.parametrize("native", [False, True])
def test_counts_are_defined_both_ways_and_requirements_hold(native):
    rng = random.Random(native)
    for _ in range(300):
        circuit = Circuit(native)
        circuit.variables = 6
        counts = [random_count(rng, 6, 9) for _ in range(3)]
        counts.append((rng.choice(counts)[0], random_count(rng, 6, 9)[1]))
        required = counts.pop(rng.randrange(4))
        circuit.require(circuit.view(required[0]), required[1])
        gates = [circuit.count(circuit.view(literals), totals) for literals, totals in counts]
        with CircuitSolver(circuit) as solver:
            for signs in product((1, -1), repeat=6):
                true = [sign * variable for variable, sign in enumerate(signs, 1)]
                held = [sum(lit in true for lit in lits) in totals for lits, totals in [required, *counts]]
                assert solver.solve(true) == held[0]
                for gate, value in zip(gates, held[1:], strict=True) if held[0] else ():
                    assert not solver.solve([*true, -gate if value else gate])


@pytest.mark.parametrize("size", [*range(2, 20), 33, 70])
def test_every_bound_of_a_sorting_network(size):
    rng = random.Random(size)
    circuit = Circuit()
    circuit.variables = size
    view = circuit.view(range(1, size + 1))
    bounds = rng.sample(range(size + 2), size + 2) if size % 2 else range(size + 2)
    gates = {least: circuit.count(view, range(least, size + 1)) for least in bounds}
    with CircuitSolver(circuit) as solver:
        for total in [*range(size + 1)] * 3:
            true = rng.sample(range(1, size + 1), total)
            assert solver.solve([v if v in true else -v for v in range(1, size + 1)])
            model = solver.model()
            assert all((model[abs(gate)] == gate) == (total >= least) for least, gate in gates.items())
