"""The contest formats, and the methods for werewolf games."""

import subprocess
import sys
from pathlib import Path

import families
from harness import HERE, REASON, SCRATCH, agree, race, row, sample, saved, table


def judge():
    """The two contest formats."""
    program = Path(SCRATCH.name, "werewolf")
    subprocess.run(["cc", "-O2", "-o", program, HERE / "werewolf.c"], check=True)
    games = [families.game(family, 100_000, seed) for seed in (0, 1) for family in families.GAMES]
    table("Games of 100,000 players, the five families mixed", "games", "reason", "C", "ratio", "reason, MiB")
    for copies in (1, 10):
        path = saved("games", families.werewolf_file(games * copies))
        ours, theirs = race([REASON, "solve", path], [program], rounds=9, stdin=path)
        agree(ours.output, theirs.output)
        row(10 * copies, ours, theirs, ours.seconds / theirs.seconds, round(ours.mebibytes))

    path = saved("logic", families.detective(20, 100))
    ours, bare = race(
        [REASON, "solve", path], [sys.executable, "-c", "import typer, pysat.solvers"], rounds=15
    )
    table("A logic file of 20 people and 100 lines", "reason", "importing Typer and PySAT", "ratio")
    row(f"{ours.seconds:.3f}", f"{bare.seconds:.3f}", ours.seconds / bare.seconds)


def methods():
    """Where each werewolf method is the quickest."""
    table("One random game", "players", "sat", "graph", "array")
    for size in (100, 1_000, 10_000, 100_000, 1_000_000):
        path = sample("random", size)
        runs = race(*([REASON, "solve", path, "--method", name] for name in ("sat", "graph", "array")))
        agree(*(run.output for run in runs))
        row(f"{size:,}", *runs)


SECTIONS = [judge, methods]
