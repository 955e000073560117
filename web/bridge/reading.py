"""The page's text as a `Puzzle`, and what the visitor says about it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypedDict

from reason_engine import Fact, InputError, Is, Not, Puzzle, Verdict, solve
from reason_engine.encoders import parse
from reason_engine.encoders.language.asking import assume, fact_about
from reason_engine.text.english import English


class Pick(TypedDict):
    """That a cell has a value, or lacks it."""

    name: str
    value: str
    holds: bool


Claim = Pick | str  # a string is a sentence


@lru_cache(maxsize=4)
def read(text: str) -> Puzzle:
    return parse(text)


@lru_cache(maxsize=4)
def solved(text: str) -> Verdict:
    return solve(read(text))


def supposing(text: str, claims: Sequence[Claim]) -> Puzzle:
    puzzle = read(text)
    for claim in claims:
        puzzle = assume(puzzle, claim) if isinstance(claim, str) else puzzle.assuming(fact_of(puzzle, claim))
    return puzzle


def fact_of(puzzle: Puzzle, claim: Claim) -> Fact:
    if isinstance(claim, str):
        return fact_about(puzzle, claim)
    name, value = claim["name"], claim["value"]
    if value not in puzzle.domains.get(name, ()):
        raise InputError(f"{name} cannot be {value} in this puzzle")
    left = [each for each in puzzle.domains[name] if (each == value) == claim["holds"]]
    words = English(puzzle).value([puzzle.names[name]], left, denied=not claim["holds"])
    return Fact(Is(name, value) if claim["holds"] else Not(Is(name, value)), text=words)
