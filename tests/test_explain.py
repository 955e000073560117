"""Explanations and checks."""

import os
from itertools import combinations

import families
import pytest
from checker import Checker
from conftest import PUZZLES, ROOT, reason, reason_json
from oracle import possible_in
from riddles import Riddle

from reason_engine import Fact, InputError, Is, explain, solve
from reason_engine.encoders import load, parse, parse_sentence
from reason_engine.explaining.theory import Theory

FINGERS = ROOT / "tests/puzzles/pointing-fingers.puzzle"
SMALL = [path for path in PUZZLES if path.stem not in ("big-village", "round-table")]


@pytest.mark.parametrize("path", SMALL, ids=lambda path: path.stem)
def test_shared_puzzles(path):
    Checker(load(path)).whole()


@pytest.mark.parametrize("name", ["big-village", "round-table"])
def test_shared_puzzles_where_nothing_is_forced(name):
    puzzle = load(ROOT / f"tests/puzzles/{name}.puzzle")
    assert (explain(puzzle).steps, solve(puzzle).forced) == ((), {})


@pytest.mark.parametrize("seed", range(int(os.environ.get("REASON_SEEDS", 60))))
def test_random_puzzles_over_the_whole_grammar(seed):
    riddle = Riddle(10_000 + seed)
    try:
        checker = Checker(parse(riddle.text))
    except InputError as error:
        assert "never apply" in str(error)
        return
    checker.report(checker.whole())
    if len(checker.worlds) < 150:
        checker.sentence(parse_sentence(checker.puzzle, riddle.sentence(seed % 2)[0]))
        name, values = riddle.rng.choice(sorted(checker.puzzle.domains.items()))
        checker.sentence(Is(name, riddle.rng.choice(values)))


@pytest.mark.parametrize("seed", range(12))
def test_random_puzzles_with_deep_steps(seed):
    texts = [families.knights(5, seed), families.detective(4, 5, seed), families.village(4, seed)]
    checker = Checker(parse(texts[seed % 3]))
    steps = checker.whole().steps
    if len(steps[0].uses) > 1:  # nothing at all follows from fewer
        for uses in combinations(sorted(checker.items), len(steps[0].uses) - 1):
            possible = possible_in(checker.allowed(uses))
            assert all(len(possible[name]) > 1 for name in possible if name not in checker.puzzle.testimony)


def test_it_reads_as_a_teacher_would_write():
    assert reason("explain", FINGERS, "Bex is a wolf").stdout == (
        "1. Cal is a wolf.\n"
        "   Suppose Cal is a villager. "
        'Then "Dov is a villager" (Cal, line 7) is true, so Dov is a villager.\n'
        '   Then "Cal is a wolf" (Dov, line 8) is true: a contradiction.\n'
        "2. Bex is a wolf.\n"
        '   Bex says "Cal is a villager" (line 6), which is false by step 1, and villagers tell the truth.\n'
        "\nThe sentence is true.\n"
    )


def test_a_hint_starts_from_what_is_assumed():
    (row,) = reason_json("explain", FINGERS, "--next", "--assume", "Cal is a wolf")
    (step,) = row["steps"]
    assert (step["concludes"]["Bex.role"], step["uses"], step["given"]) == (
        ["wolf"],
        ["Bex.1"],
        {"Cal.role": ["wolf"]},
    )
    assert "by assumption" in step["text"]


@pytest.mark.parametrize("family", ["ring", "chain"])
def test_a_long_chain_is_cited_whole_and_told_in_brief(family):
    claims = families.game(family, 3000)
    player, chain = next(target for target, accuses in claims if accuses) if family == "ring" else 1, set()
    puzzle, walker = parse(families.werewolf_file([claims])), player
    while walker not in chain:
        chain.add(walker)
        walker = claims[walker][0]
    (step,) = explain(puzzle, Is(f"{player + 1}.role", "wolf")).steps
    assert set(step.uses) == {f"{each + 1}.1" for each in chain}
    assert len(step.text.splitlines()) < 12
    assert "more statements" in step.text


def test_a_long_conflict_needs_no_query_for_each_link(monkeypatch):
    claims, queries, solve_once = families.game("ring", 2000), [], Theory.solve
    wolf = next(target for target, accuses in claims if accuses) + 1
    puzzle = parse(families.werewolf_file([claims])).assuming(Fact(Is(f"{wolf}.role", "villager")))
    monkeypatch.setattr(Theory, "solve", lambda *args: queries.append(1) or solve_once(*args))
    explanation = explain(puzzle)
    assert (len(explanation.conflict), len(explanation.repair)) == (2001, 1)
    assert len(queries) < 50


def test_a_whole_chain_has_a_limit(saved):
    path = saved(families.werewolf_file([families.game("ring", 1001)]))
    assert "limit of 1,000" in reason("explain", path, status=3).stderr


def test_check_exits_1_unless_there_is_one_world():
    folder = ROOT / "tests/puzzles"
    assert "<- differs" in reason("check", folder / "two-seers.puzzle", status=1).stdout
    assert reason_json("check", folder / "council.puzzle", status=1)[0]["status"] == "impossible"
    (row,) = reason_json("check", folder / "night-ward.puzzle")
    assert (row["tautologies"], row["difficulty"]) == (["Radu.2"], {"steps": 4, "hardest": 3})


def test_declarations_that_cannot_be_met(saved):
    path = saved("people: Ann, Ben, Cy\neach has a different hat: red, blue\nAnn is red.")
    assert "declarations cannot be met" in reason("explain", path).stdout
