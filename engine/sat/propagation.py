"""Unit propagation that remembers why each literal is true.

>>> propagator = Propagator([[-1, 2], [-2, 3], [-2, -3]])
>>> propagator.extend([1]), propagator.true
(2, {1: -1, 2: 0, 3: 1})
"""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Sequence
from itertools import islice

from reason_engine.deadline import check_time
from reason_engine.sat.cnf import Clause

ASSUMED = -1


class Propagator:
    """`true` has the literals in the order found, each with the clause that gave it, or `ASSUMED`.

    `switches` has one for each clause, which counts only while that is `active`; 0 always is.
    A `reluctant` clause gives its first literal only when nothing else is left to do.
    """

    def __init__(
        self, clauses: Sequence[Clause], switches: Sequence[int] = (), reluctant: Container[int] = ()
    ) -> None:
        self._clauses, self._switches, self._reluctant = clauses, switches or [0] * len(clauses), reluctant
        self._containing: dict[int, list[int]] = defaultdict(list)
        self._switched: dict[int, list[int]] = defaultdict(list)
        self._unrefuted = list(map(len, map(set, clauses)))  # so that a long clause is not scanned each time
        for index, clause in enumerate(clauses):
            for lit in set(clause):
                self._containing[lit].append(index)
        for index, switch in enumerate(switches):
            self._switched[switch].append(index)
        self.true: dict[int, int] = {}
        self.active = {0}
        self.conflict = self._propagate(n for n, clause in enumerate(clauses) if len(clause) == 1)

    def extend(self, literals: Iterable[int] = (), switches: Iterable[int] = ()) -> int | None:
        """Assume the literals and turn the switches on. The result is a clause that fails, if one does."""
        waiting = [index for lit in literals for index in self._assign(lit, ASSUMED)]
        for switch in switches:
            self.active.add(switch)
            waiting += self._switched[switch]
        return self._propagate(waiting)

    def since(self, size: int) -> list[int]:
        return list(islice(reversed(self.true), len(self.true) - size))[::-1]

    def undo(self, size: int) -> None:
        while len(self.true) > size:
            for index in self._containing.get(-self.true.popitem()[0], ()):
                self._unrefuted[index] += 1

    def _assign(self, lit: int, reason: int) -> Sequence[int]:
        """The result is the clauses that this makes shorter."""
        shorter = self._containing.get(-lit, ())
        for index in shorter if lit not in self.true else ():
            self._unrefuted[index] -= 1
        self.true[lit] = reason
        return shorter

    def _propagate(self, indexes: Iterable[int]) -> int | None:
        check_time()
        true, waiting, put_off = self.true, deque(indexes), deque[int]()
        while waiting or put_off:
            pressed = not waiting
            index = (waiting or put_off).popleft()
            if self._unrefuted[index] > 1 or self._switches[index] not in self.active:
                continue
            if not self._unrefuted[index]:
                return index
            for unit in (clause := self._clauses[index]):
                if -unit not in true:
                    break
            if unit in true:
                continue
            if unit == clause[0] and not pressed and index in self._reluctant:
                put_off.append(index)
            else:
                waiting += self._assign(unit, index)
        return None
