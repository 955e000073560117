"""Clauses for small formulas without gates, by multiplying out their "and"s and "or"s."""

from collections.abc import Callable
from typing import TypeAlias

from reason_engine.model.formula import Count, Formula, Not

_Clauses: TypeAlias = list[tuple[int, ...]]
_BOTH, _EITHER = range(2, 3), range(1, 3)
_PRODUCT = 8  # clauses; a formula that multiplies out to more is left to `literal`


def equivalence(truth: int, formula: Formula, literal: Callable[[Formula], int]) -> _Clauses:
    """Clauses that say that `truth` is true exactly when the formula is."""
    yes, no = _multiplied(formula, literal)
    return [*map((-truth,).__add__, yes), *map((truth,).__add__, no)]


def _multiplied(formula: Formula, literal: Callable[[Formula], int]) -> tuple[_Clauses, _Clauses]:
    """Clauses that say that the formula holds, and clauses that say that it does not."""
    if isinstance(formula, Count) and len(formula.parts) == 2:
        every = formula.totals == _BOTH
        if every or formula.totals == _EITHER:
            a, not_a = _multiplied(formula.parts[0], literal)
            b, not_b = _multiplied(formula.parts[1], literal)
            if every and len(not_a) * len(not_b) <= _PRODUCT:
                return a + b, [x + y for x in not_a for y in not_b]
            if not every and len(a) * len(b) <= _PRODUCT:
                return [x + y for x in a for y in b], not_a + not_b
    elif isinstance(formula, Not):
        return _multiplied(formula.part, literal)[::-1]
    lit = literal(formula)
    return [(lit,)], [(-lit,)]
