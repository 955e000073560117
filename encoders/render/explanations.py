"""Explanations and authors' reports, for people and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from textwrap import indent
from typing import TYPE_CHECKING

from reason_engine.encoders.render.records import Record
from reason_engine.encoders.render.reports import STATUS, Block
from reason_engine.encoders.render.tables import side_by_side
from reason_engine.model.formula import World, names_in
from reason_engine.model.puzzle import Puzzle, citable
from reason_engine.text.citations import named, quoted
from reason_engine.text.english import English
from reason_engine.text.words import abridged, counted, numbered

if TYPE_CHECKING:
    from reason_engine.explaining.chain import Explanation
    from reason_engine.explaining.report import Report

HINTS = ("where", "what", "why")  # the strengths of a hint


def record_of_explanation(explanation: "Explanation") -> Record:
    return vars(explanation) | {"steps": [vars(step) for step in explanation.steps]}


def record_of_report(report: "Report") -> Record:
    return asdict(report)


def of_explanation(puzzle: Puzzle, explanation: "Explanation", reveal: str = "why") -> Iterator[Block]:
    if explanation.hints:
        yield explanation.hints[HINTS.index(reveal)]
        return
    texts = [step.text for step in explanation.steps]
    if why := numbered(texts) if len(texts) > 1 else "".join(texts) or explanation.story:
        yield why + "\n"
    yield " ".join(filter(None, [explanation.answer, mending(puzzle, explanation)]))
    if explanation.examples:
        yield side_by_side(puzzle, ["it is true", "it is false"], explanation.examples)


def of_report(puzzle: Puzzle, report: "Report") -> Iterator[Block]:
    asked = report.answers and report.status == "open"
    status = (
        f"The questions are {'not all ' * (not report.settled)}settled." if asked else STATUS[report.status]
    )
    yield status + " `reason explain` shows why." * (report.status == "impossible")
    yield from (reply.text for reply in report.answers)
    if report.examples and not asked:
        yield side_by_side(
            replace(puzzle, shown=tuple(report.examples[0])), ["one world", "another"], report.examples
        )
    if report.target:
        yield "\n" + _proposed(puzzle, report.target, report.proposals)
    elif report.status == "open" and not report.settled:
        yield "\nToo much is open for a few short lines to settle it."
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


def mending(puzzle: Puzzle, explanation: "Explanation") -> str:
    if not explanation.repair or explanation.repair == explanation.conflict:
        return ""
    return f"Dropping {named(puzzle, explanation.repair)} is the least that mends it."


def _proposed(puzzle: Puzzle, target: World, proposals: Sequence[str]) -> str:
    spoken_of = set(names_in(each.formula for each in citable(puzzle).values()))
    names = puzzle.shown or [name for name in target if name not in puzzle.testimony or name in spoken_of]
    values = "; ".join(abridged(English(puzzle).values({name: [target[name]] for name in names}), 20))
    lead = "To settle it without what is assumed" if any(f.assumed for f in puzzle.facts) else "To settle it"
    ways = ("\n  or\n" if "\n" in proposals[0] else "\n").join(indent(each, "  ") for each in proposals)
    which = "any one of these" if len(proposals) > 1 else "this"
    return f"{lead}, add {which}:\n{ways}\nThen this fits: {values}."


def _listed(puzzle: Puzzle, names: Sequence[str], most: int = 20) -> str:
    sources = citable(puzzle)
    shown = abridged(names, most)
    quotes = {n: f"{n}: {quoted(puzzle, n, sources[n])}" for n in shown if n in sources}
    return "\n".join("  " + quotes.get(name, f"and {name}") for name in shown)
