"""The only module that imports PySAT."""

from collections.abc import Iterable, Sequence
from typing import Self

from pysat import solvers

from reason_engine.circuit import AtMost, Circuit, Clause
from reason_engine.errors import InputError

# Each of these gives cores, takes phases and stops on a budget. True: it has native cardinality.
SOLVERS = {"gluecard4": True, "glucose4": False, "minisat22": False}
DEFAULT_SOLVER = "gluecard4"

_BACKENDS = {"gluecard4": solvers.Gluecard4, "glucose4": solvers.Glucose4, "minisat22": solvers.Minisat22}
_SLICE = 500  # conflicts between two chances for Python to act on Ctrl-C or a time limit


def circuit_for(solver: str = DEFAULT_SOLVER) -> Circuit:
    """An empty circuit that uses what this solver can do."""
    if solver not in SOLVERS:
        raise InputError(f"unknown solver {solver!r}: choose from {', '.join(SOLVERS)}")
    return Circuit(native=SOLVERS[solver])


class Solver:
    """An incremental solver. Use it as a context manager."""

    def __init__(self, name: str = DEFAULT_SOLVER) -> None:
        self._backend = _BACKENDS[name]()
        self._backend.conf_budget(_SLICE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.delete()

    def add(self, clauses: Iterable[Clause], bounds: Iterable[AtMost] = ()) -> None:
        add_clause = self._backend.add_clause
        for clause in clauses:
            add_clause(clause)
        for literals, most in bounds:
            self._backend.add_atmost(literals, most)

    def prefer(self, literals: Sequence[int]) -> None:
        """Try these values first. This also makes their variables known to the solver."""
        self._backend.set_phases(literals)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        # PySAT's plain solve() takes over SIGINT and leaves it blocked, so search in slices.
        while (found := self._backend.solve_limited(assumptions, True)) is None:
            self._backend.conf_budget(_SLICE)
        return bool(found)

    def model(self) -> list[int]:
        """The last model: item v is the true literal of variable v."""
        model: list[int] = self._backend.get_model()
        model.insert(0, 0)
        return model

    def core(self) -> list[int]:
        """Assumptions that were enough to make the last call fail."""
        return self._backend.get_core() or []


class CircuitSolver(Solver):
    """A solver that keeps up with a circuit as it grows."""

    def __init__(self, circuit: Circuit, name: str = DEFAULT_SOLVER) -> None:
        super().__init__(name)
        self._circuit = circuit
        self._defined = self._asserted = self._variables = 0

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        circuit = self._circuit
        bounds = circuit.take_bounds()
        self.add(circuit.definitions[self._defined :] + circuit.clauses[self._asserted :], bounds)
        self._defined, self._asserted = len(circuit.definitions), len(circuit.clauses)
        if circuit.variables > self._variables:  # a model stops at the highest variable seen
            self._variables = circuit.variables
            self.add([[self._variables, -self._variables]])
        return super().solve(assumptions)
