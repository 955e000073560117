"""Any puzzle as `.puzzle` text, in the plainest forms.

A sentence that was read keeps the shape of its tree. Any other is said from its formula.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from reason_engine.encoders.language.declarations import DECLARATION
from reason_engine.encoders.language.expansion import Expander
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.printer import printed
from reason_engine.encoders.language.scene import Scene
from reason_engine.encoders.language.sentences import KEYWORDS
from reason_engine.encoders.language.syntax import Claim, Habit, Parsed
from reason_engine.encoders.language.tokens import RESERVED, Refusal, fold, phrase_key, pieces_of, quote
from reason_engine.errors import InputError
from reason_engine.model.formula import TRUE, Count, Formula, Not
from reason_engine.model.names import Name, Quality, Turn
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Rule, Unknown
from reason_engine.model.validation import validate
from reason_engine.text.english import English, Number, habit
from reason_engine.text.formulas import sentence
from reason_engine.text.words import article, capital, joined, visible

_PLAIN = re.compile(r"\w+(?:[-' ]\w+)*")


def to_text(puzzle: Puzzle) -> str:
    """The puzzle as a `.puzzle` file, which has the same worlds."""
    validate(puzzle)
    writer = _Writer(puzzle)
    passed_over = [f"# Ignored: {visible(' '.join(note.text.split()))}" for note in puzzle.ignored]
    blocks = [writer.declarations(), writer.rules(), writer.facts(), writer.testimony(), passed_over]
    return "\n".join(text for block in blocks if (text := "".join(f"{line}\n" for line in block)))


class _Readable(English):
    """English that reads back: a name or word is in quotes if it could be taken for anything else."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.puzzle)
        self.lexicon, self._senses = Lexicon(scene.puzzle, KEYWORDS), scene.senses
        self._names: dict[str, str] = {}

    def name(self, person: str) -> str:
        if person not in self._names:
            means, swapped = (self.lexicon.phrase(each, False).means for each in (person, person.swapcase()))
            plain = (
                means.get("NAME") == swapped.get("NAME") == person
                and means.keys() <= {"NAME", "NUMBER"}
                and KEYWORDS.intersection(fold(person).split()) <= {"a", "an"}
                and _PLAIN.fullmatch(person)
                and not DECLARATION.match(f"{person}:")
            )
            self._names[person] = person if plain else quote(person)
        return self._names[person]

    def word(self, word: str) -> str:
        plain = _PLAIN.fullmatch(word) and RESERVED.isdisjoint(fold(word).split()) and " to " not in word
        return word if plain else quote(word)

    def plural(self, word: str) -> str | None:
        plural = super().plural(word)
        known = plural and self.lexicon.phrase(plural, False).means.get("WORD") == word
        return self.word(plural) if plural and known else None

    def stands_alone(self, name: Name, words: Sequence[str]) -> bool:
        return not isinstance(name, Quality) or all(len(self._senses[word]) == 1 for word in words)


class _Writer:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._expander = puzzle, Expander(Scene.of(puzzle))
        self._english = _Readable(self._expander.scene)
        self._equal: dict[tuple[int, int], bool] = {}
        self._compared: list[Formula] = []  # kept, so that the ids in `_equal` stay theirs

    def declarations(self) -> Iterator[str]:
        puzzle, vocabulary = self._puzzle, self._puzzle.vocabulary
        words = [word for word, senses in self._expander.scene.senses.items() for _ in senses]
        words += [*vocabulary.groups, *(value for each in puzzle.unknowns for value in each.values)]
        if max(Counter(phrase_key(word) for word in words if not word.isdecimal()).values(), default=0) > 1:
            raise InputError("two values of this puzzle are spelled alike, which the language does not allow")
        if puzzle.people:
            yield f"people: {self._people(puzzle.people)}"
        for traits, run in groupby(puzzle.attributes, lambda each: each.values == TRUTH_VALUES):
            attributes = list(run)
            if traits:
                yield "each may be: " + ", ".join(self._spelled(trait.name) for trait in attributes)
            for each in () if traits else attributes:
                lead = "a different" if each.distinct else article(each.name)
                yield f"each has {lead} {self._listing(each)}"
        yield from (f"unknown {self._listing(unknown)}" for unknown in puzzle.unknowns)
        groups = vocabulary.groups.items()
        yield from (f"group {self._spelled(name)}: {self._people(who)}" for name, who in groups)
        if vocabulary.seating:
            yield f"seating: {vocabulary.seating}"

    def _spelled(self, word: str) -> str:
        return "/".join(map(self._english.word, (word, *self._puzzle.vocabulary.spellings.get(word, ()))))

    def _listing(self, unknown: Unknown) -> str:
        return f"{self._spelled(unknown.name)}: {', '.join(map(self._spelled, unknown.values))}"

    def _people(self, people: Sequence[str]) -> str:
        def run(seat: tuple[int, str]) -> object:
            numbered = re.fullmatch(r"(\D*)([1-9][0-9]{0,9})", seat[1])
            return (numbered[1], int(numbered[2]) - seat[0]) if numbered else seat

        runs = [
            [name for _, name in seats]
            for _, seats in groupby(enumerate(map(self._english.name, people)), run)
        ]
        return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 3 else ", ".join(run) for run in runs)

    def rules(self) -> Iterator[str]:
        for index, rule in enumerate(self._puzzle.rules):
            last = 0 < index == len(self._puzzle.rules) - 1
            for who, number, when in self._covered(rule, "Everyone else" if last else "Everyone"):
                condition = (
                    ""
                    if when is TRUE
                    else f" when {self._sentence(when, rule._words and rule._words.syntax)}"
                )
                yield f"{who} {habit(rule.manner, number)}{condition}."

    def _covered(self, rule: Rule, everyone: str) -> list[tuple[str, Number, Formula]]:
        """Whom the rule is about, whether that is a plural, and the condition."""
        people, senses = rule.people, self._expander.scene.senses
        if people is None and not rule.being:
            return [(everyone, "one", rule.when)]
        words = [word for quality in rule.being for word, meant in senses.items() if meant == [quality]]
        expressed = len(words) == len(rule.being)
        if people is not None:
            declared = self._puzzle.vocabulary.groups
            groups = {name: who for name, who in declared.items() if people.issubset(who)}
            expressed &= bool(groups) and people == set(self._puzzle.people).intersection(*groups.values())
            words = [*groups, *words]
        if expressed:
            return [(capital(self._english.people(words)), "many", rule.when)]
        covered = self._puzzle.people if people is None else sorted(people)
        return [(self._english.name(person), "one", rule.covers(person)) for person in covered]

    def facts(self) -> Iterator[str]:
        for fact in self._puzzle.facts:
            text, parsed = self._sentence(fact.formula, fact._syntax), fact._syntax
            tree = parsed.tree if isinstance(parsed, Parsed) else None
            like_a_rule = isinstance(tree, Claim) and any(
                isinstance(q, Habit) for q in tree.predicate.qualities
            )
            yield f"({text})." if like_a_rule else f"{self._opening(text)}."

    def testimony(self) -> Iterator[str]:
        said, made = [], Counter[str]()
        for each in self._puzzle.statements:
            made[each.speaker] += 1
            text = self._sentence(each.formula, each._syntax, Turn(each.speaker, made[each.speaker]))
            said.append((each, self._opening(text)))
        for (line, text), run in groupby(said, lambda pair: (pair[0].line, pair[1])):
            speakers = tuple(statement.speaker for statement, _ in run)
            if line and len(speakers) > 1 and speakers == self._puzzle.people:
                yield f"Everyone: {text}."
            elif line and len(set(speakers)) == len(speakers):
                yield f"{joined([self._english.name(speaker) for speaker in speakers])}: {text}."
            else:
                yield from (f"{self._english.name(speaker)}: {text}." for speaker in speakers)

    def _opening(self, text: str) -> str:
        return text if "NAME" in self._english.lexicon.tokens(pieces_of(text))[0].kinds else capital(text)

    def _sentence(self, formula: Formula, parsed: object, turn: Turn | None = None) -> str:
        """The tree is used only if it means this very formula here: the puzzle may have changed since."""
        self._english.speaker = turn.owner if turn else ""
        if isinstance(parsed, Parsed):
            try:
                self._compared.append(self._expander.formula(parsed, turn))
                if self._same(formula, self._compared[-1]):
                    return printed(self._english, parsed, turn)
            except (Refusal, LookupError):
                pass
        return sentence(self._english, formula)

    def _same(self, first: Formula, second: Formula) -> bool:
        """As `==`, but a count that many statements share is compared once."""
        if isinstance(first, Not) and isinstance(second, Not):
            return self._same(first.part, second.part)
        if not (isinstance(first, Count) and isinstance(second, Count)):
            return first == second
        key = id(first.parts), id(second.parts)
        if key not in self._equal:
            alike = map(self._same, first.parts, second.parts)
            self._equal[key] = len(first.parts) == len(second.parts) and all(alike)
        return first.totals == second.totals and self._equal[key]
