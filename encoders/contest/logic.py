"""The `logic` format (NOIP 2003, "Detective reasoning")."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from reason_engine.encoders.source import Options, Source
from reason_engine.errors import InputError, Problem
from reason_engine.model.formula import Formula, Is, exactly
from reason_engine.model.names import key
from reason_engine.model.puzzle import (
    Fact,
    Manner,
    Note,
    Puzzle,
    Rule,
    RuleWords,
    Statement,
    Unknown,
    Vocabulary,
)

MAX_PEOPLE = 1_000_000
MAX_LINES = 5_000_000
MAX_TEXT = 200_000_000  # characters
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_HEADER = re.compile(r"(\d+)\s+(\d+)\s+(\d+)")
_CLAIM = r"(?:I am|(?P<who>.+?) is) (?P<not>not )?guilty|Today is (?P<day>" + "|".join(WEEKDAYS) + ")"
_EXACT = re.compile(rf"(?P<speaker>[^:]+): (?P<text>{_CLAIM})\.")
_LOOSE = re.compile(rf"(?P<speaker>[^:]+?) ?: ?(?P<text>{_CLAIM}) ?[.。]?", re.IGNORECASE | re.ASCII)
_TELLTALE = ("guilty", "today", *(day.lower() for day in WEEKDAYS))


class _Line(NamedTuple):
    number: int
    text: str


def detective(people: tuple[str, ...], liars: int, line: int = 0) -> Puzzle:
    """The rules of the format, before anyone speaks."""
    guilty = [Is(key(person, "guilty")) for person in people]
    lying = [Is(key(person, "liar")) for person in people]
    how_many = "Exactly 1 person is a liar" if liars == 1 else f"Exactly {liars} people are liars"
    return Puzzle(
        people=people,
        attributes=(Unknown("guilty"), Unknown("liar")),
        unknowns=(Unknown("weekday", WEEKDAYS),),
        rules=(
            Rule(Manner.LIES, (("liar", "true"),), text="Liars lie", _words=RuleWords("Liars")),
            Rule(Manner.TELLS_TRUTH, text="Everyone else tells the truth"),
        ),
        facts=(
            Fact(exactly(1, guilty), line, "Exactly one person is guilty"),
            Fact(exactly(liars, lying), line, how_many),
        ),
        format="logic",
        vocabulary=Vocabulary(spellings={"weekday": ("today",)}, leads={"guilty": "is", "liar": "is a"}),
    )


def read(source: Source, options: Options) -> list[Puzzle]:
    text = source.text(MAX_TEXT)
    lines = (_Line(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    puzzles = [_read_case(header, lines, options.strict) for header in lines]
    if not puzzles:
        raise InputError(Problem("the file is empty", 1))
    return puzzles


def _read_case(header: _Line, lines: Iterator[_Line], strict: bool) -> Puzzle:
    size, liars, said = _read_header(header)
    names = _Names()
    for line in _take(lines, size, "names", header):
        names.add(line)
    statements, ignored, warnings = [], [], []
    for line in _take(lines, said, "lines of testimony", header):
        if ":" not in line.text and ":" not in _tidy(line.text):
            _check_position(line, header, said)
        exact = _claim(_EXACT.fullmatch(line.text), line, names, exactly_named=True)
        loose = exact or _claim(_LOOSE.fullmatch(_tidy(line.text)), line, names, exactly_named=False)
        if isinstance(loose, Statement) and (exact or not strict):
            statements.append(loose)
            if not exact:
                reason = "counted, though its case, spacing or punctuation is off (--strict would ignore it)"
                warnings.append(Note(*line, reason))
            continue
        if isinstance(loose, Statement):
            loose = "its case, spacing or punctuation is off, and --strict wants the exact wording"
        complaint = loose or _near_miss(line.text, names)
        ignored.append(Note(*line, complaint or "it is not one of the five sentences"))
        if complaint:
            warnings.append(Note(*line, f"ignored: {complaint}"))
    puzzle = detective(tuple(names.exact), liars, header.number)
    return replace(puzzle, statements=tuple(statements), ignored=tuple(ignored), warnings=tuple(warnings))


def _read_header(line: _Line) -> tuple[int, int, int]:
    found = _HEADER.fullmatch(_tidy(line.text))
    if not found:
        hint = "If this line belongs to the case above, raise that case's counts."
        raise _error("expected three numbers: people, liars and lines of testimony", line, hint)
    size, liars, said = (int(digits.lstrip("0")[:18] or 0) for digits in found.groups())
    if not 1 <= size <= MAX_PEOPLE:
        raise _error(f"the number of people must be from 1 to {MAX_PEOPLE:,}", line)
    if liars > size:
        raise _error(f"there cannot be more liars than the {size} people", line)
    if said > MAX_LINES:
        raise _error(f"the number of lines is past the limit of {MAX_LINES:,}", line)
    return size, liars, said


def _take(lines: Iterator[_Line], count: int, what: str, header: _Line) -> list[_Line]:
    taken = list(islice(lines, count))
    if len(taken) < count:
        cause = f"this line promises {count:,} {what}, but the file ends after {len(taken):,}"
        raise _error(cause, header, "Add what is missing, or lower the count.")
    return taken


def _check_position(line: _Line, header: _Line, said: int) -> None:
    """A lone name or a header among the testimony means that a count is wrong."""
    if _HEADER.fullmatch(_tidy(line.text)) or len(line.text.split()) == 1:
        hint = f"Check the counts on line {header.number}."
        raise _error(f"expected one of {said:,} lines of testimony, as `NAME: sentence`", line, hint)


def _error(cause: str, line: _Line, hint: str = "") -> InputError:
    return InputError(Problem(cause, line.number, text=line.text, hint=hint))


def _tidy(text: str) -> str:
    """Plain punctuation and single spaces."""
    return " ".join(normalize("NFKC", text).split())


class _Names:
    def __init__(self) -> None:
        self.exact: dict[str, int] = {}
        self._tidied: dict[str, list[str]] = {}
        self._folded: dict[str, list[str]] = {}

    def add(self, line: _Line) -> None:
        name, tidy = line.text, _tidy(line.text)
        if ":" in tidy:
            hint = "Add the missing name, or lower the count."
            raise _error("expected a name, found testimony", line, hint)
        if name in self.exact:
            raise _error(f"{name} is already listed on line {self.exact[name]}", line, "Rename one of them.")
        self.exact[name] = line.number
        self._tidied.setdefault(tidy, []).append(name)
        self._folded.setdefault(tidy.casefold(), []).append(name)

    def matching(self, written: str) -> list[str]:
        return self._tidied.get(written) or self._folded.get(written.casefold(), [])


def _claim(found: re.Match[str] | None, line: _Line, names: _Names, exactly_named: bool) -> Statement | str:
    """The statement that a line makes, or what is wrong with its names, or "" if it makes none."""
    if not found:
        return ""
    people = [found["speaker"], found["who"] or found["speaker"]]
    for index, written in enumerate(people):
        if written not in names.exact:
            if exactly_named:
                return ""
            if len(matches := names.matching(written)) != 1:
                return f"{written} could be {' or '.join(matches)}" if matches else f"{written} is not listed"
            people[index] = matches[0]
    formula: Formula
    if found["day"]:
        formula = Is("weekday", found["day"].capitalize())
    else:
        formula = Is(key(people[1], "guilty"), "false" if found["not"] else "true")
    return Statement(people[0], formula, line.number, found["text"])


def _near_miss(text: str, names: _Names) -> str:
    """Why a line that makes no claim may have been meant to; "" for small talk."""
    from difflib import get_close_matches

    speaker, colon, sentence = _tidy(text).partition(":")
    if not colon:
        return "it has no `NAME:` in front"
    if not names.matching(speaker.strip()):
        return f"{speaker.strip()} is not listed"
    words = re.findall(r"\b\w{4,12}\b", sentence.lower())
    if any(get_close_matches(word, _TELLTALE, 1, 0.8) for word in words[:20]):
        return "it is close to one of the five sentences, but is not one"
    return ""
