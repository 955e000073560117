"""Work in order, here or on any `concurrent.futures.Executor`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from itertools import islice
from typing import TypeVar

from reason_engine.deadline import check_time

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_AHEAD = 128  # batches
_GLANCE = 0.05  # seconds between two looks at the clock


def spread(
    work: Callable[[_Item], _Result], items: Iterable[_Item], executor: Executor | None, batch: int
) -> Iterator[_Result]:
    """As `map`. Unlike `Executor.map`, it reads only a little ahead, so the items may be endless."""
    if executor is None:
        for item in items:
            check_time()
            yield work(item)
        return
    rest, waiting, ahead = iter(items), deque[Future[list[_Result]]](), 4
    try:
        while True:
            while len(waiting) < ahead and (chunk := list(islice(rest, batch))):
                waiting.append(executor.submit(_each, work, chunk))
            if not waiting:
                return
            check_time()
            while not wait([waiting[0]], _GLANCE).done:
                check_time()
            yield from waiting.popleft().result()
            ahead = min(_MOST_AHEAD, ahead + 1)
    finally:
        for future in waiting:
            future.cancel()


def _each(work: Callable[[_Item], _Result], items: list[_Item]) -> list[_Result]:
    return list(map(work, items))
