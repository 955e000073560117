"""Rows of new puzzles, each with exactly one solution."""

import itertools
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any, get_args

from reason_engine.deadline import within
from reason_engine.encoders.datasets.attempts import Find, Request, attempts
from reason_engine.encoders.datasets.batches import spread
from reason_engine.encoders.datasets.entries import USUAL, Data, Entry, Fields, entries, name_of
from reason_engine.encoders.datasets.isomorphism import Likeness
from reason_engine.encoders.datasets.kinds import KindName
from reason_engine.encoders.datasets.layouts import Layout, laid_out
from reason_engine.encoders.datasets.retelling import read_question
from reason_engine.encoders.datasets.stories import NAMES
from reason_engine.errors import InputError, LimitError, Problem
from reason_engine.text.words import counted

MAX_PEOPLE = len(NAMES)
MAX_DEPTH = 4
PATIENCE = 6_000  # people in the attempts in a row that give nothing new, before giving up


def generate(
    kind: KindName,
    people: int | range,
    count: int = 1,
    *,
    seed: int = 0,
    depth: int | None = None,
    wolves: int | None = None,
    min_steps: int | None = None,
    max_steps: int | None = None,
    explain: bool = False,
    difficulty: bool = False,
    balanced: bool = False,
    twins: bool = False,
    exclude: Data | Iterable[Data] = (),
    layout: Layout = "plain",
    executor: Executor | None = None,
    timeout: float | None = None,
) -> Iterator[dict[str, Any]]:
    """Rows ready for JSON. In one version they depend on the arguments alone, whatever the executor.

    The sizes in a range of `people` take turns. `depth` is the most levels in a statement: 1 is a plain
    claim. With `twins`, each of the `count` puzzles is followed by its twin. `exclude` is a data set, or a
    list of them. If no new puzzle turns up for a long time, iterating raises `LimitError`.
    """
    sizes = people if isinstance(people, range) else range(people, people + 1)
    least, most = sorted([sizes[0], sizes[-1]]) if sizes else (0, 0)
    usual = 1 if kind == "detective" or (kind == "werewolf" and not balanced) else 2
    depth = usual if depth is None else depth
    low, high = min_steps or 0, 10**9 if max_steps is None else max_steps
    kinds, layouts, plain = get_args(KindName), get_args(Layout), depth == 1
    faults = [
        (kind not in kinds, f"unknown kind {kind!r}: choose from {', '.join(kinds)}"),
        (layout not in layouts, f"unknown layout {layout!r}: choose from {', '.join(layouts)}"),
        (least < 2 or most > MAX_PEOPLE, f"the number of people must be from 2 to {MAX_PEOPLE}"),
        (count < 0, "the count cannot be negative"),
        (not 1 <= depth <= MAX_DEPTH, f"the depth must be from 1 to {MAX_DEPTH}"),
        (
            plain and kind == "knights",
            "at depth 1, swapping knights and knaves always gives a second solution",
        ),
        (plain and balanced and kind != "detective", "plain claims give roles away: balance needs depth 2"),
        (wolves is not None and kind != "werewolf", "only the werewolf kind has wolves"),
        (wolves is not None and not 0 < wolves < least, f"there must be 1 to {least - 1} wolves"),
        (not 0 <= low <= high or high < 1, "no number of steps is in that range"),
    ]
    for faulty, cause in faults:
        if faulty:
            raise InputError(cause)
    steps = None if min_steps is None and max_steps is None else range(low, high + 1)
    depth = 1 if kind == "detective" else depth
    request = Request(kind, least, str(seed), depth, wolves, steps, balanced, twins, explain, difficulty)

    def rows() -> Iterator[dict[str, Any]]:
        seen = set(_outlines(exclude, executor))
        options = [*sizes[1:], depth != usual and depth, wolves, steps, balanced, twins, sorted(seen)]
        mark = f"-{sha256(repr([least, options]).encode()).hexdigest()[:8]}" * any(options)
        # The excluded set may come from this very seed, whose attempts would then all be repeats.
        shared = replace(request, seed=f"{seed}{mark}") if seen else request
        requests, each = [replace(shared, people=size) for size in sizes], count // len(sizes)
        streams = [
            (r.people, _new(attempts(r, each, executor), seen, PATIENCE // r.people)) for r in requests
        ]
        for index, (size, stream) in zip(range(count), itertools.cycle(streams)):
            if (found := next(stream, None)) is None:
                raise LimitError(
                    f"after {counted(index, 'puzzle')} of {count:,}, {PATIENCE // size:,} attempts in a row "
                    f"with {size} people gave no new one that meets the request. Allow more people, more "
                    "depth or a wider range of steps"
                )
            first = index * len(found)
            ids = [f"{kind}-{size}-{seed}-{first + n + 1}{mark}" for n in range(len(found))]
            for n, (_, row) in enumerate(found):
                row["metadata"] |= {"twin": ids[1 - n]} if twins else {}
                yield laid_out({"id": ids[n], **row}, layout, first + n)

    return within(timeout, rows())


def _new(finds: Iterator[Find], seen: set[int], patience: int) -> Iterator[Find]:
    """What has not been seen, for as long as there seems to be any."""
    misses = 0
    for found in finds:
        outlines = {outline for outline, _ in found}
        if found and len(outlines) == len(found) and seen.isdisjoint(outlines):
            seen |= outlines
            misses = 0
            yield found
        elif (misses := misses + 1) >= patience:
            return


def _outlines(sets: Data | Iterable[Data], executor: Executor | None) -> Iterator[int]:
    parts: list[Any] = [sets] if isinstance(sets, str | os.PathLike) else list(sets)
    for data in [parts] if parts and hasattr(parts[0], "keys") else parts:
        yield from spread(partial(_outline, name_of(data) or ""), entries(data, Fields(USUAL)), executor, 32)


def _outline(file: str, row: Entry) -> int:
    try:
        if isinstance(row.question, Problem):
            raise InputError(row.question)
        return Likeness(read_question(row.question)).outline()
    except InputError as error:
        cause = f"row {row.number} cannot be read, so it cannot be excluded: {error.problems[0].cause}"
        raise InputError(cause, file=file) from None
