"""Generating and auditing."""

import time

from harness import PEER, REASON, once, race, row, saved, table


def datasets():
    from reason_engine.encoders import generate

    table("Knights puzzles a second, depth 2, one core", "people", "reason", "reasoning-gym", "ratio")
    list(generate("knights", 4, 1))  # neither side's imports are timed
    for people, ours_count, their_count in ((8, 3000, 200), (12, 3000, 20), (100, 300, 0)):
        start = time.perf_counter()
        made = sum(1 for _ in generate("knights", people, ours_count, depth=2))
        ours = made / (time.perf_counter() - start)
        theirs = their_count and their_count / float(once([*PEER, "gym", people, their_count]).output)
        row(people, round(ours), *((theirs, round(ours / theirs)) if theirs else ("", "")))

    rows = once([REASON, "generate", "--people", 6, "--count", 10_000]).output.splitlines(keepends=True)
    paths = [saved(f"{size}.jsonl", "".join(rows[:size])) for size in (1_000, 10_000)]
    small, large = race(*([REASON, "audit", path] for path in paths), rounds=1)
    table("Auditing six-person puzzles", "1,000 rows", "10,000 rows", "ratio")
    row(small, large, large.seconds / small.seconds)


SECTIONS = [datasets]
