"""The syntax tree: what a sentence says, with its many wordings reduced to a few shapes.

A tree holds no names. `Named` points at its token, so sentences that differ only in their names share a tree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, dataclass_transform

from reason_engine.encoders.language.tokens import Sort, Token
from reason_engine.model.formula import Join
from reason_engine.model.puzzle import Manner

MANY = 10**18  # stands for any larger number


@dataclass_transform(eq_default=False)
class Node:
    """Each subclass is a dataclass. The parser sets `span` to the positions of a node's tokens."""

    span = range(0)
    borrowed = False  # whether it stands for a pronoun

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)


def children(node: Node) -> list[Node]:
    found = []
    for value in vars(node).values():
        if type(value) is tuple:
            found += [each for each in value if isinstance(each, Node)]
        elif isinstance(value, Node):
            found.append(value)
    return found


def walk(node: Node) -> Iterator[Node]:
    nodes = [node]
    while nodes:
        yield (node := nodes.pop())
        nodes += reversed(children(node))


class Word(NamedTuple):
    """A word of the puzzle's, or one that is `built_in`, and whether it was written in the plural."""

    name: str
    plural: bool = False
    built_in: bool = False


CULPRIT, INNOCENT, LIAR, HONEST = (
    Word(each, built_in=True) for each in "culprit innocent liar honest".split()
)
MANNERS = {HONEST.name: Manner.TELLS_TRUTH, LIAR.name: Manner.LIES}


class Variable(Node):
    name: str
    sort: Sort


# People


class Named(Node):
    """`name` is empty while the token at its position tells."""

    name: str = ""


class Speaker(Node):
    pass


class Reference(Node):
    """What `references.py` replaces, by what came before it."""


class Pronoun(Reference):
    word: Literal["he", "they", "you"]


class Oneself(Node):
    pass


class Described(Node):
    """The one person in the group. With `each`, as in "the people who lied", all of them."""

    group: "Group"
    each: bool = False


Person: TypeAlias = Named | Speaker | Pronoun | Described | Variable


class Group(Node):
    """Those of whom all the words hold: among the `listed`, or the people `beside` one, or else everyone.

    `noun` says that the last word is one, and `size` is how many the sentence says that there are.
    All of `such` hold of them too, and they are none of `but`. `refers` leaves `listed` or `but` to be found.
    """

    words: tuple[Word, ...] = ()
    noun: bool = False
    listed: tuple[Person, ...] = ()
    beside: Person | None = None
    size: int | None = None
    such: tuple["Predicate", ...] = ()
    but: tuple[Person, ...] = ()
    refers: Literal["", "them", "those", "us", "you", "others"] = ""
    variable: Variable | None = None
    doubtful: bool = False  # whether "the others" might have been meant to leave out someone more


# Numbers, and other values


class Constant(Node):
    value: int | str


class Owned(Node):
    """The value of someone's attribute, or with no owner of an unknown."""

    owner: Person | None
    name: str


class Seat(Node):
    owner: Person
    measure: Literal["seat", "row", "column"]


class Size(Node):
    group: Group


class Tallied(Node):
    """For how many values of the variable the sentence holds."""

    variable: Variable
    sentence: "Sentence"


class Sum(Node):
    """Each of `signs` is "plus", "minus" or "times", and stands between two terms."""

    terms: tuple["Term", ...]
    signs: tuple[str, ...]


class Use(Node):
    """One of the author's phrases, by its number, with its slots filled. As a quality, all but the first."""

    phrase: int
    fillers: tuple[Node, ...]
    is_number: bool = False


Term: TypeAlias = Constant | Variable | Owned | Seat | Size | Tallied | Sum | Use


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


class Measured(Node):
    """The bounds, with the number added to each that is not `MANY` away."""

    bounds: Bounds
    number: Term


Amount: TypeAlias = Bounds | Bare | Measured | Variable
SOME, NONE, ONE, EVERY = Bounds(1), Bounds(0, 0), Bounds(1, 1), Bounds(0, 0, of="do not")


class Stated(Node):
    """An amount in a slot."""

    amount: Amount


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


class Except(Node):
    """What is said holds of these people and of no others, or else of all others and not of these."""

    people: tuple[Person, ...]
    these: bool


Subject: TypeAlias = Person | People | SoMany | Except


# What is said of a subject


class Words(Node):
    """All the words hold. `lead` is what stands before them, such as "in the".

    `attribute` is set if it is named with them: before the last ("room 3"), or after it ("the red house").
    """

    words: tuple[Word, ...]
    lead: str = ""
    attribute: str = ""
    trailing: bool = False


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
    same: bool = True


class Having(Node):
    """Having the term's value. Without an attribute, the value tells which."""

    term: Term
    attribute: str = ""


class Member(Node):
    """Being in the group. With `only`, nobody but the subject is."""

    group: Group
    only: bool = False


class Same(Node):
    person: Person


class Several(Node):
    join: Literal["and", "but", "or"]
    predicates: tuple["Predicate", ...]


class Dated(Node):
    """How someone speaks so many days from today, or on each of the days that are named."""

    predicate: "Predicate"
    days: int | tuple[str, ...]


class Gap(Reference):
    """What is left out after the verb in "Ben is" or, with `echo`, in "so is Ben" and "neither is Ben"."""

    echo: bool = False


_Simple: TypeAlias = Words | NextTo | Telling | Making | Habit | Like
Quality: TypeAlias = _Simple | Member | Same | Several | Dated | Gap | Use | Having | Variable


class Verb(NamedTuple):
    """`root` is "is", "has", "does" before a phrase with a verb of its own, or the verb of an attribute."""

    root: str = "is"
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
    trailing: bool = False  # whether it is a condition that follows its main clause


class Mixed(Node):
    """*And* within *or*, or the reverse. It is read only so that a refusal can show where brackets go."""

    parts: tuple["Sentence", ...]


class Denial(Node):
    sentence: "Sentence"


class Denied(Node):
    """A phrase with *not* in it. As in any clause, its descriptions must fit one person all the same."""

    use: Use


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
    """The size of the first less that of the second is within the bounds."""

    larger: Group
    smaller: Group
    bounds: Bounds = SOME


class SentenceCount(Node):
    amount: Amount
    parts: tuple["Sentence", ...]


class StatementCount(Node):
    """So many of a person's statements, or of all, have this truth value. `size` is as for a group."""

    amount: Amount
    owner: Person | None
    truth: bool
    size: int | None = None
    which: Literal["", "other", "before", "after", "those"] = ""  # as seen from this very statement


class Which(Node):
    """One statement: the owner's with this number, or their only one. A negative number counts from the end.

    With no owner, the number counts through the file. If it is `near`, it counts from this very statement.
    """

    owner: Person | None
    number: int | None
    near: Literal["", "this", "that"] = ""


class StatementIs(Node):
    """`truth` is None while it is left out."""

    which: Which
    truth: bool | None
    affirmed: bool = True


class Alike(Node):
    """All these people have the same value, or else no two do."""

    subject: Subject
    affirmed: bool
    together: str | None
    same: bool
    attribute: str | None


class DayIs(Node):
    days: int
    affirmed: bool
    values: tuple[str, ...]


class Compare(Node):
    """The first term less one of the others is within the bounds. Values that are no numbers can be equal."""

    term: Term
    affirmed: bool
    bounds: Bounds
    others: tuple[Term, ...]


class For(Node):
    amount: Amount
    variable: Variable
    condition: "Sentence | None"
    sentence: "Sentence"


class Readings(Node):
    """Ways to read the same words. They must all come to the same formula."""

    options: tuple["Sentence", ...]


_Compound: TypeAlias = Joined | Denial | WouldSay | OnlyWouldSay | SentenceCount | Readings | For
_Counting: TypeAlias = ThereAre | More | StatementCount | Compare
Sentence: TypeAlias = (
    _Compound | _Counting | Claim | Identity | Setting | StatementIs | Alike | DayIs | Use | Denied | Variable
)


class RuleLine(Node):
    """`who` is None for everyone whom no other rule covers."""

    who: Named | Variable | Group | None
    manner: Manner
    when: Sentence | None


class EchoedRule(Reference):
    """ "Knaves always do" or "Knaves never do", after another rule."""

    who: Named | Variable | Group | None
    always: bool


class Rules(Node):
    lines: tuple[RuleLine | EchoedRule, ...]


# Questions


class Who(Node):
    group: Group
    predicate: Predicate


class What(Node):
    """The value of a term. Or someone's value of the one attribute there is, or that has this verb."""

    of: Term | Person
    verb: str = ""


class HowMany(Node):
    """`sentence` says it with any amount."""

    sentence: Claim | ThereAre | StatementCount


class Questions(Node):
    parts: tuple["Who | What | HowMany | Sentence", ...]


class Parsed(NamedTuple):
    tree: Sentence
    tokens: Sequence[Token]


def free_variables(node: Node) -> dict[str, Variable]:
    """Those that no `for` or `such that` around them binds, in order of appearance."""
    if isinstance(node, Variable):
        return {node.name: node}
    found: dict[str, Variable] = {}
    for child in children(node):
        found |= {name: each for name, each in free_variables(child).items() if name not in found}
    if isinstance(node, For | Tallied):
        del found[node.variable.name]
    return found
