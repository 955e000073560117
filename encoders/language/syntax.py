"""The syntax tree: what a sentence says, with its many wordings reduced to a few shapes.

A tree holds no names. `Named` points at its token, so sentences that differ only in their names share a tree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, dataclass_transform

from reason_engine.encoders.language.tokens import Token
from reason_engine.model.formula import Join
from reason_engine.model.puzzle import Manner

MANY = 10**18  # stands for any larger number


@dataclass_transform(eq_default=False)
class Node:
    """Each subclass is a dataclass. The parser sets `span` to the positions of a node's tokens."""

    span = range(0)

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)


def children(node: Node) -> Iterator[Node]:
    for value in vars(node).values():
        yield from (each for each in (value if type(value) is tuple else [value]) if isinstance(each, Node))


def walk(node: Node) -> Iterator[Node]:
    nodes = [node]
    while nodes:
        yield (node := nodes.pop())
        nodes += reversed([*children(node)])


class Word(NamedTuple):
    """A declared word, and whether it was written in the plural."""

    name: str
    plural: bool = False


# People


class Named(Node):
    pass


class Speaker(Node):
    pass


class Pronoun(Node):
    pass


class Described(Node):
    """The one person of whom the word holds."""

    word: str


Person: TypeAlias = Named | Speaker | Pronoun | Described


class Group(Node):
    """Those of whom all the words hold: among the `listed`, or the people `beside` one, or else everyone.

    `noun` says that the last word is one, and `size` is how many the sentence says that there are.
    """

    words: tuple[Word, ...] = ()
    noun: bool = False
    listed: tuple[Person, ...] = ()
    beside: Person | None = None
    size: int | None = None


# Amounts


class Bounds(NamedTuple):
    """The totals from `low` to `high`, of those who do, of those who do not, or of the first's lead."""

    low: int
    high: int = MANY
    step: int = 1
    of: Literal["do", "do not", "lead"] = "do"


class Bare(Node):
    """A number with no `exactly` or `at least`."""

    number: int


Amount: TypeAlias = Bounds | Bare
SOME, NONE, ONE, EVERY = Bounds(1), Bounds(0, 0), Bounds(1, 1), Bounds(0, 0, of="do not")


# Subjects


class People(Node):
    """`either` is whether that word comes first."""

    join: Literal["and", "or", "nor", "one"]
    people: tuple[Person, ...]
    either: bool = False
    both: bool = False


class SoMany(Node):
    amount: Amount
    group: Group
    we: bool = False


Subject: TypeAlias = Person | People | SoMany


# What is said of a subject


class Words(Node):
    """All the words hold. `lead` is what stands before them, such as "in the"."""

    words: tuple[Word, ...]
    lead: str = ""


class NextTo(Node):
    person: Person


class Telling(Node):
    """Whether all that someone said is true."""

    truth: bool


class Making(Node):
    """So many of someone's statements have this truth value."""

    amount: Amount
    truth: bool


class Habit(Node):
    """The rule that covers someone has this manner."""

    manner: Manner


class Like(Node):
    """Having the same value as another person. Without an attribute, there must be just one."""

    person: Person
    attribute: str | None


Quality: TypeAlias = Words | NextTo | Telling | Making | Habit | Like


class Verb(NamedTuple):
    root: Literal["is", "has"] = "is"
    affirmed: bool = True


class Predicate(Node):
    """Any one of the qualities, or with a verb that denies, none. `plain` is false where that is by `not`."""

    qualities: tuple[Quality, ...]
    verb: Verb = Verb()
    together: str = ""  # "both" or "all"
    plain: bool = True


# Sentences


class Claim(Node):
    subject: Subject
    predicate: Predicate


class Joined(Node):
    join: Join
    parts: tuple["Sentence", ...]
    either: bool = False


class Mixed(Node):
    """*And* within *or*, or the reverse. It is read only so that a refusal can show where brackets go."""

    parts: tuple["Sentence", ...]


class Denial(Node):
    sentence: "Sentence"


class WouldSay(Node):
    person: Person
    sentence: "Sentence"


class OnlyWouldSay(Node):
    word: str
    sentence: "Sentence"


class Identity(Node):
    """The described person is one of these people."""

    described: Described
    affirmed: bool
    people: tuple[Person, ...]


class Setting(Node):
    """An unknown, or with an `owner` an attribute, has one of the values. With no name, they tell which."""

    name: str | None
    affirmed: bool
    values: tuple[str, ...]
    owner: Person | None = None


class ThereAre(Node):
    amount: Amount
    group: Group


class More(Node):
    larger: Group
    smaller: Group


class SentenceCount(Node):
    amount: Amount
    parts: tuple["Sentence", ...]


class StatementCount(Node):
    """So many of a person's statements, or of all, have this truth value."""

    amount: Amount
    owner: Person | None
    truth: bool


class StatementIs(Node):
    """With no owner it is this very statement, and with no number the owner's only one."""

    owner: Person | None
    number: int | None
    truth: bool


class Readings(Node):
    """Ways to read the same words. They must all come to the same formula."""

    options: tuple["Sentence", ...]


_Compound: TypeAlias = Joined | Denial | WouldSay | OnlyWouldSay | SentenceCount | Readings
Sentence: TypeAlias = _Compound | Claim | Identity | Setting | ThereAre | More | StatementCount | StatementIs


class RuleLine(Node):
    """`who` is None for everyone whom no other rule covers."""

    who: Named | Group | None
    manner: Manner
    when: Sentence | None


class Parsed(NamedTuple):
    tree: Sentence
    tokens: Sequence[Token]
