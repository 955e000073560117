"""The `Puzzle`: who there is, what is unknown, what is trusted, what was said, and who may lie."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

from reason_engine.formula import TRUE, Formula, Is, all_of, any_of, negate
from reason_engine.transcript import Statement, Transcript

TRUTH_VALUES = ("false", "true")


class Manner(Enum):
    """What a rule demands of a person's statements."""

    TELLS_TRUTH = "tells the truth"
    LIES = "lies"
    MAY_LIE = "may lie"
    ALTERNATES = "alternates"


@dataclass(frozen=True, slots=True)
class Unknown:
    """Something with exactly one of `values`. With the default values it is a yes/no trait.

    As an attribute of people, `distinct` says that no two of them share a value.
    """

    name: str
    values: tuple[str, ...] = TRUTH_VALUES
    distinct: bool = False


@dataclass(frozen=True, slots=True)
class Fact:
    """A formula that is true in every world, with the line and the words that it came from."""

    formula: Formula
    line: int = 0
    text: str = ""
    assumed: bool = False  # added by `Puzzle.assuming`; a hint starts from what these give


@dataclass(frozen=True, slots=True)
class Rule:
    """The manner of those `people` (None: anyone) who have every (attribute, value) in `being`.

    It covers them only in worlds where `when` holds. The first rule that covers a person applies.
    """

    manner: Manner
    being: tuple[tuple[str, str], ...] = ()
    people: frozenset[str] | None = None
    when: Formula = TRUE
    line: int = 0
    text: str = ""

    def covers(self, person: str) -> Formula:
        return all_of([*(Is(f"{person}.{name}", value) for name, value in self.being), self.when])

    def excludes(self, other: "Rule") -> bool:
        """Whether the two ask for different values of one attribute, and so never cover one person."""
        return any(a == b and x != y for a, x in self.being for b, y in other.being)


@dataclass(frozen=True, slots=True)
class Note:
    """A remark on a piece of the input."""

    line: int
    text: str
    reason: str

    def as_json(self) -> dict[str, object]:
        return {"line": self.line, "text": self.text, "reason": self.reason}


@dataclass(frozen=True)
class Vocabulary:
    """What it takes to read and write sentences about a puzzle. It has no effect on the worlds."""

    spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # wolf: (werewolf,)
    leads: Mapping[str, str] = field(default_factory=dict)  # wolf: "is a", dome: "is in the"
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    seating: str = ""  # "circle", "row" or "rows of 3"


class _Statements:
    """A field that takes statements or a `Transcript`, and always gives a tuple."""

    def __get__(self, puzzle: "Puzzle | None", _: object = None) -> tuple[Statement, ...]:
        return () if puzzle is None else transcript_of(puzzle).statements

    def __set__(self, puzzle: "Puzzle", said: Sequence[Statement] | Transcript) -> None:
        vars(puzzle)["statements"] = said if isinstance(said, Transcript) else Transcript(tuple(said))


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A body of testimony. Everyone has each of `attributes`; `unknowns` are free-standing."""

    people: tuple[str, ...] = ()
    attributes: tuple[Unknown, ...] = ()
    unknowns: tuple[Unknown, ...] = ()
    rules: tuple[Rule, ...] = ()
    facts: tuple[Fact, ...] = ()
    statements: _Statements = _Statements()
    format: str = ""
    vocabulary: Vocabulary = field(default_factory=Vocabulary, compare=False)
    asked: tuple[Is, ...] = ()  # the text's yes/no questions
    ignored: tuple[Note, ...] = ()
    warnings: tuple[Note, ...] = ()

    @cached_property
    def testimony(self) -> Mapping[str, Statement]:
        """The statements by name, in order: `Ann.2` is Ann's second."""
        return dict(zip(transcript_of(self).names, self.statements, strict=True))

    @cached_property
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        """The declared values of every unknown, then of every statement, by name."""
        domains: dict[str, tuple[str, ...]] = {}
        for attribute in self.attributes:
            suffix = f".{attribute.name}"
            domains |= dict.fromkeys([person + suffix for person in self.people], attribute.values)
        domains |= {unknown.name: unknown.values for unknown in self.unknowns}
        domains |= dict.fromkeys(transcript_of(self).names, TRUTH_VALUES)
        return domains

    def assuming(self, *facts: Fact) -> "Puzzle":
        """The same puzzle with more facts."""
        assumed = tuple(replace(fact, assumed=True) for fact in facts)
        return replace(self, facts=self.facts + assumed, statements=transcript_of(self))


def transcript_of(puzzle: Puzzle) -> Transcript:
    transcript: Transcript = vars(puzzle)["statements"]
    return transcript


def citable(puzzle: Puzzle) -> dict[str, Fact | Statement]:
    """The facts and the statements, by name."""
    return {**{f"fact {n}": fact for n, fact in enumerate(puzzle.facts, 1)}, **puzzle.testimony}


def by_speaker(puzzle: Puzzle) -> dict[str, list[str]]:
    """The names of each speaker's statements."""
    said: dict[str, list[str]] = {}
    for name, statement in puzzle.testimony.items():
        said.setdefault(statement.speaker, []).append(name)
    return said


def unheard(puzzle: Puzzle) -> Puzzle:
    """The same puzzle without rules, and with the truth of each statement free of its words."""
    free = tuple(Statement(statement.speaker, Is(name)) for name, statement in puzzle.testimony.items())
    return replace(puzzle, rules=(), statements=free)


def honesty(puzzle: Puzzle) -> tuple[str, str] | None:
    """An attribute and a value, if by the rules all who have it tell the truth and all others lie."""
    rules = puzzle.rules
    pairs = {pair for rule in rules for pair in rule.being}
    if any(rule.people is not None or rule.when is not TRUE for rule in rules):
        return None
    for attribute in puzzle.attributes:
        sides = [(attribute.name, value) for value in attribute.values]
        if len(sides) == 2 and pairs.issubset(sides):
            manners = [next((r.manner for r in rules if {side}.issuperset(r.being)), None) for side in sides]
            if set(manners) == {Manner.TELLS_TRUTH, Manner.LIES}:
                return sides[manners.index(Manner.TELLS_TRUTH)]
    return None


class RuleBook:
    """Finds the rules for a person without going through the rules that name others."""

    def __init__(self, rules: tuple[Rule, ...]) -> None:
        self._rules = rules
        self._general = tuple(index for index, rule in enumerate(rules) if rule.people is None)
        self._personal: dict[str, tuple[int, ...]] = {}
        for index, rule in enumerate(rules):
            for person in rule.people or ():
                self._personal[person] = tuple(sorted((*self.indexes(person), index)))

    def indexes(self, person: str) -> tuple[int, ...]:
        """The positions of the rules that may cover this person."""
        return self._personal.get(person, self._general)

    def sort(self, said: Transcript) -> Mapping[tuple[int, ...], Sequence[int]]:
        """The positions of the statements, by the `indexes` of their speakers."""
        if not self._personal:
            return {self._general: range(len(said))} if said else {}
        found: dict[tuple[int, ...], list[int]] = {}
        for position, speaker in enumerate(said.speakers):
            found.setdefault(self.indexes(speaker), []).append(position)
        return found

    def applies(self, index: int, person: str) -> Formula:
        """That this rule is the first to cover the person."""
        rule = self._rules[index]
        earlier = [self._rules[i] for i in self.indexes(person) if i < index]
        rivals = [negate(other.covers(person)) for other in earlier if not rule.excludes(other)]
        return all_of([rule.covers(person), *rivals])

    def in_force(self, manner: Manner, person: str) -> Formula:
        """That the rule which applies to the person has this manner."""
        return any_of(
            self.applies(i, person) for i in self.indexes(person) if self._rules[i].manner is manner
        )
