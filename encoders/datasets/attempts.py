"""Attempts at a puzzle of one size. Each depends only on the request and on those before it in its batch."""

import itertools
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any, TypeAlias

from reason_engine.deadline import check_time
from reason_engine.encoders.datasets.balance import Balance
from reason_engine.encoders.datasets.batches import spread
from reason_engine.encoders.datasets.claims import Said
from reason_engine.encoders.datasets.isomorphism import Likeness
from reason_engine.encoders.datasets.kinds import Kind, KindName, answer_for, plant
from reason_engine.encoders.datasets.planter import Planter, rules_of
from reason_engine.encoders.datasets.stories import NAMES, questions
from reason_engine.encoders.language.reader import read_puzzle
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import World
from reason_engine.model.names import Quality, key
from reason_engine.model.puzzle import TRUTH_VALUES
from reason_engine.queries.verdict import solve
from reason_engine.text.words import capital, numbered

# A row or a pair of twins, each with its outline. It is empty if the attempt failed.
Find: TypeAlias = list[tuple[int, dict[str, Any]]]

_BALANCED = 1500  # people in a batch that shares one balance


@dataclass(frozen=True)
class Request:
    kind: KindName
    people: int
    seed: str
    depth: int
    wolves: int | None
    steps: range | None
    balanced: bool
    twins: bool
    explain: bool
    difficulty: bool


def attempts(request: Request, wanted: int, executor: Executor | None) -> Iterator[Find]:
    """An endless stream. `wanted` only says whether the executor is worth using."""
    slow = request.explain or request.difficulty or request.steps is not None
    size = max(1, (_BALANCED if request.balanced else 20 if slow else 300) // request.people)
    batches = (range(start, start + size) for start in itertools.count(0, size))
    if executor is None or (request.balanced and request.steps is None and wanted <= size):
        return itertools.chain.from_iterable(_batch(request, numbers) for numbers in batches)
    return itertools.chain.from_iterable(spread(partial(_whole_batch, request), batches, executor, 1))


def _whole_batch(request: Request, numbers: range) -> list[Find]:
    return list(_batch(request, numbers))


def _batch(request: Request, numbers: range) -> Iterator[Find]:
    balance = Balance() if request.balanced else None
    for number in numbers:
        check_time()
        yield _attempt(request, Random(f"{request.kind}/{request.people}/{request.seed}/{number}"), balance)


def _attempt(request: Request, rng: Random, balance: Balance | None) -> Find:
    kind = plant(request.kind, rng, request.people, request.wolves, request.balanced)
    people = rng.sample(NAMES, request.people)
    planter = Planter(rng, kind, request.people, request.depth, balance)
    if (first := planter.testimony()) is None:
        return []
    versions: list[tuple[Said, World]] = [(first, kind.world)]
    if request.twins:
        if (twin := planter.twin(first)) is None:
            return []
        versions.append(twin)
    spoken = [
        [(who, claim.words(people)) for who, claims in zip(people, said, strict=True) for claim in claims]
        for said, _ in versions
    ]
    found = Find()
    for (said, world), lines, story in zip(
        versions, spoken, questions(rng, kind, people, spoken), strict=True
    ):
        testimony = "".join([f"{who}: {capital(what)}.\n" for who, what in lines])
        solution = _solution(kind, people, said, world)
        row = {
            "question": story,
            "answer": answer_for(kind, people, solution),
            "puzzle": f"people: {', '.join(people)}\n{kind.header}\n\n{testimony}",
            "solution": solution,
            "metadata": {"kind": request.kind, "size": request.people, "depth": request.depth},
        }
        if not _measure(request, row):
            return []
        formulas = [(seat, claim.formula) for seat, claims in enumerate(said) for claim in claims]
        found.append((_likeness(kind.header, len(people)).outline(formulas), row))
    for said, world in versions:
        planter.keep(said, world)
    return found


@lru_cache(maxsize=256)
def _likeness(header: str, people: int) -> Likeness:
    return Likeness(rules_of(header, people))


def _solution(kind: Kind, people: Sequence[str], said: Said, world: World) -> dict[str, str]:
    names, solution = rules_of(kind.header, len(people)).names, {}
    for spelled, value in world.items():
        name = names[spelled]
        solution[key(people[int(name.owner)], name.attribute) if isinstance(name, Quality) else spelled] = (
            value
        )
    for person, claims in zip(people, said, strict=True):
        solution |= {key(person, n): TRUTH_VALUES[holds(c.formula, world)] for n, c in enumerate(claims, 1)}
    return solution


def _measure(request: Request, row: dict[str, Any]) -> bool:
    """Add what is asked for about the row's explanation, and say whether its length is in range."""
    if request.difficulty or request.steps is not None:
        from reason_engine.explaining.report import difficulty

        puzzle = read_puzzle(row["puzzle"])
        effort = difficulty(puzzle, solve(puzzle))
        if request.steps is not None and effort.steps not in request.steps:
            return False
        if request.difficulty:
            row["metadata"]["difficulty"] = {"steps": effort.steps, "hardest": effort.hardest}
    if request.explain:
        from reason_engine.explaining.chain import explain

        steps = explain(read_puzzle(row["puzzle"]), lines=False).steps
        row["explanation"] = numbered([step.text for step in steps])
    return True
