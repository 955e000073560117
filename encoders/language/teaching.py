"""Read the lines that teach the language a game: `let`, `known`, `unknown`, `means` and `show`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from reason_engine.deadline import check_time
from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.book import Book, phrases_in, shown_by
from reason_engine.encoders.language.dialect import Dialect
from reason_engine.encoders.language.limits import MAX_NESTING, MAX_PHRASES
from reason_engine.encoders.language.pages import Pages
from reason_engine.encoders.language.phrases import Phrase
from reason_engine.encoders.language.references import Setting, resolved
from reason_engine.encoders.language.sentences import NUMBER, SENTENCE
from reason_engine.encoders.language.terms import DECLARED
from reason_engine.encoders.language.tokens import Place, Refusal, offset_of, pieces_of
from reason_engine.model.puzzle import Puzzle
from reason_engine.text.verbs import BE

Lesson = tuple[Place, re.Match[str]]


def taught(
    puzzle: Puzzle, book: Book, lessons: Sequence[Lesson], pages: Pages, letters: Mapping[str, set[str]]
) -> tuple[Puzzle, bool]:
    """The puzzle with the book filled in, and whether every definition is sound.

    `letters` has the names and words that each file declares and that look like variables.
    """
    puzzle = replace(puzzle, vocabulary=replace(puzzle.vocabulary, _book=book))
    teacher = _Teacher(puzzle, book, pages)
    for place, head in lessons:
        with teacher.reading(place):
            if head["let"]:
                book.let(head, place.file, puzzle, letters.get(place.file, set()))
    teacher.declare([(place, head) for place, head in lessons if head["defined"] or head["phrases"]])
    teacher.define()
    shown: list[str] = []
    for place, head in lessons:
        with teacher.reading(place):
            shown += shown_by(head, teacher.puzzle) if head["show"] else ()
    return replace(teacher.puzzle, shown=tuple(dict.fromkeys(shown))), teacher.sound


class _Teacher:
    def __init__(self, puzzle: Puzzle, book: Book, pages: Pages) -> None:
        self.puzzle, self.sound, self._book, self._pages = puzzle, True, book, pages
        self._bodies: dict[Phrase, list[str]] = {}

    @contextmanager
    def reading(self, place: Place, spoils: bool = True) -> Iterator[None]:
        check_time()
        try:
            yield
        except Refusal as refusal:
            self.sound = False
            self._pages.refuse(refusal, place)
            if spoils:
                self._pages.spoil(place)

    def declare(self, lessons: Sequence[Lesson]) -> None:
        dialect, outlines = Dialect(self.puzzle), dict[object, Phrase]()
        for place, head in lessons:
            lexicon = dialect[place.file].lexicon
            for phrase, offset in phrases_in(head, place):
                with self.reading(place):
                    if len(outlines) >= MAX_PHRASES:
                        raise Refusal(f"this is past the limit of {MAX_PHRASES:,} phrases", offset=offset)
                    phrase.read(lexicon, offset)
                    if phrase.word and not DECLARED.isdisjoint(phrase.parts[-1].means):
                        raise Refusal(f"`{phrase.word}` is declared already", "Rename one of them.", offset)
                    if (twin := outlines.setdefault(_outline(phrase), phrase)) is not phrase:
                        cause = f"this phrase is declared twice (first on {twin.place})"
                        raise Refusal(cause, "Reword or remove one of them.", offset)
                    if phrase.kind == "unknown":
                        self.puzzle = self._book.with_unknowns(self.puzzle, phrase)
                    self._book.phrases.append(phrase)
                    if phrase.kind == "means":
                        self._bodies[phrase] = pieces_of(head.string[head.end() :])

    def define(self) -> None:
        """A phrase is a number if its definition reads as one, given the others that are known to be."""
        for _ in range(MAX_NESTING):
            dialect = Dialect(self.puzzle)
            for phrase, pieces in self._bodies.items():
                body = dialect[phrase.place.file].lexicon.tokens(pieces)
                phrase.body = body[:-1] if body and body[-1].key == "." else body
            pending = [each for each in self._bodies if not each.is_number]
            if not (numbers := [each for each in pending if dialect[each.place.file].is_number(each.body)]):
                break
            for phrase in numbers:
                phrase.is_number = True
        for phrase in self._bodies:
            with self.reading(phrase.place, spoils=False):
                self._parse(phrase, dialect)
        self._check_order()

    def _parse(self, phrase: Phrase, dialect: Dialect) -> None:
        for index, token in enumerate(phrase.body):
            if token.key == ".":
                hint = "Join its sentences with `and`, or give the next one a line of its own."
                raise Refusal("a definition is one sentence", hint, offset_of(phrase.body, index))
        if phrase.is_number and phrase.word:
            raise Refusal(f"`{phrase.text}` is said of a person, so it cannot mean a number")
        tree = dialect[phrase.place.file].tree(phrase.body, NUMBER if phrase.is_number else SENTENCE)
        tree = resolved(syntax.Parsed(tree, phrase.body), Setting()).tree
        for name, variable in syntax.free_variables(tree).items():
            if name not in phrase.slots:
                hint = f"Put it in the phrase, or write `for some {name},` or `for every {name},` before it."
                raise Refusal(
                    f"{name} is not a slot of this phrase", hint, offset_of(phrase.body, variable.span.start)
                )
        phrase.tree = tree

    def _check_order(self) -> None:
        phrases = self._book.phrases
        words = {each.word: each for each in phrases if each.word}
        uses: dict[Phrase, list[Phrase]] = {each: [] for each in phrases}
        for phrase in phrases:
            for node in syntax.walk(phrase.tree) if phrase.tree else ():
                uses[phrase] += [phrases[node.phrase]] if isinstance(node, syntax.Use) else []
                uses[phrase] += [
                    words[each.name] for each in getattr(node, "words", ()) if each.name in words
                ]
        depths: dict[Phrase, int] = {}
        try:
            order = [*TopologicalSorter(uses).static_order()]
        except CycleError as error:
            circle = error.args[1][::-1]
            hint = " uses ".join(f'"{each.text}" ({each.place})' for each in circle[:-1][:12])
            with self.reading(circle[0].place, spoils=False):
                raise Refusal(
                    "this definition leads back to itself", f'{hint} uses "{circle[0].text}".'
                ) from None
            return
        for phrase in order:
            depths[phrase] = 1 + max(map(depths.__getitem__, uses[phrase]), default=0)
            with self.reading(phrase.place, spoils=False):
                if depths[phrase] == MAX_NESTING + 1:
                    raise Refusal(f"definitions are nested here past the limit of {MAX_NESTING}")


def _outline(phrase: Phrase) -> object:
    """The same for two phrases that no sentence could tell apart."""
    return phrase.word.lower() or tuple(
        (part.sort.kind, part.sort.kind == "value" and part.sort.name)
        if part.sort
        else "is"
        if part.key in BE
        else part.key
        for part in phrase.parts
    )
