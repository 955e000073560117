"""A puzzle's statements, held so that a large puzzle needs no Python object for each.

Statements that differ only in their names form a `Batch`. Compiling and printing work on its columns,
and its `Statement`s are made only if they are asked for.
"""

from bisect import bisect
from collections.abc import Callable, Container, Iterable, Mapping, MutableSequence, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress, count, repeat
from operator import add, attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from reason_engine.bulk import many
from reason_engine.formula import Count, Formula, Is, Not
from reason_engine.packing import Numbers, chained, occurrences, picked

if TYPE_CHECKING:
    from numpy.typing import NDArray

_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Statement:
    """What someone said. It is true in a world exactly when its formula is."""

    speaker: str
    formula: Formula
    line: int = 0
    text: str = ""


class Batch(NamedTuple):
    """One statement on each of `lines`, like the first three fields but for the people in it.

    `seats` has, for each of those people, the seats of who stands in their place. Their names have no dot,
    each is a piece of its own in `wording`, and the formula speaks of no statement and nobody else.
    """

    speaker: str
    formula: Formula
    wording: Sequence[str]
    seats: Mapping[str, Numbers]
    lines: Numbers


@dataclass(frozen=True, eq=False)
class Transcript:
    """Number the `singles`, then the statements of each batch: `order` has those numbers, as spoken.

    With batches, `people` has everyone who speaks or has a seat, once.
    """

    singles: Sequence[Statement]
    batches: Sequence[Batch] = ()
    people: Sequence[str] = ()
    order: Numbers = ()

    def __len__(self) -> int:
        return len(self.order or self.singles)

    def column(
        self, of_one: Callable[[Statement], _Item], of_batch: Callable[[Batch], Iterable[_Item]]
    ) -> list[_Item]:
        """Something for each statement, in the order in which they are spoken."""
        items = list(map(of_one, self.singles))
        for batch in self.batches:
            items += of_batch(batch)
        return [items[number] for number in self.order] if self.batches else items

    def numbers(
        self, of_one: Callable[[Statement], int], of_batch: Callable[[Batch], Numbers]
    ) -> MutableSequence[int]:
        """As `column`, and packed if the batches are."""
        singles = list(map(of_one, self.singles))
        return (
            picked(chained([singles, *map(of_batch, self.batches)]), self.order) if self.batches else singles
        )

    def positioned_singles(self) -> Iterable[tuple[int, Statement]]:
        if not (self.batches and self.singles):
            return enumerate(self.singles)
        singles, size = self.singles, len(self.singles)
        return [(position, singles[number]) for position, number in enumerate(self.order) if number < size]

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        return tuple(self.column(lambda statement: statement, self._spelt_out))

    @cached_property
    def speakers(self) -> list[str]:
        return self._named(self._seats) if self.batches else [each.speaker for each in self.singles]

    @cached_property
    def names(self) -> list[str]:
        """`Ann.2` is Ann's second statement."""
        turns = occurrences(self._seats if self.batches else self.speakers)
        endings = [f".{turn}" for turn in range(max(turns, default=0) + 1)]
        return list(map(add, self.speakers, map(endings.__getitem__, turns)))

    def pick(self, wanted: Container[str]) -> dict[str, Statement]:
        """The statements that have these names, in order, without making the others."""
        starts = list(accumulate((len(batch.lines) for batch in self.batches), initial=len(self.singles)))
        picked = {}
        for name, number in zip(self.names, self.order or range(len(self)), strict=True):
            if name in wanted and number < len(self.singles):
                picked[name] = self.singles[number]
            elif name in wanted:
                index = bisect(starts, number) - 1
                batch, row = self.batches[index], number - starts[index]
                seats = {person: [column[row]] for person, column in batch.seats.items()}
                (picked[name],) = self._spelt_out(batch._replace(seats=seats, lines=[batch.lines[row]]))
        return picked

    def lines(self) -> Numbers:
        return self.numbers(attrgetter("line"), attrgetter("lines"))

    def texts(self) -> list[str]:
        return self.column(attrgetter("text"), self._texts)

    @cached_property
    def _seats(self) -> Numbers:
        """The seat of each statement's speaker."""
        alone = {each.speaker for each in self.singles}
        seats = (
            dict(compress(zip(self.people, count()), map(alone.__contains__, self.people))) if alone else {}
        )
        return self.numbers(lambda one: seats[one.speaker], lambda batch: batch.seats[batch.speaker])

    def _named(self, seats: Numbers) -> list[str]:
        names: list[str] = self._roll.take(seats).tolist()
        return names

    @cached_property
    def _roll(self) -> "NDArray[Any]":
        import numpy as np

        return np.array(self.people, object)

    def _texts(self, batch: Batch) -> Iterable[str]:
        size = len(batch.lines)
        pieces = [self._named(batch.seats[p]) if p in batch.seats else repeat(p, size) for p in batch.wording]
        return map("".join, zip(*pieces, strict=True))

    def _spelt_out(self, batch: Batch) -> list[Statement]:
        return many(
            Statement,
            len(batch.lines),
            speaker=self._named(batch.seats[batch.speaker]),
            formula=self._formulas(batch, batch.formula),
            line=batch.lines,
            text=self._texts(batch),
        )

    def _formulas(self, batch: Batch, formula: Formula) -> Sequence[Formula]:
        size = len(batch.lines)
        if isinstance(formula, Not):
            return many(Not, size, part=self._formulas(batch, formula.part))
        if isinstance(formula, Count) and formula.parts:
            parts = zip(*(self._formulas(batch, part) for part in formula.parts), strict=True)
            return many(Count, size, parts=parts, totals=repeat(formula.totals))
        if isinstance(formula, Is) and "." in formula.name:
            person, _, attribute = formula.name.partition(".")
            names = [f"{each}.{attribute}" for each in self._named(batch.seats[person])]
            return many(Is, size, name=names, value=repeat(formula.value))
        return [formula] * size
