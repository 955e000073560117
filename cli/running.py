"""What every command shares: exit codes, the time limit, and safe output."""

import _thread
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from reason_engine.errors import InputError, LimitError, VerificationError
from reason_engine.wording import visible


@contextmanager
def guarded(timeout: float | None = None) -> Iterator[None]:
    """Turn each way of failing into its message and exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with _time_limit(timeout):
            yield
            sys.stdout.flush()
        return
    except InputError as error:
        status, message = 2, str(error)
    except LimitError as error:
        status, message = 3, f"stopped: {error}"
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
def _time_limit(seconds: float | None) -> Iterator[None]:
    """Deliver the time limit as Ctrl-C is delivered, so that one stops whatever the other does."""
    if seconds is None:
        yield
        return
    import signal
    import threading

    if not 0 < seconds < threading.TIMEOUT_MAX:
        raise InputError("--timeout must be a positive number of seconds")

    def expire(*_: object) -> None:
        raise LimitError(f"the time limit of {seconds:g} s was reached (--timeout)")

    # Its own signal, because a job in the background has SIGINT ignored.
    previous = signal.signal(signal.SIGABRT, expire)
    timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGABRT, previous)


def warn(message: str) -> None:
    print(visible(message), file=sys.stderr)


def say(text: str = "") -> None:
    print(visible(text))


def print_json(**fields: object) -> None:
    import json

    print(json.dumps(fields))


def write(path: str | None, pieces: Iterable[str]) -> None:
    """Write to standard output, or to a file that appears whole or not at all."""
    if path is None or path == "-":
        sys.stdout.writelines(pieces)
        return
    target = os.path.realpath(path)
    in_place = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe cannot be replaced
    draft = path if in_place else f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        if not in_place:
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", file=path) from None
    finally:
        if not in_place and os.path.exists(draft):
            os.remove(draft)
