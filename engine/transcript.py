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
from typing import TYPE_CHECKING, Any, NamedTuple

from reason_engine.bulk import many
from reason_engine.formula import Count, Formula, Is, Not
from reason_engine.packing import Numbers, chained, occurrences, picked

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Statement:
    """What someone said. It is true in a world exactly when its formula is."""

    speaker: str
    formula: Formula
    line: int = 0
    text: str = ""


class Batch(NamedTuple):
    """One statement on each of `lines`, like the first two fields but for the people in it.

    `seats` has, for each of those people, the seats of who stands in their place. Their names have no dot,
    and the formula speaks of no statement and nobody else.
    """

    speaker: str
    formula: Formula
    seats: Mapping[str, Numbers]
    lines: Numbers


def _no_words(positions: Numbers) -> Iterable[str]:
    return repeat("", len(positions))


@dataclass(frozen=True, eq=False)
class Transcript:
    """Number the `singles`, then the statements of each batch: `order` has those numbers, as spoken.

    With batches, `people` has everyone who speaks or has a seat, once, and `words` gives the texts of
    the statements at some positions. What it gives for a single one is not used.
    """

    singles: Sequence[Statement]
    batches: Sequence[Batch] = ()
    people: Sequence[str] = ()
    order: Numbers = ()
    words: Callable[[Numbers], Iterable[str]] = _no_words

    def __len__(self) -> int:
        return len(self.order or self.singles)

    def numbers(
        self, of_one: Callable[[Statement], int], of_batch: Callable[[Batch], Numbers]
    ) -> MutableSequence[int]:
        """A number for each statement, in the order in which they are spoken."""
        numbers = chained([list(map(of_one, self.singles)), *map(of_batch, self.batches)])
        return picked(numbers, self.order) if self.batches else numbers

    @cached_property
    def placed(self) -> Mapping[int, Statement]:
        """The single statements, by their positions."""
        if not (self.batches and self.singles):
            return dict(enumerate(self.singles))
        singles, size = self.singles, len(self.singles)
        return {position: singles[number] for position, number in enumerate(self.order) if number < size}

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        if not self.batches:
            return tuple(self.singles)
        formulas = [each.formula for each in self.singles]
        for batch in self.batches:
            formulas += self._formulas(batch, batch.formula)
        spoken, lines, texts = map(formulas.__getitem__, self.order), self.lines(), self.texts()
        return tuple(
            many(Statement, len(self), speaker=self.speakers, formula=spoken, line=lines, text=texts)
        )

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
        found = {}
        for position in compress(count(), map(wanted.__contains__, self.names)):
            name, number = self.names[position], self.order[position] if self.order else position
            if number < len(self.singles):
                found[name] = self.singles[number]
            else:
                index = bisect(starts, number) - 1
                batch, row = self.batches[index], number - starts[index]
                seats = {person: [column[row]] for person, column in batch.seats.items()}
                (formula,) = self._formulas(batch._replace(seats=seats, lines=[0]), batch.formula)
                (text,) = self.words([position])
                found[name] = Statement(self.speakers[position], formula, batch.lines[row], text)
        return found

    def lines(self) -> Numbers:
        return self.numbers(attrgetter("line"), attrgetter("lines"))

    def texts(self) -> list[str]:
        texts = list(self.words(range(len(self))))
        for position, each in self.placed.items():
            texts[position] = each.text
        return texts

    @cached_property
    def _seats(self) -> Numbers:
        """The seat of each statement's speaker."""
        alone = {each.speaker for each in self.singles}
        seats = dict(compress(zip(self.people, count()), map(alone.__contains__, self.people)))
        return self.numbers(lambda one: seats[one.speaker], lambda batch: batch.seats[batch.speaker])

    def _named(self, seats: Numbers) -> list[str]:
        names: list[str] = self._roll.take(seats).tolist()
        return names

    @cached_property
    def _roll(self) -> "NDArray[Any]":
        import numpy as np

        return np.array(self.people, object)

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
