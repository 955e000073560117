"""The phrases that all English about a puzzle is made of, and values said with them.

Explanations, pictures, `.puzzle` text and generated puzzles all take their words from here.
"""

from collections.abc import Collection, Container, Mapping, Sequence
from typing import Literal, TypeAlias

from reason_engine.model.formula import Join
from reason_engine.model.names import Free, Name, Quality, Turn
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Puzzle
from reason_engine.text.words import NUMBERS, abridged, article, joined, ordinal, plurals

Number: TypeAlias = Literal["one", "I", "many"]  # of a subject, for its verb to agree with

_VERBS = {
    "is": {"one": ("is not", "is"), "I": ("am not", "am"), "many": ("are not", "are")},
    "has": {"one": ("does not have", "has"), "I": ("do not have", "have"), "many": ("do not have", "have")},
}
_HABITS = {Manner.TELLS_TRUTH: "tell the truth", Manner.LIES: "lie", Manner.ALTERNATES: "alternate"}


def be(number: Number, affirmed: bool = True) -> str:
    return _VERBS["is"][number][affirmed]


def habit(manner: Manner, number: Number) -> str:
    return manner.value if number == "one" else _HABITS.get(manner, manner.value)


def numeral(number: int) -> str:
    return NUMBERS[number] if number <= 12 else str(number)


def connected(join: Join, clauses: Sequence[str]) -> str:
    """
    >>> connected("if", ["it rains", "Ann is wet"])
    'if it rains, then Ann is wet'
    """
    frames = {"if": "if {}, then {}", "iff": "{} if and only if {}", "one": "{} or {}, but not both"}
    return frames[join].format(*clauses) if join in frames else f" {join} ".join(clauses)


def denied(sentence: str) -> str:
    return f"it is not the case that ({sentence})"


class English:
    """`speaker` is the one who is called I. A writer that must be read back overrides the spellings."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.speaker = puzzle, ""
        self.most = 12  # people who are named in one list

    def name(self, person: str) -> str:
        return person

    def word(self, word: str) -> str:
        return word

    def plural(self, word: str) -> str | None:
        """The plural of a word that its author uses as a noun."""
        return plurals(word)[0] if self.puzzle.vocabulary.leads.get(word) in ("is a", "is the") else None

    def subject(self, person: str) -> tuple[str, Number]:
        return ("I", "I") if person == self.speaker else (self.name(person), "one")

    def owner(self, person: str) -> str:
        return "my" if person == self.speaker else f"{self.name(person)}'s"

    def people(self, words: Sequence[str], many: bool = True) -> str:
        """Those of whom all the words hold: "guilty knaves", "sane people", "person"."""
        if words and (plural := self.plural(words[-1])):
            return " ".join([*map(self.word, words[:-1]), plural if many else self.word(words[-1])])
        return " ".join([*map(self.word, words), "people" if many else "person"])

    def quality(self, words: Sequence[str], number: Number, affirmed: bool = True) -> tuple[str, str]:
        """The verb, and the words as their author leads them in: ("is", "an armed spy")."""
        verb, *lead = self.puzzle.vocabulary.leads.get(words[-1], "is").split()
        said = [self.word(word) for word in words]
        if number == "many" and (affirmed or lead != ["the"]) and (plural := self.plural(words[-1])):
            lead, said[-1] = [], plural
        lead = [article(said[0]) if each == "a" else each for each in lead]
        return _VERBS[verb][number][affirmed], " ".join(lead + said)

    def predicate(self, words: Sequence[str], number: Number, affirmed: bool = True) -> str:
        """That someone is one of these: "is not a wolf or a seer"."""
        verbs, qualities = zip(*(self.quality([word], number, affirmed) for word in words), strict=True)
        return f"{verbs[0]} {joined(qualities, 'or')}"

    def alike(self, first: str, second: str, attribute: str, same: bool) -> str:
        plural = plurals(attribute)[0]
        likeness = f"the same {self.word(attribute)}" if same else f"different {self.word(plural)}"
        return f"{first} and {second} have {likeness}"

    def statement(self, turn: Turn, owner: str = "") -> str:
        only = turn.number == 1 and turn._replace(number=2).key not in self.puzzle.testimony
        return f"{owner or self.owner(turn.owner)} {'' if only else ordinal(turn.number) + ' '}statement"

    def values(self, possible: Mapping[str, Collection[str]], denied: Container[str] = ()) -> list[str]:
        """Say which values each name has, or for those in `denied` lacks. Those alike go together."""
        alike: dict[object, list[Name]] = {}
        for key, values in possible.items():
            name = self.puzzle.names[key]
            if isinstance(name, Quality):
                alike.setdefault((name.attribute, key in denied, *sorted(values)), []).append(name)
            elif isinstance(name, Turn) and name._replace(number=2).key not in self.puzzle.testimony:
                alike.setdefault((key in denied, *sorted(values)), []).append(name)
            else:
                alike[key] = [name]
        return [self.value(names, possible[names[0].key], names[0].key in denied) for names in alike.values()]

    def value(self, names: Sequence[Name], values: Collection[str], denied: bool = False) -> str:
        """That these names, which differ only in their owners, each have one of the values."""
        words, affirmed = self._briefest(names[0], values, denied)
        listed = f"{be('one', affirmed)} {joined([self.word(word) for word in words], 'or')}"
        owners = [name.owner for name in names if not isinstance(name, Free)]
        subject, number = (
            self.subject(owners[0]) if len(owners) == 1 else (joined(abridged(owners, self.most)), "many")
        )
        match names[0]:
            case Free(title):
                today = "today" in self.puzzle.vocabulary.spellings.get(title, ())
                return f"{'today' if today else self.word(title)} {listed}"
            case Turn() as turn:
                several = f"the statements of {subject} are"
                title = f"{self.statement(turn)} is" if len(names) == 1 else several
                return f"{title} {words[0]}"
            case Quality(owner, attribute) if not self.stands_alone(names[0], words):
                own = f"{self.owner(owner)} {self.word(attribute)}"
                title = own if len(names) == 1 else f"the {attribute} of {subject}"
                return f"{title} {listed}"
        return f"{subject} {self.predicate(words, number, affirmed)}"

    def stands_alone(self, name: Name, words: Sequence[str]) -> bool:
        """Whether the words need no attribute before them, as "Ann's hat is red" does."""
        leads = self.puzzle.vocabulary.leads
        return self.puzzle.domains[name.key] == TRUTH_VALUES or all(word in leads for word in words)

    def label(self, key: str, values: Collection[str]) -> str:
        """The values without a subject or a verb, such as "not guilty"."""
        words, affirmed = self._briefest(self.puzzle.names[key], values)
        return "not " * (not affirmed) + joined(words, "or")

    def _briefest(self, name: Name, values: Collection[str], denied: bool = False) -> tuple[list[str], bool]:
        """Words, and whether they are affirmed: the values, or the others if those are fewer."""
        domain = self.puzzle.domains[name.key]
        kept, others = ([value for value in domain if (value in values) is side] for side in (True, False))
        if isinstance(name, Quality) and domain == TRUTH_VALUES:
            return [name.attribute], kept != ["false"]
        few = 4 if denied and not isinstance(name, Turn) else 0
        return (others, False) if 0 < len(others) < max(few, len(kept)) or not kept else (kept, True)
