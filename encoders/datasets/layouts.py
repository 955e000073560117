"""A generated row as each trainer wants it, and as Parquet, whose schema depends on the layout alone."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, BinaryIO, Literal, TypeAlias

from reason_engine.errors import InputError

Layout: TypeAlias = Literal["plain", "verl", "trl", "reasoning-gym"]
Row: TypeAlias = dict[str, Any]

SOURCE = "testimony"  # what verl and reasoning-gym know these puzzles by

_GROUP = 10_000  # rows


def laid_out(row: Row, layout: Layout, index: int) -> Row:
    """A trainer's layout has no `solution`, whose keys differ from row to row."""
    if layout == "plain":
        return row
    prompt = [{"role": "user", "content": row["question"]}]
    about = {name: row[name] for name in ("id", "puzzle", "explanation") if name in row} | row["metadata"]
    if layout == "trl":
        return {"prompt": prompt, "answer": row["answer"], **about}
    if layout == "verl":
        return {
            "data_source": SOURCE,
            "prompt": prompt,
            "reward_model": {"style": "rule", "ground_truth": row["puzzle"]},
            "extra_info": {"index": index, "answer": row["answer"], **about},
        }
    metadata = {"source_dataset": SOURCE, "source_index": index, **about}
    return {"question": row["question"], "answer": row["answer"], "metadata": metadata}


def write_parquet(rows: Iterable[Row], layout: Layout, file: BinaryIO) -> None:
    """What was not asked for is null, and `solution` is a list of names with their values."""
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise InputError("writing Parquet needs pyarrow: install reason-engine[parquet]") from None

    def listed(row: Row) -> Row:
        pairs = row.get("solution", {}).items()
        return row | {"solution": [{"name": name, "value": value} for name, value in pairs]}

    metadata = {"kind": "", "size": 0, "depth": 0, "difficulty": {"steps": 0, "hardest": 0}, "twin": ""}
    full: Row = dict.fromkeys(["id", "question", "answer", "puzzle"], "")
    full |= {"solution": [{"name": "", "value": ""}], "metadata": metadata, "explanation": ""}
    schema, rest = pyarrow.Table.from_pylist([laid_out(full, layout, 0)]).schema, map(listed, rows)
    with parquet.ParquetWriter(file, schema) as writer:
        while group := list(islice(rest, _GROUP)):
            writer.write_table(pyarrow.Table.from_pylist(group, schema))
