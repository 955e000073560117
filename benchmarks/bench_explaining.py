"""Counting and explaining."""

import json
from statistics import median

import families
from harness import HERE, PEER, REASON, agree, once, race, row, sample, saved, table


def count():
    path = HERE.parent / "examples" / "big-village.puzzle"
    cnf = saved("village.cnf", once([REASON, "cnf", path]).output)
    (ours,), ganak = race([REASON, "count", path, "--json"]), once([*PEER, "ganak", cnf], 60)
    agree(json.loads(ours.output)["worlds"], ganak.output and ganak.output.split()[-1])
    table("Counting big-village.puzzle", "reason", "Ganak", "ratio")
    row(ours, ganak, f"{ours.seconds / ganak.seconds:.3f}")


def explain():
    table("Explaining beside solving", "puzzle", "explain", "solve", "ratio", "lines")

    def compare(name, explaining, solving):
        ours, base = race([REASON, "explain", *explaining], [REASON, "solve", *solving], rounds=3)
        row(name, ours, base, ours.seconds / base.seconds, ours.output.count("\n"))

    made = once([REASON, "generate", "--people", 20, "--count", 3]).output.splitlines()
    for number, line in enumerate(made, 1):
        path = saved("twenty.puzzle", json.loads(line)["puzzle"])
        compare(f"20 knights and knaves, no. {number}", [path], [path])
    for family in families.GAMES:
        path, claims = sample(family, 100_000), families.game(family, 100_000)
        if (wolf := families.remotest_wolf(claims)) is not None:
            compare(f"one wolf, {family}", [path, f"{wolf + 1} is a wolf"], [path, "--method", "sat"])


def brevity():
    ratios = []
    for worked in sorted((HERE.parent / "tests" / "puzzles").glob("*.why")):
        ours = once([REASON, "explain", worked.with_suffix(".puzzle")]).output
        ratios.append(len(ours.split()) / len(worked.read_text().split()))
    table("Words beside worked solutions", "puzzles", "median ratio", "worst ratio")
    row(len(ratios), median(ratios), max(ratios))
    table("Words for Clocktower games of seven players", "game", "words")
    for number in range(6, 11):
        path = HERE.parent / "tests" / "clocktower" / f"game-{number:02}.puzzle"
        row(number, len(once([REASON, "explain", path]).output.split()))


SECTIONS = [count, explain, brevity]
