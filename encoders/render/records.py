"""Results as JSON objects. docs/commands.md lists their keys, which are released: add, but never change."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from reason_engine.encoders.render.answers import answer_case, format_of
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.replies import Reply
from reason_engine.queries.verdict import Case, Verdict

if TYPE_CHECKING:
    from reason_engine.counting.census import Counts
    from reason_engine.queries.inquiry import Answer

Record: TypeAlias = dict[str, object]


def of_verdict(case: Case, verdict: Verdict) -> Record:
    return {
        "format": format_of(case),
        "method": verdict.method,
        "status": verdict.status,
        "possible": dict(verdict.possible),
        "ignored": [note.as_json() for note in case.ignored] if isinstance(case, Puzzle) else [],
        "answer": answer_case(case, verdict),
        "answers": [asdict(reply) for reply in verdict.answers],
    }


def of_replies(replies: Sequence[Reply]) -> Record:
    return {"answers": list(map(asdict, replies)), "answer": " ".join(each.text for each in replies)}


def of_answer(answer: "Answer") -> Record:
    return dict(vars(answer))


def of_counts(result: "Counts") -> Record:
    digits = cache(str)  # long numbers are slow to print, and many counts are equal
    counts = {name: {value: digits(n) for value, n in row.items()} for name, row in result.counts.items()}
    return {"worlds": str(result.worlds), "counts": counts}
