"""Generating and auditing."""

import json
import time

from harness import HERE, PEER, REASON, once, race, row, saved, table


def datasets():
    from reason_engine.encoders import generate

    def rate(people, count, balanced):
        start = time.process_time()
        return sum(1 for _ in generate("knights", people, count, balanced=balanced)) / (
            time.process_time() - start
        )

    columns = "people", "reasoning-gym", "reason", "ratio", "balanced", "ratio"
    table("Knights puzzles a second, depth 2, one core", *columns)
    list(generate("knights", 4, 1))  # neither side's imports are timed
    for people, ours_count, their_count in ((8, 1000, 200), (12, 1000, 20), (100, 100, 0)):
        rates = []
        for _ in range(3):
            theirs = their_count and their_count / float(once([*PEER, "gym", people, their_count]).output)
            rates.append([theirs, rate(people, ours_count, False), rate(people, ours_count, True)])
        theirs, *ours = map(max, zip(*rates, strict=True))
        cells = (cell for each in ours for cell in (round(each), round(each / theirs) if theirs else ""))
        row(people, theirs or "", *cells)

    rows = once([REASON, "generate", "--people", 6, "--count", 3_000]).output.splitlines(keepends=True)
    paths = [saved(f"{size}.jsonl", "".join(rows[:size])) for size in (300, 3_000)]
    small, large = race(*([REASON, "audit", path] for path in paths), rounds=1)
    table("Auditing six-person puzzles", "300 rows", "3,000 rows", "ratio")
    row(small, large, large.seconds / small.seconds)


def shortcuts():
    from shortcuts import edge

    from reason_engine.encoders import generate

    title = "Points of balanced accuracy above chance from shallow cues, 3,000 puzzles of 6 people"
    table(title, "kind", "role", "linear", "mixed", "balanced: linear", "balanced: mixed")
    roles = {"knights": ["kind"], "spies": ["kind"], "werewolf": ["role"], "detective": ["guilty", "liar"]}
    for kind, attributes in roles.items():
        sets = [list(generate(kind, 6, 3000, balanced=balanced)) for balanced in (False, True)]
        for attribute in attributes:
            row(kind, attribute, *(f"{edge(rows, attribute, n):.1f}" for rows in sets for n in (0, 300)))


def rewards():
    from reason_engine.encoders import reward

    def seconds(puzzle, reply):
        start = time.process_time()
        reward(puzzle, reply)
        return time.process_time() - start

    lines = (HERE.parent / "tests/cases/replies.jsonl").read_text("utf-8").splitlines()
    cases = [(each["question"], each["reply"]) for each in map(json.loads, lines)]
    times = sorted(min(seconds(*case) for _ in range(5)) * 1000 for case in cases)
    table("Milliseconds for a reply to a puzzle that has been seen", "median", "slowest")
    row(times[len(times) // 2], times[-1])
    table("Seconds for a reply that repeats itself", "text", "0.1 MB", "1 MB", "ratio")
    for text in ("Amos is a knave. ", "Amos and ", "<answer>", "\\boxed{", "Wait, no.\n", "(Amos), ", "%\n"):
        small, large = (seconds(cases[0][0], text * (size // len(text))) for size in (10**5, 10**6))
        row(f"`{text.strip()}`", small, large, large / small)


SECTIONS = [datasets, shortcuts, rewards]
