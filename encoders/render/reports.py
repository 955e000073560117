"""Results for people to read. Each function yields paragraphs and tables, which `as_text` lays out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from reason_engine.encoders.render.answers import answer_lines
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
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.replies import Reply
from reason_engine.queries.verdict import Verdict
from reason_engine.text.words import counted, visible

if TYPE_CHECKING:
    from reason_engine.counting.census import Counts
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
_BAR = 24  # characters


def as_text(blocks: Iterable[Block], colour: bool = False) -> Iterator[str]:
    """Text that is safe for a terminal, a block at a time."""
    return (visible(block) if isinstance(block, str) else as_lines(block, colour) for block in blocks)


def of_verdict(puzzle: Puzzle, verdict: Verdict, line: str | None) -> Iterator[Block]:
    if line is not None:
        yield "\n".join(answer_lines(puzzle, verdict, line)) + "\n"
    yield STATUS[verdict.status]
    if verdict.status != "impossible":
        yield from value_tables(puzzle, verdict.possible)
    if puzzle.ignored:
        rows = [[Cell(str(note.line)), Cell(note.text), Cell(note.reason)] for note in puzzle.ignored]
        yield [heading("line", "ignored", "because"), *rows]


def of_replies(replies: Sequence[Reply]) -> Iterator[Block]:
    return (reply.text for reply in replies)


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


def _percent(part: int, whole: int) -> str:
    """Rounded, but never so far that something open looks forced or ruled out."""
    text = f"{part / whole:.1%}"
    return "100%" if part == whole else {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def _bar(share: float) -> str:
    full, eighths = divmod(max(1, round(share * _BAR * 8)), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()
