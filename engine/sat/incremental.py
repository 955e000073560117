"""A solver for a formula that is still being built."""

from collections.abc import Sequence
from typing import Protocol

from reason_engine.sat.cnf import AtMost, Clause, Cnf
from reason_engine.sat.components import PART, split
from reason_engine.sat.solver import DEFAULT_SOLVER, FIRST_SLICE, Solver


class Growing(Protocol):
    """Two lists of clauses that only get longer, and bounds that are handed over once."""

    variables: int
    definitions: list[Clause]
    clauses: list[Clause]

    def take_bounds(self) -> list[AtMost]: ...


class CircuitSolver(Solver):
    """A solver that keeps up with a circuit as it grows."""

    def __init__(self, circuit: Growing, name: str = DEFAULT_SOLVER) -> None:
        super().__init__(name)
        self._circuit = circuit
        self._size = 0, 0, 0
        self._name, self._bounds = name, list[AtMost]()
        self._guide_from = 0  # assumptions; with many more than last time, it is another problem

    def cnf(self) -> Cnf:
        """The formula as it now stands."""
        self._catch_up()
        return Cnf(self._circuit.variables, self._circuit.definitions + self._circuit.clauses, self._bounds)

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
        cnf, failed = self.cnf(), list[int]()
        for part in split(cnf._replace(clauses=[*cnf.clauses, *zip(assumptions)]), ()) or ():
            with Solver(self._name) as solver:
                solver.declare(part.cnf.variables)
                solver.add(part.cnf.clauses, part.cnf.bounds)
                if not solver.solve():
                    failed += part.original[1:]
                    continue
                self._backend.set_phases(part.in_whole(solver.model()[1:]))
        self.prefer(failed)

    def attempt(self, assumptions: Sequence[int], conflicts: int = FIRST_SLICE) -> bool | None:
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
