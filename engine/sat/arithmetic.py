"""Add up head counts for a solver that is stuck.

A solver needs exponential time to see that sixteen people do not fit into three roles of five. So when a
search drags on, the sums that are in force, and the clauses about what they count, go to the simplex method.
If they cannot be met even by fractions, some multiples of them add up to a bound that the known literals
break. That is checked in whole numbers, and handed to the solver as clauses. If they can, the sums that may
or may not be in force are taken case by case.

All this is paid for by the conflicts that the solver has had, so it slows no search by much.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import lcm

from reason_engine.sat.cnf import Clause, Cnf, Sum
from reason_engine.sat.propagation import Propagator
from reason_engine.sat.solver import DEFAULT_SOLVER, Solver

PATIENCE = 100  # conflicts before the first try
LARGE = 8  # literals; the solver copes with smaller sums
_CREDIT = 2_000_000  # steps, to start with
_WAGE = 20  # steps for each conflict
_LEMMAS = 100_000  # literals, in all that one bound gives


class SummingSolver(Solver):
    def __init__(self, name: str = DEFAULT_SOLVER) -> None:
        super().__init__(name)
        self._clauses, self._sums = list[Clause](), list[Sum]()
        self._adder: _Adder | None = None
        self._credit, self._stuck, self._patience = _CREDIT, 0, PATIENCE

    def load(self, cnf: Cnf) -> None:
        super().load(cnf)
        self._clauses += cnf.clauses
        self._sums += cnf.sums

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        self._stuck, self._patience = 0, PATIENCE
        return super().solve(assumptions)

    def _between_slices(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        self._stuck += conflicts
        self._credit += conflicts * _WAGE
        if self._stuck < self._patience or self._credit < len(self._clauses):
            return None
        self._patience = 4 * self._stuck
        if not any(len(counted) >= LARGE for counted, _, _ in self._sums):
            return None
        if not self._adder or self._adder.size != (len(self._clauses), len(self._sums)):
            self._adder = _Adder(self._clauses[:], self._sums[:])
            self._credit -= len(self._clauses)
        return self._by_cases(self._adder, assumptions)

    def _by_cases(self, adder: "_Adder", assumptions: Sequence[int]) -> bool | None:
        case: list[int] = []
        while self._credit > 0:
            lemmas, hint, work = adder.examine([*assumptions, *case], self._credit)
            self._credit -= work // 8 if lemmas else work
            self.add(lemmas)
            self.prefer(hint)
            if not lemmas and adder.undecided:
                case.append(adder.undecided)
            while (found := self.attempt([*assumptions, *case], PATIENCE)) is False and case:
                core = set(self.core())
                self.add([[-lit for lit in core]] if core else [])
                while case and case[-1] not in core:
                    case.pop()
                case[-1:] = [-lit for lit in case[-1:]]
            self._credit -= PATIENCE * _WAGE
            if found is not None or not (lemmas or adder.undecided):
                return found
        return None


class _Adder:
    """`undecided` is a literal that would have put one more sum in force at the last look, or 0."""

    def __init__(self, clauses: list[Clause], sums: list[Sum]) -> None:
        self.size, self.undecided = (len(clauses), len(sums)), 0
        self._trail = Propagator(clauses)
        self._root = len(self._trail.true)
        self._clauses, self._sums = clauses, sums
        self._guards = [guard for counted, _, guard in sums if guard and len(counted) >= LARGE]

    def examine(self, assumptions: Sequence[int], budget: int) -> tuple[list[Clause], list[int], int]:
        """Clauses that refute the assumptions, or else literals that fit the sums; and the work it took."""
        from reason_engine.sat.simplex import Simplex

        trail, true = self._trail, self._trail.true
        trail.undo(self._root)
        trail.extend(assumptions)
        self.undecided = next((lit for lit in self._guards if lit not in true and -lit not in true), 0)
        sums = self._in_force()
        simplex = Simplex([self._row(counted, most) for counted, most, _ in sums])
        weights = simplex.refute(budget)
        work = simplex.work + len(self._clauses) + 2 * sum(len(counted) for counted, _, _ in sums)
        if weights is None:
            return [], [each if value > 0.5 else -each for each, value in simplex.values.items()], work
        return self._lemmas([(sums[index], n) for index, n in _whole(weights).items() if n > 0]), [], work

    def _in_force(self) -> list[Sum]:
        true, tightest = self._trail.true, dict[int, Sum]()
        for each in self._sums:
            counted, most, guard = each
            if (not guard or guard in true) and most <= tightest.get(id(counted), each)[1]:
                tightest[id(counted)] = each
        sums = [each for each in tightest.values() if self._binds(*each[:2])]
        seen = {sign * lit for each, _, _ in sums for lit in each for sign in (1, -1)}
        seen.update([-lit for lit in true])
        clauses = [each for each in self._clauses if seen.issuperset(each) and true.keys().isdisjoint(each)]
        return sums + [([-lit for lit in each], len(each) - 1, 0) for each in clauses]

    def _binds(self, counted: Sequence[int], most: int) -> bool:
        return sum([-lit not in self._trail.true for lit in counted]) > most

    def _row(self, counted: Sequence[int], most: int) -> tuple[dict[int, int], int]:
        true = self._trail.true
        most -= sum(map(true.__contains__, counted))
        return _linear(Counter([lit for lit in counted if lit not in true and -lit not in true]), most)

    def _lemmas(self, weighted: Sequence[tuple[Sum, int]]) -> list[Clause]:
        """Add the sums up. Take true literals as long as the total allows, and deny each that is too much."""
        total, true = Counter[int](), self._trail.true
        for (counted, _, _), weight in weighted:
            for lit in counted:
                total[lit] += weight
        linear, room = _linear(total, sum(most * weight for (_, most, _), weight in weighted))
        costs = {each if cost > 0 else -each: abs(cost) for each, cost in linear.items()}
        room -= sum(cost for cost in linear.values() if cost < 0)
        if sum(cost for lit, cost in costs.items() if lit in true) <= room:
            return []
        premises = {guard for (_, _, guard), _ in weighted if guard}
        denied: list[int] = []
        for lit in filter(costs.__contains__, true) if room >= 0 else ():
            if costs[lit] > room:
                denied = [lit, *(other for other, cost in costs.items() if cost > room and other != lit)]
                break
            room -= costs.pop(lit)
            premises.add(lit)
        unless = [-lit for lit in self._trail.since(self._root) if lit in premises]
        return [[*unless, -lit] for lit in denied[: 1 + _LEMMAS // (1 + len(unless))]] or [unless]


def _linear(weights: Mapping[int, int], most: int) -> tuple[dict[int, int], int]:
    """A bound on literals as a bound on variables."""
    row: dict[int, int] = {}
    for lit, weight in weights.items():
        if lit < 0:
            lit, weight, most = -lit, -weight, most - weight
        if weight := weight + row.pop(lit, 0):
            row[lit] = weight
    return row, most


def _whole(weights: Mapping[int, float]) -> dict[int, int]:
    """Whole numbers in about the same proportions."""
    from fractions import Fraction

    exact = {weight: Fraction(weight).limit_denominator(1000) for weight in set(weights.values())}
    scale = lcm(*(each.denominator for each in exact.values()))
    return {index: int(exact[weight] * scale) for index, weight in weights.items()}
