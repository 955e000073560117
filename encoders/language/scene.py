"""Formulas about the people of a puzzle: what they are, where they sit and what they said.

A predicate is a function from a person to a formula. Asking twice for the same predicate, or for the
same count, gives the same object. So a count that everyone speaks of is built, and encoded, once.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, wraps
from typing import NamedTuple, TypeAlias, TypeVar, TypeVarTuple

from reason_engine.formula import FALSE, TRUE, Count, Formula, Is, all_of, any_of, negate
from reason_engine.model import TRUTH_VALUES, Manner, Puzzle, RuleBook

Predicate: TypeAlias = Callable[[str], Formula]
MANY = 10**18  # stands for any larger number

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


class Amount(NamedTuple):
    """The totals from `low` to `high`. With `every`, they count those of whom it is *not* true."""

    low: int
    high: int = MANY
    step: int = 1
    every: bool = False

    def of(self, parts: tuple[Formula, ...]) -> Formula:
        return Count(parts, range(min(self.low, len(parts) + 1), min(self.high, len(parts)) + 1, self.step))


def number_of(digits: str) -> int:
    return min(MANY, int(digits.lstrip("0")[:20] or 0))


SOME, NONE, ONE, EVERY = Amount(1), Amount(0, 0), Amount(1, 1), Amount(0, 0, every=True)


class Group(NamedTuple):
    """Those of `members` (None: everyone) of whom all the words hold."""

    words: tuple[str, ...] = ()
    members: tuple[str, ...] | None = None
    listed: bool = False  # whether the sentence names the members


class Described(NamedTuple):
    """The one person of whom the word holds."""

    word: str


Person: TypeAlias = str | Described


def _shared(method: Callable[["Scene", *_Args], _Result]) -> Callable[["Scene", *_Args], _Result]:
    @wraps(method)
    def once(scene: "Scene", *args: *_Args) -> _Result:
        key = method, *args
        if key not in scene.memory:
            scene.memory[key] = method(scene, *args)
        return scene.memory[key]  # type: ignore[return-value]

    return once


class Scene:
    """`speakers` gives the speaker of each statement. `book` is None until the rules are known."""

    def __init__(self, puzzle: Puzzle, speakers: Callable[[], Iterable[str]]) -> None:
        self.puzzle, self._speakers = puzzle, speakers
        self.book: RuleBook | None = None
        self.memory: dict[object, object] = {}
        self.meanings: dict[str, tuple[str, str]] = {}  # word -> attribute, value
        for attribute in puzzle.attributes:
            if attribute.values == TRUTH_VALUES:
                self.meanings[attribute.name] = attribute.name, "true"
            else:
                self.meanings |= {value: (attribute.name, value) for value in attribute.values}
        self._reach: dict[Predicate, tuple[str, ...]] = {}  # the only people of whom it can hold

    @cached_property
    def said(self) -> Mapping[str, int]:
        """The number of statements of each speaker."""
        return Counter(self._speakers())

    # Predicates

    @_shared
    def being(self, word: str) -> Predicate:
        if word not in self.meanings:
            members = set(self.puzzle.vocabulary.groups[word])
            return lambda person: TRUE if person in members else FALSE
        attribute, value = self.meanings[word]
        return lambda person: Is(f"{person}.{attribute}", value)

    @_shared
    def negated(self, predicate: Predicate) -> Predicate:
        return lambda person: negate(predicate(person))

    @_shared
    def joined(self, join: Callable[[list[Formula]], Formula], parts: tuple[Predicate, ...]) -> Predicate:
        return parts[0] if len(parts) == 1 else lambda person: join([part(person) for part in parts])

    @_shared
    def next_to(self, other: Person) -> Predicate:
        def beside(person: str) -> Formula:
            if isinstance(other, str):
                return TRUE if other in self.neighbours(person) else FALSE
            return any_of(map(self.being(other.word), self.neighbours(person)))

        if isinstance(other, str):
            self._reach[beside] = self.neighbours(other)
        return beside

    @_shared
    def making(self, amount: Amount, true: bool) -> Predicate:
        return lambda person: amount.of(self.statements(person, true != amount.every))

    @_shared
    def behaving(self, manner: Manner) -> Predicate:
        book = self.book
        assert book is not None
        return lambda person: book.in_force(manner, person)

    # Formulas

    def about(self, person: Person, predicate: Predicate) -> Formula:
        """For a described person this takes for granted that there is only one: see `unique`."""
        return predicate(person) if isinstance(person, str) else self.so_many(SOME, Group(person), predicate)

    def unique(self, word: str) -> Formula:
        return ONE.of(self.parts(Group((word,)), None))

    def so_many(self, amount: Amount, group: Group, predicate: Predicate | None) -> Formula:
        return amount.of(
            self.parts(group, self.negated(predicate) if predicate and amount.every else predicate)
        )

    @_shared
    def more(self, larger: Group, smaller: Group) -> Formula:
        absent = tuple(map(negate, self.parts(smaller, None)))
        return Amount(len(absent) + 1).of(self.parts(larger, None) + absent)

    @_shared
    def parts(self, group: Group, predicate: Predicate | None) -> tuple[Formula, ...]:
        """For each person who might count, the formula that they do."""
        tests = [*map(self.being, group.words), *([predicate] if predicate else [])]
        members = group.members
        if members is None:
            known = self.puzzle.vocabulary.groups
            limits = [known[word] for word in group.words if word in known]
            limits += [self._reach[test] for test in tests if test in self._reach]
            members = min(limits, key=len, default=self.puzzle.people)
        found = (all_of([test(person) for test in tests]) for person in members)
        return tuple(part for part in found if part is not FALSE)

    @_shared
    def statements(self, speaker: str | None, true: bool) -> tuple[Formula, ...]:
        """That each statement of a speaker (None: of anyone) has this truth value."""
        speakers: Sequence[str] = [*self.said] if speaker is None else [speaker]
        names = (f"{who}.{n}" for who in speakers for n in range(1, self.said.get(who, 0) + 1))
        return tuple(Is(name, TRUTH_VALUES[true]) for name in names)

    # Seats

    @_shared
    def _seats(self) -> dict[str, int]:
        return {person: seat for seat, person in enumerate(self.puzzle.people)}

    def neighbours(self, person: str) -> tuple[str, ...]:
        people, seating, seat = self.puzzle.people, self.puzzle.vocabulary.seating, self._seats()[person]
        if seating == "circle":
            near = {(seat - 1) % len(people), (seat + 1) % len(people)}
        else:
            width = len(people) if seating == "row" else int(seating.split()[-1])
            across = [step for step in (-1, 0, 1) if 0 <= seat % width + step < width]
            near = {seat + down + step for down in (-width, 0, width) for step in across}
        return tuple(people[other] for other in sorted(near - {seat}) if 0 <= other < len(people))
