"""Whether linear bounds can all be met by values between 0 and 1 and, if not, why (Farkas's lemma).

This is the first phase of the revised simplex method: move one variable at a time so that the broken rows
get better and no other breaks. Rows that are not held at their limit stay out of the inverse, which keeps
it small. The arithmetic is in floats, so the caller must check what it is given.

Libraries for this need NumPy, take longer to load than these problems take, and are not in the browser.

>>> Simplex([({1: -1, 2: -1}, -2), ({1: 1, 2: 1}, 1)]).refute(1000)
{0: 1.0, 1: 1.0}
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from random import Random
from typing import TypeAlias

from reason_engine.deadline import check_time

Row: TypeAlias = tuple[Mapping[int, int], int]  # each variable's coefficient, and the most of their sum
_Vector: TypeAlias = dict[int, float]
_TINY = 1e-7


class Simplex:
    """`values` is where the search stands, and `work` how many steps it has taken."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows, self._columns = rows, defaultdict[int, list[tuple[int, int]]](list)
        for index, (coefficients, _) in enumerate(rows):
            for variable, coefficient in coefficients.items():
                self._columns[variable].append((index, coefficient))
        self.values, self.work = dict.fromkeys(self._columns, 0.0), 0
        self._room = [float(most) for _, most in rows]
        self._start_greedily()
        self._broken = {index for index, room in enumerate(self._room) if room < 0}
        self._harm = defaultdict[int, float](float)  # of raising a variable, to the broken rows
        for index in self._broken:
            _add(self._harm, rows[index][0].items(), 1)
        self._inverse: dict[int, _Vector] = {}  # how each basic variable moves with each held row's sum
        self._chance = Random(0)  # most steps have no length, and in a fixed order they go round in circles
        self._turns = cycle(self._chance.sample(list(self._columns.items()), len(self._columns)))

    def _start_greedily(self) -> None:
        """Mend what can be mended without breaking anything, the rows with the least choice first."""
        room = self._room
        for index in sorted(range(len(room)), key=lambda index: len(self._rows[index][0])):
            for variable in self._rows[index][0]:
                if room[index] >= 0:
                    break
                column = self._columns[variable]
                if not self.values[variable] and all(room[i] >= each for i, each in column if each > 0):
                    self.values[variable] = 1.0
                    for other, coefficient in column:
                        room[other] -= coefficient

    def refute(self, budget: int) -> _Vector | None:
        """Weights for rows whose sum cannot be met. None if all can be, or if the work ran out."""
        while self._broken and self.work < budget:
            check_time()
            weights = dict.fromkeys(self._broken, 1.0)
            for variable, row in self._inverse.items():
                if harm := self._harm.get(variable):
                    _add(weights, row.items(), -harm)
                    self.work += len(row)
            self.work += len(self._inverse) + len(self._broken)
            if not (move := self._improvement(weights)):
                return weights
            self._step(*move)
        return None

    def _improvement(self, weights: _Vector) -> tuple[int, int, Sequence[tuple[int, int]]] | None:
        """A variable to move (0: a held row to let go), which way, and what one unit does to the rows."""
        for index, weight in weights.items():
            if weight < 0:
                return 0, -1, [(index, -1)]
        for variable, column in islice(self._turns, len(self._columns)):
            self.work += len(column)
            if variable not in self._inverse:
                harm, way = 0.0, -1 if self.values[variable] > 0.5 else 1
                for index, coefficient in column:
                    if index in weights:
                        harm += weights[index] * coefficient
                if harm * way < -_TINY:
                    return variable, way, column
        return None

    def _step(self, entering: int, way: int, column: Sequence[tuple[int, int]]) -> None:
        """Move as far as the first limit. The basic variables move along, to keep the held rows in place."""
        inverse, values, room = self._inverse, self.values, self._room
        pulls = dict[int, float]()
        for index, coefficient in column:
            _add(pulls, [(each, row[index]) for each, row in inverse.items() if index in row], -coefficient)
        moves, rises = pulls | {entering: 1.0} if entering else pulls, dict[int, float]()
        for variable, move in moves.items():
            _add(rises, self._columns[variable], move)
            self.work += len(self._columns[variable])
        self.work += len(column) * len(inverse) // 4

        limits = {each: ((move * way > 0) - values[each]) / (move * way) for each, move in moves.items()}
        for index, rise in rises.items():
            if (rise * way < 0) == (index in self._broken):
                limits[~index] = room[index] / (rise * way)
        length = min(limits.values())
        first = [each for each, limit in limits.items() if limit < length + _TINY]  # row n is here as ~n
        if length > _TINY:
            for variable, move in moves.items():
                values[variable] += move * way * length
            for index, rise in rises.items():
                room[index] -= rise * way * length
                if index in self._broken and room[index] > -_TINY:
                    self._broken.remove(index)
                    _add(self._harm, self._rows[index][0].items(), -1)
        if not entering or entering not in first:
            leaving = self._chance.choice(first)
            self._pivot(entering, leaving, pulls, rises[~leaving] if leaving < 0 else pulls[leaving])

    def _pivot(self, entering: int, leaving: int, pulls: _Vector, rate: float) -> None:
        inverse = self._inverse
        if leaving < 0:
            row = {~leaving: -1.0}
            for variable in inverse.keys() & (coefficients := self._rows[~leaving][0]).keys():
                _add(row, inverse[variable].items(), coefficients[variable])
        else:
            row = inverse.pop(leaving)
        for variable in pulls.keys() - {leaving}:
            _add(inverse[variable], row.items(), -pulls[variable] / rate)
        if entering:
            inverse[entering] = {index: -each / rate for index, each in row.items()}
        self.work += len(row) * len(pulls)


def _add(total: _Vector, terms: Iterable[tuple[int, float]], times: float) -> None:
    for key, term in terms:
        if abs(value := total.pop(key, 0.0) + term * times) > _TINY:
            total[key] = value
