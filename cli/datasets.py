"""The output of `reason generate` and `reason audit`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from reason_engine.cli.running import print_json, say, warn, write
from reason_engine.wording import counted

if TYPE_CHECKING:
    from reason_engine.encoders.datasets.auditing import Finding

_Item = TypeVar("_Item")
_FAULTS = ("wrong", "impossible", "open", "unreadable")
_SHOWN = 200  # characters of a label


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Processes that leave Ctrl-C to this one, and stop when it does."""
    if jobs == 1:
        yield None
        return
    import multiprocessing
    import signal
    from concurrent.futures import ProcessPoolExecutor

    class Pool(ProcessPoolExecutor):
        """Its work cannot be cancelled: in Python 3.11, killing the workers after that crashes the pool."""

        def submit(self, *args: Any, **options: Any) -> Any:
            future = super().submit(*args, **options)
            future.cancel = lambda: False  # type: ignore[method-assign]
            return future

    pool = Pool(jobs, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    finally:
        for child in multiprocessing.active_children():
            child.kill()
        # One may have died halfway through a result. The pool waits for the rest while any writer is open.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(wait=True)


def _tracked(items: Iterable[_Item], title: str, total: int | None) -> Iterable[_Item]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    def tracking() -> Iterator[_Item]:
        columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        console, shared = Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
        with Progress(*columns, console=console, transient=True, redirect_stdout=shared) as progress:
            yield from progress.track(items, total)

    return tracking()


def write_rows(rows: Iterable[dict[str, Any]], count: int, output: str | None) -> None:
    write(output, (json.dumps(row) + "\n" for row in _tracked(rows, "generating", count)))


def print_findings(findings: Iterable["Finding"], as_json: bool) -> bool:
    """Whether no row has a fault."""
    verdicts, repeats, passed_over = Counter[str](), 0, 0
    for finding in _tracked(findings, "auditing", None):
        verdicts[finding.verdict] += 1
        repeats += finding.duplicate_of is not None
        passed_over += len(finding.ignored)
        if as_json:
            notes = {
                key: [note.as_json() for note in getattr(finding, key)] for key in ("ignored", "warnings")
            }
            print_json(**vars(finding) | notes)
        else:
            _print_finding(finding)
    kinds = ", ".join(
        f"{verdicts[each]:,} {each}" for each in ("ok", *_FAULTS, "unlabelled") if verdicts[each]
    )
    summary = (
        f"{counted(verdicts.total(), 'row')}: {kinds or 'nothing to audit'}. {counted(repeats, 'duplicate')}."
    )
    if passed_over:
        summary += (
            f" {counted(passed_over, 'sentence')} passed over{'' if as_json else ' (--json lists them)'}."
        )
    (warn if as_json else say)(summary)
    return not any(verdicts[each] for each in _FAULTS)


def _print_finding(finding: "Finding") -> None:
    if finding.verdict in _FAULTS:
        label = " ".join(finding.label.split())
        lines = finding.reason.splitlines()[:9]
        if finding.status is not None:
            lines += [
                f"label: {'...' * (len(label) > _SHOWN)}{label[-_SHOWN:]}",
                f"ours:  {finding.answer or finding.status}",
            ]
        say("\n    ".join([f"{finding.id}: {finding.verdict}", *lines]))
    if finding.duplicate_of is not None:
        say(f"{finding.id}: the same puzzle as {finding.duplicate_of}")
    for note in finding.warnings:
        warn(f"{finding.id}: warning: {note.reason}")
