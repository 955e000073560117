"""What a data set has to say of each puzzle, picked from the fields of its rows."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import tee
from typing import NamedTuple, TypeAlias

from reason_engine.deadline import check_time
from reason_engine.encoders.datasets.fields import ABSENT, field, label_text, paths, samples, spoken
from reason_engine.encoders.datasets.rows import read_rows
from reason_engine.encoders.formats import Path
from reason_engine.encoders.source import file_name
from reason_engine.errors import InputError, Problem
from reason_engine.text.words import abridged, joined

Data: TypeAlias = Path | Iterable[Mapping[str, object]]

# Where to look in a data set that is only compared with. The exact text comes before the story.
USUAL = "puzzle extra_info.puzzle metadata.puzzle question prompt messages quiz problem input".split()


class Fields(NamedTuple):
    """The puzzle is in the first of `questions` that a row has. Some row must have each of `required`."""

    questions: Sequence[str]
    id: str = "id"
    label: str | None = None
    reply: str | None = None
    required: Sequence[str] = ()


class Entry(NamedTuple):
    number: int
    id: str | int
    question: str | Problem
    label: str = ""
    replies: tuple[str, ...] = ()


def name_of(data: Data) -> str | None:
    return file_name(data) if isinstance(data, str | os.PathLike) else None


def entries(data: Data, fields: Fields, encoding: str = "utf-8") -> Iterator[Entry]:
    def rows() -> Iterable[object]:
        if not isinstance(data, str | os.PathLike):
            return data
        others = [path for path in (fields.id, fields.label, fields.reply) if path]
        return read_rows(data, fields.questions, others, encoding)

    rereadable = isinstance(data, str | os.PathLike) and data != "-" and os.path.isfile(data)
    ahead, every = (rows(), rows()) if rereadable else tee(rows())
    _require(ahead, [fields.questions, *([path] for path in fields.required)], name_of(data) or "")
    del ahead  # or `tee` would keep each row for it
    for number, row in enumerate(every, 1):
        yield _entry(number, row, fields)


def _require(rows: Iterable[object], missing: list[Sequence[str]], file: str) -> None:
    """Read until one of each list of fields has turned up."""
    present: dict[str, None] = {}
    for row in rows:
        check_time()
        if isinstance(row, Mapping):
            missing = [each for each in missing if all(field(row, path) is ABSENT for path in each)]
            if not missing:
                return
            present |= dict.fromkeys(paths(row))
    if present:
        cause = f"no row has the field {joined([f'`{path}`' for path in missing[0]], 'or')}"
        raise InputError(Problem(cause, hint=f"The fields are {_listed(present)}."), file=file)


def _listed(names: Iterable[str]) -> str:
    return joined(abridged([name[:60] for name in names], 40)) or "none"


def _entry(number: int, row: object, fields: Fields) -> Entry:
    if not isinstance(row, Mapping):
        return Entry(number, number, row if isinstance(row, Problem) else Problem("this row has no fields"))

    def value(path: str | None) -> object:
        return None if path is None or (found := field(row, path)) is ABSENT else found

    own = value(fields.id)
    id = number if own in (None, "") else own if isinstance(own, str | int) else str(own)
    texts = (spoken(value(path), "user") for path in fields.questions)
    if (question := next((text for text in texts if text is not None), None)) is None:
        cause = f"this row has no text in `{fields.questions[0]}`"
        return Entry(number, id, Problem(cause, hint=f"It has {_listed(paths(row))}."))
    replies = () if fields.reply is None else tuple(map(label_text, samples(value(fields.reply))))
    return Entry(number, id, question, label_text(value(fields.label)), replies)
