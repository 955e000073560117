"""What only large puzzles get, forced on small ones so that brute force can check it."""

import os
import random

import families
import pytest
from checker import Checker
from oracle import as_set, worlds_of
from riddles import Riddle

from reason_engine import InputError, Is, worlds
from reason_engine.encoders import parse, parse_sentence
from reason_engine.explaining import chain
from reason_engine.sat import components, incremental
from reason_engine.scale import excerpt

SEEDS = range(int(os.environ.get("REASON_SEEDS", 60)))
RULES = ["Villagers tell the truth."] * 3 + ["Wolves lie.", "Villagers tell the truth. Wolves lie."]


@pytest.fixture(autouse=True)
def everything_is_large(monkeypatch):
    monkeypatch.setattr(chain, "MAX_ITEMS", -1)
    monkeypatch.setattr(excerpt, "WIDE", 2)
    monkeypatch.setattr(excerpt, "LONG", 1)
    monkeypatch.setattr(excerpt, "ENDS", 0)
    for module in (components, incremental):
        monkeypatch.setattr(module, "PART", 2)
    monkeypatch.setattr(components, "PACK", 2)
    rng, attempt = random.Random(0), incremental.CircuitSolver.attempt

    def slow_to_start(solver, *args):
        return None if len(args) == 1 and rng.random() < 0.5 else attempt(solver, *args)

    monkeypatch.setattr(incremental.CircuitSolver, "attempt", slow_to_start)


def chain_with_branches(rng):
    def claim():
        return f"{rng.choice('ABCDE')} is a {rng.choice(['villager', 'wolf'])}"

    said = [f"{a}: {b} is a villager" for a, b in ("AB", "BC", "CD", "DE")] + [f"E: {claim()}"]
    extras = [f"{rng.choice('ABCDE')}: {claim()}", claim(), f"{claim()} or {claim()}", "C: B is lying"]
    said += rng.sample([*extras, "There are at most 3 wolves"], rng.randint(0, 2))
    lines = ["people: A, B, C, D, E", "each has a role: villager, wolf", rng.choice(RULES)]
    return "\n".join(lines + rng.sample(said, len(said))), f"{claim()} {rng.choice(['and', 'or'])} {claim()}"


def test_chains_give_way_to_bridges():
    bridged = 0
    for seed in SEEDS:
        text, sentence = chain_with_branches(random.Random(seed))
        checker = Checker(parse(text))
        for formula in (Is("A.role", "wolf"), Is("E.role", "wolf"), parse_sentence(checker.puzzle, sentence)):
            bridged += any("a chain of" in step.text for step in checker.sentence(formula).steps)
    assert bridged > len(SEEDS) // 10


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("first", [True, False])
def test_a_link_that_rests_on_the_words_of_another_statement(place, first):
    said = [f"P{n}: P{n + 1} is a villager" for n in range(5)] + ["P5: P5 is a wolf"]
    borrowed, said[place] = f"Zed: P{place + 1} is a villager", f"P{place}: Zed's statement is true"
    cast = ["people: P0 to P5, Zed", "each has a role: villager, wolf", "Villagers tell the truth."]
    checker = Checker(parse("\n".join(cast + ([borrowed, *said] if first else [*said, borrowed]))))
    assert "Zed.1" in checker.sentence(Is("P0.role", "wolf")).steps[-1].uses


@pytest.mark.parametrize("seed", SEEDS)
def test_excerpts_over_the_whole_grammar(seed):
    riddle = Riddle(20_000 + seed)
    try:
        checker = Checker(parse(riddle.text))
    except InputError as error:
        assert "never apply" in str(error)
        return
    for name in riddle.rng.choices(sorted(checker.puzzle.domains), k=3 * (len(checker.worlds) < 150)):
        checker.sentence(Is(name, riddle.rng.choice(checker.puzzle.domains[name])))
    assert as_set(worlds(checker.puzzle)) == as_set(checker.worlds)


@pytest.mark.parametrize("seed", range(5))
def test_a_solver_that_is_guided_part_by_part(seed):
    puzzle = parse(families.werewolf_file([families.game("pairs", 6, seed)]))
    assert as_set(worlds(puzzle)) == as_set(worlds_of(puzzle))
    checker = Checker(puzzle)
    for person in puzzle.people:
        checker.sentence(Is(f"{person}.role", "wolf"))
