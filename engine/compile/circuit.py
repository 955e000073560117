"""Clauses, and gates that give a literal to any count of other literals.

Every gate is defined in both directions, so a count may be denied as well as asserted, and gates
never change the number of models. Equal gates are built once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import comb, log2
from typing import NamedTuple, TypeAlias

from reason_engine.compile.families import Families, Sum
from reason_engine.deadline import check_time
from reason_engine.errors import LimitError

Clause: TypeAlias = Sequence[int]
AtMost: TypeAlias = tuple[Sequence[int], int]  # a bound left to the solver's own cardinality constraint

_DIRECT = 24  # a bound that needs no more clauses than this is written out, without gates
MAX_GATES = 1_500_000  # past which no sorting network is built


@dataclass(eq=False)
class Tally:
    """Literals that are counted together, and what has been built on them."""

    literals: tuple[int, ...]
    gates: dict[range, int] = field(default_factory=dict)
    floors: dict[int, int] = field(default_factory=dict)  # n -> the literal of "at least n"
    ranked: dict[int, list[int]] = field(default_factory=dict)  # sign -> the sorted outputs so far

    @cached_property
    def denials(self) -> tuple[int, ...]:
        return tuple([-lit for lit in self.literals])


class View(NamedTuple):
    """Some literals as a tally: `offset` of them are constantly true, and the rest may be negated."""

    tally: Tally
    offset: int
    negated: bool

    def translate(self, totals: range) -> range:
        """The totals of the tally that stand for these totals of the original literals."""
        size = len(self.tally.literals)
        totals = totals if totals.step > 0 else totals[::-1]
        start = totals.start - self.offset
        if start < 0:
            start %= totals.step
        kept = range(start, min(totals.stop - self.offset, size + 1), totals.step)
        return range(size - kept[-1], size - kept[0] + 1, kept.step) if self.negated and kept else kept


class Circuit:
    """`clauses` are asserted; `definitions` only give gates their meaning.

    `sums` say again what the clauses and bounds imply, in a form that a solver can add up.
    `native` is for a solver that has a cardinality constraint of its own: see `take_bounds`.
    """

    def __init__(self, native: bool = False) -> None:
        self.variables = 0
        self.clauses: list[Clause] = []
        self.definitions: list[Clause] = []
        self.sums: list[Sum] = []
        self.families = Families()
        self._native = native
        self._true = 0
        self._gates: dict[tuple[int, ...], int] = {}
        self._tallies: dict[tuple[int, ...], Tally] = {}
        self._bounds: dict[Tally, tuple[int, int]] = {}

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def block(self, size: int) -> range:
        """That many fresh variables."""
        self.variables += size
        return range(self.variables - size + 1, self.variables + 1)

    def true(self) -> int:
        if not self._true:
            self._true = self.fresh()
            self.definitions.append([self._true])
        return self._true

    def view(self, literals: Sequence[int]) -> View:
        kept = sorted([lit for lit in literals if abs(lit) != self._true], key=abs)
        negated = bool(kept) and kept[0] < 0
        key = tuple([-lit for lit in kept] if negated else kept)
        if key not in self._tallies:
            self._tallies[key] = Tally(key)
            self.sums += self.families.sums(key)
        return View(self._tallies[key], literals.count(self._true), negated)

    # Gates

    def all_of(self, literals: Iterable[int]) -> int:
        inputs = set(literals)
        inputs.discard(self._true)
        if len(inputs) == 1:
            return inputs.pop()
        if not inputs:
            return self.true()
        key = tuple(sorted(inputs))
        gate = self._gates.get(key)
        if gate is None:
            denials = [-lit for lit in key]
            if -self._true in inputs or not inputs.isdisjoint(denials):
                return -self.true()
            gate = self._gates[key] = self.fresh()
            self.definitions += [[-gate, lit] for lit in key]
            self.definitions.append([gate, *denials])
            self.families.add_gate(gate, key)
        return gate

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-lit for lit in literals])

    def differ(self, left: int, right: int) -> int:
        sign = 1 if (left > 0) == (right > 0) else -1
        a, b = sorted((abs(left), abs(right)))
        if a == b:
            return -sign * self.true()
        if self._true in (a, b):
            return -sign * (a + b - self._true)
        gate = self._gates.get((0, a, b))
        if gate is None:
            gate = self._gates[0, a, b] = self.fresh()
            self.definitions += [[-gate, a, b], [-gate, -a, -b], [gate, -a, b], [gate, a, -b]]
        return sign * gate

    def pair(self, a: int, b: int, totals: range) -> int:
        """As `count`, for just two literals, which is most of what people say."""
        none, one, two = 0 in totals, 1 in totals, 2 in totals
        if none == two:
            gate = self.true() if none == one else self.differ(a, b)
            return gate if one else -gate
        gate = self.all_of((-a, -b) if none != one else (a, b))
        return -gate if one else gate

    def count(self, view: View, totals: range) -> int:
        """A literal that says that the number of true literals is one of `totals`."""
        tally, totals = view.tally, view.translate(totals)
        if totals not in tally.gates:
            tally.gates[totals] = self._count(tally, totals)
        return tally.gates[totals]

    def _count(self, tally: Tally, totals: range) -> int:
        size = len(tally.literals)
        if not totals:
            return -self.true()
        if size > 1 and totals == range(totals[0] % 2, size + 1, 2):
            odd = tally.literals[0]
            for lit in tally.literals[1:]:
                odd = self.differ(odd, lit)
            return odd if totals[0] else -odd
        if len(totals) > 1 and totals.step > 1:
            return self.any_of([self._count(tally, range(total, total + 1)) for total in totals])
        return self.all_of(self._between(tally, totals[0], totals[-1]))

    def _between(self, tally: Tally, low: int, high: int) -> list[int]:
        lower = [self._at_least(tally, low)] if low > 0 else []
        return lower + ([-self._at_least(tally, high + 1)] if high < len(tally.literals) else [])

    def _at_least(self, tally: Tally, least: int) -> int:
        if least not in tally.floors:
            gate = tally.floors[least] = self._ranked(tally, least)
            self.sums.append((tally.literals, least - 1, -gate))
            self.sums.append((tally.denials, len(tally.literals) - least, gate))
        return tally.floors[least]

    def _ranked(self, tally: Tally, least: int) -> int:
        """Read the answer off a sorting network that is built only as deep as bounds have asked."""
        size = len(tally.literals)
        if least == 1 and not tally.ranked.get(1):
            return self.any_of(tally.literals)
        if least == size:
            return self.all_of(tally.literals)
        near_the_top = least > size * 3 // 4 and len(tally.ranked.get(1, ())) < least
        sign, rank = (-1, size - least + 1) if near_the_top else (1, least)
        known = len(tally.ranked.get(sign, ()))
        if known < rank:
            depth = size if rank > size // 4 else max(rank + 1, 4 * known)
            tally.ranked[sign] = self._sort([sign * lit for lit in tally.literals], depth)
        return sign * tally.ranked[sign][rank - 1]

    def _sort(self, literals: list[int], depth: int) -> list[int]:
        """The first `depth` outputs of Batcher's odd-even merge sort, true ones first."""
        if len(literals) <= 1:
            return literals
        check_time()
        # Without a native count every unknown needs an "exactly one", which grows only as the puzzle does.
        if (depth > 2 or self._native) and len(self._gates) + _gates_to_sort(
            len(literals), depth
        ) > MAX_GATES:
            raise LimitError(f"the counts in this puzzle need more than the limit of {MAX_GATES:,} gates")
        half = len(literals) // 2
        return self._merge(self._sort(literals[:half], depth), self._sort(literals[half:], depth), depth)

    def _merge(self, left: list[int], right: list[int], depth: int) -> list[int]:
        left, right = left[:depth], right[:depth]
        if not left or not right:
            return left or right
        if len(left) == len(right) == 1:
            merged, rest = [], left + right
        else:
            even = self._merge(left[::2], right[::2], depth // 2 + 1)
            odd = self._merge(left[1::2], right[1::2], depth // 2)
            merged = even[:1]
            rest = [lit for pair in zip(odd, even[1:], strict=False) for lit in pair]
            rest += odd[len(even) - 1 :] + even[len(odd) + 1 :]
        for start in range(0, min(len(rest), depth - len(merged)), 2):
            pair = rest[start : start + 2]
            merged.append(self.any_of(pair))
            if len(pair) == 2 and len(merged) < depth:
                merged.append(self.all_of(pair))
        return merged

    # Assertions

    def require(self, view: View, totals: range) -> None:
        """Assert that the number of true literals is one of `totals`."""
        tally, kept = view.tally, view.translate(totals)
        if not kept or (len(kept) > 1 and kept.step > 1):
            self.clauses.append([self.count(view, totals)])
        elif self._native:
            self._defer(tally, kept)
        else:
            self._bound(tally, kept[0], kept[-1], None)

    def _defer(self, tally: Tally, totals: range) -> None:
        low, high = self._bounds.get(tally, (0, len(tally.literals)))
        self._bounds[tally] = max(low, totals[0]), min(high, totals[-1])

    def declare(self, literals: Sequence[int], totals: range) -> None:
        """As `require`, for what is never switched off."""
        self.require(view := self.view(literals), totals)
        if not self._native and (kept := view.translate(totals)):
            self._note(view.tally, kept[0], kept[-1])

    def _note(self, tally: Tally, low: int, high: int) -> None:
        if high < len(tally.literals):
            self.sums.append((tally.literals, high, 0))
        if low > 0:
            self.sums.append((tally.denials, len(tally.literals) - low, 0))

    def take_bounds(self) -> list[AtMost]:
        """Settle the bounds asserted so far, and return those that are left to the solver.

        They wait until now because a bound on literals that also feed a sorting network must be put
        on that network: a solver needs exponential time to see that two counters agree.
        """
        left: list[AtMost] = []
        for tally, (low, high) in self._bounds.items():
            distinct = len({abs(lit) for lit in tally.literals}) == len(tally.literals)
            if low > high:
                self.clauses.append([-self.true()])
            else:
                self._note(tally, low, high)
                self._bound(tally, low, high, left if distinct and not tally.ranked else None)
        self._bounds.clear()
        return left

    def _bound(self, tally: Tally, low: int, high: int, native: list[AtMost] | None) -> None:
        size = len(tally.literals)
        for sign, most in ((-1, size - low), (1, high)):
            if most == size:
                continue
            counted, denials = (tally.literals, tally.denials)[::sign]
            if most in (0, size - 1) or (size <= _DIRECT and comb(size, most + 1) <= _DIRECT):
                self.clauses += combinations(denials, most + 1)
                if not tally.ranked:
                    continue
            if native is not None:
                native.append((counted, most))
            else:
                limits = (0, high) if sign > 0 else (low, size)
                self.clauses.append(self._between(tally, *limits))


def _gates_to_sort(size: int, depth: int) -> float:
    """Roughly, so that a network that is far too large is refused before it is begun."""
    return size * log2(min(size, depth)) ** 2 / 2
