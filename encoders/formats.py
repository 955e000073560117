"""Choose a format and read with it."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Literal, TypeAlias
from unicodedata import normalize

from reason_engine.encoders.source import Options, Source, file_name, named, open_text
from reason_engine.errors import InputError, Problem
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import Case

Format: TypeAlias = Literal["puzzle", "werewolf", "logic", "prose"]
Path: TypeAlias = str | os.PathLike[str]

# Each module has `read(source, options)`, which gives the cases. It is imported only if it is needed.
_READERS: dict[Format, str] = {
    "puzzle": "language.reader",
    "werewolf": "contest.werewolf",
    "logic": "contest.logic",
    "prose": "prose.reader",
}
# The first pattern that fits the start of the text decides. The last two catch broken contest
# files, so that they get their own format's message. No `.puzzle` file starts with a number.
_STARTS: list[tuple[str, Format]] = [
    (r"(\d+\s+){3}(v|w|villager|werewolf)(\s+\d|\s*$)", "werewolf"),
    (r"\d+[^\S\n]+\d+[^\S\n]+\d+[^\S\n]*(\n|$)", "logic"),
    (r"-?\d+(\s+-?\d+){1,3}[^\S\n]*\n\s*[^\W\d]", "logic"),
    (r"-?\d+(\s+-?\d|\s*$)", "werewolf"),
]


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
        source = Source(
            stream, file_name(path), os.fspath(path) if path != "-" and os.path.isfile(path) else ""
        )
        yield from _read(source, format, strict, with_lines)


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
    if (format := format or _detect(source)) not in _READERS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(_READERS)}")
    module = import_module(f"{__package__}.{_READERS[format]}")
    read: Callable[[Source, Options], Iterable[Case]] = module.read
    yield from read(source, Options(strict, with_lines))


def _detect(source: Source) -> Format:
    if source.name.lower().endswith(".puzzle"):
        return "puzzle"
    start = normalize("NFKC", source.head.lstrip()[:4096]).lower()
    for pattern, format in _STARTS:
        if re.match(pattern, start):
            return format
    if not start and not source.text().strip():
        raise InputError(Problem("the input is empty", 1))
    from reason_engine.encoders.language.declarations import is_declared

    return "puzzle" if is_declared(source.text()) else "prose"
