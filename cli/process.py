"""What every command shares: its exit statuses and its time limit."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reason_engine.cli.output import warn
from reason_engine.deadline import check_time, time_limit
from reason_engine.errors import InputError, LimitError, TimeLimitError, VerificationError


@contextmanager
def guarded(timeout: float | None = None) -> Iterator[None]:
    """Turn each way of failing into its message and exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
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
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    except OSError as error:
        status, message = 2, f"input or output failed: {error.strerror}"
    warn(message)
    sys.exit(status)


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
    previous = signal.signal(signal.SIGALRM, lambda *_: check_time())
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
