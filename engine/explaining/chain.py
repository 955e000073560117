"""Explanations: of the answer, of one sentence, of the next step, or of a conflict."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from reason_engine.compile.passes import PLAIN, encode
from reason_engine.deadline import time_limit
from reason_engine.errors import InputError, LimitError
from reason_engine.explaining.board import CLASH, leading_to
from reason_engine.explaining.digest import Digest
from reason_engine.explaining.gist import Gist
from reason_engine.explaining.goals import goals_of, sought, summary
from reason_engine.explaining.hitting_sets import fewest
from reason_engine.explaining.narration import Narrator
from reason_engine.explaining.network import Network
from reason_engine.explaining.optimum import closest, repair
from reason_engine.explaining.passages import Outline
from reason_engine.explaining.plans import Planner, TooLong
from reason_engine.explaining.steps import Step as Step
from reason_engine.explaining.steps import briefest, confirmed, narrowed, tightened
from reason_engine.explaining.theory import Bounded, Theory
from reason_engine.explaining.wording import Bridges, Wording, together, truth
from reason_engine.model.formula import Formula, Is, Not, World, names_in, negate
from reason_engine.model.names import owner_in
from reason_engine.model.puzzle import Puzzle, citable, numbered_facts
from reason_engine.model.validation import validate
from reason_engine.queries.inquiry import ask
from reason_engine.queries.verdict import Possible, Status, Verdict, solve, solve_case
from reason_engine.sat.mus import shrink
from reason_engine.text.citations import named
from reason_engine.text.phrasing import to_you
from reason_engine.text.words import abridged, joined

if TYPE_CHECKING:
    from reason_engine.scale.game import Game

MAX_ITEMS = 1_000  # facts and statements, for a whole chain
MAX_VALUES = 10_000  # ruled out, for a whole chain
_PAGE = 450  # words; where there are definitions, a longer explanation gives way to a digest

_OPEN = "The sentence is open. Here are two worlds that differ on it, and in little else."


@dataclass(frozen=True)
class Explanation:
    """`verdict` is on the sentence, if one was asked; if that is open, `examples` are two close worlds.

    With no world, `story` tells the `conflict`, and `repair` has the fewest removals that mend it.
    `answer` is what it all comes to. The `hints` for a next step say where to look, what follows, and why.
    """

    status: Status
    steps: tuple[Step, ...] = ()
    verdict: Literal["true", "false", "open", "impossible"] | None = None
    examples: tuple[World, ...] = ()
    conflict: tuple[str, ...] = ()
    story: str = ""
    repair: tuple[str, ...] = ()
    answer: str = field(default="", kw_only=True)
    hints: tuple[str, ...] = field(default=(), kw_only=True)


def explain(
    puzzle: Puzzle,
    formula: Formula | None = None,
    *,
    hint: bool = False,
    lines: bool = True,
    timeout: float | None = None,
) -> Explanation:
    """The steps to the answer, or to a formula. With `hint`, only the next one after what is assumed.

    Turn `lines` off for a reader who does not have the file: no clue is then cited by its line.
    """
    if not lines:
        facts = tuple(replace(each, line=0) for each in puzzle.facts)
        puzzle = replace(puzzle, facts=facts, statements=tuple(replace(s, line=0) for s in puzzle.statements))
    if hint and formula is not None:
        raise InputError("ask for a sentence or for the next step, not for both")
    with time_limit(timeout):
        if isinstance(formula, Is) and len(puzzle.statements) > MAX_ITEMS:
            from reason_engine.scale.game import Game

            if (game := Game.of(puzzle)) and (found := explain_role(game, formula)):
                return found
        verdict = solve(puzzle)
        if formula is not None:
            validate(puzzle, formula)
        if verdict.status == "impossible":
            return _addressed(puzzle, _conflict(puzzle, formula))
        if formula is not None:
            return _addressed(puzzle, _sentence(puzzle, formula, verdict))
        require_chain(puzzle, verdict)
        return _addressed(puzzle, _next(puzzle, verdict) if hint else whole(puzzle, verdict))


def explain_role(game: "Game", claim: Is) -> Explanation | None:
    """As `explain`, without making a puzzle of a large game. None, unless it is about a forced wolf."""
    from reason_engine.scale.trail import trail

    verdict, player = solve_case(game, "array", None, False), owner_in(claim.name, "role")
    if not player or verdict.possible.get(claim.name) != ("wolf",) or claim.value not in ("wolf", "villager"):
        return None
    true = claim.value == "wolf"
    return _judged(verdict, (_one_step(*trail(game, int(player) - 1), claim, true),), true)


def _addressed(puzzle: Puzzle, explanation: Explanation) -> Explanation:
    if "You" not in puzzle.people:
        return explanation
    steps = tuple(
        replace(each, text=to_you(each.text), claim=to_you(each.claim)) for each in explanation.steps
    )
    story, answer, *hints = map(to_you, [explanation.story, explanation.answer, *explanation.hints])
    return replace(explanation, steps=steps, story=story, answer=answer, hints=tuple(hints))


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


def whole(puzzle: Puzzle, verdict: Verdict) -> Explanation:
    """Of a puzzle that has a world."""
    network = Network(puzzle)
    steps = _steps(network, verdict, goals_of(network, verdict))
    return Explanation(verdict.status, steps, answer=summary(network, verdict))


def _steps(
    network: Network, verdict: Verdict, goals: Sequence[Formula], true: bool | None = None, hint: bool = False
) -> tuple[Step, ...]:
    """`true` is the truth of the one goal, if that is a sentence that was asked about.

    For a hint, what is assumed is known from the start, and no given fact is a goal.
    """
    if not goals:
        return ()
    literals = [network.ask(each, "the sentence" * (true is not None)) for each in goals]
    literals = [-literals[0]] if true is False else list(dict.fromkeys(literals))
    with Theory(network.puzzle) as theory:
        planner, facts = Planner(network, theory, network.is_a_game), numbered_facts(network.puzzle)
        stated = set(planner.stated([n for n, fact in facts.items() if not fact.file]) if hint else ())
        assumed = {name for name, fact in facts.items() if fact.assumed and hint}
        known = list(filter(network.name_of, planner.stated(assumed)))
        try:
            steps = _by_moves(
                network, theory, planner, [x for x in literals if x not in stated], known, stated
            )
        except TooLong:
            steps = None
        if steps is not None and (hint or not network.is_a_game or _words(steps) <= _PAGE):
            return steps
        search = Digest(theory, sought(network, verdict.possible), narrowed(network, {}, stated))
        findings, start = (
            search.findings([negate(goals[0])] if true is False else goals),
            narrowed(network, {}, known),
        )
        findings = [search.from_scratch(each, start) for each in findings[:1]] if hint else findings
        title = "" if true is None else f"the sentence is {truth(true)}"
        digest = tuple(Gist(theory, Wording(network, {}), start).steps(findings, title))
        return steps if steps is not None and _words(steps) < 1.3 * _words(digest) else digest


def _words(steps: Sequence[Step]) -> int:
    return sum(len(step.text.split()) for step in steps)


def _by_moves(
    network: Network, theory: Theory, planner: Planner, goals: list[int], known: list[int], stated: set[int]
) -> tuple[Step, ...]:
    plans = planner.plans(goals, known)
    # No step is spent on reading the answer to a question off the values that decide it.
    asked = (each for each in plans[0] if each.source.kind == "question")
    if read := {each.literal: each.premises for each in asked if not network.asked.get(abs(each.literal))}:
        goals = [lit for goal in goals for lit in read.get(goal, [goal]) if lit not in stated]
        plans = [leading_to(goals, reversed(plans[0]))]
    draft = tightened(briefest(network, plans, goals), theory, planner)
    draft.results = [[lit for lit in results if lit not in stated] for results in draft.results]
    return tuple(confirmed(draft, theory, known))


def _next(puzzle: Puzzle, verdict: Verdict) -> Explanation:
    network = Network(puzzle)
    steps = _steps(network, verdict, goals_of(network, verdict), hint=True)[:1]
    if not steps:
        return Explanation(verdict.status, answer="There is no next step: nothing more is forced.")
    (step,), words = steps, Wording(network, {})
    places = [words.cite(clue) for clue in step.uses]
    recalled = together(words.english.values(step.given))
    where = f"Look at {joined(abridged(places, 6))}" if places else "See what is left"
    where += f", and recall that {recalled}." if recalled else "."
    what = step.claim or summary(network, verdict)
    return Explanation(verdict.status, steps, answer=what, hints=(where, what, step.text))


def _conflict(puzzle: Puzzle, formula: Formula | None) -> Explanation:
    with Theory(puzzle) as theory:
        uses = fewest(theory)
        conflict, mend = tuple(theory.items[switch] for switch in uses), tuple(repair(theory))
        story = _in_one_go(theory, conflict, None, {}) if conflict else ""
    clash = f"{named(puzzle, conflict)} cannot {'stand together' if len(conflict) > 1 else 'stand'}"
    answer = (
        f"There is no world: {clash if conflict else 'the declarations cannot be met, whatever is said'}."
    )
    verdict: Literal["impossible"] | None = None if formula is None else "impossible"
    return Explanation("impossible", (), verdict, (), conflict, story, mend, answer=answer)


def _sentence(puzzle: Puzzle, formula: Formula, verdict: Verdict) -> Explanation:
    if isinstance(formula, Is) and len(values := verdict.possible.get(formula.name, ())) == 1:
        true = formula.value in values
    elif (answer := ask(puzzle, formula).verdict) == "open":
        return Explanation(verdict.status, (), "open", closest(puzzle, formula), answer=_OPEN)
    else:
        true = answer == "true"
    if has_chain(puzzle, verdict.possible):
        network = Network(puzzle)
        steps = _steps(network, verdict, [formula], true)
    else:
        steps = (_one_step(*_excerpt(puzzle, Not(formula) if true else formula), formula, true),)
    return _judged(verdict, steps, true)


def _judged(verdict: Verdict, steps: tuple[Step, ...], true: bool) -> Explanation:
    outcome: Literal["true", "false"] = "true" if true else "false"
    return Explanation(verdict.status, steps, outcome, answer=f"The sentence is {outcome}.")


def _one_step(part: Puzzle, bridges: Bridges, formula: Formula, true: bool) -> Step:
    claim = formula if true else Not(formula)
    with Theory(part) as theory:
        goal = theory.encoding.literal(claim)
        clues = [theory.items[switch] for switch in shrink(theory, [-goal], list(theory.items))]
        text = _in_one_go(theory, clues, (formula, true), bridges)
    atom, concludes = formula, {}
    while isinstance(atom, Not):
        atom, true = atom.part, not true
    if isinstance(atom, Is):
        concludes[atom.name] = tuple(sorted(v for v in part.domains[atom.name] if (v == atom.value) == true))
    uses = tuple(each for clue in clues for each in bridges.get(clue, [clue]))
    return Step(concludes, uses, {}, text, claim=f"The sentence is {truth(claim is formula)}.")


def _in_one_go(
    theory: Theory, clues: Collection[str], claim: tuple[Formula, bool] | None, bridges: Bridges
) -> str:
    """How these clues, which are all needed, give a formula its truth. With none, how they clash."""
    puzzle = theory.puzzle
    if len(puzzle.facts) + len(puzzle.statements) > MAX_ITEMS:
        from reason_engine.scale.excerpt import part_of

        sources = citable(puzzle)
        formulas = [*(sources[clue].formula for clue in clues), *(rule.when for rule in puzzle.rules)]
        puzzle = part_of(puzzle, set(clues), names_in([*formulas, *([claim[0]] if claim else [])]))
    network = Network(puzzle)
    goal = network.ask(claim[0], "the sentence") * (1 if claim[1] else -1) if claim else CLASH
    try:
        planner = Planner(network, theory, network.is_a_game and not claim)
        plans = (planner.head_on(goal, clues) if bridges and claim else []) or planner.plans(
            [goal], (), clues
        )
    except TooLong:
        return Gist(theory, Wording(network, {}), {}).clash(list(clues))
    outlines = [Outline(network, plan, [goal]) for plan in plans[:6]]
    texts = (
        Narrator(network, each, bridges).step(each.passages, [each.quiet[goal]] if goal in each.quiet else [])
        for each in outlines
    )
    return min(texts, key=len)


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
