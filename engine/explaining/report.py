"""What an author wants to know about a puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from reason_engine.deadline import time_limit
from reason_engine.explaining.chain import require_chain, whole
from reason_engine.explaining.proposals import proposals
from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import Not, World
from reason_engine.model.puzzle import Fact, Puzzle, unheard
from reason_engine.queries.inquiry import Inquiry, worlds
from reason_engine.queries.replies import Reply
from reason_engine.queries.selection import selected
from reason_engine.queries.verdict import Status, Verdict, solve


@dataclass(frozen=True)
class Difficulty:
    """The steps in the explanation, and the most facts, statements and earlier values that one cites."""

    steps: int
    hardest: int


@dataclass(frozen=True)
class Report:
    """Each of `redundant` can be removed, alone, with no change to the worlds. `examples` are two worlds.

    Each of `proposals` is a line or a few that, added to the file, settle the puzzle on the `target`.
    """

    status: Status
    redundant: tuple[str, ...]
    tautologies: tuple[str, ...]
    contradictions: tuple[str, ...]
    examples: tuple[World, ...]
    difficulty: Difficulty
    answers: tuple[Reply, ...] = field(default=(), kw_only=True)
    target: World | None = field(default=None, kw_only=True)
    proposals: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def settled(self) -> bool:
        """Whether each question has one answer. With no questions, whether there is just one world."""
        if self.answers and self.status == "open":
            return all(each.possible == each.certain for each in self.answers)
        return self.status == "unique"


def check(puzzle: Puzzle, *, over: Iterable[str] | None = None, timeout: float | None = None) -> Report:
    """Look for a second world and ways to be rid of it, for clues that add nothing, and at how hard it is.

    `over` is as for `solve`.
    """
    with time_limit(timeout):
        puzzle = puzzle if over is None else replace(puzzle, shown=tuple(selected(puzzle, over)))
        verdict = solve(puzzle)
        require_chain(puzzle, verdict)
        with Inquiry(replace(unheard(puzzle), facts=())) as declared:
            said = puzzle.testimony.items() if declared.solve() else ()
            tautologies = tuple(name for name, each in said if not declared.allows(Not(each.formula)))
            contradictions = tuple(name for name, each in said if not declared.allows(each.formula))
        examples = tuple(islice(worlds(puzzle), 2)) if verdict.status == "open" else ()
        redundant = tuple(_redundant(puzzle))
        report = Report(
            verdict.status, redundant, tautologies, contradictions, examples, difficulty(puzzle, verdict),
            answers=verdict.answers,
        )  # fmt: skip
        if verdict.status == "impossible" or (report.settled and not any(f.assumed for f in puzzle.facts)):
            return report
        target, lines = proposals(puzzle, verdict)
        return replace(report, target=target, proposals=lines)


def difficulty(puzzle: Puzzle, verdict: Verdict) -> Difficulty:
    if verdict.status == "impossible":
        return Difficulty(0, 0)
    cited = [len(step.uses) + len(step.given) for step in whole(puzzle, verdict).steps]
    return Difficulty(len(cited), max(cited, default=0))


def _redundant(puzzle: Puzzle) -> Iterator[str]:
    with Theory(puzzle) as theory:
        for name, source in theory.sources.items():
            if isinstance(source, Fact) and (source.file or source.event):
                continue  # a rulebook is not the author's to trim, and an event is built into other clues
            truth = theory.encoding.value(name, "true") if name in puzzle.testimony else theory.circuit.true()
            broken = theory.circuit.differ(truth, theory.encoding.literal(source.formula))
            if not theory.solve(
                [broken, *(switch for other, switch in theory.switches.items() if other != name)]
            ):
                yield name
