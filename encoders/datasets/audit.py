"""Solve each row of a data set from its English, compare with its label, and find repeats."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from os import PathLike
from typing import NamedTuple, TypeAlias

from reason_engine.deadline import within
from reason_engine.encoders.datasets.batches import spread
from reason_engine.encoders.datasets.isomorphism import Likeness
from reason_engine.encoders.datasets.labels import Grade, grade, label_text
from reason_engine.encoders.datasets.rows import read_rows
from reason_engine.encoders.formats import Path, parse
from reason_engine.encoders.render.answers import answer
from reason_engine.errors import InputError, LimitError, Problem, TimeLimitError
from reason_engine.model.puzzle import Note
from reason_engine.queries.verdict import Status, solve
from reason_engine.text.words import abridged, joined

Data: TypeAlias = Path | Iterable[Mapping[str, object]]

_BATCH = 32


@dataclass(frozen=True)
class Finding:
    """One row. `id` is its own, or else its number. `reason` says what could not be read."""

    id: str | int
    verdict: Grade
    status: Status | None = None
    answer: str | None = None
    duplicate_of: str | int | None = None
    ignored: tuple[Note, ...] = ()
    label: str = ""
    reason: str = ""
    warnings: tuple[Note, ...] = ()


class _Row(NamedTuple):
    id: str | int
    question: str | Problem
    label: str


def audit(
    data: Data,
    *,
    question_field: str = "question",
    answer_field: str = "answer",
    id_field: str = "id",
    against: Data | None = None,
    encoding: str = "utf-8",
    executor: Executor | None = None,
    timeout: float | None = None,
) -> Iterator[Finding]:
    """A finding for each row of a file, or of an iterable of mappings, in order.

    A row that is the same puzzle as one in `against`, or as an earlier one, has that one's id.
    """

    def rows(source: Data) -> Iterator[_Row]:
        found = read_rows(source, question_field, encoding) if isinstance(source, str | PathLike) else source
        names = id_field, question_field, answer_field
        return (_row(number, row, *names) for number, row in enumerate(found, 1))

    return within(timeout, _findings(data, against, rows, question_field, executor))


def _findings(
    data: Data,
    against: Data | None,
    rows: Callable[[Data], Iterator[_Row]],
    question_field: str,
    executor: Executor | None,
) -> Iterator[Finding]:
    seen: dict[bytes, str | int] = {}
    if against is not None:
        for finding, fingerprint in spread(_examine, rows(against), executor, _BATCH):
            if fingerprint:
                seen.setdefault(fingerprint, finding.id)
        if not seen:
            raise InputError(f"no row of the data set to compare against has a readable `{question_field}`")
    for finding, fingerprint in spread(_examine, rows(data), executor, _BATCH):
        yield replace(finding, duplicate_of=seen.get(fingerprint))
        if fingerprint:
            seen.setdefault(fingerprint, finding.id)


def _row(number: int, row: object, id_field: str, question_field: str, answer_field: str) -> _Row:
    if not isinstance(row, Mapping):
        return _Row(number, row if isinstance(row, Problem) else Problem("this row has no fields"), "")
    fields = {str(name).lower(): value for name, value in row.items()}
    names = (id_field, question_field, answer_field)
    own, question, label = (row.get(name, fields.get(name.lower())) for name in names)
    id = number if own in (None, "") else own if isinstance(own, str | int) else str(own)
    if not isinstance(question, str):
        hint = f"It has {joined(abridged([*map(str, row)])) or 'none'}: name one with --question-field."
        return _Row(id, Problem(f"this row has no text in `{question_field}`", hint=hint), "")
    return _Row(id, question, label_text(label))


def _examine(row: _Row) -> tuple[Finding, bytes]:
    try:
        if isinstance(row.question, Problem):
            raise InputError(row.question)
        puzzle = parse(row.question)
        verdict = solve(puzzle)
    except TimeLimitError:  # it is the whole run's, and no fault of this row
        raise
    except (InputError, LimitError) as error:
        return Finding(row.id, "unreadable", label=row.label, reason=str(error)), b""
    ours = answer(puzzle, verdict)
    result = "ok" if ours == row.label.strip() else grade(puzzle, row.label, verdict)
    reason = "the label gives no clear answer" if result == "unreadable" else ""
    notes = puzzle.ignored, row.label, reason, puzzle.warnings
    finding = Finding(row.id, result, verdict.status, ours, None, *notes)
    return finding, Likeness(puzzle).fingerprint()
