"""Read a `.puzzle` file: first the declarations, then the definitions, then all that is said."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reason_engine.deadline import check_time
from reason_engine.encoders.language.book import TEACHING, Book
from reason_engine.encoders.language.declarations import DECLARATION, Declarations
from reason_engine.encoders.language.dialect import Dialect
from reason_engine.encoders.language.doubts import idle_rules, warnings_for
from reason_engine.encoders.language.grammar import KEYWORDS
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.limits import checked_sentences
from reason_engine.encoders.language.pages import Pages
from reason_engine.encoders.language.script import Entry, Script
from reason_engine.encoders.language.speech import entries_in
from reason_engine.encoders.language.teaching import taught
from reason_engine.encoders.language.tokens import Place, Refusal, pieces_of
from reason_engine.encoders.source import Options, Source
from reason_engine.errors import InputError, Problem
from reason_engine.model.puzzle import Puzzle

Line = tuple[Place, str]


def read(source: Source, _: Options) -> list[Puzzle]:
    return [_read(Pages(source.text(), source.path, source.encoding))]


def read_puzzle(text: str) -> Puzzle:
    return _read(Pages(text))


def _read(pages: Pages) -> Puzzle:
    puzzle, book, body, letters = _declared(pages)
    lessons = [(place, head) for place, line in body if (head := TEACHING.match(line))]
    if lessons:  # "Show is a knight" is about someone of that name
        trees = Dialect(puzzle)[""]
        said = (
            (place, head, trees.lexicon.tokens(pieces_of(head.string.split(".")[0])))
            for place, head in lessons
        )
        lessons = [
            (place, head) for place, head, words in said if not (words[0].means and trees.could_be(words))
        ]
    sound = True
    if lessons or book.lists or len(pages.texts) > 1:
        puzzle, sound = taught(puzzle, book, lessons, pages, letters)
    script, teaching = Script(puzzle), {place for place, _ in lessons}
    entries = list(
        checked_sentences(_entries([each for each in body if each[0] not in teaching], script, pages))
    )
    if sound:
        puzzle, book.entries = script.read(entries), entries
    else:
        list(script.parsed(entries))
    for entry, refusal in script.refusals:
        pages.refuse(refusal, Place(entry.line, entry.offset, entry.file))
    for rule in idle_rules(puzzle):
        cause = "this rule can never apply: earlier rules cover everyone it covers"
        hint = "The first rule that covers a person applies: move this one up, or remove it."
        hint += "\nIf it is meant as a fact, put it in brackets."
        line = pages.texts[rule.file].split("\n")[rule.line - 1]
        pages.refuse(Refusal(cause, hint), Place(rule.line, line.find(rule.text), rule.file))
    pages.check()
    warnings = warnings_for(puzzle, script.scene)
    return replace(puzzle, warnings=warnings) if warnings else puzzle


def _declared(pages: Pages) -> tuple[Puzzle, Book, list[Line], dict[str, set[str]]]:
    """What is declared, the other lines, and for each file the declared names that look like variables."""
    declarations, letters = Declarations(), defaultdict[str, set[str]](set)
    heads = {place: head for place, line in pages.lines if (head := DECLARATION.match(line))}
    for place, head in sorted(heads.items(), key=lambda pair: not pair[1]["people"]):
        try:
            if declarations.is_speech(head):
                del heads[place]
            else:
                letters[place.file] |= declarations.add(head, place)
        except Refusal as refusal:
            pages.refuse(refusal, place)
            pages.spoil(place)
    for twin, place in declarations.twins():
        pages.refuse(twin, place)
    puzzle = declarations.puzzle()
    if not (
        puzzle.people or puzzle.unknowns or pages.faulty or re.search(r'(?i)unknown\s+["“]', pages.texts[""])
    ):
        raise InputError(Problem("nobody is declared", 1, hint="Add a line such as `people: Ann, Ben`."))
    if declarations.members:
        lexicon = Lexicon(puzzle, KEYWORDS)
        for group, (place, _) in declarations.members.items():
            try:
                declarations.gather(group, lexicon)
            except Refusal as refusal:
                pages.refuse(refusal, place)
    body = [each for each in pages.lines if each[0] not in heads]
    return declarations.puzzle(), Book(declarations.lists, lines=pages.lines), body, letters


def _entries(lines: list[Line], script: Script, pages: Pages) -> Iterator[Entry]:
    for place, line in lines:
        check_time()
        try:
            yield from entries_in(line, place, script)
        except Refusal as refusal:
            pages.refuse(refusal, place)
