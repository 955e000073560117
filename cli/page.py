"""The documents: `reason draw`'s picture, and `reason explain --html`'s page."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from string import Template

from reason_engine.cli.drawing import as_text, dot, svg
from reason_engine.cli.explaining import conflict_text, outcome
from reason_engine.cli.sketch import Key, key_of, key_steps, sketch
from reason_engine.cli.tables import STATUS, Cell, Table, as_table, heading, side_by_side, value_tables
from reason_engine.explaining.chain import Explanation, Step
from reason_engine.formula import names_in
from reason_engine.model import Fact, Puzzle, citable
from reason_engine.solving import solve
from reason_engine.wording import abridged, joined

_ROWS = 300  # in a table


def picture(puzzle: Puzzle, as_dot: bool) -> Iterable[str]:
    """Statements that an arrow's label cannot carry are written out under the picture."""
    verdict = solve(puzzle)
    drawn = sketch(puzzle, verdict.possible, key_steps(puzzle, verdict))
    labelled = {
        name
        for each in drawn.arrows.values()
        if len(each.labels) == len(each.statements)
        for name in each.statements
    }
    said: dict[str, list[str]] = {}
    for name, statement in puzzle.testimony.items():
        if ("person", statement.speaker) in drawn.nodes and name not in labelled:
            said.setdefault(statement.text, []).append(statement.speaker)
    captions = abridged([f"{joined(abridged(who, 5))}: {text}" for text, who in said.items()], 40)
    return dot(drawn, captions) if as_dot else [svg(drawn, captions)]


class _Marks:
    """Numbers the things that light up, so that no text of the user's goes into an attribute or a script."""

    def __init__(self) -> None:
        self.numbers: dict[str | Key, int] = {}

    def __call__(self, things: Sequence[str | Key]) -> str:
        numbers = [self.numbers.setdefault(thing, len(self.numbers)) for thing in things]
        return f' data-shows="{" ".join(map(str, numbers))}"' if numbers else ""

    def among(self, things: Iterable[str | Key]) -> str:
        return " ".join(sorted({str(self.numbers[thing]) for thing in things if thing in self.numbers}))


def page(puzzle: Puzzle, explanation: Explanation, title: str, sentence: str | None, hint: bool) -> str:
    marks, sources, free = _Marks(), citable(puzzle), {unknown.name for unknown in puzzle.unknowns}
    steps = list(explanation.steps)
    if explanation.status == "impossible":
        conflict, *rest = conflict_text(puzzle, explanation)
        cited = [explanation.conflict, explanation.conflict, explanation.repair]
        texts = [conflict, *(f"Here is why.\n{story}" for story in rest[:1]), *rest[1:]]
        steps = [Step({}, uses, {}, text) for uses, text in zip(cited, texts, strict=False)]
    # A hint must not give the rest away.
    known = {name: values for step in steps for name, values in {**step.given, **step.concludes}.items()}
    possible = {**puzzle.domains, **known} if hint else solve(puzzle).possible
    drawn = sketch(puzzle, possible, explanation)

    facts = [
        [Cell(name, name), Cell(str(fact.line or "")), Cell(fact.text)]
        for name, fact in sources.items()
        if isinstance(fact, Fact)
    ]
    tables = [
        *(
            [side_by_side(puzzle, ["it is true", "it is false"], explanation.examples)]
            if explanation.examples
            else []
        ),
        *map(as_table, value_tables(puzzle, possible or puzzle.domains)),
        *([[heading("fact", "line", "words"), *facts]] if facts else []),
        *([[heading("rule"), *([Cell(rule.text)] for rule in puzzle.rules)]] if puzzle.rules else []),
    ]
    figure = svg(drawn, mark=marks)
    grids = "\n".join(_table(table, marks, {name for _, name in drawn.nodes}) for table in tables)
    items = []
    for step in steps:
        spoken_of = names_in(sources[name].formula for name in step.uses if name in puzzle.testimony)
        names = [*step.concludes, *step.given, *(name for name in step.uses if name in puzzle.testimony)]
        lit = marks.among([*step.uses, *step.concludes, *(key_of(name, free) for name in names + spoken_of)])
        first, *lines = step.text.split("\n")
        why = "".join(
            f'<p style="margin-left: {len(s) - len(s.lstrip())}ch">{as_text(s.strip())}</p>' for s in lines
        )
        items.append(f'<li data-lights="{lit}"><h2>{as_text(first)}</h2>{why}</li>')
    summary = f'"{sentence.strip()}": ' if sentence else ""
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    return template.substitute(
        title=as_text(title),
        summary=as_text(
            summary + outcome(explanation, hint) if sentence or hint else STATUS[explanation.status]
        ),
        picture=figure,
        steps="\n".join(items),
        tables=grids,
    )


def _table(table: Table, marks: _Marks, drawn: set[str]) -> str:
    head, *rows = table
    if len(rows) > _ROWS:
        kept = [row for row in rows if row[0].text in drawn or row[0].text.rpartition(".")[0] in drawn][
            :_ROWS
        ]
        rows = [*kept, [Cell(f"and {len(rows) - len(kept):,} more")]]

    def lines() -> Iterator[str]:
        yield "<tr>" + "".join(f"<th>{as_text(cell.text)}</th>" for cell in head) + "</tr>"
        for row in rows:
            cells = "".join(f'<td class="{cell.tone}">{as_text(cell.text)}</td>' for cell in row)
            yield f"<tr{marks([cell.name for cell in row if cell.name])}>{cells}</tr>"

    return "<table>\n" + "\n".join(lines()) + "\n</table>"
