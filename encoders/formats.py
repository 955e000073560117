"""Choose a format and read with it."""

import io
import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args
from unicodedata import normalize

from reason_engine.encoders.source import Source, file_name, named, open_text
from reason_engine.errors import InputError, Problem
from reason_engine.model import Puzzle

if TYPE_CHECKING:
    from reason_engine.game import Game

Format: TypeAlias = Literal["puzzle", "werewolf", "logic", "prose"]
Case: TypeAlias = "Puzzle | Game"
Path: TypeAlias = str | os.PathLike[str]

# The first pattern that fits the start of the text decides. The last two catch broken contest
# files, so that they get their own format's message. No `.puzzle` file starts with a number.
_STARTS: list[tuple[str, Format]] = [
    (r"(\d+\s+){3}(v|w|villager|werewolf)(\s+\d|\s*$)", "werewolf"),
    (r"\d+[^\S\n]+\d+[^\S\n]+\d+[^\S\n]*(\n|$)", "logic"),
    (r"-?\d+(\s+-?\d+){1,3}[^\S\n]*\n\s*[^\W\d]", "logic"),
    (r"-?\d+(\s+-?\d|\s*$)", "werewolf"),
]
DECLARATION = (
    r"(?:(?P<people>people)|each\s+has\s+an?\s+(?P<different>different\s+)?(?P<attribute>[^:#.\n]+)"
    r"|(?P<traits>each\s+may\s+be)|unknown\s+(?P<unknown>[^:#.\n]+)|group\s+(?P<group>[^:#.\n]+)"
    r"|(?P<seating>seating))[^\S\n]*[:：]"
)


def load(
    path: Path,
    *,
    format: Format | None = None,
    case: int | None = None,
    strict: bool = False,
    encoding: str = "utf-8",
) -> Puzzle:
    """Read a puzzle from a file. If the file holds several, `case` picks one, counting from 1."""
    with named(file_name(path)):
        return _single(read_cases(path, format, encoding, strict), case)


def load_all(
    path: Path, *, format: Format | None = None, strict: bool = False, encoding: str = "utf-8"
) -> Iterator[Puzzle]:
    """Read every puzzle of a file, one at a time."""
    return map(as_puzzle, read_cases(path, format, encoding, strict))


def parse(
    text: str, *, format: Format | None = None, case: int | None = None, strict: bool = False
) -> Puzzle:
    """Read a puzzle from a string, as `load` does from a file."""
    return _single(_read(Source(io.StringIO(text, newline=None), ""), format, strict, True), case)


def read_cases(
    path: Path, format: Format | None, encoding: str, strict: bool, with_lines: bool = True
) -> Iterator[Case]:
    """Every case of a file. A werewolf game stays in its compact form."""
    with named(file_name(path)), open_text(path, encoding) as stream:
        yield from _read(Source(stream, file_name(path)), format, strict, with_lines)


def as_puzzle(case: Case) -> Puzzle:
    return case if isinstance(case, Puzzle) else case.puzzle()


def pick(cases: Iterator[Case], number: int) -> tuple[Case, int]:
    """One case, and how many there are. All are read, so that a bad file never passes."""
    chosen, total = None, 0
    for total, case in enumerate(cases, 1):
        chosen = case if total == number else chosen
    if chosen is None:
        raise InputError(f"there is no case {number}: the input holds {total}")
    return chosen, total


def _single(cases: Iterator[Case], number: int | None) -> Puzzle:
    chosen, total = pick(cases, 1 if number is None else number)
    if number is None and total > 1:
        raise InputError(f"the input holds {total} cases: choose one with `case`")
    return as_puzzle(chosen)


def _read(source: Source, format: Format | None, strict: bool, with_lines: bool) -> Iterator[Case]:
    match format or _detect(source):
        case "werewolf":
            from reason_engine.encoders.werewolf import read_games

            yield from read_games(source, with_lines)
        case "logic":
            from reason_engine.encoders.logic import read_logic

            yield from read_logic(source.text(), strict)
        case "puzzle":
            from reason_engine.encoders.language.reader import read_puzzle

            yield read_puzzle(source.text())
        case "prose":
            from reason_engine.encoders.prose.reader import read_prose

            yield read_prose(source.text())
        case _:
            raise InputError(f"unknown format {format!r}: choose from {', '.join(get_args(Format))}")


def _detect(source: Source) -> Format:
    if source.name.lower().endswith(".puzzle"):
        return "puzzle"
    start = normalize("NFKC", source.head.lstrip()[:4096]).lower()
    for pattern, format in _STARTS:
        if re.match(pattern, start):
            return format
    if not start and not source.text().strip():
        raise InputError(Problem("the input is empty", 1))
    return "puzzle" if re.search(rf"(?im)^[^\S\n]*{DECLARATION}", source.text()) else "prose"
