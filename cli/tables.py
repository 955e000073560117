"""Values as tables, for the terminal and the page."""

import os
import sys
from collections.abc import Iterator, Sequence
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


Table = list[list[Cell]]


def heading(*titles: str) -> list[Cell]:
    return [Cell(title, tone="heading") for title in titles]


def value_tables(puzzle: Puzzle, possible: Possible) -> list[Table]:
    """People by attributes, then the free-standing unknowns, then the statements."""

    def cell(name: str) -> Cell:
        values = [shown(puzzle, name, value) for value in puzzle.domains[name] if value in possible[name]]
        if len(values) == 1:
            return Cell(values[0], name, "forced")
        open_ended = len(values) == len(puzzle.domains[name])
        return Cell("open" if open_ended else f"open: {joined(values, 'or')}", name, "open")

    attributes = [attribute.name for attribute in puzzle.attributes]
    people = [[Cell(person), *(cell(f"{person}.{name}") for name in attributes)] for person in puzzle.people]
    unknowns = [[Cell(unknown.name), cell(unknown.name)] for unknown in puzzle.unknowns]
    statements = [
        [Cell(name), Cell(str(statement.line or "")), cell(name), Cell(statement.text)]
        for name, statement in puzzle.testimony.items()
    ]
    tables = [
        [heading("person", *attributes), *(people if attributes else [])],
        [heading("unknown", "value"), *unknowns],
        [heading("statement", "line", "truth", "words"), *statements],
    ]
    return [table for table in tables if len(table) > 1]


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
    print()
    sys.stdout.writelines(f"{line}\n" for line in _lines(table))


def _lines(table: Table) -> Iterator[str]:
    colours = {"forced": "32", "open": "33", "heading": "1"}
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        colours = {}
    widths: dict[int, int] = {}
    for row in table:
        for column, cell in enumerate(row[:-1]):
            if widths.get(column, 0) < (width := width_of(visible(cell.text))) <= _WIDEST:
                widths[column] = width
    for row in table:
        pieces = []
        for column, cell in enumerate(row):
            text = visible(cell.text)
            padding = " " * (widths.get(column, 0) - width_of(text))
            pieces.append(
                (f"\x1b[{colours[cell.tone]}m{text}\x1b[0m" if cell.tone in colours else text) + padding
            )
        yield "  ".join(pieces).rstrip()


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(c) in "WF" else 1 for c in text)
