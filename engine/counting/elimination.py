"""Variable elimination, with a backward pass that gives every share at the price of one more count.

To eliminate a variable, join the tables that have it and add up the rows that differ only in it. A
sum is a variable whose values add in a join, where others must agree: a head count rides along like
the exponent of a polynomial.

A row is one integer, with a field of bits for each variable. Variables that never meet in a table
share a field, so rows stay short.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import count
from math import log2

from reason_engine.counting.network import Network
from reason_engine.deadline import check_time

_WIDEST = 64  # variables in one table; past this, there is no point in trying
_ROWS = 10  # rows kept count as this many multiplications, to bound the memory


class _TooMuchWork(Exception):
    pass


@dataclass(eq=False)
class _Table:
    """Made by joining two `sources`, or by eliminating `variable` from one."""

    scope: frozenset[int]
    rows: dict[int, int]
    sources: tuple["_Table", ...] = ()
    variable: int = 0


def eliminate(network: Network, work: int) -> tuple[int, dict[int, dict[int, int]]] | None:
    """The number of solutions, and for each variable and value those that have it; None past `work`."""
    try:
        return _Elimination(network, _order(network), work).run()
    except _TooMuchWork:
        return None


def _order(network: Network) -> dict[int, set[int]]:
    """Hidden variables first, and the smallest table first. Each comes with its neighbours at that time."""
    near: dict[int, set[int]] = {variable: set() for variable in network.sizes}
    for factor in network.factors:
        for variable in factor.scope:
            near[variable].update(other for other in factor.scope if other != variable)
    bits = {variable: 1 + round(16 * log2(size)) for variable, size in network.sizes.items()}
    weight = {variable: sum(bits[other] for other in others) for variable, others in near.items()}
    heap = [(variable not in network.hidden, cost, variable) for variable, cost in weight.items()]
    heapify(heap)
    order: dict[int, set[int]] = {}
    while heap:
        check_time()
        _, cost, variable = heappop(heap)
        if variable in order or cost != weight[variable]:
            continue
        others = order[variable] = near[variable]
        if len(others) > _WIDEST:
            raise _TooMuchWork
        for other in others:
            new = others - near[other] - {other}
            near[other] |= new
            near[other].remove(variable)
            weight[other] += sum(bits[each] for each in new) - bits[variable]
            heappush(heap, (other not in network.hidden, weight[other], other))
    return order


class _Elimination:
    def __init__(self, network: Network, order: dict[int, set[int]], work: int) -> None:
        self._network, self._order, self._work = network, order, work
        self._bits = max(network.sizes.values(), default=1).bit_length()  # a field has one more, for overflow
        self._mask = (1 << self._bits) - 1
        self._shift: dict[int, int] = {}
        for variable in reversed(order):
            taken = {self._shift[other] for other in order[variable]}
            self._shift[variable] = next(n for n in count(0, self._bits + 1) if n not in taken)

    def run(self) -> tuple[int, dict[int, dict[int, int]]]:
        rank = {variable: index for index, variable in enumerate(self._order)}
        buckets: dict[int, list[_Table]] = defaultdict(list)  # by the first variable to go; 0 for none

        def file(table: _Table) -> None:
            buckets[min(table.scope, key=rank.__getitem__, default=0)].append(table)

        for scope, rows in self._network.factors:
            keys = (sum(n << self._shift[v] for v, n in zip(scope, row, strict=True)) for row in rows)
            file(_Table(frozenset(scope), dict.fromkeys(keys, 1)))
        for variable in self._order:
            unconstrained = _Table(frozenset([variable]), {n << self._shift[variable]: 1 for n in (0, 1)})
            file(self._drop(self._join_all(buckets.pop(variable, [unconstrained])), variable))
        root = self._join_all([_Table(frozenset(), {0: 1}), *buckets[0]])
        return root.rows.get(0, 0), self._shares(root)

    def _join_all(self, tables: list[_Table]) -> _Table:
        joined, *rest = sorted(tables, key=lambda table: (len(table.scope), len(table.rows)))
        for table in rest:
            rows: dict[int, int] = defaultdict(int)
            for _, left, partners in self._matches(joined, table, charge=True):
                for key, _, right in partners:
                    rows[key] += left * right
                if len(rows) * _ROWS > self._work:
                    raise _TooMuchWork
            self._work -= len(rows) * _ROWS
            joined = _Table(joined.scope | table.scope, rows, (joined, table))
        return joined

    def _matches(
        self, left: _Table, right: _Table, charge: bool = False
    ) -> Iterator[tuple[int, int, list[tuple[int, int, int]]]]:
        """Each left row with its weight and partners: the joined row, the right row and its weight."""
        shared = bias = overflow = 0
        for variable in left.scope & right.scope:
            shift = self._shift[variable]
            if variable in self._network.goals:
                bias += self._mask - self._network.goals[variable] << shift
                overflow += 1 << self._bits << shift
            else:
                shared += self._mask << shift
        groups = defaultdict(list)
        for row, weight in right.rows.items():
            groups[row & shared].append((row & ~shared, row, weight))
        for row, weight in left.rows.items():
            check_time()
            group, biased = groups[row & shared], row + bias
            self._work -= charge * len(group)
            if self._work < 0:
                raise _TooMuchWork
            yield row, weight, [(row + rest, r, w) for rest, r, w in group if not (biased + rest) & overflow]

    def _kept(self, table: _Table, variable: int) -> Iterator[tuple[int, int, int]]:
        """Each row that outlives the variable, the variable's value there, and the row without it."""
        shift, goal = self._shift[variable], self._network.goals.get(variable)
        for row in table.rows:
            value = row >> shift & self._mask
            if goal is None or value == goal:
                yield row, value, row - (value << shift)

    def _drop(self, table: _Table, variable: int) -> _Table:
        rows: dict[int, int] = defaultdict(int)
        for row, _, rest in self._kept(table, variable):
            rows[rest] += table.rows[row]
        if variable in self._network.hidden:
            return _Table(table.scope - {variable}, dict.fromkeys(rows, 1))
        return _Table(table.scope - {variable}, rows, (table,), variable)

    def _shares(self, root: _Table) -> dict[int, dict[int, int]]:
        """Walk back from the result. `outside` has the ways to complete each row to a whole solution."""
        shares: dict[int, dict[int, int]] = {}
        self._work = 0
        stack = [(root, defaultdict(int, {0: 1}))]
        while stack:
            table, outside = stack.pop()
            below: list[defaultdict[int, int]] = [defaultdict(int) for _ in table.sources]
            if table.variable:
                share = shares[table.variable] = defaultdict(int)
                for row, value, rest in self._kept(table.sources[0], table.variable):
                    below[0][row] = outside[rest]
                    share[value] += outside[rest] * table.sources[0].rows[row]
            elif table.sources:
                for row, left, partners in self._matches(table.sources[0], table.sources[1]):
                    for key, other, right in partners:
                        if ways := outside.get(key):
                            below[0][row] += ways * right
                            below[1][other] += ways * left
            stack += zip(table.sources, below, strict=True)
        return shares
