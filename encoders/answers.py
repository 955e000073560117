"""The one line that answers a format's own question."""

from reason_engine.encoders.formats import Case
from reason_engine.model import Puzzle
from reason_engine.solving import Verdict


def answer(puzzle: Puzzle, verdict: Verdict) -> str | None:
    """The judge's line, or the reply to the question that prose asks. A `.puzzle` file asks none."""
    return answer_case(puzzle, verdict)


def answer_case(case: Case, verdict: Verdict) -> str | None:
    format = case.format if isinstance(case, Puzzle) else "werewolf"
    if format not in ("werewolf", "logic", "prose"):
        return None
    if verdict.status == "impossible":
        return "Impossible"
    if not isinstance(case, Puzzle) or format == "werewolf":
        return _head_count(verdict)
    suspects = [person for person in case.people if "true" in verdict.possible[f"{person}.guilty"]]
    return suspects[0] if len(suspects) == 1 else "Cannot Determine"


def _head_count(verdict: Verdict) -> str:
    from reason_engine.game import GameValues

    if isinstance(verdict.possible, GameValues):
        return f"0 {verdict.possible.wolf_count}"  # the world in which all are wolves always fits
    values = list(verdict.possible.values())
    return f"{values.count(('villager',))} {values.count(('wolf',))}"
