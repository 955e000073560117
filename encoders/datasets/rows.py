"""The rows of a JSON Lines, JSON, CSV or Parquet file, one at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.util import find_spec, module_from_spec
from itertools import chain, islice
from typing import Any, TextIO

from reason_engine.deadline import check_time
from reason_engine.encoders.datasets.fields import ABSENT, field, is_chat
from reason_engine.encoders.formats import Path
from reason_engine.encoders.source import BLOCK, file_name, named, open_text
from reason_engine.errors import InputError, Problem

MAX_ROW = 50_000_000  # characters

_TITLES = 20  # lines that may stand above a CSV header
_GAP = re.compile(r"[\s,]*")


def is_parquet(path: Path) -> bool:
    return file_name(path).lower().endswith((".parquet", ".pq"))


def read_rows(
    path: Path, questions: Sequence[str], others: Sequence[str] = (), encoding: str = "utf-8"
) -> Iterator[object]:
    """A row that cannot be decoded comes as a `Problem`, and the rest still follow.

    A row has one of the fields `questions`, which tells a CSV header from a title, and a row from a wrapper
    around rows. Fields that are neither those nor `others` may come without their values.
    """
    name = file_name(path)
    with named(name):
        if is_parquet(path):
            yield from _parquet(path, [*questions, *others])
            return
        with open_text(path, encoding, newline="") as stream:
            try:
                yield from _text(stream, name.lower(), questions)
            except UnicodeError:
                raise InputError(f"this is not {encoding} text: name its encoding with --encoding") from None


def _text(stream: TextIO, name: str, questions: Sequence[str]) -> Iterator[object]:
    blank = 0
    while (first := stream.readline(BLOCK)) and not first.strip("\ufeff \t\r\n"):
        blank += 1
    first = first.removeprefix("\ufeff")
    if "\0" in first or first.startswith("PAR1"):
        hint = "A Parquet file's name must end in .parquet. For UTF-16, give --encoding utf-16."
        raise InputError(Problem("this is not text", 1, hint=hint))
    if not first:
        raise InputError("the file has no rows")
    as_lines = name.endswith((".jsonl", ".ndjson"))
    if first.lstrip().startswith("[") and not (
        as_lines and first.rstrip().endswith("]") and "{" not in first
    ):
        return _values(first.lstrip()[1:], stream, "]")
    first += "" if first.endswith(("\n", "\r")) else stream.readline()
    if not as_lines and first.lstrip().startswith("{") and not first.rstrip().endswith("}"):
        return _unwrapped(_values(first, stream), questions)
    lines = chain([first], stream)
    if as_lines or first.lstrip().startswith("{"):
        return _unwrapped(_json_lines(lines, blank + 1), questions)
    if name.endswith(".json"):
        cause = "this is not JSON: expected `[` or `{`"
        raise InputError(Problem(cause, blank + 1, text=first[:200].rstrip()))
    top = list(islice(lines, _TITLES))
    titles = "|".join(re.escape(title) for path in questions for title in (path, path.partition(".")[0]))
    names_it = re.compile(rf'(?i)(^|[,;\t])[ "]*({titles})[ "]*([,;\t\r]|$)')
    start = next((number for number, line in enumerate(top) if names_it.search(line)), 0)
    return _csv(chain(["\n"] * (blank + start), top[start:], lines), max(",\t;", key=top[start].count))


def _json_lines(lines: Iterable[str], start: int) -> Iterator[object]:
    for number, line in enumerate(lines, start):
        try:
            if line.strip():
                yield json.loads(line)
        except (ValueError, RecursionError):
            yield Problem("this line is not JSON", number, text=line[:200].rstrip())


def _unwrapped(values: Iterator[object], questions: Sequence[str]) -> Iterator[object]:
    """The values, or the rows inside them: `{"examples": [...]}`."""

    def is_row(value: object) -> bool:
        return any(field(value, path) is not ABSENT for path in questions)

    def shelves(value: object, levels: int) -> Iterator[list[object]]:
        if isinstance(value, list) and not is_chat(value) and any(isinstance(v, Mapping) for v in value):
            yield value
        elif isinstance(value, Mapping) and levels:
            if value and all(map(is_row, value.values())):  # rows by their ids
                yield [{"id": id, **row} if isinstance(row, Mapping) else row for id, row in value.items()]
            else:
                yield from (shelf for each in value.values() for shelf in shelves(each, levels - 1))

    ahead = list(islice(values, 2))
    if len(ahead) == 1 and isinstance(ahead[0], Mapping) and not is_row(ahead[0]):
        found = list(shelves(ahead[0], 3))
        # If none has the field, the longest is meant, and the error will list the fields of its rows.
        found = [shelf for shelf in found if any(map(is_row, shelf))] or sorted(found, key=len)[-1:]
        ahead = list(chain(*found)) or ahead
    yield from chain(ahead, values)


def _values(text: str, stream: TextIO, closer: str = "") -> Iterator[object]:
    """JSON values, up to the closer or else the end."""
    decoder, position, ended = json.JSONDecoder(), 0, False
    while True:
        position = _GAP.match(text, position).end()  # type: ignore[union-attr]
        if closer and text.startswith(closer, position):
            if (text[position + 1 :] + stream.read(BLOCK)).strip():
                yield Problem("there is more text after the end of the JSON array")
            return
        try:
            row, position = decoder.raw_decode(text, position)
            yield row
        except (ValueError, RecursionError):
            check_time()
            if ended and not closer and position == len(text):
                return
            if ended or len(text) - position > MAX_ROW:
                fault = "breaks off" if ended else f"has no end within {MAX_ROW:,} characters"
                cause = f"the JSON that starts here {fault}, so no more rows can be found"
                yield Problem(cause, text=text[position:][:200])
                return
            more = stream.read(max(BLOCK, len(text) - position))
            text, position, ended = text[position:] + more, 0, not more


@cache
def _own_csv() -> Any:
    """A second instance of the module behind `csv`, whose limit on a cell holds for the whole process."""
    spec = find_spec("_csv")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_ROW)
    return module


def _csv(lines: Iterable[str], delimiter: str) -> Iterator[object]:
    csv = _own_csv()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    header: list[str] = []
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            yield Problem(f"this row is not CSV: {error}", reader.line_num)
            continue
        if cells is None:
            return
        if not header:
            header = [title.strip() for title in cells]
        elif any(map(str.strip, cells[len(header) :])):
            hint = "Quote cells with commas."
            yield Problem("this row has more cells than the header", reader.line_num, hint=hint)
        elif any(map(str.strip, cells)):
            yield dict(zip(header, cells, strict=False))


def _parquet(path: Path, fields: Sequence[str]) -> Iterator[object]:
    """Only the columns that are needed are decoded: others may be huge, or of types that Python lacks."""
    try:
        from pyarrow import ArrowException, parquet, types
    except ImportError:
        raise InputError("reading Parquet needs pyarrow: install reason-engine[parquet]") from None

    def leaves(columns: Iterable[Any]) -> Iterator[str]:
        for each in columns:
            yield from leaves(each.flatten()) if types.is_struct(each.type) else [each.name]

    def is_needed(column: str) -> bool:
        own = f"{column.lower()}."
        return any(own.startswith(path) or path.startswith(own) for path in (f"{f.lower()}." for f in fields))

    try:
        with parquet.ParquetFile(path) as file:
            columns = list(leaves(file.schema_arrow))
            unread = dict.fromkeys(column for column in columns if not is_needed(column))
            for batch in file.iter_batches(256, columns=list(filter(is_needed, columns))):
                yield from (row | unread for row in batch.to_pylist())
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"cannot read it as Parquet: {error}") from None
