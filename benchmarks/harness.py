"""Time whole processes, and print tables of ratios."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import families

HERE = Path(__file__).parent
REASON = str(Path(sys.executable).with_name("reason"))
PEER = [sys.executable, HERE / "peers.py"]
SCRATCH = tempfile.TemporaryDirectory()


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str | None  # None after a time-out

    def __str__(self):
        return f"{self.seconds:.2f}" if self.output is not None else f"over {self.seconds:g}"


def saved(name, text):
    path = Path(SCRATCH.name, name)
    path.write_text(text)
    return path


def sample(family, size):
    if family in families.GAMES:
        return saved(f"{family}{size}", families.werewolf_file([families.game(family, size)]))
    return saved(f"{family}{size}", getattr(families, family)(size))


def once(command, limit=600, stdin=None, expected=(0, 30)):
    """Processor time, which other work moves less than it does the clock. A time-out counts as `limit`.

    GNU time measures memory: a child of ours would inherit our peak.
    Status 30 is clingo's "satisfiable, and the search is complete".
    """
    with (
        tempfile.TemporaryFile() as out,
        tempfile.NamedTemporaryFile("r") as peak,
        open(stdin or os.devnull) as source,
    ):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        process = subprocess.run(
            ["/usr/bin/time", "-q", "-f", "%M", "-o", peak.name, *map(str, command)],
            stdin=source,
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds, mebibytes = sum(after[:2]) - sum(before[:2]), int(peak.read()) / 1024
        if (status := process.returncode) == 128 + signal.SIGKILL:
            return Run(limit, mebibytes, None)
        if status not in expected:
            raise SystemExit(f"{command} failed with status {status}:\n{process.stderr.decode()}")
        out.seek(0)
        return Run(seconds, mebibytes, out.read().decode())


def race(*commands, rounds=3, limit=600, stdin=None):
    """The best run of each command. They take turns, so that they share the machine's moods."""
    best = [once(command, limit, stdin) for command in commands]
    for _ in range(rounds - 1):
        for index, command in enumerate(commands):
            if best[index].seconds < 2 * best[0].seconds + 2 and best[index].output is not None:
                best[index] = min(best[index], once(command, limit, stdin), key=lambda run: run.seconds)
    return best


def agree(*outputs):
    """Stop unless all that finished gave one answer."""
    if len({output for output in outputs if output is not None}) > 1:
        raise SystemExit(f"the answers differ: {[str(output)[:80] for output in outputs]}")


def table(title, *columns):
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(f'{c:.2f}' if isinstance(c, float) else str(c) for c in cells)} |", flush=True)
