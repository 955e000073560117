"""How many worlds there are, and how many of them have each value.

Variable elimination is quick when the testimony is sparse, however many worlds there are. Listing is
quick when there are few worlds, however tangled the testimony. Each gets a short turn, then a long one.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from reason_engine.compile.passes import PLAIN, encode
from reason_engine.counting.elimination import eliminate
from reason_engine.counting.network import SummingCircuit
from reason_engine.deadline import time_limit
from reason_engine.errors import LimitError
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.inquiry import combinations
from reason_engine.queries.selection import selected
from reason_engine.queries.verdict import Possible, solve

TURNS = ((300_000, 500), (40_000_000, 100_000))  # multiplications, then worlds listed
_LISTED_VALUES = 20_000_000  # worlds times names: a large puzzle lists fewer
MAX_OPEN = 50_000  # names; each gets a number of up to that many bits


@dataclass(frozen=True)
class Counts:
    """`counts` gives, for each name and each value that it can take, the worlds that have it."""

    worlds: int
    counts: Mapping[str, Mapping[str, int]]


def count(puzzle: Puzzle, *, over: Iterable[str] | None = None, timeout: float | None = None) -> Counts:
    """Count the worlds, or the distinct combinations of the unknowns and attributes in `over`."""
    with time_limit(timeout):
        return _count(puzzle, selected(puzzle, over))


def _count(puzzle: Puzzle, names: list[str]) -> Counts:
    verdict = solve(puzzle, over=puzzle.domains)
    if verdict.status == "impossible":
        return Counts(0, {})
    if sum(len(verdict.possible[name]) > 1 for name in names) > MAX_OPEN:
        limit = f"{MAX_OPEN:,} open unknowns and statements"
        raise LimitError(f"counting has a limit of {limit}. Count over fewer")
    listing, listed, seen = combinations(puzzle, names), 0, Counter[tuple[str, str]]()
    for work, most in TURNS:
        if counts := _by_elimination(puzzle, names, verdict.possible, work):
            return counts
        most = min(most, _LISTED_VALUES // len(puzzle.domains))
        for world in islice(listing, max(0, most + 1 - listed)):
            seen.update(world.items())
            listed += 1
        if listed <= most:
            return _counts(puzzle, names, listed, seen)
    raise LimitError(
        f"there are more than {most:,} worlds to list, and the testimony is too tangled to count them "
        f"in {work:,} steps. Count over fewer unknowns, or assume more"
    )


def _by_elimination(puzzle: Puzzle, names: Collection[str], possible: Possible, work: int) -> Counts | None:
    circuit = SummingCircuit()
    encoding = encode(puzzle, circuit, PLAIN)
    pairs = ((name, value) for name, values in puzzle.domains.items() for value in values)
    literals = {pair: encoding.value(*pair) for pair in pairs}
    forced = {-lit for (name, value), lit in literals.items() if value not in possible[name]}
    forced |= {lit for (name, value), lit in literals.items() if possible[name] == (value,)}
    result = eliminate(circuit.network(forced, encoding.variables(names)), work)
    if result is None:
        return None
    total, shares = result
    having = {
        pair: total if lit in forced else 0 if -lit in forced else shares.get(abs(lit), {}).get(lit > 0, 0)
        for pair, lit in literals.items()
    }
    return _counts(puzzle, names, total, having)


def _counts(
    puzzle: Puzzle, names: Iterable[str], total: int, having: Mapping[tuple[str, str], int]
) -> Counts:
    rows = {name: {value: having[name, value] for value in puzzle.domains[name]} for name in names}
    return Counts(total, {name: {value: n for value, n in row.items() if n} for name, row in rows.items()})
