"""The output of `reason explain` and `reason check`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from reason_engine.checking import check
from reason_engine.cli.running import print_json, say
from reason_engine.cli.tables import STATUS, print_table, side_by_side
from reason_engine.explaining.chain import Explanation
from reason_engine.explaining.citing import quoted
from reason_engine.explaining.narration import numbered
from reason_engine.model import Puzzle, citable
from reason_engine.wording import abridged, counted

_VERDICTS = {
    "true": "The sentence is true.",
    "false": "The sentence is false.",
    "open": "The sentence is open. Here are two worlds that differ on it, and in little else.",
}


def print_explanation(puzzle: Puzzle, explanation: Explanation, hint: bool, as_json: bool) -> None:
    if as_json:
        return print_json(**vars(explanation) | {"steps": [vars(step) for step in explanation.steps]})
    if explanation.steps:
        say(numbered([step.text for step in explanation.steps]))
    if explanation.status == "impossible":
        say("\n\n".join(conflict_text(puzzle, explanation)))
    elif not (hint and explanation.steps):
        say("\n" * bool(explanation.steps) + outcome(explanation, hint))
    if explanation.examples:
        print_table(side_by_side(puzzle, ["it is true", "it is false"], explanation.examples))


def outcome(explanation: Explanation, hint: bool = False) -> str:
    """What the steps come to."""
    if explanation.status == "impossible":
        return STATUS["impossible"]
    if explanation.verdict:
        return _VERDICTS[explanation.verdict]
    if hint:
        return (
            "This is the next step."
            if explanation.steps
            else "There is no next step: nothing more is forced."
        )
    if explanation.status == "unique":
        return "That settles everything: there is exactly one world."
    return "The rest stays open." if explanation.steps else "Nothing is forced: everything stays open."


def conflict_text(puzzle: Puzzle, explanation: Explanation) -> Iterator[str]:
    """Paragraphs: the conflict, its story, and the repair."""
    if not explanation.conflict:
        yield "There is no world: the declarations cannot be met, whatever is said."
        return
    lead = "These cannot stand together" if len(explanation.conflict) > 1 else "This cannot stand"
    yield f"There is no world. {lead}:\n{_listed(puzzle, explanation.conflict)}"
    yield explanation.story
    yield (
        f"Removing {'these' if len(explanation.repair) > 1 else 'this'} is the least that mends it:\n"
        + _listed(puzzle, explanation.repair)
    )


def print_report(puzzle: Puzzle, as_json: bool) -> bool:
    """Whether the puzzle has exactly one world."""
    report = check(puzzle)
    if as_json:
        print_json(**asdict(report))
        return report.status == "unique"
    say(STATUS[report.status] + " `reason explain` shows why." * (report.status == "impossible"))
    if report.examples:
        print_table(side_by_side(puzzle, ["one world", "another"], report.examples))
    findings = {
        "Redundant (any one of these can go, with no change to the worlds)": report.redundant,
        "Tautologies (true whatever anyone is)": report.tautologies,
        "Contradictions (false whatever anyone is)": report.contradictions,
    }
    say()
    for title, names in findings.items():
        say(f"{title}:\n{_listed(puzzle, names, len(names))}" if names else f"{title.split()[0]}: none")
    if report.status != "impossible":
        steps, hardest = report.difficulty.steps, report.difficulty.hardest
        say(f"Difficulty: {counted(steps, 'step')}; the hardest cites {hardest}")
    return report.status == "unique"


def _listed(puzzle: Puzzle, names: Sequence[str], most: int = 20) -> str:
    sources = citable(puzzle)
    return "\n".join(
        f"  {name}: {quoted(puzzle, name, sources[name], with_speaker=False)}"
        if name in sources
        else f"  and {name}"
        for name in abridged(names, most)
    )
