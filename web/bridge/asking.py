"""Why something holds, the whole solution, and why there is no world."""

from dataclasses import replace
from typing import Literal, TypedDict

from bridge.board import Values, values
from bridge.places import Places, Span, spans_of
from bridge.reading import Claim, fact_of, supposing
from reason_engine import Explanation, Puzzle, Step, explain
from reason_engine.encoders.language.asking import questions_in
from reason_engine.model.puzzle import citable
from reason_engine.text.citations import quoted
from reason_engine.text.words import capital

_VERDICTS = {"true": "{}: that is true.", "false": "{}: that is false.", "open": "{}: that is open."}


class Move(TypedDict):
    """One step, with the clues that it uses and the values that it leaves."""

    claim: str
    reasons: list[str]
    spans: list[Span]
    concludes: Values


class Account(TypedDict):
    """With no world, the moves are the clash and then its repair."""

    verdict: Literal["true", "false", "open", "impossible"] | None
    outcome: str
    moves: list[Move]


def why(text: str, supposed: list[Claim], claim: Claim) -> Account:
    puzzle = supposing(text, supposed)
    if isinstance(claim, str) and (asked := questions_in(puzzle, claim)):
        return _account(text, puzzle, explain(replace(puzzle, questions=tuple(asked))))
    fact = fact_of(puzzle, claim)
    account = _account(text, puzzle, explanation := explain(puzzle, fact.formula))
    if frame := _VERDICTS.get(explanation.verdict or ""):
        account["outcome"] = frame.format(capital(fact.text.rstrip("?")))
    return account


def steps(text: str, supposed: list[Claim]) -> Account:
    puzzle = supposing(text, supposed)
    return _account(text, puzzle, explain(puzzle))


def move_of(step: Step, clues: dict[str, Span]) -> Move:
    spans, reasons = spans_of(step.uses, clues), step.text.splitlines()
    return Move(claim=step.claim, reasons=reasons, spans=spans, concludes=values(step.concludes))


def _account(text: str, puzzle: Puzzle, explanation: Explanation) -> Account:
    clues, sources = Places(text).clues(puzzle), citable(puzzle)
    if explanation.status != "impossible":
        moves = [move_of(step, clues) for step in explanation.steps]
        return Account(verdict=explanation.verdict, outcome=explanation.answer, moves=moves)
    if not explanation.conflict:
        return Account(
            verdict="impossible", outcome="The declarations cannot be met, whatever is said.", moves=[]
        )
    removals = [quoted(puzzle, name, sources[name]) for name in explanation.repair]
    parts = [
        ("Why they clash", explanation.story.splitlines(), explanation.conflict),
        ("The least to remove", removals, explanation.repair),
    ]
    moves = [
        Move(claim=claim, reasons=why, spans=spans_of(n, clues), concludes={}) for claim, why, n in parts
    ]
    return Account(verdict="impossible", outcome=explanation.answer, moves=moves)
