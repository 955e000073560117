import json
from collections import Counter

import pytest
from conftest import reason
from oracle import worlds_of

from reason_engine import InputError, check, solve
from reason_engine.encoders import audit, generate, grade, parse

KINDS = ["knights", "spies", "detective", "werewolf"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("people", "depth"), [(2, None), (3, 3), (4, None)])
def test_small_puzzles_have_one_world_by_brute_force(kind, people, depth):
    for row in generate(kind, people, 4, seed=people, depth=depth):
        puzzle = parse(row["puzzle"])
        assert worlds_of(puzzle) == [row["solution"]]
        report = check(puzzle)
        assert (report.tautologies, report.contradictions, puzzle.warnings) == ((), (), ())
        assert grade(puzzle, row["answer"]) == "ok"


@pytest.mark.parametrize("kind", KINDS)
def test_a_hundred_people(kind):
    (row,) = generate(kind, 100)
    verdict = solve(parse(row["puzzle"]))
    assert (verdict.status, verdict.forced) == ("unique", row["solution"])


@pytest.mark.parametrize(
    ("people", "depth", "count"), [(2, 2, 10), (5, 2, 80), (7, 3, 30), (12, 4, 8), (200, 2, 1)]
)
def test_the_question_has_the_same_solution(people, depth, count):
    rows = list(generate("knights", people, count, depth=depth))
    assert [solve(parse(row["question"])).forced for row in rows] == [row["solution"] for row in rows]
    assert {(finding.verdict, finding.duplicate_of) for finding in audit(rows)} == {("ok", None)}


@pytest.mark.parametrize("kind", KINDS[1:])
def test_prose_refuses_the_kinds_that_have_other_rules(kind):
    rows = list(generate(kind, 3, 15))
    assert {finding.verdict for finding in audit(rows)} == {"unreadable"}
    assert {(each.verdict, each.duplicate_of) for each in audit(rows, question_field="puzzle")} == {
        ("ok", None)
    }


def test_answers_are_unbiased():
    answers = Counter(tuple(row["solution"].values())[:6] for row in generate("knights", 6, 2000))
    assert max(answers.values()) <= 0.04 * 2000
    for position in range(6):
        assert 900 <= sum(n for answer, n in answers.items() if answer[position] == "knight") <= 1100


def test_difficulty_wolves_and_explanations():
    for row in generate("werewolf", 6, 5, wolves=3, min_steps=4, max_steps=5, explain=True):
        steps = check(parse(row["puzzle"])).difficulty.steps
        assert steps in (4, 5)
        assert (f"\n{steps}. " in row["explanation"], f"\n{steps + 1}. " in row["explanation"]) == (
            True,
            False,
        )
        assert list(row["solution"].values()).count("wolf") == 3


def test_the_seed_alone_decides_the_bytes():
    def run(seed, jobs):
        return reason("generate", "--people", 5, "--count", 150, "--seed", seed, "--jobs", jobs).stdout

    assert run(1, 1) == run(1, 2)
    questions = [{json.loads(line)["question"] for line in run(seed, 1).splitlines()} for seed in (1, 2)]
    assert questions[0].isdisjoint(questions[1])


def test_running_out_writes_nothing(tmp_path):
    result = reason("generate", "--people", 2, "--count", 5000, "-o", tmp_path / "rows.jsonl", status=3)
    assert ("no new one" in result.stderr, list(tmp_path.iterdir())) == (True, [])


@pytest.mark.parametrize(
    "options", [{"people": 1}, {"people": 201}, {"depth": 1}, {"wolves": 1}, {"min_steps": 3, "max_steps": 2}]
)
def test_requests_that_cannot_be_met(options):
    with pytest.raises(InputError):
        generate("knights", **{"people": 4} | options)


def test_on_a_dask_cluster():
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        rows = list(generate("knights", 5, 40, executor=client.get_executor(pure=False)))
        findings = list(audit(rows, executor=client.get_executor(pure=False)))
    assert (rows, findings) == (list(generate("knights", 5, 40)), list(audit(rows)))
