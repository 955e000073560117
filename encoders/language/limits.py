"""How large a `.puzzle` file may be. Each check comes before the work that it guards.

The limits are on what costs time and memory. docs/performance.md has the cost of files at each.
"""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NoReturn, Protocol, TypeVar

from reason_engine.encoders.language.tokens import Token
from reason_engine.errors import InputError, Problem

MAX_LINES = 200_000
MAX_STOPS = 200_000  # with the lines, this refuses most files of too many statements before they are read
MAX_ITEMS = 1_000_000  # in one list or range
MAX_CELLS = 1_000_000  # people times the values that each may have
MAX_LISTED = 100_000  # values, traits and members of groups
MAX_STATEMENTS = 200_000  # with the facts
MAX_PIECES = 1_500_000  # words and marks; those of a statement count once for each of its speakers
MAX_PARSED = 200_000  # words, where sentences that differ only in their names count once
MAX_PARTIAL = 100_000  # readings of the parts of one sentence, beyond the core forms
MAX_COUNTED = 250_000  # people, in all the different groups that sentences speak of
MAX_RULEBOOKS = 100
MAX_PHRASES = 2_000
MAX_NESTING = 50  # of definitions
MAX_FILLINGS = 100_000  # of all `unknown` phrases
MAX_STEPS = 150_000  # of expansion: about one for each clause under a variable or in a definition

_IN_WORDS = (string.ascii_letters + string.digits).encode()


class _Sentence(Protocol):
    @property
    def line(self) -> int: ...
    @property
    def speakers(self) -> Sequence[str]: ...
    @property
    def tokens(self) -> Sequence[Token]: ...


_Said = TypeVar("_Said", bound=_Sentence)


def checked_text(text: str) -> str:
    if text.count("\n", 0, -1) >= MAX_LINES:
        _refuse(MAX_LINES, "lines")
    if text.count(".") > MAX_STOPS and next(islice(re.finditer(r"\.(?!\S)", text), MAX_STOPS, None), None):
        _refuse(MAX_STOPS, "full stops")
    # Each space may start a word, and each other byte that is in no word may be a mark and start one.
    others = text.encode(errors="replace").translate(None, _IN_WORDS)
    at_most = 1 + 2 * len(others) - others.count(b" ")
    if at_most > MAX_PIECES and next(islice(re.finditer(r"\w+|\S", text), MAX_PIECES, None), None):
        _refuse(MAX_PIECES, "words and marks")
    return text


class Roster:
    """The size of the declarations so far."""

    def __init__(self) -> None:
        self._people = self._values = self._listed = 0

    def add(self, line: int, *, people: int = 0, values: int = 0, listed: int = 0) -> None:
        """`values` are those that each person may have, and `listed` the entries that are not people."""
        self._people += people
        self._values += values
        self._listed += listed
        if self._people * max(1, self._values) > MAX_CELLS:
            _refuse(MAX_CELLS, "for people times their values" if self._values else "people", line)
        if self._listed > MAX_LISTED:
            _refuse(MAX_LISTED, "values, traits and members of groups", line)


def checked_sentences(sentences: Iterable[_Said]) -> Iterator[_Said]:
    statements = pieces = parsed = 0
    wordings = set[tuple[object, ...]]()
    for sentence in sentences:
        copies, wording = len(sentence.speakers) or 1, tuple([token.wording for token in sentence.tokens])
        statements += copies
        pieces += copies * len(wording)
        if wording not in wordings:
            wordings.add(wording)
            parsed += len(wording)
        if statements > MAX_STATEMENTS:
            _refuse(MAX_STATEMENTS, "statements and facts", sentence.line)
        if pieces > MAX_PIECES:
            _refuse(MAX_PIECES, "words and marks, counting a statement once for each speaker", sentence.line)
        if parsed > MAX_PARSED:
            _refuse(MAX_PARSED, "words in sentences that differ in more than their names", sentence.line)
        yield sentence


def checked_count(counted: int, people: int, line: int) -> int:
    """A few sentences about everyone are allowed however many they are, as in a huge werewolf game."""
    if counted > (limit := max(MAX_COUNTED, 4 * people)):
        _refuse(limit, "people in all the groups that its sentences speak of", line)
    return counted


def _refuse(limit: int, what: str, line: int = 0) -> NoReturn:
    raise InputError(Problem(f"the file is past the limit of {limit:,} {what}", line))
