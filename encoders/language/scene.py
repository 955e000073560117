"""Formulas about the people of a puzzle: what they are, where they sit and what they said.

A test is a function from a person to a formula. Asking twice for the same test, or for the same count,
gives the same object. So a count that everyone speaks of is built, and encoded, once.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, wraps
from typing import NamedTuple, TypeAlias, TypeVar, TypeVarTuple

from reason_engine.encoders.language.syntax import ONE, SOME, Bounds
from reason_engine.model.formula import FALSE, TRUE, Count, Formula, Is, all_of, any_of, iff, negate
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Puzzle, Unknown
from reason_engine.model.rules import Precedence
from reason_engine.model.seating import Seating

Test: TypeAlias = Callable[[str], Formula]
Parts: TypeAlias = tuple[Formula, ...]

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


class Crowd(NamedTuple):
    """Those of `members` (None: everyone) who pass all the tests."""

    tests: tuple[Test, ...] = ()
    members: tuple[str, ...] | None = None


Someone: TypeAlias = str | Crowd  # a name, or a crowd that is taken to be one person


def _shared(method: Callable[["Scene", *_Args], _Result]) -> Callable[["Scene", *_Args], _Result]:
    @wraps(method)
    def once(scene: "Scene", *args: *_Args) -> _Result:
        found = scene.memory.get((method, args))
        if found is None:
            found = scene.memory[method, args] = method(scene, *args)
        return found  # type: ignore[return-value]

    return once


def counted(bounds: Bounds, parts: Callable[[bool], Parts]) -> Formula:
    """`parts` gives a formula for each who does, or for each who does not."""
    low, high, step, of = bounds
    found = parts(of == "do")
    if of == "lead":  # count those who do, and those who are not among those who do not
        low, high, found = low + len(found), high + len(found), parts(True) + tuple(map(negate, found))
    return Count(found, range(max(0, min(low, len(found) + 1)), min(high, len(found)) + 1, step))


class Scene:
    """`speakers` has the speaker of each statement. `precedence` is None until the rules are known."""

    def __init__(self, puzzle: Puzzle, speakers: Iterable[str]) -> None:
        self.puzzle, self.said = puzzle, Counter(speakers)
        self.precedence: Precedence | None = None
        self.memory: dict[object, object] = {}
        self.senses: dict[str, list[tuple[str, str]]] = {}  # word -> each attribute and value that it names
        for each in puzzle.attributes:
            pairs = [(each.name, "true")] if each.values == TRUTH_VALUES else [(v, v) for v in each.values]
            for word, value in pairs:
                self.senses.setdefault(word, []).append((each.name, value))
        self._reach: dict[Test, tuple[str, ...]] = {}  # the only people of whom it can hold

    @staticmethod
    def of(puzzle: Puzzle) -> "Scene":
        """The scene of a puzzle that is complete."""
        scene = Scene(puzzle, (each.speaker for each in puzzle.statements))
        scene.precedence = Precedence(puzzle.rules)
        return scene

    # Tests

    @_shared
    def having(self, attribute: str, value: str) -> Test:
        return cache(lambda person: Is(key(person, attribute), value))

    @_shared
    def among(self, people: tuple[str, ...]) -> Test:
        members = set(people)

        def is_member(person: str) -> Formula:
            return TRUE if person in members else FALSE

        self._reach[is_member] = people
        return is_member

    @_shared
    def being(self, word: str) -> Test:
        """For a group, or a word that has one sense."""
        senses = self.senses.get(word)
        return self.having(*senses[0]) if senses else self.among(self.puzzle.vocabulary.groups[word])

    @_shared
    def negated(self, test: Test) -> Test:
        return lambda person: negate(test(person))

    @_shared
    def joined(self, join: Callable[[list[Formula]], Formula], tests: tuple[Test, ...]) -> Test:
        return tests[0] if len(tests) == 1 else lambda person: join([test(person) for test in tests])

    @_shared
    def next_to(self, other: Someone) -> Test:
        if isinstance(other, str):
            return self.among(self.neighbours(other))
        return lambda person: any_of(self.parts(other._replace(members=self.neighbours(person)), None))

    @_shared
    def like(self, other: Someone, attribute: Unknown) -> Callable[[Someone], Formula]:
        tests = [self.having(attribute.name, value) for value in attribute.values]

        def is_alike(person: Someone) -> Formula:
            pairs = [[self.about(each, test) for each in (person, other)] for test in tests]
            return iff(*pairs[0]) if len(pairs) == 2 else any_of(map(all_of, pairs))

        return is_alike

    @_shared
    def making(self, bounds: Bounds, truth: bool) -> Test:
        return lambda person: self.of_statements(bounds, person, truth)

    @_shared
    def behaving(self, manner: Manner) -> Test:
        precedence = self.precedence
        assert precedence is not None
        return lambda person: precedence.in_force(manner, person)

    # Formulas

    def about(self, person: Someone, test: Test) -> Formula:
        """For a crowd this takes for granted that it is one person: see `unique`."""
        return test(person) if isinstance(person, str) else self.so_many(SOME, person, test)

    def unique(self, crowd: Crowd) -> Formula:
        return self.there_are(ONE, crowd)

    def there_are(self, bounds: Bounds, crowd: Crowd) -> Formula:
        return counted(bounds, lambda _: self.parts(crowd, None))

    def so_many(self, bounds: Bounds, crowd: Crowd, test: Test) -> Formula:
        return counted(bounds, lambda do: self.parts(crowd, test if do else self.negated(test)))

    def of_statements(self, bounds: Bounds, speaker: str | None, truth: bool) -> Formula:
        return counted(bounds, lambda do: self.statements(speaker, truth == do))

    @_shared
    def more(self, larger: Crowd, smaller: Crowd) -> Formula:
        absent = tuple(map(negate, self.parts(smaller, None)))
        return counted(Bounds(len(absent) + 1), lambda _: self.parts(larger, None) + absent)

    @_shared
    def parts(self, crowd: Crowd, test: Test | None) -> Parts:
        """For each person who might count, the formula that they do."""
        tests, members = (*crowd.tests, test) if test else crowd.tests, crowd.members
        if members is None:
            limits = [self._reach[each] for each in tests if each in self._reach]
            members = min(limits, key=len, default=self.puzzle.people)
        found = (all_of([each(person) for each in tests]) for person in members)
        return tuple(part for part in found if part is not FALSE)

    @_shared
    def statements(self, speaker: str | None, truth: bool) -> Parts:
        """That each statement of a speaker (None: of anyone) has this truth value."""
        speakers: Sequence[str] = [*self.said] if speaker is None else [speaker]
        value = TRUTH_VALUES[truth]
        return tuple(Is(key(who, n + 1), value) for who in speakers for n in range(self.said[who]))

    # Seats

    @cached_property
    def seating(self) -> Seating | None:
        return Seating.of(self.puzzle.vocabulary.seating, len(self.puzzle.people))

    @cached_property
    def _seats(self) -> Mapping[str, int]:
        return {person: seat for seat, person in enumerate(self.puzzle.people)}

    def neighbours(self, person: str) -> tuple[str, ...]:
        assert self.seating
        return tuple(self.puzzle.people[seat] for seat in self.seating.beside(self._seats[person]))
