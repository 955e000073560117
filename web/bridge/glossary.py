"""A puzzle's own names and words, for the editor to colour and complete."""

import re
from collections.abc import Sequence
from typing import TypedDict

from bridge.reading import read
from reason_engine import InputError, Puzzle
from reason_engine.encoders.language.book import book_of
from reason_engine.errors import Problem
from reason_engine.model.puzzle import TRUTH_VALUES
from reason_engine.text.words import plurals

_MOST = 2_000  # of each kind


class Glossary(TypedDict):
    """`forms` are other spellings of the words, which are coloured but not offered."""

    names: list[str]
    words: list[str]
    forms: list[str]
    phrases: list[str]


def glossary(puzzle: Puzzle) -> Glossary:
    unknowns, vocabulary, book = (*puzzle.attributes, *puzzle.unknowns), puzzle.vocabulary, book_of(puzzle)
    words = [each.name for each in puzzle.attributes]
    words += (word for each in unknowns if each.values != TRUTH_VALUES for word in (each.name, *each.values))
    words += (*vocabulary.groups, *(word for others in vocabulary.spellings.values() for word in others))
    words += (*vocabulary.families, *(word for values in book.lists.values() for word in values))
    words = [word for word in dict.fromkeys(words) if not word.isdecimal()][:_MOST]
    forms = [form for word in words for form in plurals(word)]
    phrases = [plain(each.text) for each in book.phrases[:_MOST]]
    return Glossary(names=list(puzzle.people[:_MOST]), words=words, forms=forms, phrases=phrases)


def plain(phrase: str) -> str:
    """With only the first of the spellings that slashes join."""
    return re.sub(r"\s*/\s*\S+", "", phrase)


def salvaged(text: str, problems: Sequence[Problem]) -> Glossary | None:
    """The glossary without the faulty lines: a sentence is faulty for as long as it is being typed."""
    faulty = {problem.line for problem in problems if not problem.file}
    try:
        return glossary(read("\n".join("" if n in faulty else s for n, s in enumerate(text.split("\n"), 1))))
    except InputError:
        return None
