"""A puzzle as a game. Nothing here gives away more than the player has marked or asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypedDict, get_args

from bridge.board import Table, Values, board, sought, values
from bridge.glossary import plain
from bridge.reading import Pick, fact_of, read, solved, supposing
from bridge.writing import answer_lines
from reason_engine import InputError, Puzzle, explain, solve
from reason_engine.encoders import generate, parse
from reason_engine.encoders.datasets.kinds import KindName
from reason_engine.encoders.language.book import book_of
from reason_engine.encoders.language.tokens import text_of
from reason_engine.encoders.render.setting import setting, stopped, words_of
from reason_engine.explaining.report import difficulty
from reason_engine.model.puzzle import Statement, citable

Judgement = Literal["follows", "wrong", "unknowable"]
Level = Literal["easy", "medium", "hard"]
_DEPTHS = {"knights": (2, 2, 3), "detective": (1, 1, 1)}  # by level, where 1, 2, 3 is not to be had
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
    """`known` is what the marks leave. `solution` is empty until `found` reaches `goal`.

    `rules` are the definitions, and the facts of the rulebooks.
    """

    setting: list[str]
    rules: list[str]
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
    """Three strengths: `where`, `what` and `why`. `marks` would record what it concludes."""

    where: str
    what: str
    why: list[str]
    uses: list[str]
    marks: list[Pick]


def game(text: str, marks: list[Pick]) -> Game:
    puzzle, verdict = read(text), solved(text)
    if verdict.status == "impossible":
        raise InputError("this puzzle contradicts itself, so it cannot be played")
    known = _known(text, marks)
    goals = [name for name in sought(puzzle) if len(verdict.possible[name]) == 1]
    found = sum(len(known[name]) == 1 for name in goals)
    clues = [
        Clue(
            name=name,
            speaker=clue.speaker if isinstance(clue, Statement) else "",
            text=words_of(puzzle, clue),
        )
        for name, clue in citable(puzzle).items()
        if isinstance(clue, Statement) or not clue.file
    ]
    return Game(
        setting=setting(puzzle),
        rules=list(_rules(puzzle)),
        clues=clues,
        questions=[question.text for question in puzzle.questions],
        board=board(puzzle, hidden=True),
        known=known,
        found=found,
        goal=len(goals),
        solution=answer_lines(puzzle, verdict) if goals and found == len(goals) else [],
    )


def _rules(puzzle: Puzzle) -> Iterator[str]:
    yield from (words_of(puzzle, fact) for fact in puzzle.facts if fact.file)
    for phrase in book_of(puzzle).phrases:
        if phrase.kind == "means":
            yield stopped(f"“{plain(phrase.text)}” means {text_of(phrase.body).strip()}")
        elif phrase.kind == "known":
            yield f"“{plain(phrase.text)}” is true only where a fact says so."


def mark(text: str, pick: Pick) -> Told:
    words, judgement = fact_of(read(text), pick).text, _judged(text, pick)
    return Told(judgement=judgement, message=_TOLD[judgement].format(words))


def hint(text: str, marks: list[Pick]) -> Hint | None:
    """The easiest step from what is marked. None if nothing more is forced."""
    known = _known(text, marks)
    # The game is to fill the grid, which may take more than the questions do.
    found = explain(replace(supposing(text, _sound(text, marks)), questions=()), hint=True, lines=False)
    for step in found.steps:
        made = [
            Pick(name=name, value=value, holds=len(left) == 1)
            for name, left in step.concludes.items()
            for value in (left if len(left) == 1 else [each for each in known[name] if each not in left])
        ]
        where, what, why = found.hints
        return Hint(where=where, what=what, why=why.splitlines(), uses=list(step.uses), marks=made)
    return None


def invent(kind: KindName, people: int, level: Level, seed: int) -> str:
    """A harder level has deeper statements. Levels of one depth are told apart by their solutions' steps."""
    depths, rank = _DEPTHS.get(kind, (1, 2, 3)), get_args(Level).index(level)
    if depths.count(depths[rank]) == 1:
        return str(next(generate(kind, people, seed=seed, depth=depths[rank]))["puzzle"])
    drafts = [
        str(row["puzzle"]) for row in generate(kind, people, len(depths), seed=seed, depth=depths[rank])
    ]
    return sorted(drafts, key=_effort)[rank]


def _effort(text: str) -> tuple[int, int]:
    effort = difficulty(puzzle := parse(text), solve(puzzle))
    return effort.steps, effort.hardest


@lru_cache(maxsize=1)
def _possible(text: str) -> Values:
    """Of every name, for the way to what is shown may lead through the rest."""
    return values(solve(replace(read(text), shown=(), questions=())).possible)


def _judged(text: str, pick: Pick) -> Judgement:
    left = _possible(text).get(pick["name"], ())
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
