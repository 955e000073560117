"""`use werewolf` against a plain simulator of the game."""

import os
import random
from itertools import permutations, product
from typing import NamedTuple

import pytest

from reason_engine import solve, worlds
from reason_engine.encoders import parse

SEEDS = range(int(os.environ.get("REASON_SEEDS", 12)))
NAMES = "Ann Ben Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Max Ned Oz".split()
LIARS = "wolf", "madman"


class Moves(NamedTuple):
    attacked: str | None
    guarded: str | None
    checked: str | None

    @property
    def victim(self):
        return self.attacked if self.attacked != self.guarded else None


class Night(NamedTuple):
    """What everyone knows: who lived to see it, who was executed the day before, and who died."""

    number: int
    living: tuple
    executed: str | None
    victim: str | None = None


def winner(roles, living):
    wolves = sum(roles[name] == "wolf" for name in living)
    return "village" if not wolves else "wolves" if 2 * wolves >= len(living) else None


def legal_moves(roles, night):
    def targets(role):
        others = [name for name in night.living if roles[name] != role]
        return others if len(others) < len(night.living) else []

    attacks = targets("wolf") + [None] * (night.number == 1)
    return [
        Moves(*each) for each in product(attacks, [None, *targets("bodyguard")], [None, *targets("seer")])
    ]


def claims(who, other, role, night):
    """Each is its words, and a test of the roles and of that night's moves."""
    when, woke = f"on night {night.number}", who in night.living

    def saw(wolf):
        return lambda r, m: r[who] == "seer" and m.checked == other and (r[other] == "wolf") == wolf

    def sensed(wolf):
        return lambda r, _: (
            r[who] == "medium" and woke and night.executed == other and (r[other] == "wolf") == wolf
        )

    return [
        (f"I am a {role}", lambda r, _: r[who] == role),
        (f"I saw {other} as a wolf {when}", saw(True)),
        (f"I saw {other} as human {when}", saw(False)),
        (f"I cleared {other} {when}", saw(False)),
        (f"I sensed {other} as a wolf {when}", sensed(True)),
        (f"I sensed {other} as human {when}", sensed(False)),
        (f"I guarded {other} {when}", lambda r, m: r[who] == "bodyguard" and m.guarded == other),
        (f"I saved {other} {when}", lambda r, m: r[who] == "bodyguard" and m.guarded == m.attacked == other),
    ]


def play(rng, size, wolves):
    """The text of a random game, its true roles, and a test of whether other roles would fit it."""
    names, special = NAMES[:size], rng.sample(["seer", "medium", "bodyguard", "madman"], rng.randint(2, 4))
    dealt = (["wolf"] * wolves + special + ["villager"] * size)[:size]
    roles = dict(zip(names, rng.sample(dealt, size), strict=True))
    lines, nights, said, ongoing, living, executed = [], [], [], [], tuple(names), None
    for number in range(1, rng.randint(3, 6)):
        ongoing.append(living)
        night = Night(number, living, executed)
        options = legal_moves(roles, night)
        saves = [each for each in options if not each.victim]
        moves = rng.choice(saves if saves and rng.random() < 0.4 else options)
        nights.append(night := night._replace(victim=moves.victim))
        lines.append(f"{moves.victim or 'Nobody'} died on night {number}.")
        for who in rng.sample(living, len(living) // 2):
            role = rng.choice(dealt)
            options = [each for other in names for each in claims(who, other, role, night)]
            if options := [each for each in options if roles[who] in LIARS or each[1](roles, moves)]:
                words, holds = rng.choice([each for each in options if "night" in each[0]] or options)
                lines.append(f"{who}: {words}.")
                said.append((who, number, holds))
        living = tuple(name for name in living if name != moves.victim)
        if executed := not winner(roles, living) and rng.random() < 0.8 and rng.choice(living):
            ongoing.append(living)
            lines.append(f"{executed} was executed on day {number}.")
            living = tuple(name for name in living if name != executed)
        if outcome := winner(roles, living):
            break
    if told := rng.random() < 0.7:
        lines.append(f"The {outcome} won." if outcome else "The game goes on.")

    def night_fits(roles, night):
        trusted = [holds for who, number, holds in said if number == night.number and roles[who] not in LIARS]
        return any(
            moves.victim == night.victim and all(holds(roles, moves) for holds in trusted)
            for moves in legal_moves(roles, night)
        )

    def fits(roles):
        return (
            not any(winner(roles, each) for each in ongoing)
            and (not told or winner(roles, living) == outcome)
            and all(night_fits(roles, night) for night in nights)
        )

    head = [
        "use werewolf",
        f"people: {', '.join(names)}",
        f"group in play: {', '.join(dict.fromkeys(dealt))}",
    ]
    head += [f"list night: 1 to {len(nights)}", f"There are exactly {wolves} wolves."]
    return "\n".join(head + lines), roles, fits


@pytest.mark.parametrize("seed", SEEDS)
def test_the_worlds_of_a_small_game_are_those_of_brute_force(seed):
    text, roles, fits = play(random.Random(seed), 6, 1 + seed % 2)
    expected = {deal for deal in {*permutations(roles.values())} if fits(dict(zip(roles, deal, strict=True)))}
    assert tuple(roles.values()) in expected
    assert {tuple(world[f"{name}.role"] for name in roles) for world in worlds(parse(text))} == expected, text


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_the_true_game_is_among_the_worlds(seed):
    text, roles, _ = play(random.Random(seed), 9 + seed % 7, 2 + seed % 2)
    truth = "".join(f"\n{name} is a {role}." for name, role in roles.items())
    assert solve(parse(text + truth)).status == "unique", text


@pytest.mark.parametrize(
    ("log", "possible"),
    [
        ("Ann died on night 2.", True),
        ("Ann died on night 1. Ann died on night 2.", False),
        ("Ann and Ben died on night 2.", False),
        ("Ann died on night 2. Ann was executed on day 2.", False),
        ("Ann and Ben were executed on day 1. Cy died on night 2.", False),
        ("Nobody died on night 2.", False),
    ],
)
def test_a_log_that_breaks_the_rules_has_no_world(log, possible):
    head = f"use werewolf\npeople: {', '.join(NAMES[:7])}\ngroup in play: seer\nlist night: 1 to 2\n"
    assert (next(worlds(parse(head + log)), None) is not None) == possible
