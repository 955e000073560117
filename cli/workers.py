"""The processes of `--jobs`.

`ProcessPoolExecutor` has no public way to stop its workers in mid-task, and hangs if one dies halfway through
a result. On Windows it takes at most 61. Here each has a pipe of its own, tended by a thread, and a pipe just
ends when its worker does.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from reason_engine.errors import LimitError


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Processes that leave Ctrl-C to this one, and stop when it does."""
    pool = _Pool(jobs) if jobs > 1 else None
    try:
        yield pool
    finally:
        if pool:
            pool.stop()


class _Pool(ThreadPoolExecutor):
    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._own, self._starting, self._stopped = threading.local(), threading.Lock(), False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._hand_over, (fn, args, kwargs))

    def stop(self) -> None:
        self.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._stopped = True
            for child in multiprocessing.active_children():
                child.kill()
        self.shutdown()

    def _hand_over(self, task: object) -> Any:
        with self._starting:
            if not hasattr(self._own, "pipe"):
                self._own.pipe, far_end = multiprocessing.Pipe()
                with far_end:
                    if not self._stopped:
                        multiprocessing.get_context("spawn").Process(target=_serve, args=[far_end]).start()
        try:
            self._own.pipe.send(task)
            result, error = self._own.pipe.recv()
        except (EOFError, OSError):
            raise LimitError("a worker process ended before its work was done") from None
        if error:
            raise error
        return result


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the main process has gone
        while True:
            work, args, kwargs = pipe.recv()
            try:
                outcome: tuple[object, Exception | None] = work(*args, **kwargs), None
            except Exception as error:
                outcome = None, error
            pipe.send(outcome)


def _end_with_parent() -> None:
    """Even one that is killed outright, and even in mid-task."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
