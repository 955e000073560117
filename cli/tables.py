"""Values as tables, for the terminal and the page."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, repeat
from operator import add
from typing import NamedTuple
from unicodedata import east_asian_width

from reason_engine.formula import World
from reason_engine.model import TRUTH_VALUES, Puzzle
from reason_engine.solving import Possible
from reason_engine.wording import joined, visible

STATUS = {
    "unique": "There is exactly one world: everything is forced.",
    "open": "There are several worlds: some things stay open.",
    "impossible": "There is no world: the puzzle contradicts itself.",
}
_WIDEST = 40  # a longer cell does not widen its column


class Cell(NamedTuple):
    text: str
    name: str = ""  # the unknown or statement whose values it shows
    tone: str = ""  # "forced", "open" or "heading"


Table = Sequence[Sequence[Cell]]
_EMPTY = Cell("")


def heading(*titles: str) -> list[Cell]:
    return [Cell(title, tone="heading") for title in titles]


def value_tables(puzzle: Puzzle, possible: Possible) -> list[Table]:
    """People by attributes, then the free-standing unknowns, then the statements.

    `possible` must be in the order of `puzzle.domains`.
    """
    names, left = list(puzzle.domains), list(possible.values())
    size, said = len(puzzle.people), puzzle.statements

    def cells(start: int, stop: int) -> Iterator[Cell]:
        """For a run of names that have one domain."""
        first, run = names[start], left[start:stop]
        looks = {values: _look(puzzle, first, values) for values in set(run)}
        texts, tones = zip(*map(looks.__getitem__, run), strict=True)
        return _column(texts, names[start:stop], tones)

    tables: list[Table] = []
    if size and puzzle.attributes:
        columns = [cells(n * size, (n + 1) * size) for n in range(len(puzzle.attributes))]
        titles = heading("person", *(attribute.name for attribute in puzzle.attributes))
        tables.append([titles, *zip(_column(puzzle.people), *columns, strict=True)])
    start = size * len(puzzle.attributes)
    if puzzle.unknowns:
        rows = [(Cell(each.name), *cells(n, n + 1)) for n, each in enumerate(puzzle.unknowns, start)]
        tables.append([heading("unknown", "value"), *rows])
    if said:
        start = len(names) - len(said)
        lines, words = [str(each.line or "") for each in said], [each.text for each in said]
        columns = [_column(names[start:]), _column(lines), cells(start, len(names)), _column(words)]
        tables.append([heading("statement", "line", "truth", "words"), *zip(*columns, strict=True)])
    return tables


def _column(
    texts: Iterable[str], names: Iterable[str] = repeat(""), tones: Iterable[str] = repeat("")
) -> Iterator[Cell]:
    return map(tuple.__new__, repeat(Cell), zip(texts, names, tones, strict=False))


def _look(puzzle: Puzzle, name: str, left: Sequence[str]) -> tuple[str, str]:
    """The text and the tone for a name that has these values left."""
    values = [shown(puzzle, name, value) for value in puzzle.domains[name] if value in left]
    if len(values) == 1:
        return values[0], "forced"
    return "open" if len(values) == len(puzzle.domains[name]) else f"open: {joined(values, 'or')}", "open"


def shown(puzzle: Puzzle, name: str, value: str) -> str:
    """A trait reads as yes or no."""
    if puzzle.domains[name] == TRUTH_VALUES and name not in puzzle.testimony:
        return "yes" if value == "true" else "no"
    return value


def side_by_side(puzzle: Puzzle, titles: Sequence[str], worlds: Sequence[World]) -> Table:
    """One column for each world, with the differences marked. A large puzzle shows only those."""
    table = [heading("", *titles)]
    brief = len(worlds) > 1 and len(puzzle.domains) > 80
    for name in puzzle.domains:
        differs = len({world[name] for world in worlds}) > 1
        if differs or not brief:
            cells = [Cell(shown(puzzle, name, world[name]), tone="open" * differs) for world in worlds]
            table.append([Cell(name), *cells, *([Cell("<- differs")] if differs else [])])
    return [*table, [Cell("(the rest is the same)")]] if len(table) <= len(puzzle.domains) else table


def print_table(table: Table) -> None:
    colours = {"forced": "32", "open": "33", "heading": "1"}
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    lengths, columns = list(map(len, table)), []
    for number in range(max(lengths)):
        cells = [row[number] if number < len(row) else _EMPTY for row in table]
        texts = [cell[0] for cell in cells]
        if not (plain := (whole := "".join(texts)).isascii() and whole.isprintable()):
            texts = list(map(visible, texts))
        sizes = list(map(len if plain else width_of, texts))
        if coloured:
            texts = [
                f"\x1b[{colours[cell.tone]}m{text}\x1b[0m" if cell.tone else text
                for text, cell in zip(texts, cells, strict=True)
            ]
        # The last cell of a row is not padded, and does not widen its column.
        if padded := set(compress(sizes, map((number + 1).__lt__, lengths))):
            width = max((size for size in padded if size <= _WIDEST), default=0)
            gaps = {size: " " * (width - size) for size in set(sizes)}
            texts = list(map(add, texts, map(gaps.__getitem__, sizes)))
        columns.append(texts)
    print("", "\n".join(map(str.rstrip, map("  ".join, zip(*columns, strict=True)))), sep="\n")


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(c) in "WF" else 1 for c in text)
