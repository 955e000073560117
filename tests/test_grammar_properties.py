"""Solve, ask, worlds, count and convert, over the whole grammar, against the brute force in `riddles`."""

import os
from collections import Counter

import pytest
from oracle import as_set, possible_in, status_of
from riddles import Riddle

from reason_engine import InputError, ask, count, solve, worlds
from reason_engine.counting import census
from reason_engine.encoders import parse, parse_sentence, to_text

SEEDS = range(int(os.environ.get("REASON_SEEDS", 120)))


def tallies(found):
    names = found[0] if found else ()
    return {name: dict(Counter(world[name] for world in found)) for name in names}


def rule_is_idle(riddle, error):
    """Whether brute force agrees that the refused rules cover nobody first, whatever the values."""
    used = {riddle.first_rule(world, person) for world in riddle.any_values() for person in riddle.people}
    idle = set(range(len(riddle.rules))) - used
    return all("never apply" in problem.cause for problem in error.problems) and len(idle) >= len(
        error.problems
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_every_question_agrees_with_brute_force(seed, monkeypatch):
    riddle = Riddle(seed)
    try:
        puzzle = parse(riddle.text)
    except InputError as error:
        assert rule_is_idle(riddle, error), f"{riddle.text}\n{error}"
        return
    expected = riddle.worlds()
    verdict = solve(puzzle)
    assert (verdict.status, verdict.possible) == (status_of(expected), possible_in(expected)), riddle.text
    listed = list(worlds(puzzle))
    assert (len(listed), as_set(listed)) == (len(expected), as_set(expected))

    for depth in (0, 0, 1):
        text, meaning = riddle.sentence(depth)
        answer = ask(puzzle, parse_sentence(puzzle, text))
        truths = {bool(meaning(world)) for world in expected}
        assert (
            answer.verdict
            == ["impossible", "false", "true", "open"][(False in truths) + 2 * (True in truths)]
        ), text
        for world, truth in ((answer.example, True), (answer.counterexample, False)):
            assert (world in expected and meaning(world) == truth) if truth in truths else world is None

    over = riddle.rng.sample(sorted(puzzle.domains), riddle.rng.randint(1, len(puzzle.domains)))
    projected = [
        dict(each) for each in {frozenset((name, world[name]) for name in over) for world in expected}
    ]
    for turns in ([(10**9, 0)], [(-1, 10**6)]):  # elimination alone, then listing alone
        monkeypatch.setattr(census, "TURNS", turns)
        for names, found in ((None, expected), (over, projected)):
            counts = count(puzzle, over=names)
            assert (counts.worlds, counts.counts) == (len(found), tallies(found)), (riddle.text, names)

    written = to_text(puzzle)
    assert as_set(worlds(parse(written))) == as_set(expected), f"{riddle.text}\n{written}"
