"""Work in order, here or on any `concurrent.futures.Executor`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_AHEAD = 128  # batches


def spread(
    work: Callable[[_Item], _Result], items: Iterable[_Item], executor: Executor | None, batch: int
) -> Iterator[_Result]:
    """As `map`. Unlike `Executor.map`, it reads only a little ahead, so the items may be endless."""
    if executor is None:
        yield from map(work, items)
        return
    rest, waiting, ahead = iter(items), deque[Future[list[_Result]]](), 4
    try:
        while True:
            while len(waiting) < ahead and (chunk := list(islice(rest, batch))):
                waiting.append(executor.submit(_each, work, chunk))
            if not waiting:
                return
            yield from waiting.popleft().result()
            ahead = min(_MOST_AHEAD, ahead + 1)
    finally:
        for future in waiting:
            future.cancel()


def _each(work: Callable[[_Item], _Result], items: list[_Item]) -> list[_Result]:
    return list(map(work, items))
