"""Results for people to read. Each function yields paragraphs and tables, which `as_text` lays out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from reason_engine.encoders.render.tables import (
    Cell,
    Table,
    as_lines,
    heading,
    shown,
    side_by_side,
    value_tables,
)
from reason_engine.model.formula import World
from reason_engine.model.puzzle import Puzzle, citable
from reason_engine.queries.verdict import Verdict
from reason_engine.text.citations import quoted
from reason_engine.text.words import abridged, counted, numbered, visible

if TYPE_CHECKING:
    from reason_engine.counting.census import Counts
    from reason_engine.explaining.chain import Explanation
    from reason_engine.explaining.report import Report
    from reason_engine.queries.inquiry import Answer

Block: TypeAlias = str | Table

STATUS = {
    "unique": "There is exactly one world: everything is forced.",
    "open": "There are several worlds: some things stay open.",
    "impossible": "There is no world: the puzzle contradicts itself.",
}
_ANSWERS = {
    "true": "True: it holds in every world.",
    "false": "False: it holds in no world.",
    "open": "Open: it holds in some worlds and fails in others.",
    "impossible": STATUS["impossible"],
}
_OUTCOMES = {
    "true": "The sentence is true.",
    "false": "The sentence is false.",
    "open": "The sentence is open. Here are two worlds that differ on it, and in little else.",
}
_BAR = 24  # characters


def as_text(blocks: Iterable[Block], colour: bool = False) -> Iterator[str]:
    """Text that is safe for a terminal, a block at a time."""
    return (visible(block) if isinstance(block, str) else as_lines(block, colour) for block in blocks)


def of_verdict(puzzle: Puzzle, verdict: Verdict, line: str | None) -> Iterator[Block]:
    if line is not None:
        yield f"{line}\n"
    yield STATUS[verdict.status]
    if verdict.status != "impossible":
        yield from value_tables(puzzle, verdict.possible)
    if puzzle.ignored:
        rows = [[Cell(str(note.line)), Cell(note.text), Cell(note.reason)] for note in puzzle.ignored]
        yield [heading("line", "ignored", "because"), *rows]


def of_answer(puzzle: Puzzle, answer: "Answer") -> Iterator[Block]:
    yield _ANSWERS[answer.verdict]
    found = {"example": answer.example, "counterexample": answer.counterexample}
    if present := {title: world for title, world in found.items() if world is not None}:
        yield side_by_side(puzzle, list(present), list(present.values()))


def of_world(puzzle: Puzzle, number: int, world: World) -> Iterator[Block]:
    yield f"{number}. " + ", ".join(f"{name}={shown(puzzle, name, world[name])}" for name in world)


def of_counts(puzzle: Puzzle, result: "Counts", over: Sequence[str] | None, bars: bool) -> Iterator[Block]:
    noun = "world" if over is None else "combination"
    yield counted(result.worlds, noun) + ("" if over is None else f" of {', '.join(over)}")
    table, width = [heading("", "value", f"{noun}s", f"share of {noun}s")], len(f"{result.worlds:,}")
    for name, row in result.counts.items():
        for index, (value, number) in enumerate(row.items()):
            bar = f" {_bar(number / result.worlds)}" if bars else ""
            share = _percent(number, result.worlds).rjust(6) + bar
            tone = "forced" if len(row) == 1 else "open"
            cells = [Cell(shown(puzzle, name, value)), Cell(f"{number:>{width},}"), Cell(share, tone=tone)]
            table.append([Cell("" if index else name), *cells])
    if result.counts:
        yield table


def of_explanation(puzzle: Puzzle, explanation: "Explanation", hint: bool) -> Iterator[Block]:
    if explanation.steps:
        yield numbered([step.text for step in explanation.steps])
    if explanation.status == "impossible":
        yield "\n\n".join(conflict_text(puzzle, explanation))
    elif not (hint and explanation.steps):
        yield "\n" * bool(explanation.steps) + outcome(explanation, hint)
    if explanation.examples:
        yield side_by_side(puzzle, ["it is true", "it is false"], explanation.examples)


def of_report(puzzle: Puzzle, report: "Report") -> Iterator[Block]:
    yield STATUS[report.status] + " `reason explain` shows why." * (report.status == "impossible")
    if report.examples:
        yield side_by_side(puzzle, ["one world", "another"], report.examples)
    findings = {
        "Redundant (any one of these can go, with no change to the worlds)": report.redundant,
        "Tautologies (true whatever anyone is)": report.tautologies,
        "Contradictions (false whatever anyone is)": report.contradictions,
    }
    yield ""
    for title, names in findings.items():
        yield f"{title}:\n{_listed(puzzle, names, len(names))}" if names else f"{title.split()[0]}: none"
    if report.status != "impossible":
        steps = counted(report.difficulty.steps, "step")
        yield f"Difficulty: {steps}; the hardest cites {report.difficulty.hardest}"


def outcome(explanation: "Explanation", hint: bool = False) -> str:
    """What the steps come to."""
    if explanation.status == "impossible":
        return STATUS["impossible"]
    if explanation.verdict:
        return _OUTCOMES[explanation.verdict]
    if hint:
        none = "There is no next step: nothing more is forced."
        return "This is the next step." if explanation.steps else none
    if explanation.status == "unique":
        return "That settles everything: there is exactly one world."
    return "The rest stays open." if explanation.steps else "Nothing is forced: everything stays open."


def conflict_text(puzzle: Puzzle, explanation: "Explanation") -> Iterator[str]:
    """Paragraphs: the conflict, its story, and the repair."""
    if not explanation.conflict:
        yield "There is no world: the declarations cannot be met, whatever is said."
        return
    lead = "These cannot stand together" if len(explanation.conflict) > 1 else "This cannot stand"
    yield f"There is no world. {lead}:\n{_listed(puzzle, explanation.conflict)}"
    yield explanation.story
    these = "these" if len(explanation.repair) > 1 else "this"
    yield f"Removing {these} is the least that mends it:\n{_listed(puzzle, explanation.repair)}"


def _listed(puzzle: Puzzle, names: Sequence[str], most: int = 20) -> str:
    sources = citable(puzzle)
    shown = abridged(names, most)
    quotes = {n: f"{n}: {quoted(puzzle, n, sources[n], with_speaker=False)}" for n in shown if n in sources}
    return "\n".join("  " + quotes.get(name, f"and {name}") for name in shown)


def _percent(part: int, whole: int) -> str:
    """Rounded, but never so far that something open looks forced or ruled out."""
    text = f"{part / whole:.1%}"
    return "100%" if part == whole else {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def _bar(share: float) -> str:
    full, eighths = divmod(max(1, round(share * _BAR * 8)), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()
