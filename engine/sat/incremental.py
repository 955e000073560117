"""A solver for a formula that is still being built."""

from collections.abc import Sequence
from typing import Protocol

from reason_engine.sat.arithmetic import SummingSolver
from reason_engine.sat.cnf import AtMost, Clause, Cnf, Sum
from reason_engine.sat.components import PART, split
from reason_engine.sat.solver import DEFAULT_SOLVER, FIRST_SLICE


class Growing(Protocol):
    """Lists that only get longer, and bounds that are handed over once."""

    variables: int
    definitions: list[Clause]
    clauses: list[Clause]
    sums: list[Sum]

    def take_bounds(self) -> list[AtMost]: ...


class CircuitSolver(SummingSolver):
    """A solver that keeps up with a circuit as it grows."""

    def __init__(self, circuit: Growing, name: str = DEFAULT_SOLVER) -> None:
        super().__init__(name)
        self._circuit = circuit
        self._size = 0, 0, 0, 0
        self._name, self._bounds = name, list[AtMost]()
        self._guide_from = 0  # assumptions; with many more than last time, it is another problem

    def cnf(self) -> Cnf:
        """The formula as it now stands."""
        self._catch_up()
        circuit = self._circuit
        return Cnf(circuit.variables, circuit.definitions + circuit.clauses, self._bounds, circuit.sums)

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
            with SummingSolver(self._name) as solver:
                solver.load(part.cnf)
                if not solver.solve():
                    failed += part.original[1:]
                    continue
                self._backend.set_phases(part.in_whole(solver.model()[1:]))
        self.prefer(failed)

    def attempt(self, assumptions: Sequence[int], conflicts: int = FIRST_SLICE) -> bool | None:
        self._catch_up()
        return super().attempt(assumptions, conflicts)

    def _catch_up(self) -> None:
        circuit, (_, defined, asserted, summed) = self._circuit, self._size
        bounds = circuit.take_bounds()
        size = circuit.variables, len(circuit.definitions), len(circuit.clauses), len(circuit.sums)
        if bounds or size != self._size:
            self._size = size
            clauses = circuit.definitions[defined:] + circuit.clauses[asserted:]
            self.load(Cnf(circuit.variables, clauses, bounds, circuit.sums[summed:]))
            self._bounds += bounds
