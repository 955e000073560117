"""Find forced literals by propagation alone, before the clauses go to a solver.

Handing a clause to PySAT costs far more than looking at it in a table. So a few literals are assumed in turn
and followed along the two-literal clauses, all at once. One that leads to a contradiction is false. Where
much is forced, what follows from that settles most variables, and the rows that it satisfies are dropped.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reason_engine.circuit import AtMost
from reason_engine.packing import Numbers, Rows, chained, packed
from reason_engine.parts import Cnf, Part

PROBES = 6  # variables
ROUNDS = 20  # steps from an assumption; longer chains are left to the solver

# Here a literal is held with the number of variables added, so that it can serve as an index.
_Table: TypeAlias = NDArray[np.signedinteger]  # an array for each column
_Marks: TypeAlias = NDArray[np.bool_]  # by literal; backwards, they are the marks of the negations


def probe(cnf: Cnf, rows: Rows, wanted: Numbers) -> tuple[list[int], Part] | None:
    """Some forced literals among the `wanted`, and the rest of the formula; None if there is no model.

    `rows` are the formula's clauses. In the rest, variable 1 is true, and stands for all that is.
    """
    size, tables = cnf.variables, _by_width(rows.tables, cnf.variables)
    true = _forced(tables[2].astype(np.intp), size)
    left = np.flatnonzero(~(true | true[::-1])[size + 1 :]) + 1
    number = true.astype(np.intc)
    number[size + left] = np.arange(2, len(left) + 2)
    number = number - number[::-1]
    renumbered = np.roll(number, -size).tolist().__getitem__  # a negative literal counts from the end
    bounds = []
    for literals, most in cnf.bounds:
        counted = list(map(renumbered, literals))
        bounds.append(AtMost([lit for lit in counted if abs(lit) > 1], most - counted.count(1)))
    if _clash(true) or any(bound.most < 0 for bound in bounds):
        return None
    clauses = Rows(
        [[1], *(list(map(renumbered, clause)) for clause in rows.loose)],
        [list(map(packed, number.take(_unsatisfied(table, true)))) for table in tables.values()],
    )
    rest = Cnf(len(left) + 1, clauses, [bound for bound in bounds if bound.most < len(bound.literals)])
    asked = np.array(wanted, np.intp)
    new = number.take(size + asked)
    return (asked * new)[abs(new) == 1].tolist(), Part(rest, [0, 0, *left.tolist()], new[new > 1].tolist())


def _by_width(tables: Iterable[Sequence[Numbers]], variables: int) -> dict[int, _Table]:
    groups = defaultdict[int, list[Sequence[Numbers]]](list)
    for table in tables:
        groups[len(table)].append(table)
    return {
        width: np.array([chained(column) for column in zip(*group, strict=True)], np.intc) + variables
        for width, group in groups.items()
    }


def _forced(pairs: _Table, variables: int) -> _Marks:
    true = np.zeros(2 * variables + 1, np.bool_)
    for variable in np.linspace(1, variables, PROBES, dtype=np.intp):
        sides = variables + variable, variables - variable
        if not true.take(sides).any():
            yes, no = (_following(lit, true, pairs) for lit in sides)
            if _clash(yes) or _clash(no):
                true = no if _clash(yes) else yes
                pairs = _unsatisfied(pairs, true)
    return true


def _following(lit: int, true: _Marks, pairs: _Table) -> _Marks:
    """What is true, this literal, and what follows from them within a few steps."""
    true, size = true.copy(), 0
    true[lit] = True
    for _ in range(ROUNDS):
        for one, other in (pairs, pairs[::-1]):
            true[other.compress(true[::-1].take(one))] = True
        if size == (size := int(np.count_nonzero(true))) or _clash(true):
            break
    return true


def _clash(true: _Marks) -> bool:
    return bool((true & true[::-1]).any())


def _unsatisfied(table: _Table, true: _Marks) -> _Table:
    return table.compress(~true.take(table).any(axis=0), axis=1)
