"""Explanations: of everything that is forced, of one sentence, of the next step, or of a conflict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from reason_engine.errors import InputError, LimitError
from reason_engine.explaining.deducing import MAX_ITEMS, MAX_VALUES, Deducer, Inference
from reason_engine.explaining.narration import Narrator
from reason_engine.explaining.optimum import closest, repair
from reason_engine.explaining.proofs import Prover
from reason_engine.explaining.search import fewest
from reason_engine.explaining.shrinking import core, shrink
from reason_engine.explaining.theory import Theory
from reason_engine.formula import Formula, World
from reason_engine.model import Puzzle
from reason_engine.solving import Possible, Status, Verdict, solve


@dataclass(frozen=True)
class Step:
    """`concludes` follows from the facts and statements in `uses` and the values in `given`, all needed.

    The first line of `text` is the conclusion, and the rest is why.
    """

    concludes: Mapping[str, tuple[str, ...]]
    uses: tuple[str, ...]
    given: Mapping[str, tuple[str, ...]]
    text: str


@dataclass(frozen=True)
class Explanation:
    """`verdict` is on the sentence, if one was asked; if that is open, `examples` are two close worlds.

    With no world, `story` tells the `conflict`, and `repair` has the fewest removals that mend it.
    """

    status: Status
    steps: tuple[Step, ...] = ()
    verdict: Literal["true", "false", "open", "impossible"] | None = None
    examples: tuple[World, ...] = ()
    conflict: tuple[str, ...] = ()
    story: str = ""
    repair: tuple[str, ...] = ()


def explain(puzzle: Puzzle, formula: Formula | None = None, *, hint: bool = False) -> Explanation:
    """Every step, or those that a formula needs. With `hint`, only the next one after what is assumed."""
    if hint and formula is not None:
        raise InputError("ask for a sentence or for the next step, not for both")
    verdict = solve(puzzle)
    if formula is None and verdict.status != "impossible":
        require_chain(puzzle, verdict)
    with Theory(puzzle, formula) as theory:
        if verdict.status == "impossible":
            return _conflict(theory, formula is not None)
        if formula is not None:
            return _sentence(theory, formula, verdict)
        deducer = Deducer(theory, verdict.possible)
        if hint:
            deducer.take_assumptions()
        return Explanation(verdict.status, _tell(theory, list(islice(deducer.chain(), 1 if hint else None))))


def has_chain(puzzle: Puzzle, possible: Possible) -> bool:
    """Whether the puzzle is small enough to be explained step by step."""
    if len(puzzle.facts) + len(puzzle.statements) > MAX_ITEMS:
        return False
    return sum(len(puzzle.domains[name]) - len(values) for name, values in possible.items()) <= MAX_VALUES


def require_chain(puzzle: Puzzle, verdict: Verdict) -> None:
    if not has_chain(puzzle, verdict.possible):
        raise LimitError(
            f"a whole chain has a limit of {MAX_ITEMS:,} facts and statements, and {MAX_VALUES:,} values to "
            "rule out. One sentence can still be explained: reason explain FILE SENTENCE"
        )


def _conflict(theory: Theory, asked: bool) -> Explanation:
    _, uses = fewest(theory, [], [-theory.circuit.true()])
    story = Narrator(theory, Inference({}, [], uses, {}), {}).story(Prover(theory).contradict(uses))
    conflict = tuple(theory.items[switch] for switch in uses)
    return Explanation(
        "impossible", (), "impossible" if asked else None, (), conflict, story, tuple(repair(theory))
    )


def _sentence(theory: Theory, formula: Formula, verdict: Verdict) -> Explanation:
    for goal in (theory.sentence, -theory.sentence):
        if (uses := core(theory, [-goal], list(theory.items))) is not None:
            break
    else:
        return Explanation(verdict.status, (), "open", closest(theory.puzzle, formula))
    name = theory.names.get(abs(goal), "")
    if has_chain(theory.puzzle, verdict.possible):
        deducer, steps = Deducer(theory, verdict.possible), list[Inference]()
        chain = deducer.chain()
        while not (name and steps and theory.left_by(goal).issuperset(steps[-1].concludes.get(name, "?"))):
            if (not name and deducer.follows(goal)) or (step := next(chain, None)) is None:
                steps.append(deducer.finish(goal))
                break
            steps.append(step)
        if name in steps[-1].concludes and name not in steps[-1].headline:
            steps[-1].headline.append(name)
    else:
        concludes = {name: tuple(sorted(theory.left_by(goal)))} if name else {}
        steps = [Inference(concludes, list(concludes), shrink(theory, [-goal], uses), {})]
    told = _tell(theory, _leading_to_last(steps), goal)
    return Explanation(verdict.status, told, "true" if goal == theory.sentence else "false")


def _leading_to_last(steps: list[Inference]) -> list[Inference]:
    kept, wanted = steps[-1:], set(steps[-1].given.items())
    for step in reversed(steps[:-1]):
        if not wanted.isdisjoint(step.concludes.items()):
            kept.append(step)
            wanted.update(step.given.items())
    return kept[::-1]


def _tell(theory: Theory, inferences: Iterable[Inference], goal: int = 0) -> tuple[Step, ...]:
    prover, numbers, steps = Prover(theory), dict[str, int](), []
    for number, step in enumerate(inferences, 1):
        sentence = 0 if step.concludes else goal
        text = Narrator(theory, step, numbers).step(prover.prove(step, sentence), sentence)
        steps.append(Step(step.concludes, tuple(map(theory.items.__getitem__, step.uses)), step.given, text))
        numbers |= dict.fromkeys(step.concludes, number)
    return tuple(steps)
