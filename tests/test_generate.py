import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import reason, reason_json
from oracle import worlds_of
from pyarrow import parquet
from shortcuts import edge

from reason_engine import InputError, check, solve
from reason_engine.encoders import audit, generate, grade, parse
from reason_engine.encoders.datasets import attempts, generator
from reason_engine.encoders.datasets.retelling import read_question

KINDS = ["knights", "spies", "detective", "werewolf"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize(("people", "depth"), [(2, None), (3, 3), (4, None)])
@pytest.mark.slow
def test_small_puzzles_have_one_world_by_brute_force(kind, people, depth, balanced):
    for row in generate(kind, people, 3, seed=people, depth=depth, balanced=balanced):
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
@pytest.mark.slow
def test_the_question_has_the_same_solution(people, depth, count):
    rows = list(generate("knights", people, count, depth=depth))
    assert [solve(parse(row["question"])).forced for row in rows] == [row["solution"] for row in rows]
    assert {(finding.verdict, finding.duplicate_of) for finding in audit(rows)} == {("ok", None)}


@pytest.mark.parametrize("kind", KINDS[1:])
@pytest.mark.parametrize(("people", "depth", "count"), [(range(2, 7), None, 20), (5, 4, 4), (21, 2, 1)])
def test_the_other_kinds_are_read_from_their_questions(kind, people, depth, count):
    rows = list(generate(kind, people, count, depth=depth))
    wrapped = [row | {"question": row["question"].replace(". ", ".\r\n")} for row in rows]
    found = [(each.verdict, each.duplicate_of) for each in audit(wrapped, against=rows)]
    assert found == [("ok", row["id"]) for row in rows]
    for row in rows:
        assert solve(read_question(row["question"])).forced == row["solution"]
        assert grade(row["question"], row["answer"]) == "ok"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("false things", "true things"),
        ("exactly one liar", "exactly two liars"),
        ("three inhabitants", "four inhabitants"),
        ("Elsa insists", "Zed insists"),
        ("Elsa insists that Alec is", "Elsa insists that I am"),
        ("Dina says that", "Dina denies that"),
        ("Who is guilty", "It is not Sunday. Who is guilty"),
        ("Who is guilty", "Who is not guilty"),
    ],
)
def test_an_edited_question_is_not_read_as_it_was(old, new):
    (row,) = generate("detective", 3)
    assert old in row["question"]
    assert next(audit([row | {"question": row["question"].replace(old, new)}])).verdict != "ok"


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


def test_the_first_person_stands_only_in_quotes():
    for row in generate("knights", 4, 100):
        assert not re.search(r"\b(I|me)\b", re.sub(r'"[^"]*"', "", row["question"]))


def test_an_explanation_cites_no_line():
    for row in generate("spies", 4, 3, explain=True):
        assert not re.search(r"(?i)\blines? \d", row["explanation"])


def test_balance_hides_what_the_probe_finds_without_it():
    plain, balanced = (
        edge(list(generate("werewolf", 6, 400, balanced=each)), "role") for each in (False, True)
    )
    assert balanced < 8 < 30 < plain  # so few rows are noisy: the benchmark has the figures


def test_a_range_of_sizes_with_metadata():
    rows = reason_json("generate", "--people", "3-5", "--count", 7, "--depth", 3, "--difficulty")
    assert [len(parse(row["puzzle"]).people) for row in rows] == [3, 4, 5, 3, 4, 5, 3]
    for row in rows:
        puzzle = parse(row["puzzle"])
        effort = check(puzzle).difficulty
        measured = {"steps": effort.steps, "hardest": effort.hardest}
        assert row["metadata"] == {
            "kind": "knights",
            "size": len(puzzle.people),
            "depth": 3,
            "difficulty": measured,
        }
    for sizes in ("5-3", "3-", "x", "1-4", "3-999999999"):
        assert reason("generate", "--people", sizes, status=2).stdout == ""


def test_one_id_is_one_puzzle():
    first = list(generate("werewolf", 6, 1))
    changes = [{}, {"depth": 2}, {"depth": 3}, {"wolves": 2}, {"seed": 1}, {"min_steps": 2}, {"twins": True}]
    changes += [{"balanced": True}, {"exclude": first}, {"people": range(6, 8)}, {"people": range(5, 7)}]
    ids = [row["id"] for each in changes for row in generate("werewolf", **{"people": 6, "count": 2} | each)]
    assert len(set(ids)) == len(ids)
    (same,) = generate("werewolf", 6, 1, depth=1, explain=True, difficulty=True)
    assert (same["id"], same["puzzle"]) == (first[0]["id"], first[0]["puzzle"])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("balanced", [False, True])
def test_twins_differ_in_one_statement_and_in_their_answers(kind, balanced):
    rows = list(generate(kind, 4, 4, twins=True, balanced=balanced))
    assert len(rows) == 8
    for one, other in zip(rows[::2], rows[1::2], strict=True):
        assert (one["metadata"]["twin"], other["metadata"]["twin"]) == (other["id"], one["id"])
        for field, gap in (("puzzle", "\n"), ("question", r'(?<=\.) |(?<=\.") ')):
            parts = zip(re.split(gap, one[field]), re.split(gap, other[field]), strict=True)
            assert sum(a != b for a, b in parts) == 1
        assert worlds_of(parse(other["puzzle"])) == [other["solution"]]
        assert (grade(other["puzzle"], other["answer"]), grade(other["puzzle"], one["answer"])) == (
            "ok",
            "wrong",
        )


@pytest.mark.parametrize(
    ("kind", "people", "count", "depth"),  # so small that repeats are common
    [("knights", 2, 15, 2), ("spies", 2, 30, 1), ("detective", 3, 80, 1), ("werewolf", 3, 15, 1)],
)
def test_exclusion_sees_through_names(kind, people, count, depth):
    train = [{"question": row["question"]} for row in generate(kind, people, count, depth=depth)]

    def repeats(**options):
        rows = generate(kind, people, count, depth=depth, seed=1, **options)
        return sum(each.duplicate_of is not None for each in audit(rows, against=train))

    assert (repeats() > 0, repeats(exclude=train)) == (True, 0)


def test_excluding_a_long_run_of_the_same_seed(monkeypatch):
    monkeypatch.setattr(generator, "PATIENCE", 60)
    assert len(list(generate("knights", 6, 2, exclude=generate("knights", 6, 20)))) == 2


def test_a_row_that_cannot_be_excluded_stops_the_run(saved):
    path = saved('{"question": "Ann seldom lies."}', "train.jsonl")
    assert "train.jsonl: row 1 cannot be read" in reason("generate", "--exclude", path, status=2).stderr


@pytest.mark.parametrize(
    ("layout", "question", "label"),
    [
        ("plain", "question", "answer"),
        ("verl", "prompt", "extra_info.answer"),
        ("trl", "prompt", "answer"),
        ("reasoning-gym", "question", "answer"),
    ],
)
@pytest.mark.slow
def test_each_layout_as_parquet(layout, question, label, tmp_path):
    def made(name, *options):
        reason("generate", "--layout", layout, "-o", tmp_path / name, *options)
        return tmp_path / name

    train = made("train.parquet", "--people", 2, "--count", 12)
    test = made("test.jsonl", "--people", 2, "--count", 12, "--exclude", train)
    full = made("full.parquet", "--kind", "detective", "--twins", "--explain", "--difficulty")
    assert (
        parquet.read_schema(train)
        == parquet.read_schema(full)
        == parquet.read_schema(made("0.pq", "--count", 0))
    )
    findings = audit(train, question_field=question, answer_field=label, against=test)
    assert [(each.verdict, each.duplicate_of) for each in findings] == [("ok", None)] * 12
    rows = list(generate("detective", 4, twins=True, explain=True, difficulty=True, layout=layout))
    for row in rows if layout == "plain" else ():
        row["solution"] = [{"name": name, "value": value} for name, value in row["solution"].items()]
    assert parquet.read_table(full).to_pylist() == rows


def test_batches_are_balanced_alike_on_an_executor(monkeypatch):
    monkeypatch.setattr(attempts, "_BALANCED", 20)
    with ThreadPoolExecutor(2) as pool:
        shared = list(generate("spies", range(4, 6), 30, balanced=True, executor=pool))
    assert shared == list(generate("spies", range(4, 6), 30, balanced=True))


def test_the_seed_alone_decides_the_bytes():
    def run(seed, jobs):
        return reason("generate", "--people", "4-5", "--count", 150, "--seed", seed, "--jobs", jobs).stdout

    assert run(1, 1) == run(1, 2)
    questions = [{json.loads(line)["question"] for line in run(seed, 1).splitlines()} for seed in (1, 2)]
    assert questions[0].isdisjoint(questions[1])


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet"])
def test_running_out_writes_nothing(name, tmp_path, monkeypatch):
    monkeypatch.setattr(generator, "PATIENCE", 20)
    result = reason("generate", "--people", 2, "--count", 5000, "-o", tmp_path / name, status=3)
    assert ("no new one" in result.stderr, list(tmp_path.iterdir())) == (True, [])


@pytest.mark.parametrize(
    "options", [{"people": 1}, {"people": 201}, {"depth": 1}, {"wolves": 1}, {"min_steps": 3, "max_steps": 2}]
)
def test_requests_that_cannot_be_met(options):
    with pytest.raises(InputError):
        generate("knights", **{"people": 4} | options)


@pytest.mark.slow
def test_on_a_dask_cluster():
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        rows = list(generate("knights", 5, 40, executor=client.get_executor(pure=False)))
        findings = list(audit(rows, executor=client.get_executor(pure=False)))
    assert (rows, findings) == (list(generate("knights", 5, 40)), list(audit(rows)))
