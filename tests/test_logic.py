import random
from itertools import combinations

import pytest
from conftest import ROOT, reason, reason_json
from families import DAYS, detective
from oracle import possible_in, status_of

from reason_engine import solve
from reason_engine.encoders import answer, parse
from reason_engine.sat.solver import SOLVERS


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("case", sorted((ROOT / "tests/cases/logic").glob("*.in")), ids=lambda p: p.stem)
def test_cases(case, solver):
    assert (
        reason("solve", case, "--solver", solver, "--verify").stdout == case.with_suffix(".out").read_text()
    )


def random_case(rng):
    """The text of a case, and its worlds."""
    people = rng.sample(["I", "GUILTY", "MONDAY", "Today", "A", "AB", "not"], rng.randint(1, 5))
    liars, said = rng.randint(0, len(people)), []
    for _ in range(rng.randint(0, 6)):
        me, other, day = rng.choice(people), rng.choice(people), rng.choice(DAYS)
        claims = [
            ("I am guilty.", lambda who, _, me=me: who == me),
            ("I am not guilty.", lambda who, _, me=me: who != me),
            (f"{other} is guilty.", lambda who, _, other=other: who == other),
            (f"{other} is not guilty.", lambda who, _, other=other: who != other),
            (f"Today is {day}.", lambda _, today, day=day: today == day),
            ("What a mess!", None),
        ]
        said.append((me, *rng.choice(claims)))
    worlds = []
    for culprit, today, lying in (
        (c, d, group) for c in people for d in DAYS for group in combinations(people, liars)
    ):
        world = {"weekday": today}
        for person in people:
            truths = [test(culprit, today) for me, _, test in said if me == person and test]
            if (person in lying) in truths:
                break
            values = {"guilty": person == culprit, "liar": person in lying, **dict(enumerate(truths, 1))}
            world |= {f"{person}.{key}": str(value).lower() for key, value in values.items()}
        else:
            worlds.append(world)
    lines = [f"{len(people)} {liars} {len(said)}", *people, *(f"{me}: {text}" for me, text, _ in said)]
    return "\n".join(lines), worlds


@pytest.mark.parametrize("solver", SOLVERS)
def test_against_brute_force(solver):
    rng, statuses = random.Random(solver), set()
    for _ in range(300):
        text, worlds = random_case(rng)
        puzzle = parse(text, strict=True)
        verdict = solve(puzzle, solver=solver)
        assert (verdict.status, verdict.possible) == (status_of(worlds), possible_in(worlds)), text
        suspects = {p for p in puzzle.people for world in worlds if world[f"{p}.guilty"] == "true"}
        expected = {0: "Impossible", 1: "".join(suspects)}.get(len(suspects), "Cannot Determine")
        assert answer(puzzle, verdict) == expected
        statuses.add(verdict.status)
    assert len(statuses) == 3


def test_a_large_case_survives_verification():
    assert solve(parse(detective(150, 100)), verify=True).status != "impossible"


def test_loose_wording_counts_unless_strict(saved):
    path = saved("2 0 1\nAnn\nBen\nann ：  i AM guilty\n")
    loose, strict = reason("solve", path), reason("solve", path, "--strict")
    assert (loose.stdout, strict.stdout) == ("Ann\n", "Cannot Determine\n")
    assert f"{path}:4: warning: counted" in loose.stderr


def test_an_exact_name_wins_and_a_doubtful_one_is_ignored(saved):
    assert reason("solve", saved("2 0 1\nLEE\nLee\nLEE: Lee is guilty\n")).stdout == "Lee\n"
    result = reason("solve", saved("2 0 1\nLEE\nLee\nLEE: lee is guilty.\n"))
    assert result.stdout == "Cannot Determine\n"
    assert "could be LEE or Lee" in result.stderr


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("A: B is gulty.", "close to"),
        ("A: C is guilty.", "C is not listed"),
        ("C: I am guilty.", "C is not listed"),
    ],
)
def test_near_misses_are_ignored_with_a_warning(line, warning, saved):
    path = saved(f"2 0 1\nA\nB\n{line}\n")
    assert warning in reason("solve", path).stderr
    [row] = reason_json("solve", path)
    assert (row["answer"], [note["line"] for note in row["ignored"]]) == ("Cannot Determine", [4])


def test_small_talk_gets_no_warning(saved):
    assert reason("solve", saved("1 0 1\nA\nA: Lovely weather!\n")).stderr == ""


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("2 0 2\nA\nB\nA: I am guilty.\n", 1, "promises 2 lines"),
        ("3 0 1\nA\nB\nA: I am guilty.\n", 4, "expected a name"),
        ("1 0 1\nA\nB\nA: I am guilty.\n", 3, "lines of testimony"),
        ("1 0 1\nA\nA: I am guilty.\nA: I am guilty.\n", 4, "three numbers"),
        ("2 0 0\nA\nA\n", 3, "already listed on line 2"),
        ("2 3 0\nA\nB\n", 1, "more liars"),
        ("1000000000000 0 0\nA\n", 1, "from 1 to"),
        (b"1 0 0\nZo\xeb\n", 2, "--encoding"),
    ],
)
def test_bad_input(content, line, cause, saved):
    path = saved(content)
    error = reason("solve", path, status=2).stderr
    assert error.startswith(f"{path}:{line}:")
    assert cause in error


@pytest.mark.parametrize("encoding", ["utf-16", "gbk", "utf-8-sig"])
def test_encodings(encoding, saved):
    path = saved("1 0 1\r\n小明\r\n小明: I am guilty.".encode(encoding))
    assert reason("solve", path, "--encoding", encoding).stdout == "小明\n"
