"""Clauses as arrays. A literal is held with the number of variables added, so that it serves as an index."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reason_engine.packing import Numbers, chained

Literals: TypeAlias = NDArray[np.signedinteger]
Table: TypeAlias = Literals  # clauses of one width: item i has the i-th literal of each
Marks: TypeAlias = NDArray[np.bool_]  # by literal; read backwards, they are the marks of the negations


def by_width(tables: Iterable[Sequence[Numbers]], variables: int) -> dict[int, Table]:
    groups = defaultdict[int, list[Sequence[Numbers]]](list)
    for table in tables:
        groups[len(table)].append(table)
    return {
        width: np.array([chained(column) for column in zip(*group, strict=True)], np.intc) + variables
        for width, group in groups.items()
    }


def unsatisfied(table: Table, true: Marks) -> Table:
    return table.compress(~true.take(table).any(axis=0), axis=1)


def clash(true: Marks) -> bool:
    return bool((true & true[::-1]).any())
