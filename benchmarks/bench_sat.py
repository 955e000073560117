"""The SAT path: beside general solvers, as inputs grow, and on each of our solvers."""

import families
import peers
from harness import PEER, REASON, agree, once, race, row, sample, saved, table

LIMIT = 15  # seconds for a general solver
RIVALS = "clingo, program", "clingo, DIMACS", "Z3"
SIZES = dict.fromkeys(families.GAMES, 100_000) | {"detective": 20_000}


def _ours_forced(family, path):
    """Our forced values, as the peers' literals."""
    from reason_engine import solve
    from reason_engine.encoders import load

    puzzle = load(path)
    verdict, found = solve(puzzle, method="sat"), []
    forced = verdict.forced
    for attribute in puzzle.attributes:
        values = [forced.get(f"{person}.{attribute.name}") for person in puzzle.people]
        found += [value and (1 if value == attribute.values[1] else -1) for value in values]
    if family == "detective":
        days = verdict.possible["weekday"]
        found += [-1 if day not in days else 1 if len(days) == 1 else None for day in families.DAYS]
    return frozenset(number * sign for number, sign in enumerate(found, 1) if sign), len(found)


def _beside_peers(family, path, limit, rounds=3):
    """Our run, and the best run of each of the RIVALS, once their answers are seen to agree.

    Each peer runs in every way that is its best on some family.
    """
    modes = ("-ecautious",), ("-ecautious", "--heuristic=Vmtf"), ("-ebrave", "--heuristic=Vmtf")
    ways = [("clingo", "--eq=0", *mode) for mode in modes]
    ways += [("clasp", "--parse-ext", "--sat-prepro=0", *mode) for mode in modes]
    ways += [("z3", "QF_FD"), ("z3",)]
    commands = [[*PEER, peer, path, *options] for peer, *options in ways]
    ours, *theirs = race([REASON, "solve", path, "--method", "sat"], *commands, limit=limit, rounds=rounds)
    if family in families.GAMES:  # on some of these, no peer finishes
        agree(ours.output, once([REASON, "solve", path, "--method", "array"]).output)
    forced, asked = _ours_forced(family, path)
    finished = [(way[0], run.output) for way, run in zip(ways, theirs, strict=True) if run.output]
    agree(forced, *(frozenset(peers.forced(peer, output, asked)) for peer, output in finished))
    return ours, [min(runs, key=lambda run: run.seconds) for runs in (theirs[:3], theirs[3:6], theirs[6:])]


def sat():
    table("What is forced, by SAT", "family", "people", "reason", *RIVALS, "ratio to the best")
    total = [0, 0]
    for family, size in SIZES.items():
        ours, best = _beside_peers(family, sample(family, size), LIMIT)
        better = min(run.seconds for run in best)
        row(family, f"{size:,}", ours, *best, ours.seconds / better)
        total = [total[0] + ours.seconds, total[1] + better]
        if family == families.GAMES[-1]:
            row("the five games", "", total[0], "", "", "", total[0] / total[1])


def search():
    """One statement each leaves little to propagate, so the time goes on the solver's search."""
    table("8,000 knights and knaves, a hard search", "seed", "reason", *RIVALS, "ratio to the best")
    totals = [0] * (1 + len(RIVALS))
    for seed in range(4):
        path = saved("search", families.knights(8_000, seed, each=1))
        ours, best = _beside_peers("knights", path, 4 * LIMIT, rounds=1)
        row(seed, ours, *best, ours.seconds / min(run.seconds for run in best))
        totals = [total + run.seconds for total, run in zip(totals, [ours, *best], strict=True)]
    row("all four", *totals, totals[0] / min(totals[1:]))


def scaling():
    table("The SAT path at ten times the size", "family", "people", "seconds", "ratio", "MiB", "ratio")
    for family, size in (SIZES | dict.fromkeys(("knights", "tables", "village"), 2_000)).items():
        small, large = (
            once([REASON, "solve", sample(family, people), "--method", "sat"], 300)
            for people in (size, 10 * size)
        )
        row(
            family,
            f"{size:,} → {10 * size:,}",
            f"{small} → {large}",
            f"{large.seconds / small.seconds:.1f}",
            f"{small.mebibytes:.0f} → {large.mebibytes:.0f}",
            f"{large.mebibytes / small.mebibytes:.1f}" if large.output and small.output else "",
        )


def solvers():
    """A native cardinality constraint (the `card` solvers) against a sorting network in clauses."""
    names = ("minicard", "gluecard4", "minisat22", "glucose4")
    table("By solver", "family", "people", *names)
    for family, size in (("village", 2_000), ("detective", 5_000), ("random", 100_000), ("pairs", 100_000)):
        path = sample(family, size)
        runs = race(*([REASON, "solve", path, "--solver", name] for name in names), limit=LIMIT)
        agree(*(run.output for run in runs))
        row(family, f"{size:,}", *runs)


SECTIONS = [sat, search, scaling, solvers]
