"""What is left of a formula after `probing` and `chains`, and the way back from it."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from reason_engine.circuit import AtMost
from reason_engine.packing import Numbers, Rows, packed
from reason_engine.parts import Cnf
from reason_engine.thinning.chains import contract, links_in
from reason_engine.thinning.probing import probe, propagate
from reason_engine.thinning.tables import Literals, Marks, Table, by_width, clash

_TRUE = 1  # in what is left, this variable stands for all that probing found


def thinned(
    cnf: Cnf, rows: Rows, wanted: Numbers, search: Callable[[Cnf, Numbers], list[int] | None]
) -> list[int] | None:
    """What `search` would give on the formula, from one call on a smaller one. `rows` are its clauses."""
    size, tables = cnf.variables, by_width(rows.tables, cnf.variables)
    true = probe(tables[2], size)
    tables = propagate(tables, true)
    if clash(true):
        return None
    elsewhere = true.copy()
    loose = np.fromiter(
        chain.from_iterable(chain(rows.loose, (each.literals for each in cnf.bounds))), np.intp
    )
    for literals in (loose + size, *(table for width, table in tables.items() if width != 2)):
        elsewhere[literals] = True
    links = links_in(tables[2], elsewhere)
    tables[2], _, starts = contract(tables[2], links)

    number = _numbers(true, ~(true | true[::-1] | links))
    rest = _renumbered(cnf, rows, list(tables.values()), number)
    asked = np.outer(np.array(wanted, np.intp), (1, -1)).ravel()
    stand_ins = number.take(starts.take(size + asked))  # each is forced if and only if its literal is
    variables = np.flatnonzero(np.bincount(abs(stand_ins))[1:]) + 1
    if any(bound.most < 0 for bound in rest.bounds) or (found := search(rest, variables.tolist())) is None:
        return None
    forced: list[int] = asked.compress(np.isin(stand_ins, np.array(found, np.intc), kind="table")).tolist()
    return forced


def _numbers(true: Marks, kept: Marks) -> Literals:
    """Each literal's number in what is left, or 0 if it has none."""
    size = len(true) // 2
    number, positive = np.where(true, _TRUE, 0), size + 1 + np.flatnonzero(kept[size + 1 :])
    number[positive] = _TRUE + 1 + np.arange(len(positive))
    return number - number[::-1]


def _renumbered(cnf: Cnf, rows: Rows, tables: list[Table], number: Literals) -> Cnf:
    new = packed(np.roll(number, -cnf.variables)).__getitem__  # a negative literal counts from the end
    bounds = []
    for literals, most in cnf.bounds:
        counted = list(map(new, literals))
        bounds.append(AtMost([lit for lit in counted if abs(lit) != _TRUE], most - counted.count(_TRUE)))
    loose = [[_TRUE], *(list(map(new, clause)) for clause in rows.loose)]
    return Cnf(
        int(number.max(initial=_TRUE)),
        Rows(loose, [list(map(packed, number.take(table))) for table in tables]),
        [bound for bound in bounds if bound.most < len(bound.literals)],
    )
