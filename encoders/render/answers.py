"""The one line that answers a format's own question."""

from collections.abc import Mapping

from reason_engine.model.names import key
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import Case, Verdict
from reason_engine.text.words import article


def answer(puzzle: Puzzle, verdict: Verdict) -> str | None:
    """The judge's line, or the replies to the puzzle's questions. None if it asks none."""
    return answer_case(puzzle, verdict)


def format_of(case: Case) -> str:
    return case.format if isinstance(case, Puzzle) else "werewolf"


def answer_case(case: Case, verdict: Verdict) -> str | None:
    format = format_of(case)
    if verdict.answers and not (isinstance(case, Puzzle) and case.asked):
        return " ".join(reply.text for reply in verdict.answers)
    if format not in ("werewolf", "logic", "prose"):
        return None
    if verdict.status == "impossible":
        return "Impossible"
    if isinstance(case, Puzzle) and verdict.method == "sat" and len(verdict.possible) < len(case.domains):
        return None  # the line is about everything, and this verdict is not
    if not isinstance(case, Puzzle) or format == "werewolf":
        return _head_count(verdict)
    if format == "prose":
        return _reply(case, verdict.forced)
    suspects = [person for person in case.people if "true" in verdict.possible[key(person, "guilty")]]
    return suspects[0] if len(suspects) == 1 else "Cannot Determine"


def answer_lines(case: Case, verdict: Verdict, line: str) -> list[str]:
    """The same answer, with a line for each question."""
    texts = [reply.text for reply in verdict.answers]
    return texts if line == " ".join(texts) else [line]


def _reply(puzzle: Puzzle, forced: Mapping[str, str]) -> str:
    if puzzle.asked:
        replies = [{None: "unknown", q.value: "yes"}.get(forced.get(q.name), "no") for q in puzzle.asked]
        return ", ".join(replies)
    return roll_call({person: forced.get(key(person, "kind")) for person in puzzle.people})


def roll_call(roles: Mapping[str, str | None]) -> str:
    """
    >>> roll_call({"Ann": "angel", "Ben": None})
    'Ann is an angel, and Ben is unknown.'
    """
    said = [
        f"{person} is {f'{article(role)} {role}' if role else 'unknown'}" for person, role in roles.items()
    ]
    *most, last = said or [""]
    return ", ".join([*most, f"and {last}" if most else last]) + "."


def _head_count(verdict: Verdict) -> str:
    from reason_engine.scale.game import GameValues

    if isinstance(verdict.possible, GameValues):
        return f"0 {verdict.possible.wolf_count}"  # the world in which all are wolves always fits
    values = list(verdict.possible.values())
    return f"{values.count(('villager',))} {values.count(('wolf',))}"
