"""Counts too large to list, against closed forms and against listing on middle-sized puzzles."""

from math import comb, factorial

import families
import pytest
from conftest import ROOT, reason, reason_json

from reason_engine import count
from reason_engine.counting import census
from reason_engine.encoders import load, parse


def test_head_counts():
    text = "people: 1 to 40\neach has a role: wolf, seer, villager\neach may be: tall\n"
    puzzle = parse(
        text + "There are exactly 9 wolves. There are exactly 2 seers. An odd number of people are tall."
    )
    roles = comb(40, 9) * comb(31, 2)
    assert count(puzzle).worlds == roles * 2**39
    assert count(puzzle, over=["role"]).counts["7.role"] == {
        "wolf": roles * 9 // 40,
        "seer": roles * 2 // 40,
        "villager": roles * 29 // 40,
    }


def test_a_head_count_that_may_be_a_lie():
    text = "people: 1 to 60\neach has a role: villager, wolf\nVillagers tell the truth. Wolves lie.\n"
    result = count(parse(text + "1: At least 20 people are wolves."))
    honest, lying = sum(comb(59, k) for k in range(20, 60)), sum(comb(59, k) for k in range(19))
    assert result.counts["1.role"] == {"villager": honest, "wolf": lying}


def test_permutations():
    assert count(parse("people: P1 to P9\neach has a different seat: S1 to S9")).worlds == factorial(9)


def test_the_shares_of_the_big_village_add_up():
    puzzle = load(ROOT / "tests/puzzles/big-village.puzzle")
    result = count(puzzle)
    assert {sum(row.values()) for row in result.counts.values()} == {result.worlds}
    assert (
        sum(result.counts[f"{person}.role"].get("wolf", 0) for person in puzzle.people) == 45 * result.worlds
    )
    assert count(puzzle, over=["role"]).worlds == result.worlds


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("over", [None, ["guilty", "today"], ["liar"]])
def test_elimination_agrees_with_listing(seed, over, monkeypatch):
    puzzle = parse(families.detective(9, 5, seed))
    results = []
    for turns in ([(10**9, 0)], [(-1, 10**6)]):
        monkeypatch.setattr(census, "TURNS", turns)
        results.append(count(puzzle, over=over))
    assert results[0] == results[1]


@pytest.mark.slow
def test_a_count_past_4300_digits_is_printed_whole(saved):
    (row,) = reason_json("count", saved("people: 1 to 14400\neach may be: tall"), "--over", "tall")
    assert (len(row["worlds"]), int(row["worlds"][-9:])) == (4335, pow(2, 14400, 10**9))


def test_an_infeasible_count_stops(saved, monkeypatch):
    monkeypatch.setattr(census, "TURNS", [(20_000, 50)])
    text = families.village(60).replace("There are exactly 15 wolves.", "")
    result = reason("count", saved(text), status=3)
    assert (result.stdout, "more than 50 worlds" in result.stderr) == ("", True)


def test_the_table(saved):
    path = ROOT / "tests/puzzles/two-seers.puzzle"
    assert "Sol.role   wolf      2        66.7%" in reason("count", path).stdout
    assert reason_json("count", path, "--over", "Sol.role, VI.ROLE")[0]["worlds"] == "2"
    assert "Did you mean role?" in reason("count", path, "--over", "rol", status=2).stderr


@pytest.mark.slow
def test_too_many_open_names_are_refused_unless_fewer_are_counted(saved):
    path = saved("people: 1 to 50001\neach may be: tall")
    assert "limit of 50,000" in reason("count", path, status=3).stderr
    assert reason_json("count", path, "--over", "7.tall")[0]["worlds"] == "2"
