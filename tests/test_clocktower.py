"""The `clocktower` rulebook, against Clockchecker's answers, a plain simulator, and its rarest rules."""

import json
import os
import random

import pytest
from conftest import ROOT, reason_json
from storyteller import NAMES, deals_that_fit, play, written

from reason_engine import Count, Is, ask, solve, worlds
from reason_engine.encoders import load, parse, parse_sentence

SEEDS = int(os.environ.get("REASON_SEEDS", 200)) // 16
GAMES = ROOT / "tests/clocktower"


def deals(puzzle):
    return sorted(tuple(world.values()) for world in worlds(puzzle))


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.puzzle")), ids=lambda path: path.stem)
def test_the_worlds_are_clockcheckers(path):
    expected = json.loads(path.with_suffix(".json").read_text())["worlds"]
    assert deals(load(path)) == sorted(map(tuple, expected))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.slow
def test_the_worlds_of_a_small_game_are_those_of_brute_force(seed):
    rng = random.Random(seed)
    game = play(seed, rng.choice([5, 6, 6, 7, 8]), rng.randint(2, 4))
    found = deals(parse(written(game)))
    assert game.roles in found
    assert found == sorted(deals_that_fit(game))


@pytest.mark.parametrize("seed", range(max(7, SEEDS // 4)))
@pytest.mark.slow
def test_a_large_game_is_among_its_worlds(seed):
    game = play(seed, 9 + seed % 7, 2 + seed // 6 % 3)
    truth = tuple(Is(f"{name}.role", role) for name, role in zip(NAMES, game.roles, strict=False))
    assert ask(parse(written(game)), Count(truth, range(len(truth), len(truth) + 1))).example


def test_count_gives_each_seats_share_of_the_deals():
    expected = json.loads((GAMES / "game-09.json").read_text())["worlds"]
    (counted,) = reason_json("count", GAMES / "game-09.puzzle")
    seat = [roles[1] for roles in expected]
    assert int(counted["worlds"]) == len(expected)
    assert {role: int(n) for role, n in counted["counts"]["Dara.role"].items()} == {
        role: seat.count(role) for role in seat
    }


@pytest.mark.parametrize("size", [4, 16])
def test_a_table_of_the_wrong_size_has_no_world(size):
    assert solve(parse(f"use clocktower\npeople: P1 to P{size}\nlist night: 1 to 1")).status == "impossible"


def dealt(roles, log):
    """A game of three nights, in which Ann is the Imp."""
    roles = ["imp", *roles.split(", ")]
    facts = "".join(f"{name} is the {role}.\n" for name, role in zip(NAMES, roles, strict=False))
    return parse(
        f"use clocktower\npeople: {', '.join(NAMES[: len(roles)])}\nlist night: 1 to 3\n{facts}{log}"
    )


SCARLET = "scarlet woman, recluse, slayer, undertaker, fortune teller"
POISONER = "poisoner, recluse, slayer, virgin, empath"
SPY = "spy, saint, virgin, undertaker, empath"
BOTH = "poisoner, scarlet woman, monk, soldier, ravenkeeper, chef, empath, mayor, librarian"


@pytest.mark.parametrize(
    ("roles", "log", "verdicts"),
    [
        (
            SCARLET,
            "Di shot Cy dead on day 1. Cy reported becoming the Imp on night 2.",
            {"Ann is evil": "impossible"},
        ),
        (
            SCARLET,
            "Di shot Cy dead on day 1. Ben was executed on day 1.",
            {
                "Ed saw Ben as the Imp on night 2": "open",
                "Ed saw Ben as the Scarlet Woman on night 2": "open",
            },
        ),
        (  # only four are alive at the execution, so she took her chance at the shot
            SCARLET,
            "Flo died on night 2. Di shot Cy dead on day 2. Ann was executed on day 2.",
            {"Ben becomes the Imp on day 2": "true"},
        ),
        (
            SCARLET,
            "Ed was executed on day 1. Flo died on night 2. Ann was executed on day 2.",
            {"Ann is evil": "impossible"},
        ),
        (
            SCARLET,
            "Ann was executed on day 1.",
            {
                "Flo got a no for Ann and Di on night 2": "false",
                "Flo got a no for Ben and Di on night 2": "false",
                "Flo got a no for Ben and Di on night 1": "open",
                "Ann is the red herring": "false",
            },
        ),
        (SCARLET, "Cy died on night 2.", {"Ben becomes the Imp on night 2": "open"}),
        (SCARLET, "Ann died on night 2.", {"Ben becomes the Imp on night 2": "true"}),
        (
            SCARLET,
            "Ann died on night 2. Cy reported becoming the Imp on night 2.",
            {"Ann is evil": "impossible"},
        ),
        (SCARLET, "Di shot Ed in vain on day 1. Di shot Ann dead on day 2.", {"Ann is evil": "impossible"}),
        (SCARLET, "Ed was executed on day 1. Ed died on night 2.", {"Ann is evil": "impossible"}),
        (SCARLET, "Ed died on night 1.", {"Ann is evil": "impossible"}),
        (SCARLET, "", {"Ann is evil": "impossible"}),  # nothing could have stopped the Imp
        (POISONER, "", {"Ann is poisoned on night 2": "true"}),
        (  # the poison is gone with the Poisoner, and the Recluse who is an Imp stays good
            POISONER,
            "Ben was executed on day 1. Ann died on night 2. Cy reported becoming the Imp on night 2.",
            {"Flo sensed 0 on night 2": "true", "Flo sensed 1 on night 2": "false"},
        ),
        (
            POISONER,
            "Ann died on night 2. Di shot Ben in vain on day 2.",
            {"Ann is evil": "impossible"},
        ),
        (
            POISONER,
            "Di nominated Ed on day 1. Di was executed for nominating Ed on day 2. Flo died on night 2.",
            {"Ann is evil": "impossible"},
        ),
        (
            SPY,
            "Ben was executed for nominating Di on day 1.",
            {
                "Ed saw Ben as the Saint on night 2": "true",
                "Ed saw Ben as the Baron on night 2": "false",
                "Ed saw Ben as the Spy on night 3": "false",
                "Ben is the red herring": "open",
            },
        ),
        (  # a Spy who is an Imp can no longer pass for good
            SPY,
            "Ben nominated Di on day 1. Ann died on night 2.",
            {"Flo sensed 1 on night 2": "true", "Flo sensed 0 on night 2": "false"},
        ),
        (SPY, "Cy was executed on day 1.", {"Ann is evil": "impossible"}),
        (
            BOTH,
            "Ann died on night 2. Ben becomes the Imp on night 2.",
            {"Cy is poisoned on night 2": "true", "Cy is an Imp at dawn 2": "false"},
        ),
        (
            BOTH,
            "Ed died on night 2. Flo died on night 3. Di protected Flo on night 3.",
            {
                "Ed is poisoned on night 2": "true",
                "Di protected Ed on night 2": "false",
                "Di protected Di on night 2": "false",
                "Di is poisoned on night 3": "true",
                "Flo saw Ben as the Spy on night 3": "false",
                "Jo learned that there are no outsiders": "true",
                "Gus learned that the count of evil pairs is 2": "true",
                "Gus learned that the count of evil pairs is 1": "open",
            },
        ),
    ],
)
@pytest.mark.slow
def test_rare_turns(roles, log, verdicts):
    puzzle = dealt(roles, log)
    assert {each: ask(puzzle, parse_sentence(puzzle, each)).verdict for each in verdicts} == verdicts
