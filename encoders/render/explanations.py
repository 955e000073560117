"""Explanations and authors' reports, for people and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from reason_engine.encoders.render.records import Record
from reason_engine.encoders.render.reports import STATUS, Block
from reason_engine.encoders.render.tables import side_by_side
from reason_engine.model.puzzle import Puzzle, citable
from reason_engine.text.citations import quoted
from reason_engine.text.words import abridged, counted, numbered

if TYPE_CHECKING:
    from reason_engine.explaining.chain import Explanation
    from reason_engine.explaining.report import Report

_OUTCOMES = {
    "true": "The sentence is true.",
    "false": "The sentence is false.",
    "open": "The sentence is open. Here are two worlds that differ on it, and in little else.",
}


def record_of_explanation(explanation: "Explanation") -> Record:
    return vars(explanation) | {"steps": [vars(step) for step in explanation.steps]}


def record_of_report(report: "Report") -> Record:
    return asdict(report)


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
    yield from (reply.text for reply in report.answers)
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
