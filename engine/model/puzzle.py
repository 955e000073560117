"""The `Puzzle`: who there is, what is unknown, what is trusted, what was said, and who may lie."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import Literal, NamedTuple

from reason_engine.model.formula import TRUE, Formula, Is, all_of
from reason_engine.model.names import Free, Name, Quality, Turn, fact_key, key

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
    """A formula that is true in every world, with the line and the words that it came from.

    `_syntax` is the tree that a reader made of those words. Only the language looks into it.
    """

    formula: Formula
    line: int = 0
    text: str = ""
    assumed: bool = False  # added by `Puzzle.assuming`; a hint starts from what these give
    file: str = field(default="", kw_only=True)  # the rulebook that it stands in, if not the puzzle itself
    event: bool = field(default=False, kw_only=True)  # it logs a `known` phrase, so other formulas rest on it
    _syntax: object = field(default=None, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Statement:
    """What someone said. It is true in a world exactly when its formula is. `_syntax` is as for a fact."""

    speaker: str
    formula: Formula
    line: int = 0
    text: str = ""
    _syntax: object = field(default=None, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Question:
    """Each of `options` is a reply, with the formula that makes it right. `_syntax` is as for a fact.

    `topic` has the words that an answer is made of. For *who*, they follow one name and several: "is a spy",
    "are spies". For *whether*, they are the sentence. Otherwise they are what has the value: "Ann's room".
    """

    kind: Literal["who", "what", "whether", "how many"]
    options: tuple[tuple[str, Formula], ...]
    topic: tuple[str, ...]
    line: int = 0
    text: str = ""
    _syntax: object = field(default=None, kw_only=True, compare=False, repr=False)


class RuleWords(NamedTuple):
    """The parts of a rule's text that say whom it covers and when, and the tree of the latter."""

    who: str
    when: str = ""
    syntax: object = None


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
    file: str = field(default="", kw_only=True)  # as for a fact
    _words: RuleWords | None = field(default=None, kw_only=True, compare=False, repr=False)

    def covers(self, person: str) -> Formula:
        return all_of([*(Is(key(person, name), value) for name, value in self.being), self.when])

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
    """What sentences about a puzzle mean. What is mere style takes no part in equality.

    `_book` has the author's variables and definitions. Only the language looks into it.
    """

    spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # wolf: (werewolf,)
    leads: Mapping[str, str] = field(default_factory=dict, compare=False)  # wolf: "is a", dome: "is in the"
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of people
    seating: str = ""  # see `seating.py`
    _: KW_ONLY
    noun: str = ""  # what the cast are, if not people: "boxes"
    verbs: Mapping[str, str] = field(default_factory=dict)  # by attribute; house: "lives in"
    families: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of values; minion: (spy, baron)
    phrases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # "X likes Y": its unknowns
    denials: Mapping[str, str] = field(default_factory=dict, compare=False)  # of those unknowns
    _book: object = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A body of testimony. Everyone has each of `attributes`; `unknowns` are free-standing."""

    people: tuple[str, ...] = ()
    attributes: tuple[Unknown, ...] = ()
    unknowns: tuple[Unknown, ...] = ()
    rules: tuple[Rule, ...] = ()
    facts: tuple[Fact, ...] = ()
    statements: tuple[Statement, ...] = ()
    format: str = ""
    vocabulary: Vocabulary = field(default_factory=Vocabulary, hash=False)
    questions: tuple[Question, ...] = ()
    shown: tuple[str, ...] = ()  # keys; worlds that differ in none of them count as one
    asked: tuple[Is, ...] = ()  # the questions of a story that is answered with a bare list of yes and no
    ignored: tuple[Note, ...] = ()
    warnings: tuple[Note, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "statements", tuple(self.statements))

    @cached_property
    def testimony(self) -> Mapping[str, Statement]:
        """The statements by key, in order: `Ann.2` is Ann's second."""
        made, testimony = dict[str, int](), {}
        for each in self.statements:
            made[each.speaker] = number = made.get(each.speaker, 0) + 1
            testimony[key(each.speaker, number)] = each
        return testimony

    @cached_property
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        """The declared values of every unknown, then of every statement, by key."""
        domains = {key(who, each.name): each.values for each in self.attributes for who in self.people}
        domains |= {unknown.name: unknown.values for unknown in self.unknowns}
        return domains | dict.fromkeys(self.testimony, TRUTH_VALUES)

    @cached_property
    def names(self) -> Mapping[str, Name]:
        """What each key of `domains` stands for."""
        names: list[Name] = [Quality(who, each.name) for each in self.attributes for who in self.people]
        names += (Free(unknown.name) for unknown in self.unknowns)
        names += (Turn(who, n) for who, said in by_speaker(self).items() for n, _ in enumerate(said, 1))
        return {name.key: name for name in names}

    def assuming(self, *facts: Fact) -> "Puzzle":
        """The same puzzle with more facts."""
        return replace(self, facts=self.facts + tuple(replace(fact, assumed=True) for fact in facts))


def numbered_facts(puzzle: Puzzle) -> dict[str, Fact]:
    return {fact_key(number): fact for number, fact in enumerate(puzzle.facts, 1)}


def citable(puzzle: Puzzle) -> dict[str, Fact | Statement]:
    """The facts and the statements, by key."""
    return {**numbered_facts(puzzle), **puzzle.testimony}


def by_speaker(puzzle: Puzzle) -> dict[str, list[str]]:
    """The keys of each speaker's statements."""
    said: dict[str, list[str]] = {}
    for name, statement in puzzle.testimony.items():
        said.setdefault(statement.speaker, []).append(name)
    return said


def unheard(puzzle: Puzzle) -> Puzzle:
    """The same puzzle without rules, and with the truth of each statement free of its words."""
    free = tuple(Statement(statement.speaker, Is(name)) for name, statement in puzzle.testimony.items())
    return replace(puzzle, rules=(), statements=free)
