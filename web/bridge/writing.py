"""What stands beside the editor: the answer, the grid, shares, the author's check, and files."""

import sys
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

import reason_engine
from bridge.board import Table, Values, board, sought, values
from bridge.glossary import Glossary, glossary, salvaged
from bridge.places import Places, Remark, Span, spans_of
from bridge.reading import Claim, fact_of, read, solved, supposing
from reason_engine import InputError, Puzzle, TimeLimitError, Verdict, count, encoders, solve
from reason_engine.encoders.render.reports import STATUS
from reason_engine.model.puzzle import citable
from reason_engine.queries.verdict import Status
from reason_engine.text.citations import quoted
from reason_engine.text.english import English
from reason_engine.text.words import capital, counted

_SENTENCES = 8  # in a summary
_REMARKS = 200


class Answer(TypedDict):
    """`judge` is a contest format's line. `follows` says what the suppositions add, and `fresh` where."""

    status: Status
    lines: list[str]
    summary: str
    judge: str
    supposed: list[str]
    follows: str
    fresh: list[str]
    board: list[Table]
    possible: Values


class Analysis(TypedDict):
    """There is an answer or there are problems. `convertible` says that `convert` can make `.puzzle` text."""

    answer: Answer | None
    problems: list[Remark]
    warnings: list[Remark]
    ignored: list[Remark]
    glossary: Glossary | None
    convertible: bool


class Share(TypedDict):
    part: float
    label: str


class Shares(TypedDict):
    worlds: str
    shares: dict[str, dict[str, Share]]


class Item(TypedDict):
    """A clue with its place, or if `new`, lines that can be added to the text."""

    text: str
    spans: list[Span]
    new: bool


class Finding(TypedDict):
    tone: Literal["good", "doubt", "plain"]
    title: str
    detail: str
    items: list[Item]


def analyse(text: str, supposed: list[Claim]) -> Analysis:
    places = Places(text)
    try:
        puzzle = read(text)
    except InputError as error:
        return Analysis(
            answer=None,
            problems=[places.of_problem(problem) for problem in error.problems[:_REMARKS]],
            warnings=[],
            ignored=[],
            glossary=salvaged(text, error.problems),
            convertible=bool(error.draft),
        )
    return Analysis(
        answer=_answer(text, supposed),
        problems=[],
        warnings=[places.of_note(note) for note in puzzle.warnings[:_REMARKS]],
        ignored=[places.of_note(note) for note in puzzle.ignored[:_REMARKS]],
        glossary=glossary(puzzle),
        convertible=puzzle.format != "puzzle",
    )


def _answer(text: str, supposed: Sequence[Claim]) -> Answer:
    puzzle, before = supposing(text, supposed), solved(text)
    verdict = solve(puzzle) if supposed else before
    fresh = {name: left for name, left in verdict.possible.items() if left != before.possible.get(name)}
    picked = {claim["name"] for claim in supposed if not isinstance(claim, str)}
    news = {name: fresh[name] for name in sought(puzzle) if name in fresh and name not in picked}
    follows = _sentences(puzzle, news) or ["Nothing else follows."] * bool(supposed and verdict.possible)
    return Answer(
        status=verdict.status,
        lines=answer_lines(puzzle, verdict),
        summary=STATUS[verdict.status],
        judge=(encoders.answer(puzzle, verdict) or "") if puzzle.format in ("werewolf", "logic") else "",
        supposed=[capital(fact_of(puzzle, claim).text) for claim in supposed],
        follows=" ".join(follows),
        fresh=list(fresh),
        board=board(puzzle),
        possible=values(verdict.possible),
    )


def answer_lines(puzzle: Puzzle, verdict: Verdict) -> list[str]:
    """The replies to the puzzle's questions. If it asks none, what is forced."""
    if verdict.status == "impossible":
        return ["These clues cannot all hold."]
    if puzzle.format not in ("werewolf", "logic") and (line := encoders.answer(puzzle, verdict)):
        replies = [reply.text for reply in verdict.answers]
        return replies if line == " ".join(replies) else [line]
    forced = {name: left for name in sought(puzzle) if len(left := verdict.possible[name]) == 1}
    return [" ".join(_sentences(puzzle, forced)) or "Nothing is settled yet."]


def _sentences(puzzle: Puzzle, possible: Mapping[str, Sequence[str]]) -> list[str]:
    said = [f"{capital(each)}." for each in English(puzzle).values(possible)]
    return said if len(said) <= _SENTENCES else [*said[: _SENTENCES - 2], "The grid has the rest."]


def shares(text: str, supposed: list[Claim], seconds: float | None) -> Shares | None:
    """None if counting takes longer than `seconds`."""
    try:
        counts = count(supposing(text, supposed), timeout=seconds)
    except TimeLimitError:
        return None
    sys.set_int_max_str_digits(0)
    total, digits = counts.worlds, str(counts.worlds)
    large = f"about {digits[0]}.{digits[1:3]} × 10^{len(digits) - 1} worlds"
    rows = counts.counts.items()
    return Shares(
        worlds=counted(total, "world") if len(digits) <= 15 else large,
        shares={
            name: {value: _share(n / total) for value, n in row.items()} for name, row in rows if len(row) > 1
        },
    )


def _share(part: float) -> Share:
    """Rounded, but never so far that something open looks forced or ruled out."""
    return Share(part=part, label={"100%": ">99%", "0%": "<1%"}.get(label := f"{part:.0%}", label))


def check(text: str) -> list[Finding]:
    puzzle = read(text)
    report, clues, sources = reason_engine.check(puzzle), Places(text).clues(puzzle), citable(puzzle)
    if report.settled:
        title = "Each question has one answer" if report.answers else "There is one solution"
    else:
        title = "There is no solution" if report.status == "impossible" else "The puzzle is not settled yet"
    tone: Literal["good", "doubt"] = "good" if report.settled else "doubt"
    findings = [Finding(tone=tone, title=title, detail=STATUS[report.status], items=[])]
    if report.status == "impossible":
        return findings
    if report.proposals:
        items = [Item(text=each, spans=[], new=puzzle.format == "puzzle") for each in report.proposals]
        findings.append(Finding(tone="plain", title="To settle it", detail="Add one of these.", items=items))
    faults = [
        (report.redundant, "Spare clues", "Any one of these can go, with no change to the worlds."),
        (report.tautologies, "Always true", "These are true whatever anyone is."),
        (report.contradictions, "Always false", "These are false whatever anyone is."),
    ]
    for names, title, detail in faults:
        items = [
            Item(text=quoted(puzzle, n, sources[n]), spans=spans_of([n], clues), new=False) for n in names
        ]
        findings += [Finding(tone="doubt", title=title, detail=detail, items=items)] if items else []
    if not report.redundant:
        findings.append(Finding(tone="good", title="Every clue is needed", detail="", items=[]))
    effort = report.difficulty
    detail = (
        f"It takes {counted(effort.steps, 'step')}. The hardest rests on {counted(effort.hardest, 'thing')}."
    )
    return [*findings, Finding(tone="plain", title="Difficulty", detail=detail, items=[])]


def convert(text: str) -> str:
    """A story that is read only in part gives its draft, in which the rest is marked."""
    try:
        return encoders.to_text(read(text))
    except InputError as error:
        if not error.draft:
            raise
        return error.draft


def export(text: str, supposed: list[Claim], kind: Literal["svg", "cnf", "sheet"], title: str) -> str:
    puzzle = supposing(text, supposed)
    match kind:
        case "svg":
            return encoders.to_svg(puzzle)
        case "cnf":
            return encoders.to_dimacs(puzzle)
        case "sheet":
            return encoders.to_sheet([puzzle], title=title)
