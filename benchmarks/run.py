"""Run the benchmarks named on the command line, or all of them. `make bench ONLY="judge sat"` calls this.

Every figure is a ratio to a peer, or to ourselves at another size, in the same run.
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import families
import peers
from harness import REASON, agree, once, race, row, table

HERE = Path(__file__).parent
PEER = [sys.executable, HERE / "peers.py"]
SCRATCH = tempfile.TemporaryDirectory()
LIMIT = 15  # seconds for a general solver, up to 100,000 people
RIVALS = "clingo, program", "clingo, DIMACS", "Z3"

# The size at which each family meets the general solvers.
SIZES = dict.fromkeys(families.GAMES, 100_000) | dict.fromkeys(
    ("knights", "tables", "village", "detective"), 20_000
)


def saved(name, text):
    path = Path(SCRATCH.name, name)
    path.write_text(text)
    return path


def sample(family, size):
    if family in families.GAMES:
        return saved(f"{family}{size}", families.werewolf_file([families.game(family, size)]))
    return saved(f"{family}{size}", getattr(families, family)(size))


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
        ours, base = race([REASON, "explain", *explaining], [REASON, "solve", *solving], rounds=9)
        row(name, ours, base, ours.seconds / base.seconds, ours.output.count("\n"))

    made = once([REASON, "generate", "--people", 20, "--count", 3]).output.splitlines()
    for number, line in enumerate(made, 1):
        path = saved("twenty.puzzle", json.loads(line)["puzzle"])
        compare(f"20 knights and knaves, no. {number}", [path], [path])
    for family in families.GAMES:
        path, claims = sample(family, 100_000), families.game(family, 100_000)
        if (wolf := families.remotest_wolf(claims)) is not None:
            compare(f"one wolf, {family}", [path, f"{wolf + 1} is a wolf"], [path, "--method", "sat"])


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
    for family, size in [*SIZES.items(), ("knights", 100_000), ("knights", 400_000), ("tables", 50_000)]:
        ours, best = _beside_peers(family, sample(family, size), LIMIT if size <= 100_000 else 2 * LIMIT)
        better = min(run.seconds for run in best)
        row(family, f"{size:,}", ours, *best, ours.seconds / better)
        total = [total[0] + ours.seconds, total[1] + better]
        if family == families.GAMES[-1]:
            row("the five games", "", total[0], "", "", "", total[0] / total[1])


def search():
    """One statement each leaves little to propagate, so the time goes on the solver's search."""
    table("8,000 knights and knaves, a hard search", "seed", "reason", *RIVALS, "ratio to the best")
    for seed in range(3):
        path = saved("search", families.knights(8_000, seed, each=1))
        ours, best = _beside_peers("knights", path, 4 * LIMIT, rounds=1)
        row(seed, ours, *best, ours.seconds / min(run.seconds for run in best))


def scaling():
    table("The SAT path at ten times the size", "family", "people", "seconds", "ratio", "MiB", "ratio")
    for family, size in [("knights", 1_000), *SIZES.items()]:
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


def _instructions(family, size):
    """Outside the solver, and inside it."""
    counts, solving = [0, 0], False
    path = sample(family, size)
    valgrind = ["valgrind", "-q", "--tool=cachegrind", "--cache-sim=no", f"--log-file={path}.log"]
    once([*valgrind, f"--cachegrind-out-file={path}.out", REASON, "solve", path, "--method", "sat"], 1800)
    for line in Path(f"{path}.out").read_text().splitlines():
        if line.startswith("fn="):
            solving = "Minicard" in line
        elif line[0].isdigit():
            counts[solving] += int(line.split()[1])
    return counts


def growth():
    """Instructions are counted because, unlike seconds, they do not rise as data outgrows the caches."""
    sizes = 12_000, 24_000, 120_000
    steps = [f"{low:,} → {high:,}" for low, high in pairwise(sizes)]
    table(
        "Thousands of instructions for each added person",
        "family",
        *(f"{who}, {step}" for who in ("ours", "solver") for step in steps),
    )
    with ThreadPoolExecutor(2) as pool:
        counts = {family: [pool.submit(_instructions, family, size) for size in sizes] for family in SIZES}
        for family, runs in counts.items():
            points = [(size, run.result()) for size, run in zip(sizes, runs, strict=True)]
            row(
                family,
                *(
                    f"{(y[side] - x[side]) / (b - a) / 1000:.1f}"
                    for side in (0, 1)
                    for (a, x), (b, y) in pairwise(points)
                ),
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


BENCHMARKS = {
    each.__name__: each
    for each in (judge, methods, count, explain, datasets, sat, search, scaling, growth, solvers)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"no benchmark {', '.join(unknown)}: choose from {', '.join(BENCHMARKS)}")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
