"""A formula as a solver takes it. A literal is a variable's number, negative for its denial."""

from collections.abc import Collection, Sequence
from itertools import starmap
from typing import NamedTuple, TypeAlias

Clause: TypeAlias = Sequence[int]
AtMost: TypeAlias = tuple[Sequence[int], int]  # of these literals, at most so many are true
Sum: TypeAlias = tuple[Sequence[int], int, int]  # the same, if a third literal is true or is 0


class Cnf(NamedTuple):
    """`sums` follow from the rest. They are for `arithmetic`, which cannot see them in clauses."""

    variables: int
    clauses: Sequence[Clause]
    bounds: list[AtMost]
    sums: Sequence[Sum] = ()


def given(cnf: Cnf, literals: Collection[int]) -> Cnf:
    """What is left of a formula once these literals, which some model has, are true."""
    true = set(literals)
    fixed = true | {-lit for lit in literals}
    clauses = [
        clause if fixed.isdisjoint(clause) else [lit for lit in clause if lit not in fixed]
        for clause in cnf.clauses
        if true.isdisjoint(clause)
    ]

    def reduced(counted: Sequence[int], most: int) -> AtMost:
        if fixed.isdisjoint(counted):
            return counted, most
        return [lit for lit in counted if lit not in fixed], most - sum(map(true.__contains__, counted))

    bounds = [(counted, most) for counted, most in starmap(reduced, cnf.bounds) if most < len(counted)]
    sums = [(*reduced(lits, most), 0 if on in true else on) for lits, most, on in cnf.sums if -on not in true]
    return Cnf(cnf.variables, clauses, bounds, sums)
