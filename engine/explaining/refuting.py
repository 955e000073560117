"""Find the clues of a large puzzle that refute a formula by propagation, and the long chains among them.

The rules' two-literal clauses stay in arrays, and propagation takes each chain of them in one step.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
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
    return _Refuter(puzzle, formula).run()


class _Refuter:
    """`_pairs` has a row for each two-literal clause of a rule, and `_positions` the statement of each."""

    def __init__(self, puzzle: Puzzle, formula: Formula) -> None:
        encoding = self._encoding = Encoding(puzzle, _WithoutPairs(), traced=True)
        self._denied, self._size = encoding.literal(formula), encoding.circuit.variables
        tables = [(*columns, positions) for columns, positions in encoding.ruled if len(columns) == 2]
        whole = np.array([chained([table[n] for table in tables]) for n in range(3)], np.intp)
        self._pairs, self._positions = whole[:2] + self._size, whole[2]
        self._names = np.array(transcript_of(puzzle).names, object)
        self._others = list(encoding.circuit.clauses)
        self._clues = [name if kind in _CLUES else "" for kind, name, _ in encoding.origins]  # of the others

    def run(self) -> Refutation | None:
        encoding, others, names = self._encoding, len(self._others), self._names
        chains = contract(self._pairs, links_in(self._pairs, self._no_links(self._others)))
        encoding.circuit.clauses += zip(*(chains.clauses - self._size).tolist(), strict=True)
        encoding.origins += [Origin("rule", "")] * len(chains.clauses[0])
        # One switch for all, so that a rule's clause waits to be read backwards, as a statement's does.
        if not (needed := _reasons(Clauses(encoding, [1] * len(encoding.origins)), self._denied)):
            return None
        clues = {self._clues[index] for index in needed if index < others} - {""}
        cited = np.fromiter(map(clues.__contains__, names), np.bool_)  # by position
        cited[self._positions[np.isin(chains.members, np.array(needed) - others) & (chains.members >= 0)]] = (
            True
        )
        bridges = []
        for bridge, spanned in self._bridges(clues, cited.copy()):
            bridges.append((bridge, names.take(spanned).tolist()))
            cited[spanned] = False
        return Refutation(clues.union(names[cited]), bridges)

    def _bridges(
        self, clues: set[str], cited: NDArray[np.bool_]
    ) -> Iterator[tuple[Formula, NDArray[np.intp]]]:
        """Among the clauses of just these clues and statements, and of the declarations."""
        named = {"", *clues, *(self._names[cited] if self._others else ())}
        elsewhere = self._no_links(compress(self._others, map(named.__contains__, self._clues)))
        rows, atom = np.flatnonzero(cited.take(self._positions)), self._encoding.atom
        for left, right, span in _long_chains(self._pairs.take(rows, axis=1), elsewhere):
            yield (
                implies(atom(self._size - left), atom(right - self._size)),
                np.sort(self._positions[rows[span]]),
            )

    def _no_links(self, clauses: Iterable[Numbers]) -> Marks:
        """The literals in these clauses, in gates and in the formula, and all that are of no unknown."""
        marks = np.arange(-self._size, self._size + 1) > self._encoding.declared
        literals = chain([self._denied], *clauses, *self._encoding.circuit.definitions)
        marks[np.fromiter(literals, np.intp) + self._size] = True
        return marks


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
