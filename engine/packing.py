"""Arithmetic on columns of whole numbers, which may be packed.

A packed column is an `array`. It has no Python object for each number, and NumPy works on it.
Any other sequence is worked on in plain Python, so a small puzzle never pays for importing NumPy.

>>> scaled(picked([5, 6, 7], packed([2, 0])), -1)
array('i', [-7, -5])
"""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, MutableSequence, Sequence
from itertools import chain, count
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Numbers: TypeAlias = Sequence[int]


def packed(numbers: "ArrayLike") -> "array[int]":
    import numpy as np

    return array("i", np.asarray(numbers, np.intc).tobytes())


def scaled(numbers: Numbers, factor: int, offset: int = 0) -> MutableSequence[int]:
    """Each number times `factor`, plus `offset`."""
    if not isinstance(numbers, array):
        return [factor * number + offset for number in numbers]
    import numpy as np

    return packed(factor * np.asarray(numbers) + offset)


def picked(numbers: MutableSequence[int], positions: Numbers) -> MutableSequence[int]:
    """The numbers at these positions."""
    if positions == range(len(numbers)):
        return numbers
    if not isinstance(positions, array):
        return [numbers[position] for position in positions]
    import numpy as np

    return packed(np.take(numbers, positions))


def chained(columns: Sequence[Numbers]) -> MutableSequence[int]:
    """One column after another. The result is packed if any of them is."""
    if not any(isinstance(column, array) for column in columns):
        return list(chain.from_iterable(columns))
    whole = array("i")
    for column in columns:
        whole.extend(column)
    return whole


def ranked(numbers: Numbers) -> Numbers:
    """The positions of the numbers, from the least up. Equal ones keep their order."""
    if not isinstance(numbers, array):
        return sorted(range(len(numbers)), key=numbers.__getitem__)
    import numpy as np

    return packed(np.argsort(numbers, kind="stable"))


def occurrences(items: Sequence[Hashable]) -> Numbers:
    """For each item, how often it has come up so far.

    >>> occurrences("aba"), occurrences(packed([7, 5, 7]))
    ([1, 1, 2], array('i', [1, 1, 2]))
    """
    if not isinstance(items, array):
        counters = defaultdict[Hashable, Iterator[int]](lambda: count(1))
        return [next(counters[item]) for item in items]
    import numpy as np

    order, found = np.argsort(items, kind="stable"), np.empty(len(items), np.intc)
    runs = np.unique(items, return_counts=True)[1]
    found[order] = np.arange(1, len(items) + 1) - np.repeat(runs.cumsum() - runs, runs)
    return packed(found)


class Rows(Iterable[Numbers]):
    """Rows, of which many may be held as the columns of a table and made only as they are read."""

    def __init__(self, loose: Iterable[Numbers], tables: Iterable[Sequence[Numbers]]) -> None:
        self.loose, self.tables = loose, tables

    def __iter__(self) -> Iterator[Numbers]:
        return chain(self.loose, *(zip(*columns, strict=True) for columns in self.tables))
