"""A formula as a solver takes it. A literal is a variable's number, negative for its denial."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

Clause: TypeAlias = Sequence[int]
AtMost: TypeAlias = tuple[Sequence[int], int]  # of these literals, at most so many are true


class Cnf(NamedTuple):
    variables: int
    clauses: Sequence[Clause]
    bounds: list[AtMost]


def given(cnf: Cnf, literals: Collection[int]) -> Cnf:
    """What is left of a formula once these literals, which some model has, are true."""
    true = set(literals)
    fixed = true | {-lit for lit in literals}
    clauses = [
        clause if fixed.isdisjoint(clause) else [lit for lit in clause if lit not in fixed]
        for clause in cnf.clauses
        if true.isdisjoint(clause)
    ]
    bounds = [
        ([lit for lit in counted if lit not in fixed], most - len(true.intersection(counted)))
        for counted, most in cnf.bounds
    ]
    return Cnf(cnf.variables, clauses, [(counted, most) for counted, most in bounds if most < len(counted)])
