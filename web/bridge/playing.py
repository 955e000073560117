"""A puzzle as a game. Nothing here gives away more than the player has marked or asked for."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from bridge.asking import Move, move_of
from bridge.board import Table, Values, board, sought
from bridge.reading import Pick, fact_of, read, solved, supposing
from bridge.writing import answer_lines
from reason_engine import InputError, explain
from reason_engine.encoders import generate
from reason_engine.encoders.datasets.kinds import KindName
from reason_engine.model.puzzle import Statement, citable

Judgement = Literal["follows", "wrong", "unknowable"]
_TOLD: dict[Judgement, str] = {
    "follows": "That follows: {}.",
    "wrong": "That is wrong: the clues rule out that {}.",
    "unknowable": "That cannot be known yet: the clues leave open whether {}.",
}


class Clue(TypedDict):
    """A fact has no speaker."""

    name: str
    speaker: str
    text: str


class Game(TypedDict):
    """`known` is what the marks leave. `solution` is empty until `found` reaches `goal`."""

    setting: list[str]
    clues: list[Clue]
    questions: list[str]
    board: list[Table]
    known: Values
    found: int
    goal: int
    solution: list[str]


class Told(TypedDict):
    judgement: Judgement
    message: str


class Hint(TypedDict):
    """Three strengths: `where`, the move's claim, and its reasons. `marks` would record what it concludes."""

    where: str
    uses: list[str]
    move: Move
    marks: list[Pick]


def game(text: str, marks: list[Pick]) -> Game:
    puzzle, verdict = read(text), solved(text)
    if verdict.status == "impossible":
        raise InputError("this puzzle contradicts itself, so it cannot be played")
    known = _known(text, marks)
    goals = [name for name in sought(puzzle) if len(verdict.possible[name]) == 1]
    found = sum(len(known[name]) == 1 for name in goals)
    clues = [
        Clue(name=name, speaker=clue.speaker if isinstance(clue, Statement) else "", text=f"{clue.text}.")
        for name, clue in citable(puzzle).items()
        if clue.text and (isinstance(clue, Statement) or not clue.file)
    ]
    return Game(
        setting=[f"{rule.text}." for rule in puzzle.rules if rule.text],
        clues=clues,
        questions=[question.text for question in puzzle.questions],
        board=board(puzzle),
        known=known,
        found=found,
        goal=len(goals),
        solution=answer_lines(puzzle, verdict) if goals and found == len(goals) else [],
    )


def mark(text: str, pick: Pick) -> Told:
    words, judgement = fact_of(read(text), pick).text, _judged(text, pick)
    return Told(judgement=judgement, message=_TOLD[judgement].format(words))


def hint(text: str, marks: list[Pick]) -> Hint | None:
    """The easiest step from what is marked. None if nothing more is forced."""
    known = _known(text, marks)
    for step in explain(supposing(text, _sound(text, marks)), hint=True).steps:
        made = [
            Pick(name=name, value=value, holds=len(left) == 1)
            for name, left in step.concludes.items()
            for value in (left if len(left) == 1 else [each for each in known[name] if each not in left])
        ]
        return Hint(
            where="Look at the clues that are lit.", uses=list(step.uses), move=move_of(step, {}), marks=made
        )
    return None


def invent(kind: KindName, people: int, difficulty: Literal["easy", "medium", "hard"], seed: int) -> str:
    depth = {"easy": 1 + (kind == "knights"), "medium": 2, "hard": 3}[difficulty]
    return str(next(generate(kind, people, seed=seed, depth=depth))["puzzle"])


def _judged(text: str, pick: Pick) -> Judgement:
    left = solved(text).possible.get(pick["name"], ())
    fits = {(value == pick["value"]) == pick["holds"] for value in left}
    return "wrong" if True not in fits else "unknowable" if False in fits else "follows"


def _sound(text: str, marks: Sequence[Pick]) -> list[Pick]:
    """Marks are stored, so they are not trusted."""
    domains = read(text).domains
    real = (each for each in marks if each["value"] in domains.get(each["name"], ()))
    return [each for each in real if _judged(text, each) == "follows"]


def _known(text: str, marks: Sequence[Pick]) -> Values:
    known = {name: list(domain) for name, domain in read(text).domains.items()}
    for each in _sound(text, marks):
        known[each["name"]] = [v for v in known[each["name"]] if (v == each["value"]) == each["holds"]]
    return known
