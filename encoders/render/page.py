"""An explanation as a page to walk through."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from string import Template

from reason_engine.encoders.render.explanations import mending
from reason_engine.encoders.render.picture import escaped, svg
from reason_engine.encoders.render.reports import STATUS
from reason_engine.encoders.render.sketch import Key, key_of, sketch
from reason_engine.encoders.render.tables import Cell, Table, heading, side_by_side, value_tables
from reason_engine.explaining.chain import Explanation, Step
from reason_engine.model.formula import names_in
from reason_engine.model.puzzle import Fact, Puzzle, citable
from reason_engine.queries.verdict import solve

_ROWS = 300  # in a table


class _Marks:
    """Numbers the things that light up, so that no text of the user's goes into an attribute or a script."""

    def __init__(self) -> None:
        self.numbers: dict[str | Key, int] = {}

    def __call__(self, things: Sequence[str | Key]) -> str:
        numbers = [self.numbers.setdefault(thing, len(self.numbers)) for thing in things]
        return f' data-shows="{" ".join(map(str, numbers))}"' if numbers else ""

    def among(self, things: Iterable[str | Key]) -> str:
        return " ".join(sorted({str(self.numbers[thing]) for thing in things if thing in self.numbers}))


def to_html(
    puzzle: Puzzle,
    explanation: Explanation,
    *,
    title: str = "Puzzle",
    sentence: str | None = None,
    hint: bool = False,
) -> str:
    """One page that needs nothing else. `sentence` and `hint` say what `explain` was asked for."""
    marks, sources = _Marks(), citable(puzzle)
    steps = list(explanation.steps)
    if explanation.status == "impossible":
        steps = [
            Step({}, explanation.conflict, {}, explanation.story, claim=explanation.answer),
            Step({}, explanation.repair, {}, mending(puzzle, explanation), claim="The least to drop"),
        ]
    # A hint must not give the rest away.
    known = {name: values for step in steps for name, values in {**step.given, **step.concludes}.items()}
    possible = {**puzzle.domains, **known} if hint else solve(puzzle).possible
    drawn = sketch(puzzle, possible, explanation)

    trusted = ((name, fact) for name, fact in sources.items() if isinstance(fact, Fact))
    facts = [[Cell(name, name), Cell(str(fact.line or "")), Cell(fact.text)] for name, fact in trusted]
    examples = explanation.examples
    tables = [side_by_side(puzzle, ["it is true", "it is false"], examples)] if examples else []
    tables += value_tables(puzzle, possible or puzzle.domains)
    tables += [[heading("fact", "line", "words"), *facts]] if facts else []
    tables += [[heading("rule"), *([Cell(rule.text)] for rule in puzzle.rules)]] if puzzle.rules else []
    figure = svg(drawn, mark=marks)
    shown = {name for _, name in drawn.nodes}
    shown |= {name for name in puzzle.domains if key_of(puzzle, name) in drawn.nodes}
    grids = "\n".join(_table(table, marks, shown) for table in tables)
    items = []
    for step in steps:
        spoken_of = names_in(sources[name].formula for name in step.uses if name in puzzle.testimony)
        names = [*step.concludes, *step.given, *(name for name in step.uses if name in puzzle.testimony)]
        keys = (key_of(puzzle, name) for name in names + spoken_of)
        lit = marks.among([*step.uses, *step.concludes, *keys])
        first, lines = step.claim, step.text.split("\n")
        why = "".join(
            f'<p style="margin-left: {len(s) - len(s.lstrip())}ch">{escaped(s.strip())}</p>' for s in lines
        )
        items.append(f'<li data-lights="{lit}"><h2>{escaped(first)}</h2>{why}</li>')
    summary = f'"{sentence.strip()}": ' if sentence else ""
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    summary = summary + explanation.answer if sentence or hint else STATUS[explanation.status]
    words = {"title": escaped(title), "summary": escaped(summary)}
    return template.substitute(words, picture=figure, steps="\n".join(items), tables=grids)


def _table(table: Table, marks: _Marks, drawn: set[str]) -> str:
    head, *rows = table
    if len(rows) > _ROWS:
        kept = [row for row in rows if row[0].text in drawn][:_ROWS]
        rows = [*kept, [Cell(f"and {len(rows) - len(kept):,} more")]]

    def lines() -> Iterator[str]:
        yield "<tr>" + "".join(f"<th>{escaped(cell.text)}</th>" for cell in head) + "</tr>"
        for row in rows:
            cells = "".join(f'<td class="{cell.tone}">{escaped(cell.text)}</td>' for cell in row)
            yield f"<tr{marks([cell.name for cell in row if cell.name])}>{cells}</tr>"

    return "<table>\n" + "\n".join(lines()) + "\n</table>"
