"""The only module that imports PySAT."""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Self

from pysat import solvers

from reason_engine.circuit import AtMost, Circuit, Clause
from reason_engine.errors import InputError
from reason_engine.parts import PART, Cnf, split

# Each gives cores, and takes phases and budgets.
SOLVERS = {
    "minicard": solvers.Minicard,
    "minisat22": solvers.Minisat22,
    "glucose4": solvers.Glucose4,
    "gluecard4": solvers.Gluecard4,
}
DEFAULT_SOLVER = "minicard"

_NATIVE_CARDINALITY = ("minicard", "gluecard4")
_SLICE = 0.15  # seconds, roughly, between two chances for Python to act on Ctrl-C or a time limit
_FIRST_SLICE = 20  # conflicts
_HASTE = 500  # conflicts


def counts_natively(solver: str) -> bool:
    """Whether this solver has a cardinality constraint of its own."""
    if solver not in SOLVERS:
        raise InputError(f"unknown solver {solver!r}: choose from {', '.join(SOLVERS)}")
    return solver in _NATIVE_CARDINALITY


class Solver:
    """An incremental solver. Use it as a context manager."""

    def __init__(self, name: str = DEFAULT_SOLVER) -> None:
        self._backend = SOLVERS[name]()
        # Whether it keeps to a small budget. Glucose looks only when it restarts, which on a large
        # formula of many easy parts is never.
        self.punctual = name.startswith("mini")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.delete()

    def declare(self, variables: int) -> None:
        """Make variables known. A model stops at the highest one that the solver has seen."""
        if variables:
            self._backend.add_clause([variables, -variables])

    def add(self, clauses: Iterable[Clause], bounds: Iterable[AtMost] = ()) -> None:
        add_clause = self._backend.add_clause
        for clause in clauses:
            add_clause(clause)
        for literals, most in bounds:
            self._backend.add_atmost(literals, most)

    def prefer(self, literals: Sequence[int]) -> None:
        """Decide these variables first, and this way."""
        self._backend.set_phases(literals)
        self._backend.set_activities(dict.fromkeys(map(abs, literals), 1.0))

    def attempt(self, assumptions: Sequence[int], conflicts: int = _FIRST_SLICE) -> bool | None:
        """Whether there is a model, or None if that many conflicts did not decide it."""
        self._backend.conf_budget(conflicts)
        found: bool | None = self._backend.solve_limited(assumptions, expect_interrupt=True)
        return found

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        # PySAT's plain solve() takes over SIGINT and leaves it blocked, so search in slices.
        conflicts, start = _FIRST_SLICE, monotonic()
        while (found := self.attempt(assumptions, conflicts)) is None:
            before, start = start, monotonic()
            conflicts = conflicts * 2 if start - before < _SLICE else max(_FIRST_SLICE, conflicts * 2 // 3)
        return found

    def model(self) -> list[int]:
        """The last model: item v is the true literal of variable v."""
        model: list[int] = self._backend.get_model()
        model.insert(0, 0)
        return model

    def core(self) -> list[int]:
        """Assumptions that were enough to make the last call fail."""
        return self._backend.get_core() or []


class TooHard(Exception):
    pass


class HastySolver(Solver):
    """A solver for work that is worth doing only if it is easy. Otherwise it raises `TooHard`."""

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        if (found := self.attempt(assumptions, _HASTE)) is None:
            raise TooHard
        return found


class CircuitSolver(Solver):
    """A solver that keeps up with a circuit as it grows."""

    def __init__(self, circuit: Circuit, name: str = DEFAULT_SOLVER) -> None:
        super().__init__(name)
        self._circuit = circuit
        self._size = 0, 0, 0
        self._name, self._bounds = name, list[AtMost]()
        self._guide_from = 0  # assumptions; with many more than last time, it is another problem

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        if self._circuit.variables > 2 * PART and len(assumptions) >= self._guide_from:
            if self.punctual and (found := self.attempt(assumptions)) is not None:
                return found
            self._guide_from = 2 * len(assumptions) + PART
            self._guide(assumptions)
        return super().solve(assumptions)

    def _guide(self, assumptions: Sequence[int]) -> None:
        """Point the solver at a model found part by part, and at the parts that have none.

        Left alone, it would decide all the other parts again after a conflict in each.
        """
        circuit = self._circuit
        self._catch_up()
        clauses = [*circuit.definitions, *circuit.clauses, *zip(assumptions)]
        failed: list[int] = []
        for part in split(Cnf(circuit.variables, clauses, self._bounds), ()) or ():
            with Solver(self._name) as solver:
                solver.declare(part.cnf.variables)
                solver.add(part.cnf.clauses, part.cnf.bounds)
                if not solver.solve():
                    failed += part.original[1:]
                    continue
                self._backend.set_phases(part.in_whole(solver.model()[1:]))
        self.prefer(failed)

    def attempt(self, assumptions: Sequence[int], conflicts: int = _FIRST_SLICE) -> bool | None:
        self._catch_up()
        return super().attempt(assumptions, conflicts)

    def _catch_up(self) -> None:
        circuit, (_, defined, asserted) = self._circuit, self._size
        bounds = circuit.take_bounds()
        size = circuit.variables, len(circuit.definitions), len(circuit.clauses)
        if bounds or size != self._size:
            self._size = size
            self.declare(circuit.variables)
            self.add(circuit.definitions[defined:] + circuit.clauses[asserted:], bounds)
            self._bounds += bounds
