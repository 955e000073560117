"""Formulas about the people of a puzzle: what they are, where they sit and what they said.

A test is a function from a person to a formula. Asking twice for the same test, or for the same count,
gives the same object. So a count that everyone speaks of is built, and encoded, once.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, wraps
from typing import Any, NamedTuple, TypeAlias, TypeVar, TypeVarTuple

from reason_engine.encoders.language.book import book_of
from reason_engine.encoders.language.limits import checked_count
from reason_engine.encoders.language.meaning.coverage import Coverage
from reason_engine.encoders.language.syntax import ONE, SOME, Bounds
from reason_engine.encoders.language.tokens import fold
from reason_engine.model.formula import FALSE, TRUE, Count, Formula, Is, all_of, any_of, iff, negate
from reason_engine.model.names import Turn, key
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Note, Puzzle, Unknown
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


class Story(NamedTuple):
    """How a story's words differ from a `.puzzle` file's. In its own voice, a bare number is exact.

    With `by_kind`, to be lying is to be of the kind that lies. With `exclusive`, *either* rules out both.
    """

    by_kind: bool = False
    exclusive: bool = False
    told: bool = True


NO_STORY = Story(told=False)


class Scene:
    """`speakers` has the speaker of each statement. `precedence` is None until the rules are known."""

    def __init__(self, puzzle: Puzzle, speakers: Iterable[str], story: Story = NO_STORY) -> None:
        self.puzzle, self.story, self._speakers = puzzle, story, list(speakers)
        self.said = Counter(self._speakers)
        self.book = book_of(puzzle)
        self.precedence: Coverage | None = None
        self.memory: dict[object, object] = {}
        self.plain: dict[object, Test] = {}  # by a claim, and the values of the variables in its test
        self.fillings: dict[tuple[object, ...], tuple[Any, object]] = {}
        self.described: dict[Crowd, Note] = {}  # each that is taken to be one person, with what to say if not
        self.reading: tuple[int, str] | None = (
            None  # the line and text of the puzzle's own that is being read
        )
        self.notes: dict[Note, None] = {}
        self.steps = self._counted = 0
        self.unpaid = 0  # steps that count only if the clause that took them is under a variable
        self.defined_words = {each.word: number for number, each in enumerate(self.book.phrases) if each.word}
        self.senses: dict[str, dict[str, tuple[str, ...]]] = {}  # by word and attribute, the values it names
        self.guilt = ""  # the trait that "did it" means
        for each in puzzle.attributes:
            pairs = [(each.name, "true")] if each.values == TRUTH_VALUES else [(v, v) for v in each.values]
            for word, value in pairs:
                self.senses.setdefault(word, {})[each.name] = (value,)
            spellings = map(fold, (each.name, *puzzle.vocabulary.spellings.get(each.name, ())))
            self.guilt = each.name if each.values == TRUTH_VALUES and "guilty" in spellings else self.guilt
        for family, values in puzzle.vocabulary.families.items():
            self.senses[family] = {a.name: values for a in puzzle.attributes if set(values) <= set(a.values)}
        self._reach: dict[Test, tuple[str, ...]] = {}  # the only people of whom it can hold
        self._settled: dict[int, tuple[int, Parts, Parts]] = {}

    @staticmethod
    def of(puzzle: Puzzle, story: Story = NO_STORY) -> "Scene":
        """The scene of a puzzle that is complete."""
        scene = Scene(puzzle, (each.speaker for each in puzzle.statements), story)
        scene.precedence = Coverage(puzzle)
        return scene

    @cached_property
    def turns(self) -> list[Turn]:
        """The statements, in the order of the file."""
        made = Counter[str]()
        return [Turn(speaker, made[speaker]) for speaker in self._speakers if not made.update([speaker])]

    @cached_property
    def places(self) -> Mapping[Turn, int]:
        return {turn: place for place, turn in enumerate(self.turns)}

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
    def member(self, crowd: Crowd) -> Test:
        listed = () if crowd.members is None else (self.among(crowd.members),)
        return self.joined(all_of, listed + crowd.tests)

    def same(self, other: Someone) -> Test:
        return self.among((other,)) if isinstance(other, str) else self.member(other)

    def any_of(self, tests: tuple[Test, ...]) -> Test:
        return tests[0] if len(tests) == 1 else self.joined(any_of, tests)

    @_shared
    def negated(self, test: Test) -> Test:
        return lambda person: negate(test(person))

    @_shared
    def joined(self, join: Callable[[Iterable[Formula]], Formula], tests: tuple[Test, ...]) -> Test:
        return tests[0] if len(tests) == 1 else lambda person: join(test(person) for test in tests)

    @_shared
    def next_to(self, other: Someone) -> Test:
        if isinstance(other, str):
            return self.among(self.neighbours(other))
        return lambda person: any_of(self.parts(Crowd((self.member(other),), self.neighbours(person)), None))

    @_shared
    def like(self, other: Someone, attribute: Unknown) -> Callable[[Someone], Formula]:
        tests = [self.having(attribute.name, value) for value in attribute.values]

        def is_alike(person: Someone) -> Formula:
            self.unpaid += len(tests)
            self._count(len(tests))
            pairs = [[self.about(each, test) for each in (person, other)] for test in tests]
            return iff(*pairs[0]) if len(pairs) == 2 else any_of(map(all_of, pairs))

        return is_alike

    @_shared
    def making(self, bounds: Bounds, truth: bool) -> Test:
        return lambda person: self.counted(bounds, lambda do: self.statements(person, truth == do))

    def telling(self, truth: bool) -> Test:
        return self.negated(self.making(SOME, False)) if truth else self.making(SOME, False)

    @_shared
    def behaving(self, manner: Manner) -> Test:
        precedence = self.precedence
        assert precedence is not None
        return lambda person: precedence.in_force(manner, person)

    @_shared
    def inclined(self, manner: Manner) -> Test:
        """As `behaving`, but where no rule can have that manner, how the person has spoken."""
        by_rule, by_words = self.behaving(manner), self.telling(manner is Manner.TELLS_TRUTH)
        return lambda who: by_rule(who) if not self.said[who] or self.can_bind(manner, who) else by_words(who)

    def can_bind(self, manner: Manner, person: str) -> bool:
        assert self.precedence
        return self.precedence.can_bind(manner, person)

    # Formulas

    def counted(self, bounds: Bounds, parts: Callable[[bool], Parts]) -> Formula:
        """`parts` gives a formula for each who does, or for each who does not."""
        low, high, step, of = bounds
        found = parts(of == "do")
        if of == "lead":  # count those who do, and those who are not among those who do not
            low, high, found = low + len(found), high + len(found), self._both(parts(True), found)
        sure, found = self.settled(found)
        low -= sure
        totals = range(
            low % step if low < 0 else min(low, len(found) + 1), min(high - sure, len(found)) + 1, step
        )
        return TRUE if len(totals) > len(found) else Count(found, totals) if totals else FALSE

    def settled(self, parts: Parts) -> tuple[int, Parts]:
        """How many hold for certain, and those that may. The same parts give the same object."""
        if id(parts) not in self._settled:
            unsure = tuple([part for part in parts if part is not TRUE and part is not FALSE])
            sure = sum([part is TRUE for part in parts])
            self._settled[id(parts)] = sure, parts if len(unsure) == len(parts) else unsure, parts
        return self._settled[id(parts)][:2]

    def _both(self, present: Parts, absent: Parts) -> Parts:
        known: dict[object, Any] = self.memory
        if (pair := (id(present), id(absent))) not in known:
            known[pair] = present + tuple(map(negate, absent)), present, absent
        both: Parts = known[pair][0]
        return both

    def about(self, person: Someone, test: Test) -> Formula:
        """For a crowd this takes for granted that it is one person: see `unique`."""
        return test(person) if isinstance(person, str) else self.so_many(SOME, person, test)

    def unique(self, crowd: Crowd) -> Formula:
        return self.there_are(ONE, crowd)

    def there_are(self, bounds: Bounds, crowd: Crowd) -> Formula:
        return self.counted(bounds, lambda _: self.parts(crowd, None))

    def so_many(self, bounds: Bounds, crowd: Crowd, test: Test) -> Formula:
        return self.counted(bounds, lambda do: self.parts(crowd, test if do else self.negated(test)))

    @_shared
    def more(self, larger: Crowd, smaller: Crowd, bounds: Bounds) -> Formula:
        absent = tuple(map(negate, self.parts(smaller, None)))
        return self.counted(
            Bounds(bounds.low + len(absent), bounds.high + len(absent)),
            lambda _: self.parts(larger, None) + absent,
        )

    @_shared
    def parts(self, crowd: Crowd, test: Test | None) -> Parts:
        """For each person who might count, the formula that they do."""
        tests, members = (*crowd.tests, test) if test else crowd.tests, crowd.members
        if members is None:
            limits = [self._reach[each] for each in tests if each in self._reach]
            members = min(limits, key=len, default=self.puzzle.people)
        self.unpaid += len(members) * (1 + len(tests)) // 4
        self._count(len(members))
        found = (all_of(each(person) for each in tests) for person in members)
        return tuple(part for part in found if part is not FALSE)

    def _count(self, people: int) -> None:
        line = self.reading[0] if self.reading else 0
        self._counted = checked_count(self._counted + people, len(self.puzzle.people), line)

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

    def place(self, person: str, measure: str) -> int:
        """The seat, row or column, from 1."""
        assert self.seating
        seat = self._seats[person]
        return 1 + (seat if measure == "seat" else divmod(seat, self.seating.width)[measure == "column"])

    def neighbours(self, person: str) -> tuple[str, ...]:
        assert self.seating
        return tuple(self.puzzle.people[seat] for seat in self.seating.beside(self._seats[person]))
