"""A puzzle with definitions as one file. Its formulas would be unreadable, so its lines are kept."""

import re
from collections.abc import Iterator, Sequence

from reason_engine.encoders.language.book import TEACHING, book_of
from reason_engine.encoders.language.pages import shipped
from reason_engine.encoders.language.reader import read_puzzle
from reason_engine.encoders.language.tokens import Place
from reason_engine.errors import InputError
from reason_engine.model.formula import TRUE, Formula, Likeness
from reason_engine.model.puzzle import Puzzle
from reason_engine.text.words import visible


def one_file(puzzle: Puzzle) -> str:
    """The lines that were read, and then what was assumed. The result is read back, to be sure of it."""
    assumed = (f"{each.text}." for each in puzzle.facts if each.assumed)
    text = "".join(f"{visible(line)}\n" for line in [*_inlined(book_of(puzzle).lines), *assumed])
    try:
        again = read_puzzle(text)
    except InputError as error:
        cause = error.problems[0].cause
        raise InputError(f"this puzzle and its rulebooks cannot be written as one file: {cause}") from None
    if again.domains != puzzle.domains or not Likeness().of_all(_formulas(again), _formulas(puzzle)):
        raise InputError("this puzzle, as it now is, cannot be written with its definitions")
    return text


def _inlined(lines: Sequence[tuple[Place, str]]) -> Iterator[str]:
    """The author's own rulebooks are put in, with each variable declared once. Those that ship are used."""
    books, used, variables, last = shipped(), set[str](), set[str](), None
    for place, line in lines:
        if place.file in books:
            if place.file not in used:
                yield f"use {place.file}"
            used.add(place.file)
            continue
        if last not in (None, place._replace(line=place.line - 1)):
            yield ""
        last = place
        if not (head := TEACHING.match(line)) or not head["let"]:
            yield line
        elif names := [
            name for name in re.findall(r"\b[A-Z]\d*\b", head["let"].upper()) if name not in variables
        ]:
            variables.update(names)
            yield line[: head.start("let")] + ", ".join(names) + line[head.end("let") :]


def _formulas(puzzle: Puzzle) -> list[Formula]:
    facts = [each.formula for each in puzzle.facts if each.formula is not TRUE]
    return [
        *facts,
        *(each.formula for each in puzzle.statements),
        *(each.covers("") for each in puzzle.rules),
    ]
