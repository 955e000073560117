"""Any puzzle as `.puzzle` text.

A sentence keeps its own words if they read back as the same formula. Any other is said from its formula.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from reason_engine.encoders.language.book import book_of
from reason_engine.encoders.language.declarations import DECLARATION
from reason_engine.encoders.language.grammar import CORE_WORDS, KEYWORDS
from reason_engine.encoders.language.inlining import one_file
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.meaning.scene import Scene
from reason_engine.encoders.language.references import Setting, resolved
from reason_engine.encoders.language.script import Entry, Mood, Script, expanded
from reason_engine.encoders.language.syntax import Parsed, RuleLine, Rules
from reason_engine.encoders.language.tokens import (
    RESERVED,
    Refusal,
    fold,
    phrase_key,
    pieces_of,
    quote,
    text_of,
)
from reason_engine.errors import InputError
from reason_engine.model.formula import TRUE, Formula, Is, Likeness
from reason_engine.model.names import Name, Quality, Turn
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Question, Rule, Unknown
from reason_engine.model.validation import validate
from reason_engine.text.english import English, Number, habit
from reason_engine.text.formulas import sentence
from reason_engine.text.words import article, capital, joined, visible

_PLAIN = re.compile(r"\w+(?:[-' ]\w+)*")


def to_text(puzzle: Puzzle) -> str:
    """The puzzle as a `.puzzle` file, which has the same worlds."""
    validate(puzzle)
    if book_of(puzzle).lines:
        return one_file(puzzle)
    writer = _Writer(puzzle)
    passed_over = [f"# Ignored: {visible(' '.join(note.text.split()))}" for note in puzzle.ignored]
    blocks = [
        writer.declarations(),
        writer.rules(),
        writer.facts(),
        writer.testimony(),
        writer.questions(),
        passed_over,
    ]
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
                and CORE_WORDS.intersection(fold(person).split()) <= {"a", "an"}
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
        self._puzzle, self._scene, self._script = puzzle, Scene.of(puzzle), Script(puzzle)
        self._english, self._likeness = _Readable(self._scene), Likeness()

    def declarations(self) -> Iterator[str]:
        puzzle, vocabulary = self._puzzle, self._puzzle.vocabulary
        words = [word for word, senses in self._scene.senses.items() for _ in senses]
        words += [*vocabulary.groups, *(value for each in puzzle.unknowns for value in each.values)]
        if max(Counter(phrase_key(word) for word in words if not word.isdecimal()).values(), default=0) > 1:
            raise InputError("two values of this puzzle are spelled alike, which the language does not allow")
        if puzzle.people:
            cast = f"cast of {vocabulary.noun}" if vocabulary.noun else "people"
            yield f"{cast}: {self._people(puzzle.people)}"
        for traits, run in groupby(puzzle.attributes, lambda each: each.values == TRUTH_VALUES):
            attributes = list(run)
            if traits:
                yield "each may be: " + ", ".join(self._spelled(trait.name) for trait in attributes)
            for each in () if traits else attributes:
                lead = "a different" if each.distinct else article(each.name)
                yield f"each {vocabulary.verbs.get(each.name, 'has')} {lead} {self._listing(each)}"
        yield from (f"unknown {self._listing(unknown)}" for unknown in puzzle.unknowns)
        groups = vocabulary.groups.items()
        yield from (f"group {self._spelled(name)}: {self._people(who)}" for name, who in groups)
        for name, values in vocabulary.families.items():
            yield f"group {self._spelled(name)}: {', '.join(map(self._english.word, values))}"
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
                words = rule._words.when if rule._words else ""
                condition = "" if when is TRUE else f" when {self._sentence(when, words)}"
                yield f"{who} {habit(rule.manner, number)}{condition}."

    def _covered(self, rule: Rule, everyone: str) -> list[tuple[str, Number, Formula]]:
        """Whom the rule is about, whether that is a plural, and the condition."""
        people, senses = rule.people, self._scene.senses
        if people is None and not rule.being:
            return [(everyone, "one", rule.when)]
        words = [
            word for name, value in rule.being for word, meant in senses.items() if meant == {name: (value,)}
        ]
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
            yield f"{self._opening(self._sentence(fact.formula, _words_of(fact._syntax)))}."

    def testimony(self) -> Iterator[str]:
        said, made = [], Counter[str]()
        for each in self._puzzle.statements:
            made[each.speaker] += 1
            text = self._sentence(
                each.formula, _words_of(each._syntax), Turn(each.speaker, made[each.speaker])
            )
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

    def questions(self) -> Iterator[str]:
        for question in self._puzzle.questions:
            replies, formulas = zip(*question.options, strict=True) if question.options else ((), ())
            for text in self._ways_to_ask(question):
                read = self._read(text, "question")
                options = dict(read[0].options) if len(read) == 1 else {}
                if read and (*options,) == replies and self._likeness.of_all([*options.values()], formulas):
                    yield f"{capital(text)}?"
                    break
            else:
                yield f"# Also asked: {visible(question.text)}"

    def _ways_to_ask(self, question: Question) -> Iterator[str]:
        yield (text := question.text.rstrip("?"))
        for words, habits in [
            ("lying", ("lies", "lie")),
            ("telling the truth", ("tells the truth", "tell the truth")),
        ]:
            text = text.replace(f"is {words}", habits[0]).replace(f"are {words}", habits[1])
        yield text
        self._english.speaker = ""
        if question.kind == "whether":
            yield f"Is it true that ({sentence(self._english, question.options[1][1])})"
        for _, first in question.options[:1]:
            if isinstance(first, Is) and isinstance(name := self._puzzle.names[first.name], Quality):
                yield f"What is {self._english.owner(name.owner)} {self._english.word(name.attribute)}"

    def _sentence(self, formula: Formula, words: str, turn: Turn | None = None) -> str:
        self._english.speaker = turn.owner if turn else ""
        for text in (words, f"({words})", f"it is false that ({words})") if words else ():
            if any(
                self._likeness.of(formula, each.formula)
                for each in self._read(text, "claim" if turn else "line", turn)
            ):
                return text
        return sentence(self._english, formula)

    def _read(self, text: str, mood: Mood, turn: Turn | None = None) -> list[Any]:
        """The facts, statements or questions that the words are, wherever they stand."""
        entry = Entry(0, self._script.tokens(text), [turn.owner] if turn else (), mood)
        try:
            parsed = resolved(self._script.tree(entry), Setting(bool(turn), alone=True))
            if text.isprintable() and not isinstance(parsed.tree, RuleLine | Rules):
                return list(expanded(entry, parsed, self._scene, dict([turn] if turn else [])))
        except Refusal:
            pass
        return []


def _words_of(parsed: object) -> str:
    return text_of(parsed.tokens).strip() if isinstance(parsed, Parsed) else ""
