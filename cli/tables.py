"""Values as tables, for the terminal and the page."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, islice, repeat, zip_longest
from operator import add, itemgetter
from typing import NamedTuple
from unicodedata import east_asian_width

from reason_engine.formula import World
from reason_engine.model import TRUTH_VALUES, Puzzle, transcript_of
from reason_engine.solving import Possible
from reason_engine.wording import joined, visible

STATUS = {
    "unique": "There is exactly one world: everything is forced.",
    "open": "There are several worlds: some things stay open.",
    "impossible": "There is no world: the puzzle contradicts itself.",
}
_WIDEST = 40  # a longer cell does not widen its column
_PRINTABLE = bytes(range(32, 127))
_TRAIT = {"false": "no", "true": "yes"}
_COLOURS = {"forced": "32", "open": "33", "heading": "1"}


class Cell(NamedTuple):
    text: str
    name: str = ""  # the unknown or statement whose values it shows
    tone: str = ""  # "forced", "open" or "heading"


class Column(NamedTuple):
    """The fields of the cells under one heading. A table of a large puzzle is too long for a `Cell` each."""

    title: str
    texts: Sequence[str]
    names: Iterable[str] = repeat("")
    tones: Iterable[str] = repeat("")


Table = Sequence[Sequence[Cell]]


def heading(*titles: str) -> list[Cell]:
    return [Cell(title, tone="heading") for title in titles]


def as_table(columns: Sequence[Column]) -> Table:
    cells = (map(Cell, each.texts, each.names, each.tones) for each in columns)
    return [heading(*(each.title for each in columns)), *zip(*cells, strict=True)]


def value_tables(puzzle: Puzzle, possible: Possible) -> Iterator[list[Column]]:
    """People by attributes, then the free-standing unknowns, then the statements.

    `possible` must be in the order of `puzzle.domains`.
    """
    left, people, said = iter(possible.values()), puzzle.people, transcript_of(puzzle)
    if people and puzzle.attributes:
        columns = [Column("person", people)]
        for each in puzzle.attributes:
            texts, tones = _looks(list(islice(left, len(people))), _words(each.values))
            columns.append(Column(each.name, texts, map(add, people, repeat(f".{each.name}")), tones))
        yield columns
    if names := [each.name for each in puzzle.unknowns]:
        looks = [_look(next(left), _words(each.values)) for each in puzzle.unknowns]
        yield [
            Column("unknown", names),
            Column("value", [text for text, _ in looks], names, map(itemgetter(1), looks)),
        ]
    if said:
        texts, tones = _looks(list(left), {value: value for value in TRUTH_VALUES})
        yield [
            Column("statement", said.names),
            Column("line", [f"{line}" if line else "" for line in said.lines()]),
            Column("truth", texts, said.names, tones),
            Column("words", said.texts()),
        ]


def _looks(left: list[tuple[str, ...]], words: Mapping[str, str]) -> tuple[list[str], Iterable[str]]:
    looks = {values: _look(values, words) for values in set(left)}
    found = list(map(looks.__getitem__, left))
    return list(map(itemgetter(0), found)), map(itemgetter(1), found)


def _look(left: Sequence[str], words: Mapping[str, str]) -> tuple[str, str]:
    """The text and the tone for a name that has these values left."""
    values = [word for value, word in words.items() if value in left]
    if len(values) == 1:
        return values[0], "forced"
    return "open" if len(values) == len(words) else f"open: {joined(values, 'or')}", "open"


def _words(values: tuple[str, ...]) -> dict[str, str]:
    return _TRAIT if values == TRUTH_VALUES else {value: value for value in values}


def shown(puzzle: Puzzle, name: str, value: str) -> str:
    return _TRAIT[value] if puzzle.domains[name] == TRUTH_VALUES and name not in puzzle.testimony else value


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
    columns = list(zip_longest(*table, fillvalue=Cell("")))
    lengths = list(map(len, table))
    _print_rows(
        # The last cell of a row does not widen its column.
        _dressed([cell.text for cell in cells], [cell.tone for cell in cells], [n < size for size in lengths])
        for n, cells in enumerate(columns, 1)
    )


def print_columns(columns: Sequence[Column]) -> None:
    _print_rows(
        _dressed(
            [each.title, *each.texts],
            chain(["heading"], each.tones),
            repeat(True) if n < len(columns) else (),
        )
        for n, each in enumerate(columns, 1)
    )


def _print_rows(columns: Iterable[Iterable[str]]) -> None:
    rows = map(str.rstrip, map("  ".join, zip(*columns, strict=True)))
    print()
    while block := list(islice(rows, 1000)):
        print("\n".join(block))


def _dressed(texts: list[str], tones: Iterable[str], widening: Iterable[bool]) -> Iterable[str]:
    """A column as it is printed: harmless, coloured on a terminal, and padded."""
    blocks = ("".join(texts[start : start + 1000]) for start in range(0, len(texts), 1000))
    plain = all(each.isascii() and not each.encode().translate(None, _PRINTABLE) for each in blocks)
    measure = len if plain else width_of
    texts = texts if plain else list(map(visible, texts))
    sizes = set(map(measure, compress(texts, widening)))
    width = max((size for size in sizes if size <= _WIDEST), default=0)
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    if plain and not coloured:
        return map(str.ljust, texts, repeat(width)) if width else texts
    return (
        (f"\x1b[{_COLOURS[tone]}m{text}\x1b[0m" if coloured and tone else text)
        + " " * (width - measure(text))
        for text, tone in zip(texts, tones, strict=False)
    )


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(c) in "WF" else 1 for c in text)
