"""What an author wants to know about a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from reason_engine.deadline import time_limit
from reason_engine.explaining.chain import require_chain
from reason_engine.explaining.deduction import Deducer
from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import Not, World
from reason_engine.model.puzzle import Puzzle, unheard
from reason_engine.queries.inquiry import Inquiry, worlds
from reason_engine.queries.replies import Reply
from reason_engine.queries.verdict import Status, Verdict, solve


@dataclass(frozen=True)
class Difficulty:
    """The steps in the explanation, and the most facts, statements and earlier values that one cites."""

    steps: int
    hardest: int


@dataclass(frozen=True)
class Report:
    """Each of `redundant` can be removed, alone, with no change to the worlds. `examples` are two worlds."""

    status: Status
    redundant: tuple[str, ...]
    tautologies: tuple[str, ...]
    contradictions: tuple[str, ...]
    examples: tuple[World, ...]
    difficulty: Difficulty
    answers: tuple[Reply, ...] = field(default=(), kw_only=True)

    @property
    def settled(self) -> bool:
        """Whether each question has one answer. With no questions, whether there is just one world."""
        if self.answers and self.status == "open":
            return all(each.possible == each.certain for each in self.answers)
        return self.status == "unique"


def check(puzzle: Puzzle, *, timeout: float | None = None) -> Report:
    """Look for a second world, for clues that add nothing, and at how hard the puzzle is."""
    with time_limit(timeout):
        verdict = solve(puzzle)
        require_chain(puzzle, verdict)
        with Inquiry(replace(unheard(puzzle), facts=())) as declared:
            said = puzzle.testimony.items() if declared.solve() else ()
            tautologies = tuple(name for name, each in said if not declared.allows(Not(each.formula)))
            contradictions = tuple(name for name, each in said if not declared.allows(each.formula))
        examples = tuple(islice(worlds(puzzle), 2)) if verdict.status == "open" else ()
        redundant = tuple(_redundant(puzzle))
        effort = difficulty(puzzle, verdict)
        return Report(
            verdict.status, redundant, tautologies, contradictions, examples, effort, answers=verdict.answers
        )


def difficulty(puzzle: Puzzle, verdict: Verdict) -> Difficulty:
    if verdict.status == "impossible":
        return Difficulty(0, 0)
    with Theory(puzzle) as theory:
        cited = [len(step.uses) + len(step.given) for step in Deducer(theory, verdict.possible).chain()]
    return Difficulty(len(cited), max(cited, default=0))


def _redundant(puzzle: Puzzle) -> Iterator[str]:
    with Theory(puzzle) as theory:
        for name, source in theory.sources.items():
            truth = theory.encoding.value(name, "true") if name in puzzle.testimony else theory.circuit.true()
            broken = theory.circuit.differ(truth, theory.encoding.literal(source.formula))
            if not theory.solve(
                [broken, *(switch for other, switch in theory.switches.items() if other != name)]
            ):
                yield name
