"""A puzzle's unknowns and statements, laid out as the tables of the grid. Values are sent apart from it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypedDict

from reason_engine import Puzzle
from reason_engine.encoders.render.setting import sought_in
from reason_engine.encoders.render.tables import shown
from reason_engine.model.names import key
from reason_engine.text.english import English

MAX_OPTIONS = 4_000  # in one table

Values = dict[str, list[str]]


class Option(TypedDict):
    value: str
    word: str
    says: str


class Cell(TypedDict):
    name: str
    options: list[Option]


class Row(TypedDict):
    label: str
    quote: str
    cells: list[Cell]


class Table(TypedDict):
    """`more` counts the rows that are left out. The kind "rest" is what the puzzle does not `show`."""

    kind: Literal["people", "unknowns", "statements", "rest"]
    columns: list[str]
    rows: list[Row]
    more: int


_Line = tuple[str, str, list[str]]  # a row's label, quotation and names


def board(puzzle: Puzzle, hidden: bool = False) -> list[Table]:
    """`hidden` adds what the puzzle does not `show`."""
    english, wanted = English(puzzle), sought_in(puzzle)

    def cell(name: str) -> Cell:
        options = [
            Option(
                value=each, word=shown(puzzle, name, each), says=english.value([puzzle.names[name]], [each])
            )
            for each in puzzle.domains[name]
        ]
        return Cell(
            name=name, options=options[::-1] if puzzle.domains[name] == ("false", "true") else options
        )

    def table(
        kind: Literal["people", "unknowns", "statements", "rest"], columns: list[str], lines: list[_Line]
    ) -> Iterator[Table]:
        rows, room = [], MAX_OPTIONS
        for label, quote, names in lines:
            if (room := room - sum(len(puzzle.domains[name]) for name in names)) < 0:
                break
            rows.append(Row(label=label, quote=quote, cells=list(map(cell, names))))
        if lines and columns:
            yield Table(kind=kind, columns=columns, rows=rows, more=len(lines) - len(rows))

    columns = [a.name for a in puzzle.attributes if any(key(who, a.name) in wanted for who in puzzle.people)]
    people = [(who, "", [key(who, column) for column in columns]) for who in puzzle.people]
    free = [(each.name, "", [each.name]) for each in puzzle.unknowns if each.name in wanted]
    said = [(each.speaker, each.text, [name]) for name, each in puzzle.testimony.items()]
    placed = {name for _, _, names in (*people, *free, *said) for name in names}
    rest = [(name, "", [name]) for name in puzzle.domains if name not in placed]
    tables = [*table("people", columns, people), *table("unknowns", ["value"], free)]
    if hidden or not puzzle.shown:
        tables += (*table("statements", ["truth"], said), *table("rest", ["value"], rest))
    return tables


def sought(puzzle: Puzzle) -> list[str]:
    """What a solver is to find, in order."""
    return list(filter(sought_in(puzzle).__contains__, puzzle.domains))


def values(possible: Mapping[str, Sequence[str]]) -> Values:
    return {name: list(left) for name, left in possible.items()}
