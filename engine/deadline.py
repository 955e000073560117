"""Time limits. Long loops call `check_time`, so a limit needs no signal and works on any thread.

>>> with time_limit(60):
...     check_time()
"""

from _thread import TIMEOUT_MAX
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic
from typing import NamedTuple, TypeVar

from reason_engine.errors import InputError, TimeLimitError

_Item = TypeVar("_Item")


class _Deadline(NamedTuple):
    end: float
    seconds: float


_NEVER = _Deadline(inf, inf)
_CURRENT = ContextVar("deadline", default=_NEVER)


def check_time() -> None:
    deadline = _CURRENT.get()
    if deadline is not _NEVER and monotonic() >= deadline.end:
        raise TimeLimitError(f"the time limit of {deadline.seconds:g} s was reached")


def time_limit(seconds: float | None) -> AbstractContextManager[None]:
    """A limit on the work inside the block, counted from now. An earlier one around it still holds."""
    return _until(_after(seconds))


def within(seconds: float | None, items: Iterator[_Item]) -> Iterator[_Item]:
    """The same for a lazy result. The limit is not in force on what the caller does between items."""
    deadline = _after(seconds)

    def limited() -> Iterator[_Item]:
        while True:
            with _until(deadline):
                try:
                    item = next(items)
                except StopIteration:
                    return
            yield item

    return items if seconds is None else limited()


def _after(seconds: float | None) -> _Deadline:
    if seconds is not None and not 0 < seconds < TIMEOUT_MAX:
        raise InputError("the timeout must be a positive number of seconds")
    return _NEVER if seconds is None else _Deadline(monotonic() + seconds, seconds)


@contextmanager
def _until(deadline: _Deadline) -> Iterator[None]:
    token = _CURRENT.set(min(_CURRENT.get(), deadline))
    try:
        check_time()
        yield
    finally:
        _CURRENT.reset(token)
