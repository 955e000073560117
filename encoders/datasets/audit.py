"""Solve each row of a data set from its English, compare with its label, and find repeats."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cache

from reason_engine.deadline import within
from reason_engine.encoders.datasets.batches import spread
from reason_engine.encoders.datasets.entries import USUAL, Data, Entry, Fields, entries, name_of
from reason_engine.encoders.datasets.grading.grader import Grade, Grader, Reward
from reason_engine.encoders.datasets.isomorphism import Likeness
from reason_engine.encoders.datasets.retelling import read_question
from reason_engine.encoders.render.answers import answer
from reason_engine.errors import InputError, LimitError, Problem, TimeLimitError
from reason_engine.model.puzzle import Note
from reason_engine.queries.verdict import Status, solve

_BATCH = 32


@dataclass(frozen=True)
class Finding:
    """One row. `id` is its own, or else its number. `reason` says what could not be read.

    The row that it repeats has the id `duplicate_of`, and is number `duplicate_row` of `duplicate_file`.
    `size` is its number of people, and `replies` has a reward for each reply, if the puzzle could be read.
    """

    id: str | int
    verdict: Grade
    status: Status | None = None
    answer: str | None = None
    duplicate_of: str | int | None = None
    ignored: tuple[Note, ...] = ()
    label: str = ""
    reason: str = ""
    warnings: tuple[Note, ...] = ()
    duplicate_file: str | None = field(default=None, kw_only=True)
    duplicate_row: int | None = field(default=None, kw_only=True)
    size: int | None = field(default=None, kw_only=True)
    replies: tuple[Reward, ...] = field(default=(), kw_only=True)


def audit(
    data: Data,
    *,
    question_field: str = "question",
    answer_field: str = "answer",
    id_field: str = "id",
    reply_field: str | None = None,
    against: Data | None = None,
    encoding: str = "utf-8",
    executor: Executor | None = None,
    timeout: float | None = None,
) -> Iterator[Finding]:
    """A finding for each row of a file, or of an iterable of mappings, in order.

    A row that is the same puzzle as one in `against`, or as an earlier one, has that one's id.
    """
    named = [path for path, usual in ((answer_field, "answer"), (id_field, "id")) if path != usual]
    named += [] if reply_field is None else [reply_field]
    rows = entries(data, Fields([question_field], id_field, answer_field, reply_field, named), encoding)
    others = Fields(list(dict.fromkeys([question_field, *USUAL])), id_field)

    def findings() -> Iterator[Finding]:
        seen: dict[bytes, tuple[str | int, str | None, int]] = {}
        if against is not None:
            for number, id, fingerprint in spread(
                _identify, entries(against, others, encoding), executor, _BATCH
            ):
                if fingerprint:
                    seen.setdefault(fingerprint, (id, name_of(against), number))
            if not seen:
                raise InputError(
                    f"no row of the data set to compare against has a readable `{question_field}`"
                )
        for number, (finding, fingerprint) in enumerate(spread(_examine, rows, executor, _BATCH), 1):
            if fingerprint in seen:
                id, file, row = seen[fingerprint]
                finding = replace(finding, duplicate_of=id, duplicate_file=file, duplicate_row=row)
            elif fingerprint:
                seen[fingerprint] = finding.id, name_of(data), number
            yield finding

    return within(timeout, findings())


def _identify(row: Entry) -> tuple[int, str | int, bytes]:
    try:
        text = row.question
        return (
            row.number,
            row.id,
            b"" if isinstance(text, Problem) else Likeness(read_question(text)).fingerprint(),
        )
    except InputError:
        return row.number, row.id, b""


def _examine(row: Entry) -> tuple[Finding, bytes]:
    try:
        if isinstance(row.question, Problem):
            raise InputError(row.question)
        puzzle = read_question(row.question)
        verdict = solve(puzzle)
    except TimeLimitError:  # it is the whole run's, and no fault of this row
        raise
    except (InputError, LimitError) as error:
        return Finding(row.id, "unreadable", label=row.label, reason=str(error)), b""
    ours = answer(puzzle, verdict)
    grader = cache(lambda: Grader(puzzle, verdict))
    result = "ok" if ours == row.label.strip() else grader().reward(row.label, as_label=True).verdict
    replies = tuple(grader().reward(each) for each in row.replies)
    reason = "the label gives no clear answer" if result == "unreadable" else ""
    notes = puzzle.ignored, row.label, reason, puzzle.warnings
    finding = Finding(
        row.id, result, verdict.status, ours, None, *notes, size=len(puzzle.people), replies=replies
    )
    return finding, Likeness(puzzle).fingerprint()
