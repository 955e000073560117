"""Explanations: of everything that is forced, of one sentence, of the next step, or of a conflict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from reason_engine.compile.passes import PLAIN, encode
from reason_engine.deadline import time_limit
from reason_engine.errors import InputError, LimitError
from reason_engine.explaining.deduction import MAX_ITEMS, MAX_VALUES, Deducer, Inference
from reason_engine.explaining.hitting_sets import fewest
from reason_engine.explaining.narration import NO_BRIDGES, Bridges, Narrator
from reason_engine.explaining.optimum import closest, repair
from reason_engine.explaining.proofs import Prover
from reason_engine.explaining.theory import Bounded, Theory
from reason_engine.model.formula import Formula, Is, Not, World
from reason_engine.model.puzzle import Puzzle
from reason_engine.model.validation import validate
from reason_engine.queries.inquiry import ask
from reason_engine.queries.verdict import Possible, Status, Verdict, solve
from reason_engine.sat.mus import shrink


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


def explain(
    puzzle: Puzzle,
    formula: Formula | None = None,
    *,
    hint: bool = False,
    lines: bool = True,
    timeout: float | None = None,
) -> Explanation:
    """Every step, or those that a formula needs. With `hint`, only the next one after what is assumed.

    Turn `lines` off for a reader who does not have the file: no clue is then cited by its line.
    """
    if not lines:
        facts = tuple(replace(each, line=0) for each in puzzle.facts)
        puzzle = replace(puzzle, facts=facts, statements=tuple(replace(s, line=0) for s in puzzle.statements))
    if hint and formula is not None:
        raise InputError("ask for a sentence or for the next step, not for both")
    with time_limit(timeout):
        verdict = solve(puzzle)
        if formula is not None:
            validate(puzzle, formula)
        if verdict.status == "impossible":
            return _conflict(puzzle, formula)
        return _whole(puzzle, verdict, hint) if formula is None else _sentence(puzzle, formula, verdict)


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


def _whole(puzzle: Puzzle, verdict: Verdict, hint: bool) -> Explanation:
    require_chain(puzzle, verdict)
    with Theory(puzzle) as theory:
        deducer = Deducer(theory, verdict.possible)
        if hint:
            deducer.take_assumptions()
        return Explanation(verdict.status, _tell(theory, list(islice(deducer.chain(), 1 if hint else None))))


def _conflict(puzzle: Puzzle, formula: Formula | None) -> Explanation:
    with Theory(puzzle, formula) as theory:
        _, uses = fewest(theory, [], [-theory.circuit.true()])
        story = Narrator(theory, Inference({}, [], uses, {}), {}).story(Prover(theory).contradict(uses))
        conflict, mend = tuple(theory.items[switch] for switch in uses), tuple(repair(theory))
    return Explanation("impossible", (), None if formula is None else "impossible", (), conflict, story, mend)


def _sentence(puzzle: Puzzle, formula: Formula, verdict: Verdict) -> Explanation:
    if isinstance(formula, Is) and len(values := verdict.possible.get(formula.name, ())) == 1:
        true = formula.value in values
    elif (answer := ask(puzzle, formula).verdict) == "open":
        return Explanation(verdict.status, (), "open", closest(puzzle, formula))
    else:
        true = answer == "true"
    small = has_chain(puzzle, verdict.possible)
    part, bridges = (puzzle, {}) if small else _excerpt(puzzle, Not(formula) if true else formula)
    with Theory(part, formula) as theory:
        goal = theory.sentence if true else -theory.sentence
        steps = _steps_to(theory, goal, verdict.possible) if small else [_one_step(theory, goal)]
        return Explanation(verdict.status, _tell(theory, steps, goal, bridges), "true" if true else "false")


def _excerpt(puzzle: Puzzle, denial: Formula) -> tuple[Puzzle, Bridges]:
    from reason_engine.scale.excerpt import Compiled, excerpt

    def compiled(part: Puzzle, formula: Formula) -> Compiled:
        encoding = encode(part, circuit := Bounded(), PLAIN)
        lit, origins = encoding.literal(formula), encoding.origins
        clues = [name if kind in ("fact", "statement", "rule") else "" for kind, name, _ in origins]
        ruled = [index for index, origin in enumerate(origins) if origin.rule]
        clauses, clues = circuit.clauses + circuit.definitions, clues + [""] * len(circuit.definitions)
        return Compiled(circuit.variables, clauses, clues, ruled, encoding.first, lit)

    return excerpt(puzzle, denial, compiled)


def _one_step(theory: Theory, goal: int) -> Inference:
    name = theory.names.get(abs(goal), "")
    concludes = {name: tuple(sorted(theory.left_by(goal)))} if name else {}
    return Inference(concludes, list(concludes), shrink(theory, [-goal], list(theory.items)), {})


def _steps_to(theory: Theory, goal: int, possible: Possible) -> list[Inference]:
    name, deducer, steps = theory.names.get(abs(goal), ""), Deducer(theory, possible), list[Inference]()
    chain = deducer.chain()
    while not (name and steps and theory.left_by(goal).issuperset(steps[-1].concludes.get(name, "?"))):
        if (not name and deducer.follows(goal)) or (step := next(chain, None)) is None:
            steps.append(deducer.finish(goal))
            break
        steps.append(step)
    if name in steps[-1].concludes and name not in steps[-1].headline:
        steps[-1].headline.append(name)
    return _leading_to_last(steps)


def _leading_to_last(steps: list[Inference]) -> list[Inference]:
    kept, wanted = steps[-1:], set(steps[-1].given.items())
    for step in reversed(steps[:-1]):
        if not wanted.isdisjoint(step.concludes.items()):
            kept.append(step)
            wanted.update(step.given.items())
    return kept[::-1]


def _tell(
    theory: Theory, inferences: Iterable[Inference], goal: int = 0, bridges: Bridges = NO_BRIDGES
) -> tuple[Step, ...]:
    prover, numbers, steps = Prover(theory), dict[str, int](), []
    for number, step in enumerate(inferences, 1):
        sentence = 0 if step.concludes else goal
        text = Narrator(theory, step, numbers, bridges).step(prover.prove(step, sentence), sentence)
        items = [theory.items[switch] for switch in step.uses]
        uses = tuple(each for item in items for each in bridges.get(item, [item]))
        steps.append(Step(step.concludes, uses, step.given, text))
        numbers |= dict.fromkeys(step.concludes, number)
    return tuple(steps)
