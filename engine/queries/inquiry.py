"""Questions about worlds: is a sentence true in them, and which are there?"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from reason_engine.compile.circuit import Circuit
from reason_engine.compile.passes import encode, quickest
from reason_engine.deadline import time_limit, within
from reason_engine.model.formula import Formula, World
from reason_engine.model.puzzle import Puzzle
from reason_engine.model.validation import validate
from reason_engine.queries.selection import selected
from reason_engine.sat.incremental import CircuitSolver
from reason_engine.sat.solver import DEFAULT_SOLVER, counts_natively


@dataclass(frozen=True)
class Answer:
    """`example` is a world where the sentence is true, and `counterexample` one where it is false."""

    verdict: Literal["true", "false", "open", "impossible"]
    example: World | None
    counterexample: World | None


class Inquiry(CircuitSolver):
    """A puzzle on one solver, for any number of questions."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.encoding = encode(puzzle, Circuit(counts_natively(DEFAULT_SOLVER)), quickest(puzzle))
        super().__init__(self.encoding.circuit)

    def allows(self, formula: Formula) -> bool:
        """Whether the formula is true in some world."""
        return self.solve([self.encoding.literal(formula)])

    def world(self, names: Collection[str] | None = None) -> dict[str, str]:
        """The world that was found last."""
        return self.encoding.world(self.model(), names)


def ask(puzzle: Puzzle, formula: Formula, *, timeout: float | None = None) -> Answer:
    """Decide whether a formula is true in every world, in none, or in some."""
    with time_limit(timeout), Inquiry(puzzle) as inquiry:
        validate(puzzle, formula)
        lit = inquiry.encoding.literal(formula)
        example, counterexample = (inquiry.world() if inquiry.solve([x]) else None for x in (lit, -lit))
    if example is None:
        return Answer("impossible" if counterexample is None else "false", None, counterexample)
    return Answer("true" if counterexample is None else "open", example, counterexample)


def worlds(
    puzzle: Puzzle, *, over: Iterable[str] | None = None, timeout: float | None = None
) -> Iterator[World]:
    """Yield every world, each found only when it is asked for. `over` is as for `solve`."""
    return within(timeout, combinations(puzzle, selected(puzzle, over)))


def combinations(puzzle: Puzzle, names: Collection[str]) -> Iterator[World]:
    """Yield each combination of values that these names take in some world.

    This is a depth-first search that keeps the first values of the last model and rules out the next.
    It adds no blocking clauses, so a late world costs no more than an early one.
    """
    with Inquiry(puzzle) as inquiry:
        choices = sorted(
            map(inquiry.encoding.values, dict.fromkeys(names)), key=lambda values: abs(values[0])
        )
        path: list[int] = []
        untried: list[tuple[int, int]] = []  # each a position in the path, and the choice that was made there
        chosen = 0
        while True:
            if inquiry.solve(path):
                model = inquiry.model()
                yield inquiry.encoding.world(model, names)
                untried += enumerate(range(chosen, len(choices)), len(path))
                path += [lit for values in choices[chosen:] for lit in values if model[abs(lit)] == lit]
            if not untried:
                return
            position, chosen = untried.pop()
            chosen += len(choices[chosen]) == 2  # the other value is all that is left
            path[position:] = [-path[position]]
