"""Blood on the Clocktower, in processor time, as are the times of Clockchecker that the tests' games have."""

import json
import os
from statistics import median

from harness import HERE, REASON, agree, once, row, saved, table
from storyteller import play, written


def _best(*command):
    runs = []
    for _ in range(3):
        before, run, after = os.times(), once([REASON, *command]), os.times()
        runs.append(run._replace(seconds=sum(after[2:4]) - sum(before[2:4])))
    return min(runs)


def clocktower():
    table("Listing the worlds of a Clocktower game", "game", "worlds", "reason", "Clockchecker", "ratio")
    for path in sorted((HERE.parent / "tests/clocktower").glob("*.puzzle")):
        ours, theirs = _best("worlds", path, "--json"), json.loads(path.with_suffix(".json").read_text())
        worlds = [[*json.loads(line)["world"].values()] for line in ours.output.splitlines()]
        agree(str(sorted(worlds)), str(sorted(theirs["worlds"])))
        row(path.stem, len(worlds), ours, theirs["seconds"], ours.seconds / theirs["seconds"])
    table("Solving five random games of each size", "players", "nights", "median", "slowest", "MiB")
    for size, nights in ((7, 3), (15, 4), (15, 7)):
        runs = [_best("solve", saved("game.puzzle", written(play(seed, size, nights)))) for seed in range(5)]
        seconds = [run.seconds for run in runs]
        row(size, nights, median(seconds), max(seconds), round(max(run.mebibytes for run in runs)))


SECTIONS = [clocktower]
