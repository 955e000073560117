"""Find the clues of a large puzzle that refute a formula by propagation, and the long chains among them.

The rules' two-literal clauses stay in arrays, and propagation takes each chain of them in one step.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reason_engine.compiler import Encoding, Origin
from reason_engine.explaining.theory import Bounded, Clauses
from reason_engine.explaining.trail import ASSUMED, Trail
from reason_engine.formula import Formula, implies
from reason_engine.model import Puzzle, transcript_of
from reason_engine.packing import Numbers, chained
from reason_engine.thinning.chains import contract, links_in
from reason_engine.thinning.tables import Marks, Table

LONG = 30  # statements that are worth a bridge
ENDS = 2  # links left at each end of a bridge, to show how the chain goes

_CLUES = ("fact", "statement", "rule")  # a rule's clause is named for its statement


class Refutation(NamedTuple):
    """The names of facts and statements, and each bridge with the statements that it stands for."""

    clues: set[str]
    bridges: list[tuple[Formula, list[str]]]


class _WithoutPairs(Bounded):
    def add_table(self, columns: Sequence[Numbers]) -> None:
        if len(columns) != 2:
            super().add_table(columns)


def refute(puzzle: Puzzle, formula: Formula) -> Refutation | None:
    encoding = Encoding(puzzle, circuit := _WithoutPairs(), traced=True)
    denied, size = encoding.literal(formula), circuit.variables
    tables = [(*columns, positions) for columns, positions in encoding.ruled if len(columns) == 2]
    whole = np.array([chained([table[n] for table in tables]) for n in range(3)], np.intp)
    pairs, positions, names = whole[:2] + size, whole[2], np.array(transcript_of(puzzle).names, object)
    loose = [
        (name * (kind in _CLUES), each)
        for (kind, name, _), each in zip(encoding.origins, circuit.clauses, strict=True)
    ]

    def marks(clauses: list[Numbers]) -> Marks:
        """The literals that can be no links, as they are in these clauses, a gate or the formula."""
        found = np.arange(-size, size + 1) > encoding.declared
        found[np.fromiter(chain([denied], *clauses, *circuit.definitions), np.intp) + size] = True
        return found

    chains = contract(pairs, links_in(pairs, marks(circuit.clauses)))
    circuit.clauses += zip(*(chains.clauses - size).tolist(), strict=True)
    encoding.origins += [Origin("rule", "")] * len(chains.clauses[0])
    # One switch for all, so that a rule's clause waits to be read backwards, as a statement's does.
    if not (needed := _reasons(Clauses(encoding, [1] * len(encoding.origins)), denied)):
        return None

    clues = {loose[index][0] for index in needed if index < len(loose)} - {""}
    cited = np.fromiter(map(clues.__contains__, names), np.bool_) if clues else np.zeros(len(names), np.bool_)
    cited[positions[np.isin(chains.members, [n - len(loose) for n in needed if n >= len(loose)])]] = True
    named = {"", *clues, *(names[cited] if loose else ())}
    rows = cited.take(positions)
    pairs, positions, bridges = pairs.compress(rows, axis=1), positions.compress(rows), []
    for left, right, span in _long_chains(pairs, marks([each for name, each in loose if name in named])):
        cited[spanned := np.sort(positions.take(span))] = False
        bridge = implies(encoding.atom(size - left), encoding.atom(right - size))
        bridges.append((bridge, names.take(spanned).tolist()))
    return Refutation(clues.union(names[cited]), bridges)


def _reasons(clauses: Clauses, denied: int) -> list[int]:
    """The clauses that lead from the literal to a contradiction, if propagation finds one."""
    trail = Trail(clauses, [1])
    conflict = trail.true[-denied] if -denied in trail.true else trail.extend([denied])
    if conflict is None:
        return []
    reasons, wanted = [conflict], set(clauses.clauses[conflict])
    for lit, index in reversed(trail.true.items()):
        if -lit in wanted and index != ASSUMED:
            reasons.append(index)
            wanted.update(clauses.clauses[index])
    return reasons


def _long_chains(pairs: Table, elsewhere: Marks) -> Iterator[tuple[int, int, NDArray[np.intp]]]:
    """The middle of each: the two literals of the clause that stands for it, and its rows.

    Those two are links themselves, which makes them values of unknowns that have two.
    """
    links = links_in(pairs, elsewhere)
    inner = links.copy()
    for _ in range(ENDS + 1):
        inner[pairs.compress(~inner.take(pairs).all(axis=0), axis=1)] = False
        inner &= inner[::-1].copy()
    clauses, members, _ = contract(pairs, inner)
    order, sizes = members.argsort(kind="stable"), np.bincount(members + 1)
    stops = sizes.cumsum()
    for number in np.flatnonzero((sizes[1:] >= LONG) & links.take(clauses).all(axis=0)):
        yield int(clauses[0, number]), int(clauses[1, number]), order[stops[number] : stops[number + 1]]
