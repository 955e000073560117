"""Unit propagation that remembers why each literal is true."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from reason_engine.explaining.theory import Clauses

ASSUMED = -1


class Trail:
    """`true` has the literals in the order found, each with the clause that gave it, or `ASSUMED`."""

    def __init__(self, theory: Clauses, switches: Iterable[int] = ()) -> None:
        self._theory = theory
        self.true: dict[int, int] = {}
        self.active = {0, *switches}  # the switches that are on
        self.conflict = self._propagate(n for n, clause in enumerate(theory.clauses) if len(clause) == 1)

    def extend(self, literals: Iterable[int] = (), switches: Iterable[int] = ()) -> int | None:
        """Assume the literals and turn the switches on. The result is a clause that fails, if one does."""
        theory, waiting = self._theory, list[int]()
        for lit in literals:
            self.true[lit] = ASSUMED
            waiting += theory.containing[-lit]
        for switch in switches:
            self.active.add(switch)
            waiting += theory.owned(switch)
        return self._propagate(waiting)

    def since(self, size: int) -> list[int]:
        return list(islice(reversed(self.true), len(self.true) - size))[::-1]

    def undo(self, size: int) -> None:
        while len(self.true) > size:
            self.true.popitem()

    def _propagate(self, indexes: Iterable[int]) -> int | None:
        """Taking a speaker at their word reads better than judging what they said, so judging waits."""
        theory, true, active = self._theory, self.true, self.active
        clauses, owners, containing = theory.clauses, theory.owners, theory.containing
        waiting, judgements = deque(indexes), deque[int]()
        while waiting or judgements:
            judging = not waiting
            index = (waiting or judgements).popleft()
            if owners[index] not in active:
                continue
            unit = 0
            for lit in clauses[index]:
                if -lit not in true and lit != unit:
                    if unit or lit in true:
                        break
                    unit = lit
            else:
                if not unit:
                    return index
                # A statement's clauses start with its truth value.
                if unit == clauses[index][0] and owners[index] and not judging and not theory.is_fact(index):
                    judgements.append(index)
                else:
                    true[unit] = index
                    waiting += containing[-unit]
        return None
