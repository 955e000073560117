"""Time limits. Long loops call `check_time`, so a limit needs no signal and works on any thread.

>>> with time_limit(60):
...     check_time()
"""

from _thread import TIMEOUT_MAX
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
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
    if (deadline := _CURRENT.get()) is not _NEVER:
        _check(deadline)


def _check(deadline: _Deadline) -> None:
    if monotonic() >= deadline.end:
        raise TimeLimitError(f"the time limit of {deadline.seconds:g} s was reached")


def time_limit(seconds: float | None) -> AbstractContextManager[None]:
    """A limit on the work inside the block, counted from now. An earlier one around it still holds."""
    return nullcontext() if seconds is None else _Until(_after(seconds))


def within(seconds: float | None, items: Iterator[_Item]) -> Iterator[_Item]:
    """The same for a lazy result. The limit is not in force on what the caller does between items."""
    if seconds is None:
        return items
    deadline = _after(seconds)

    def limited() -> Iterator[_Item]:
        while True:
            with _Until(deadline):
                try:
                    item = next(items)
                except StopIteration:
                    return
            yield item

    return limited()


def _after(seconds: float) -> _Deadline:
    if not 0 < seconds < TIMEOUT_MAX:
        raise InputError("the timeout must be a positive number of seconds")
    return _Deadline(monotonic() + seconds, seconds)


class _Until:
    """Not a generator: one that a signal cuts off is closed whenever it is collected, and would then bring
    back a limit that has ended."""

    def __init__(self, deadline: _Deadline) -> None:
        self._deadline = deadline

    def __enter__(self) -> None:
        deadline = min(_CURRENT.get(), self._deadline)
        _check(deadline)
        self._token = _CURRENT.set(deadline)

    def __exit__(self, *_: object) -> None:
        _CURRENT.reset(self._token)
