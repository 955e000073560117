"""Formulas: atoms, negation and counting.

Every connective is a count. "A and B" says that two of the two hold, "A or B" that one or two do,
and "A if and only if B" that none or two do.

>>> any_of([Is("rain"), Is("snow")]).totals
range(1, 3)
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias


class _Node:
    __slots__ = ()

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value outside a world; use all_of, any_of or Not")


@dataclass(frozen=True, slots=True)
class Is(_Node):
    """The unknown or statement called `name` has this value."""

    name: str
    value: str = "true"


@dataclass(frozen=True, slots=True)
class Not(_Node):
    part: "Formula"


@dataclass(frozen=True, slots=True)
class Count(_Node):
    """The number of parts that hold is one of `totals`.

    Counts that share one `parts` tuple (the same object) are walked and encoded once.
    """

    parts: tuple["Formula", ...]
    totals: range


@dataclass(frozen=True, slots=True)
class Defined(Count):
    """One filling of an author's definition. To the engine it is a count: that its one part holds.

    `words` say that it holds ("Ann sensed 1 on night 2"), and `denial` that it does not. A filling is one
    object wherever it is used.
    """

    words: str
    denial: str


Formula: TypeAlias = Is | Not | Count
World: TypeAlias = Mapping[str, str]
Join: TypeAlias = Literal["and", "or", "one", "if", "iff"]  # "one" is "or, but not both"

TRUE = Count((), range(1))
FALSE = Count((), range(0))


def negate(formula: Formula) -> Formula:
    if isinstance(formula, Not):
        return formula.part
    return FALSE if formula is TRUE else TRUE if formula is FALSE else Not(formula)


def all_of(parts: Iterable[Formula]) -> Formula:
    kept = _without(TRUE, FALSE, parts)
    return kept[0] if len(kept) == 1 else Count(kept, range(len(kept), len(kept) + 1))


def any_of(parts: Iterable[Formula]) -> Formula:
    kept = _without(FALSE, TRUE, parts)
    return kept[0] if len(kept) == 1 else Count(kept, range(1, len(kept) + 1))


def _without(neutral: Formula, decisive: Formula, parts: Iterable[Formula]) -> tuple[Formula, ...]:
    kept = []
    for part in parts:
        if part is decisive:
            return (decisive,)
        if part is not neutral:
            kept.append(part)
    return tuple(kept) or (neutral,)


def implies(condition: Formula, consequence: Formula) -> Formula:
    return Count((Not(condition), consequence), range(1, 3))


def iff(left: Formula, right: Formula) -> Formula:
    return Count((left, right), range(0, 3, 2))


def exactly(number: int, parts: Iterable[Formula]) -> Formula:
    return Count(tuple(parts), range(number, number + 1))


def combined(join: Join, parts: Sequence[Formula]) -> Formula:
    if join == "and":
        return all_of(parts)
    if join == "or":
        return any_of(parts)
    return exactly(1, parts) if join == "one" else (implies if join == "if" else iff)(*parts)


def names_in(formulas: Iterable[Formula]) -> list[str]:
    """The unknowns and statements that the formulas speak of, in order of appearance."""
    names, seen, stack = dict[str, None](), set[int](), list(formulas)[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, Is):
            names[node.name] = None
        elif isinstance(node, Not):
            stack.append(node.part)
        elif id(node.parts) not in seen:
            seen.add(id(node.parts))
            stack += node.parts[::-1]
    return list(names)


class Likeness:
    """As `==`, but a count that many formulas share is compared once."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], bool] = {}
        self._kept: list[Formula] = []  # so that the ids in `_known` stay theirs

    def of(self, first: Formula, second: Formula) -> bool:
        if isinstance(first, Not) and isinstance(second, Not):
            return self.of(first.part, second.part)
        if not (isinstance(first, Count) and isinstance(second, Count)):
            return first == second
        if (key := (id(first.parts), id(second.parts))) not in self._known:
            self._known[key] = self.of_all(first.parts, second.parts)
            self._kept += first, second
        return first.totals == second.totals and self._known[key]

    def of_all(self, first: Sequence[Formula], second: Sequence[Formula]) -> bool:
        return len(first) == len(second) and all(map(self.of, first, second))
