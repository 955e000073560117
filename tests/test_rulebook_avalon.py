"""`use avalon` against a plain simulator of the game."""

import os
import random
from itertools import combinations, permutations
from typing import NamedTuple

import pytest
from conftest import ROOT, reason

from reason_engine import solve, worlds
from reason_engine.encoders import parse

SEEDS = range(int(os.environ.get("REASON_SEEDS", 9)))
NAMES = "Ann Ben Cy Di Ed Flo Gus Hal Ivy Jo".split()
EVIL_SEATS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
TEAMS = {5: "23233", 6: "23434", 7: "23344", 8: "34455", 9: "34455", 10: "34455"}
GOOD = {"Merlin", "Percival", "servant"}


class Clue(NamedTuple):
    """`holds` takes the roles, by name, and those who played a fail on the clue's quest."""

    words: str
    holds: object
    quest: int = 0
    speaker: str = ""


def listed(names):
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def seen_as_evil(roles, who):
    evil = {name for name, role in roles.items() if role not in GOOD}
    if roles[who] == "Merlin":
        return {name for name in evil if roles[name] != "Mordred"}
    awake = {name for name in evil if roles[name] != "Oberon"}
    return awake - {who} if who in awake else set()


def seen_as_merlin(roles, who):
    return {name for name in roles if roles[who] == "Percival" and roles[name] in ("Merlin", "Morgana")}


def claims(rng, roles, who):
    """Some are true and some are not."""
    other, role, quest = rng.choice([*roles]), rng.choice([*roles.values()]), rng.randint(1, 5)
    yield Clue(f"I am {role}", lambda r, _: r[who] == role)
    for side, good in ("good", True), ("evil", False):
        yield Clue(
            f"I ladied {other} as {side}", lambda r, _, g=good: other != who and (r[other] in GOOD) == g
        )
    yield Clue(f"The Lady showed me that {other} is good", lambda r, _: other != who and r[other] in GOOD)
    yield Clue(f"{other} played a fail on quest {quest}", lambda _, fails: other in fails, quest)
    for word, seen in ("evil", seen_as_evil), ("Merlin", seen_as_merlin):
        some = sorted(seen(roles, who)) or rng.sample([*roles], rng.randint(1, 2))
        yield Clue(f"I saw {listed(some)} as {word}", lambda r, _, s=some, f=seen: f(r, who) >= {*s})
        yield Clue(f"I did not see {other} as {word}", lambda r, _, f=seen: other not in f(r, who))


def reports(quest, count, needed):
    failed = count >= needed
    verb = "failed" if failed else "succeeded"
    return [
        Clue(f"Quest {quest} {verb}", lambda _, fails: (len(fails) >= needed) == failed, quest),
        Clue(f"Quest {quest} {verb} with {count} fails", lambda _, fails: len(fails) == count, quest),
        Clue(f"Mission {quest} had {count or 'no'} fail cards", lambda _, fails: len(fails) == count, quest),
    ]


def play(rng, size):
    """The text of a random game, its true roles, its teams and its clues."""
    names, evil = NAMES[:size], EVIL_SEATS[size]
    dealt = rng.sample(["Merlin", "Percival"], rng.randint(0, 2))
    dealt += ["servant"] * (size - evil - len(dealt))
    dealt += rng.sample(["Assassin", "Morgana", "Mordred", "Oberon"], rng.randint(0, evil))
    dealt += ["minion"] * (size - len(dealt))
    roles = dict(zip(names, rng.sample(dealt, size), strict=True))
    lines = ["use avalon", f"people: {', '.join(names)}", f"group in play: {', '.join(dict.fromkeys(dealt))}"]
    teams, fails, clues = {quest: [] for quest in range(6)}, dict.fromkeys(range(6), ()), []
    for quest in range(1, rng.randint(2, 6)):
        teams[quest] = rng.sample(names, int(TEAMS[size][quest - 1]))
        fails[quest] = [name for name in teams[quest] if roles[name] not in GOOD and rng.random() < 0.7]
        lines.append(f"{listed(teams[quest])} went on quest {quest}.")
        clues.append(rng.choice(reports(quest, len(fails[quest]), 1 + (quest == 4 and size >= 7))))
    for who in rng.choices(names, k=size):
        allowed = [
            each
            for each in claims(rng, roles, who)
            if roles[who] not in GOOD or each.holds(roles, fails[each.quest])
        ]
        clues += [rng.choice(allowed)._replace(speaker=who)] if allowed else []
    lines += [f"{clue.speaker}: {clue.words}.".lstrip(": ") for clue in clues]
    return "\n".join(lines), roles, teams, clues


def fits(roles, teams, clues):
    trusted = [clue for clue in clues if not clue.speaker or roles[clue.speaker] in GOOD]
    for quest, team in teams.items():
        able = [name for name in team if roles[name] not in GOOD]
        hands = (fails for count in range(len(able) + 1) for fails in combinations(able, count))
        if not any(all(c.holds(roles, fails) for c in trusted if c.quest == quest) for fails in hands):
            return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_the_worlds_of_a_small_game_are_those_of_brute_force(seed):
    text, roles, teams, clues = play(random.Random(seed), 5 + seed % 3)
    deals = {*permutations(roles.values())}
    expected = {deal for deal in deals if fits(dict(zip(roles, deal, strict=True)), teams, clues)}
    assert tuple(roles.values()) in expected
    assert {tuple(world[f"{name}.role"] for name in roles) for world in worlds(parse(text))} == expected, text


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_the_true_game_is_among_the_worlds(seed):
    text, roles, _, _ = play(random.Random(seed), 8 + seed % 3)
    truth = "".join(f"\n{name} is {role}." for name, role in roles.items())
    assert solve(parse(text + truth)).status == "unique", text


@pytest.mark.parametrize(
    ("size", "log", "possible"),
    [
        (6, "Ann, Ben and Cy went on quest 4. Quest 4 failed with 1 fail.", True),
        (7, "Ann, Ben, Cy and Di went on quest 4. Quest 4 failed with 1 fail.", False),
        (7, "Ann, Ben, Cy and Di went on quest 4. Quest 4 succeeded with 1 fail.", True),
        (7, "Ann, Ben and Cy went on quest 4.", False),
        (7, "Quest 1 succeeded.", False),
        (4, "", False),
    ],
)
def test_a_log_that_breaks_the_rules_has_no_world(size, log, possible):
    puzzle = parse(f"use avalon\npeople: {', '.join(NAMES[:size])}\ngroup in play: Merlin\n{log}")
    assert (next(worlds(puzzle), None) is not None) == possible


def test_an_explanation_says_one_fail_and_two_fails():
    text = " ".join(reason("explain", ROOT / "examples/avalon.puzzle").stdout.split())
    assert "quest 4 had 1 fail." in text
    assert "quest 3 had 2 fails." in text
