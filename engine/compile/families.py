"""Gates that say that an unknown has one of some values, such as "Ann is a townsfolk".

Such a gate is the sum of those values. Its clauses do not show that, and head counts cannot be added up
without it.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeAlias

Sum: TypeAlias = tuple[Sequence[int], int, int]  # at most so many of these, if a literal is true or is 0


class Families:
    def __init__(self) -> None:
        self._unknown: dict[int, int] = {}  # for the variable of a value or such a gate, the first value
        self._values: dict[int, Collection[int]] = {}  # for the literal of such a gate
        self._unsummed: set[int] = set()

    def add_unknown(self, values: Sequence[int]) -> None:
        self._unknown.update(dict.fromkeys(values, values[0]))

    def add_gate(self, gate: int, inputs: Sequence[int]) -> None:
        """Take note of a gate that says that all its inputs are true."""
        unknown = self._unknown.get(abs(inputs[0]))
        if unknown is None or any(self._unknown.get(abs(lit)) != unknown for lit in inputs):
            return
        within, without = list[Collection[int]](), set[int]()
        for lit in inputs:
            if -lit in self._values or (lit < 0 and lit not in self._values):
                without.update(self._values.get(-lit, [-lit]))
            else:
                within.append(self._values.get(lit, [lit]))
        lit = gate if within else -gate
        self._values[lit] = set(within[0]).intersection(*within) - without if within else without
        self._unknown[gate] = unknown
        self._unsummed.add(gate)

    def sums(self, counted: Sequence[int]) -> Iterator[Sum]:
        """For each such gate that is counted for the first time, that it equals its values."""
        for gate in sorted(self._unsummed.intersection(map(abs, counted))) if self._unsummed else ():
            self._unsummed.remove(gate)
            lit = gate if gate in self._values else -gate
            values = sorted(self._values[lit])
            yield [*values, -lit], 1, 0
            yield [*(-each for each in values), lit], len(values), 0
