"""Values as tables, for the terminal and the page."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias
from unicodedata import east_asian_width

from reason_engine.model.formula import World
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle
from reason_engine.queries.verdict import Possible
from reason_engine.text.words import joined, visible

_WIDEST = 40  # a longer cell does not widen its column
_TRAIT = {"false": "no", "true": "yes"}
_COLOURS = {"forced": "32", "open": "33", "heading": "1"}


class Cell(NamedTuple):
    text: str
    name: str = ""  # the unknown or statement whose values it shows
    tone: str = ""  # "forced", "open" or "heading"


Table: TypeAlias = Sequence[Sequence[Cell]]


def heading(*titles: str) -> list[Cell]:
    return [Cell(title, tone="heading") for title in titles]


def value_tables(puzzle: Puzzle, possible: Possible) -> Iterator[Table]:
    """People by attributes, then the free-standing unknowns, then the statements: those in `possible`."""

    @cache
    def look(left: tuple[str, ...], domain: tuple[str, ...], trait: bool) -> tuple[str, str]:
        words = [_TRAIT[value] if trait else value for value in domain if value in left]
        if len(words) == 1:
            return words[0], "forced"
        return "open" if len(words) == len(domain) else f"open: {joined(words, 'or')}", "open"

    def cell(name: str, domain: tuple[str, ...], may_be_trait: bool = True) -> Cell:
        if name not in possible:
            return Cell("")
        text, tone = look(possible[name], domain, may_be_trait and domain == TRUTH_VALUES)
        return Cell(text, name, tone)

    people = puzzle.people
    attributes = [a for a in puzzle.attributes if any(key(who, a.name) in possible for who in people)]
    if attributes:
        columns = ([cell(key(who, a.name), a.values) for who in people] for a in attributes)
        rows = zip(map(Cell, people), *columns, strict=True)
        yield [heading("person", *(each.name for each in attributes)), *rows]
    if free := [[Cell(u.name), cell(u.name, u.values)] for u in puzzle.unknowns if u.name in possible]:
        yield [heading("unknown", "value"), *free]
    if said := [
        (Cell(name), Cell(str(each.line or "")), cell(name, TRUTH_VALUES, False), Cell(each.text))
        for name, each in puzzle.testimony.items()
        if name in possible
    ]:
        yield [heading("statement", "line", "truth", "words"), *said]


def shown(puzzle: Puzzle, name: str, value: str) -> str:
    return _TRAIT[value] if puzzle.domains[name] == TRUTH_VALUES and name not in puzzle.testimony else value


def side_by_side(puzzle: Puzzle, titles: Sequence[str], worlds: Sequence[World]) -> Table:
    """One column for each world, with the differences marked. A large puzzle shows only those."""
    table = [heading("", *titles)]
    names = puzzle.shown or puzzle.domains
    brief = len(worlds) > 1 and len(names) > 80
    for name in names:
        differs = len({world[name] for world in worlds}) > 1
        if differs or not brief:
            cells = [Cell(shown(puzzle, name, world[name]), tone="open" * differs) for world in worlds]
            table.append([Cell(name), *cells, *([Cell("<- differs")] if differs else [])])
    return [*table, [Cell("(the rest is the same)")]] if len(table) <= len(names) else table


def as_lines(table: Table, colour: bool = False) -> str:
    """The table in aligned columns, after a blank line, and safe for a terminal."""
    columns, lengths = [], list(map(len, table))
    for number, cells in enumerate(zip_longest(*table, fillvalue=Cell("")), 1):
        texts = [cell.text for cell in cells]
        plain = (whole := "".join(texts)).isascii() and whole.isprintable()
        texts = texts if plain else list(map(visible, texts))
        sizes = list(map(len if plain else width_of, texts))
        # The last cell of a row does not widen its column.
        cells_before = zip(sizes, lengths, strict=True)
        width = max([n for n, length in cells_before if n <= _WIDEST and number < length] or [0])
        if colour:
            toned = zip(texts, cells, strict=True)
            texts = [f"\x1b[{_COLOURS[c.tone]}m{text}\x1b[0m" if c.tone else text for text, c in toned]
        columns.append([text + " " * (width - size) for text, size in zip(texts, sizes, strict=True)])
    return "\n".join(["", *map(str.rstrip, map("  ".join, zip(*columns, strict=True)))])


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(c) in "WF" else 1 for c in text)
