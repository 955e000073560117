"""What every command shares: its exit statuses, its signals and its time limit."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reason_engine.cli.output import flush_or_drop, warn
from reason_engine.deadline import check_time, time_limit
from reason_engine.errors import InputError, LimitError, TimeLimitError, VerificationError

_GRACE = 0.1  # seconds past a time limit in which work can stop at a place of its own choosing


@contextmanager
def guarded(timeout: float | None = None) -> Iterator[None]:
    """Turn each way of failing into its message and exit code."""
    try:
        with time_limit(timeout), _alarm(timeout):
            yield
            sys.stdout.flush()
        return
    except InputError as error:
        status, message = 2, str(error)
    except LimitError as error:
        status, message = 3, f"stopped: {error}" + " (--timeout)" * isinstance(error, TimeLimitError)
    except MemoryError:
        status, message = 3, "stopped: out of memory"
    except VerificationError as error:
        status, message = 1, str(error)
    except KeyboardInterrupt:
        status, message = 130, "interrupted"
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        flush_or_drop(sys.stdout)
        return
    except OSError as error:
        status, message = 2, f"input or output failed: {error.strerror}"
    warn(message)
    flush_or_drop(sys.stdout)
    sys.exit(status)


class _Signalled(BaseException):
    pass


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """On SIGTERM or SIGHUP, unwind, which stops workers and removes drafts, and then die of that signal."""
    import signal

    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    heeded = [each for each in known if signal.getsignal(each) is signal.SIG_DFL]  # nohup ignores one

    def unwind(number: int, _: object) -> None:
        for each in heeded:  # `timeout` sends two, and the second must not cut the tidying short
            signal.signal(each, lambda *_: None)
        raise _Signalled(number)

    for each in heeded:
        signal.signal(each, unwind)
    try:
        yield
    except _Signalled as signalled:
        signal.signal(signalled.args[0], signal.SIG_DFL)
        os.kill(os.getpid(), signalled.args[0])
        sys.exit(128 + signalled.args[0])  # a container's first process outlives its own signal
    finally:
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)


@contextmanager
def unless_cut_short() -> Iterator[None]:
    """For a check: what was not seen through does not pass."""
    with guarded():
        yield
        sys.stdout.flush()
        return
    sys.exit(1)


@contextmanager
def _alarm(seconds: float | None) -> Iterator[None]:
    """Have the deadline checked even in a wait for input or output, where the platform allows that."""
    if seconds is None:
        yield
        return
    import signal
    import threading

    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def nudge(*_: object) -> None:
        if sys.exception() is None:  # tidying after a failure must not be cut short
            check_time()

    previous = signal.signal(signal.SIGALRM, nudge)
    signal.setitimer(signal.ITIMER_REAL, seconds + _GRACE, _GRACE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
