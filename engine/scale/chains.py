"""Put one clause in place of each chain of implications.

A variable x is a link if its only clauses are "a implies x" and "x implies b". A chain of links from a to b
says no more of the other variables than "a implies b". Its links can all be false whenever a is, and must
all be true whenever a is. So x is forced exactly when a is, and likewise not-x when not-b is.
A circle of links touches nothing else, and none of them is forced.

A literal is held here with the number of variables added, so that it serves as an index.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Literals: TypeAlias = NDArray[np.signedinteger]
Pairs: TypeAlias = Literals  # two-literal clauses: item i has the i-th literal of each
Marks: TypeAlias = NDArray[np.bool_]  # by literal; read backwards, they are the marks of the negations


class Chains(NamedTuple):
    """A clause without links is a chain of its own."""

    clauses: Pairs  # one for each chain
    members: NDArray[np.intp]  # for each of the original clauses, the number of its chain; -1 in a circle
    starts: Literals  # for each literal, where its chain starts; in a circle, at a link


def links_in(pairs: Pairs, elsewhere: Marks) -> Marks:
    """`elsewhere` has the literals of the rest of the formula."""
    once = (np.bincount(pairs.ravel(), minlength=len(elsewhere)) == 1) & ~elsewhere
    links: Marks = once & once[::-1]
    return links


def contract(pairs: Pairs, links: Marks) -> Chains:
    literals, rows, top = np.arange(len(links)), np.arange(len(pairs[0])), len(links) - 1
    premise, row = literals.copy(), np.zeros_like(literals)
    premise[pairs], row[pairs] = top - pairs[::-1], rows  # these are right for the links
    first = np.where(links & links.take(premise), premise, literals)
    for _ in range(top.bit_length()):  # to the first link of the chain; each jump doubles the distance
        if np.array_equal(first, first := first.take(first)):
            break
    starts = np.where(links, premise.take(first), literals)
    ends = top - starts.take(top - pairs)
    # A chain is known by the earlier of its two outermost clauses.
    leaders = np.where(links.take(pairs), row.take(first.take(top - pairs)), rows).min(axis=0)
    open_ended = ~links.take(ends[0])
    kept = (leaders == rows) & open_ended
    members = np.where(open_ended, kept.cumsum().take(leaders) - 1, -1)
    return Chains(ends.compress(kept, axis=1), members, starts)
