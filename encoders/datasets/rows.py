"""The rows of a JSON Lines, JSON array, CSV or Parquet file, one at a time."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO

from reason_engine.encoders.formats import Path
from reason_engine.encoders.source import BLOCK, file_name, named, open_text
from reason_engine.errors import InputError, Problem

MAX_ROW = 50_000_000  # characters

_TITLES = 20  # lines that may stand above a CSV header
_GAP = re.compile(r"[\s,]*")


def read_rows(path: Path, field: str, encoding: str = "utf-8") -> Iterator[object]:
    """A row that cannot be decoded comes as a `Problem`, and the rest still follow.

    The header of a CSV file is the line that names `field`, if one near the top does.
    """
    name = file_name(path)
    with named(name):
        if name.lower().endswith((".parquet", ".pq")):
            yield from _parquet(path)
            return
        with open_text(path, encoding, newline="") as stream:
            try:
                yield from _text(stream, name.lower(), field)
            except UnicodeError:
                raise InputError(f"this is not {encoding} text: name its encoding with --encoding") from None


def _text(stream: TextIO, name: str, field: str) -> Iterator[object]:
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
        return _array(first.lstrip()[1:], stream)
    lines = chain([first if first.endswith(("\n", "\r")) else first + stream.readline()], stream)
    if as_lines or first.lstrip().startswith("{"):
        return _json_lines(lines, blank + 1)
    if name.endswith(".json"):
        cause = "this is not JSON: expected `[` or `{`"
        raise InputError(Problem(cause, blank + 1, text=first[:200].rstrip()))
    top = list(islice(lines, _TITLES))
    names_it = re.compile(rf'(?i)(^|[,;\t])[ "]*{re.escape(field)}[ "]*([,;\t\r]|$)')
    start = next((number for number, line in enumerate(top) if names_it.search(line)), 0)
    return _csv(chain(["\n"] * (blank + start), top[start:], lines), max(",\t;", key=top[start].count))


def _json_lines(lines: Iterable[str], start: int) -> Iterator[object]:
    for number, line in enumerate(lines, start):
        try:
            if line.strip():
                yield json.loads(line)
        except (ValueError, RecursionError):
            yield Problem("this line is not JSON", number, text=line[:200].rstrip())


def _array(text: str, stream: TextIO) -> Iterator[object]:
    decoder, position, ended = json.JSONDecoder(), 0, False
    while True:
        position = _GAP.match(text, position).end()  # type: ignore[union-attr]
        if text.startswith("]", position):
            if (text[position + 1 :] + stream.read(BLOCK)).strip():
                yield Problem("there is more text after the end of the JSON array")
            return
        try:
            row, position = decoder.raw_decode(text, position)
            yield row
        except (ValueError, RecursionError):
            if ended or len(text) - position > MAX_ROW:
                cause = "the JSON array breaks off here, so no more rows can be found"
                yield Problem(cause, text=text[position:][:200])
                return
            more = stream.read(max(BLOCK, len(text) - position))
            text, position, ended = text[position:] + more, 0, not more


def _csv(lines: Iterable[str], delimiter: str) -> Iterator[object]:
    csv.field_size_limit(MAX_ROW)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    header = [title.strip() for title in next(filter(None, reader))]
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            yield Problem(f"this row is not CSV: {error}", reader.line_num)
            continue
        if cells is None:
            return
        if any(map(str.strip, cells[len(header) :])):
            hint = "Quote cells with commas."
            yield Problem("this row has more cells than the header", reader.line_num, hint=hint)
        elif any(map(str.strip, cells)):
            yield dict(zip(header, cells, strict=False))


def _parquet(path: Path) -> Iterator[object]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise InputError("reading Parquet needs pyarrow: install reason-engine[parquet]") from None
    try:
        for batch in parquet.ParquetFile(path).iter_batches(batch_size=256):
            yield from batch.to_pylist()
    except (ArrowException, OSError) as error:
        raise InputError(f"cannot read it as Parquet: {error}") from None
