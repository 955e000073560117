"""What is known so far and why, and all that follows from it one tally at a time.

Deductions wait in a heap by the words that they and their premises cost, so each literal is reached by the
shortest way, and so is a clash (Knuth's generalisation of Dijkstra's algorithm).
"""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from reason_engine.deadline import check_time
from reason_engine.explaining.network import ALWAYS, BACKGROUND, VALUE, Network, Source, Tally

CLASH = 0  # in place of a literal
KNOWN, SUPPOSED = Source("known"), Source("supposed")
_WIDE = 60  # literals; a wider tally is looked at only when nothing else is left


class Deduction(NamedTuple):
    """The premises are told literals. They include all that the branches take from outside."""

    literal: int
    source: Source
    premises: tuple[int, ...] = ()
    branches: tuple["Branch", ...] = ()


class Branch(NamedTuple):
    """What follows from some suppositions. In a count, at least `least` of them are false.

    In a row, the first `least` premises of the clash are what it comes to.
    """

    supposed: tuple[int, ...]
    deductions: tuple[Deduction, ...]
    least: int = 0

    @property
    def fails(self) -> bool:
        return bool(self.deductions) and self.deductions[-1].literal == CLASH

    @property
    def course(self) -> tuple[tuple[int, Source], ...]:
        """Branches that take the same course are told as one."""
        return tuple(
            each[:2] for each in self.deductions if each.source.kind not in BACKGROUND or not each.literal
        )

    @property
    def is_plain(self) -> bool:
        """Whether it is enough to name its clues. Of three or more rivals, each pair is as plain."""
        return len(clues_in(self.deductions)) <= 2 or self.least > 1 or not self.fails

    @property
    def premises(self) -> tuple[int, ...]:
        inner = {*self.supposed, *(each.literal for each in self.deductions)}
        return tuple({lit: None for each in self.deductions for lit in each.premises if lit not in inner})


class Board:
    """`true` has the literals in the order found, and `CLASH` last if there is one.

    Only the `active` sources count. `work` counts looks at a tally, a wide one as several, for budgets.
    """

    def __init__(self, network: Network) -> None:
        self.network, self.work = network, 0
        self.true: dict[int, Deduction] = {ALWAYS: Deduction(ALWAYS, KNOWN)}
        self.active: Collection[Source] = {tally.source for tally in network.tallies}

    @property
    def failed(self) -> bool:
        return CLASH in self.true

    def is_open(self, lit: int) -> bool:
        return lit not in self.true and -lit not in self.true

    def since(self, size: int) -> list[int]:
        return list(islice(reversed(self.true), len(self.true) - size))[::-1]

    @contextmanager
    def trial(self, active: Collection[Source] | None = None) -> Iterator[int]:
        """All that is found inside is forgotten afterwards. This gives the size to start from."""
        size, before = len(self.true), self.active
        self.active = before if active is None else active
        yield size
        self.active = before
        for _ in range(len(self.true) - size):
            self.true.popitem()

    def suppose(self, *literals: int) -> None:
        self.spread([Deduction(lit, SUPPOSED) for lit in literals])

    def spread(self, deductions: Sequence[Deduction], woken: Iterable[Tally] = ()) -> None:
        """Add deductions about open literals, and go on until nothing follows or there is a clash."""
        check_time()
        true, active, watchers, told = self.true, self.active, self.network.watchers, self.network.told
        heap = [(0, n - len(deductions), each) for n, each in enumerate(deductions)]
        costs, wide, order = dict[int, int](), dict[int, Tally](), count()

        def look(tally: Tally) -> None:
            self.work += 1 + len(tally.literals) // 12
            if not (found := _consequences(tally, true, costs)):
                return
            literals, reasons = found
            cost = sum([costs.get(lit, 1) for lit in reasons if lit != ALWAYS])
            if tally.source is VALUE and len(reasons) > 2:  # "it is Friday" is plainer than what it is not
                cost = max([costs.get(lit, 1) for lit in reasons]) - 3
            flat = [p for lit in reasons for p in ((lit,) if abs(lit) in told else true[lit].premises)]
            premises, source = tuple(dict.fromkeys(flat)), tally.source
            for lit in literals:
                words = source.words + 1 if abs(lit) in told or not lit else 0
                heappush(heap, (cost + words, next(order), Deduction(lit, source, premises)))

        for tally in woken:
            if tally.source in active:
                look(tally)
        while (heap or wide) and CLASH not in true:
            if not heap:
                look(wide.popitem()[1])
                continue
            cost, _, deduction = heappop(heap)
            if (lit := deduction.literal) in true or -lit in true:  # then its tally has seen the clash
                continue
            true[lit], costs[lit] = deduction, cost
            for tally in watchers.get(abs(lit), ()):
                if tally.source not in active:
                    continue
                if len(tally.literals) > _WIDE:
                    wide[id(tally)] = tally
                else:
                    look(tally)

    def needed(self, wanted: Iterable[int], start: int = 1) -> tuple[Deduction, ...]:
        """The deductions after the first `start` that lead to the wanted literals."""
        found = islice(reversed(self.true.values()), len(self.true) - start)
        return leading_to(wanted, found)


def leading_to(wanted: Iterable[int], backwards: Iterable[Deduction]) -> tuple[Deduction, ...]:
    missing, kept, last = set(wanted), [], None
    for each in backwards:
        if each.literal in missing and each.source.kind not in ("known", "supposed"):
            kept.append(each)
            if each.premises is not last:
                missing.update(last := each.premises)
    return tuple(reversed(kept))


def within(deductions: Iterable[Deduction]) -> Iterator[Deduction]:
    """The deductions, and those of their branches at any depth."""
    seen = set[int]()
    for each in deductions:
        yield each
        if id(each.branches) not in seen:
            seen.add(id(each.branches))
            for branch in each.branches:
                yield from within(branch.deductions)


def clues_in(deductions: Iterable[Deduction]) -> list[str]:
    return list({clue: None for each in within(deductions) for clue in each.source.clues})


def _consequences(
    tally: Tally, true: Container[int], costs: dict[int, int]
) -> tuple[list[int], list[int]] | None:
    """The literals that a tally now forces, and the fewest and cheapest literals that make it do so."""
    gate, literals, allowed, _ = tally
    yes, no = [lit for lit in literals if lit in true], [-lit for lit in literals if -lit in true]
    size = len(literals)
    low, high = len(yes), size - len(no)
    window = (2 << high) - (1 << low)  # the totals that are still possible
    more = fewer = 0  # what the denial of the result would add to `yes` and to `no`
    if gate in true or -gate in true:
        gate, allowed = (gate, allowed) if gate in true else (-gate, allowed ^ ((2 << size) - 1))
        live, reasons = allowed & window, [gate]
        if live and (low == high or live not in (1 << low, 1 << high)):
            return None
        more, fewer = live == 1 << low, live == 1 << high
        found = [-lit if more else lit for lit in literals if lit not in true and -lit not in true]
        found = found if live else [CLASH]
    elif not allowed & window:
        found, reasons = [-gate], []
    elif allowed & window == window:
        found, reasons, allowed = [gate], [], allowed ^ ((2 << size) - 1)
    else:
        return None
    below, above = allowed & ((1 << low + more) - 1), allowed >> high - fewer + 1
    needs = below.bit_length() - more, above and size - high + 1 - (above & -above).bit_length()
    for side, need in zip((yes, no), needs, strict=True):
        if need > 0:
            reasons += side if need == len(side) else sorted(side, key=lambda lit: costs.get(lit, 0))[:need]
    return found, reasons
