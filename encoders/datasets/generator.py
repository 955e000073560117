"""Rows of new puzzles, each with exactly one solution."""

import itertools
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, get_args

from reason_engine.deadline import within
from reason_engine.encoders.datasets.batches import spread
from reason_engine.encoders.datasets.isomorphism import Likeness
from reason_engine.encoders.datasets.kinds import KindName, answer_for, plant
from reason_engine.encoders.datasets.planter import Planter, rules_of
from reason_engine.encoders.datasets.stories import NAMES, question
from reason_engine.encoders.language.reader import read_puzzle
from reason_engine.errors import InputError, LimitError
from reason_engine.model.evaluation import holds
from reason_engine.model.names import Quality, key
from reason_engine.model.puzzle import TRUTH_VALUES, Statement
from reason_engine.queries.verdict import solve
from reason_engine.text.words import capital, counted

MAX_PEOPLE = len(NAMES)
MAX_DEPTH = 4
PATIENCE = 6_000  # people in the attempts in a row that give nothing new, before giving up


@dataclass(frozen=True)
class _Request:
    kind: KindName
    people: int
    seed: int
    depth: int
    wolves: int | None
    steps: range | None
    explain: bool


def generate(
    kind: KindName,
    people: int,
    count: int = 1,
    *,
    seed: int = 0,
    depth: int | None = None,
    wolves: int | None = None,
    min_steps: int | None = None,
    max_steps: int | None = None,
    explain: bool = False,
    executor: Executor | None = None,
    timeout: float | None = None,
) -> Iterator[dict[str, Any]]:
    """Rows ready for JSON. They depend on the arguments alone, whatever the executor.

    `depth` is the most levels in a statement: 1 is a plain claim. If no new puzzle turns up for a long
    time, iterating raises `LimitError`.
    """
    depth = (1 if kind == "werewolf" else 2) if depth is None else depth
    low, high = min_steps or 0, 10**9 if max_steps is None else max_steps
    kinds, mirrored = get_args(KindName), kind == "knights" and depth == 1
    faults = [
        (kind not in kinds, f"unknown kind {kind!r}: choose from {', '.join(kinds)}"),
        (not 2 <= people <= MAX_PEOPLE, f"the number of people must be from 2 to {MAX_PEOPLE}"),
        (count < 0, "the count cannot be negative"),
        (not 1 <= depth <= MAX_DEPTH, f"the depth must be from 1 to {MAX_DEPTH}"),
        (mirrored, "at depth 1, swapping knights and knaves always gives a second solution"),
        (wolves is not None and kind != "werewolf", "only the werewolf kind has wolves"),
        (wolves is not None and not 0 < wolves < people, f"there must be 1 to {people - 1} wolves"),
        (not 0 <= low <= high or high < 1, "no number of steps is in that range"),
    ]
    for faulty, cause in faults:
        if faulty:
            raise InputError(cause)
    steps = None if min_steps is None and max_steps is None else range(low, high + 1)
    request = _Request(kind, people, seed, 1 if kind == "detective" else depth, wolves, steps, explain)
    return within(timeout, _rows(request, count, executor))


def _rows(request: _Request, count: int, executor: Executor | None) -> Iterator[dict[str, Any]]:
    seen: set[int] = set()
    slow = request.explain or request.steps is not None
    batch = max(1, (20 if slow else 300) // request.people)
    attempts = spread(partial(_attempt, request), itertools.count(), executor, batch)
    while len(seen) < count:
        patience = PATIENCE // request.people
        tries = itertools.islice(attempts, patience)
        found = next((each for each in tries if each and each[0] not in seen), None)
        if found is None:
            raise LimitError(
                f"after {counted(len(seen), 'puzzle')} of {count:,}, {patience:,} attempts in a row gave "
                "no new one that meets the request. Allow more people, more depth or a wider range of steps"
            )
        seen.add(found[0])
        yield {"id": f"{request.kind}-{request.people}-{request.seed}-{len(seen)}", **found[1]}


def _attempt(request: _Request, number: int) -> tuple[int, dict[str, Any]] | None:
    """A row and its outline. It depends only on the request and the number of the attempt."""
    rng = Random(f"{request.kind}/{request.people}/{request.seed}/{number}")
    kind, people = plant(request.kind, rng, request.people, request.wolves), rng.sample(NAMES, request.people)
    said = Planter(rng, kind, people, request.depth).testimony()
    if said is None:
        return None
    spoken = [(people[seat], claim.words) for seat, claims in enumerate(said) for claim in claims]
    testimony = "".join([f"{who}: {capital(what)}.\n" for who, what in spoken])
    text = f"people: {', '.join(people)}\n{kind.header}\n\n{testimony}"
    unspoken, solution = rules_of(kind.header, len(people)), {}
    for spelled, value in kind.world.items():
        name = unspoken.names[spelled]
        owned = key(people[int(name.owner)], name.attribute) if isinstance(name, Quality) else spelled
        solution[owned] = value
    for person, claims in zip(people, said, strict=True):
        turns = enumerate(claims, 1)
        solution |= {key(person, n): TRUTH_VALUES[holds(each.formula, kind.world)] for n, each in turns}
    row = {
        "question": question(rng, kind.setting, people, spoken, kind.closing),
        "answer": answer_for(kind, people, solution),
        "puzzle": text,
        "solution": solution,
    }
    if request.steps is not None:
        from reason_engine.explaining.report import difficulty

        puzzle = read_puzzle(text)
        if difficulty(puzzle, solve(puzzle)).steps not in request.steps:
            return None
    if request.explain:
        from reason_engine.explaining.chain import explain
        from reason_engine.text.words import numbered

        row["explanation"] = numbered([step.text for step in explain(read_puzzle(text)).steps])
    seated = enumerate(said)
    statements = tuple(Statement(str(seat), claim.formula) for seat, claims in seated for claim in claims)
    return Likeness(replace(unspoken, statements=statements)).outline(), row
