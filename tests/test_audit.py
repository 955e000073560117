import csv
import json
import os
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from pathlib import Path

import pyarrow
import pytest
from conftest import reason, reason_json
from oracle import true_in
from pyarrow import parquet

from reason_engine.encoders import audit, generate, grade, parse, read_label
from reason_engine.encoders.datasets.entries import Fields, entries
from reason_engine.encoders.datasets.isomorphism import Likeness
from reason_engine.errors import InputError, Problem

PAIR = "You meet two inhabitants: Ann and Ben. Ann says that Ann and Ben are both knaves."
WEB = "Ann lies. Ben says Ann lies. Cy says Cy tells the truth. Do Ann, Ben and Cy tell the truth?"
ROWS = [
    {"id": "a", "question": PAIR, "answer": "Ann is a knave, and Ben is a knight."},
    {"id": "b", "question": WEB, "answer": "no, no, unknown"},
    {"id": "c", "question": WEB.replace("Ann", "Zed"), "answer": "no, yes, yes"},
    {"id": "d", "question": "Ann says Ann lies.", "answer": "Yes"},
    {"id": "e", "question": "Ann seldom lies.", "answer": "Yes"},
    {
        "id": "f",
        "question": 'Angels never lie and devils lie.\nZoë: "I am a devil and Xi is a devil."',
        "answer": "",
    },
]
EXPECTED = [
    ("a", "ok", None),
    ("b", "wrong", None),
    ("c", "open", "b"),
    ("d", "impossible", None),
    ("e", "unreadable", None),
    ("f", "unlabelled", "a"),
]


def chat(question, *replies):
    turns = [("system", "Be brief."), ("user", question), *(("assistant", each) for each in replies)]
    return [{"role": role, "content": text} for role, text in turns]


def brief(rows):
    return [(row["id"], row["verdict"], row["duplicate_of"]) for row in rows]


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.json", "rows.csv", "rows.parquet"])
def test_each_format_and_each_verdict(name, tmp_path):
    path = tmp_path / name
    if name.endswith("parquet"):
        parquet.write_table(pyarrow.Table.from_pylist(ROWS), path)
    with open(path, "a" if name.endswith("parquet") else "w", encoding="utf-8-sig", newline="") as file:
        if name.endswith("csv"):
            csv.writer(file).writerows([["ID", "Question", "Answer"], *(row.values() for row in ROWS)])
        elif "json" in name:
            file.write(
                json.dumps(ROWS, indent=1)
                if name.endswith("json")
                else "\r\n\r\n".join(map(json.dumps, ROWS))
            )
    assert brief(reason_json("audit", path, status=1)) == EXPECTED
    assert "6 rows: 1 ok, 1 wrong, 1 impossible, 1 open, 1 unreadable, 1 unlabelled. 2 duplicates." in (
        reason("audit", path, "--jobs", 1 + name.endswith("l"), status=1).stdout
    )


def test_one_bad_row_never_stops_the_run(saved):
    good = json.dumps({"q": PAIR, "a": [False, True]}).encode()
    path = saved(
        b"\n".join([good, b"{oops", b"[1]", b'{"q": 3}', b'{"q": "\xff"}', b"[" * 100_000, good]), "a.jsonl"
    )
    rows = reason_json("audit", path, "--question-field", "q", "--answer-field", "a", status=1)
    assert [row["verdict"] for row in rows] == ["ok", *["unreadable"] * 5, "ok"]
    assert (rows[-1]["id"], rows[-1]["duplicate_of"]) == (7, 1)


def test_against_another_file(saved):
    other, data = saved(json.dumps(ROWS[:1]), "train.json"), saved(json.dumps(ROWS[-1]), "test.jsonl")
    assert brief(reason_json("audit", data, "--against", other)) == [("f", "unlabelled", "a")]
    assert f"f: the same puzzle as a ({other}, row 1)" in reason("audit", data, "--against", other).stdout
    chats = saved(json.dumps([{"prompt": chat(WEB)}, {"prompt": chat(PAIR)}]), "chats.json")
    (row,) = reason_json("audit", data, "--against", chats)
    assert (row["duplicate_file"], row["duplicate_row"]) == (str(chats), 2)


def test_it_streams():
    endless = ({"question": PAIR, "answer": "no, yes"} for _ in iter(int, 1))
    assert next(audit(endless)).verdict == "ok"


@pytest.mark.parametrize(
    ("puzzle", "text", "expected"),
    [
        (PAIR, "(1) Ann is a knave\n(2) Ben is a knight", "ok"),
        (PAIR, "1. ann is a KNAVE\n2. Ben is a knight.", "ok"),
        (PAIR, "If Ann is a knight, Ben is a knave.\n\nCONCLUSION:\nAnn: liar\nBen: truth-teller", "ok"),
        (
            PAIR,
            "<think>Ann is a knight</think><answer> (1) Ben is a knight (2) Ann is a knave </answer>",
            "ok",
        ),
        (PAIR, "Ann cannot be honest here. So **Ann is not a knight** and **Ben is a knight**.", "ok"),
        (PAIR, "Everyone is a knight.", "wrong"),
        (PAIR, "Ben is a knight.", "wrong"),
        (PAIR, "Ann is unknown, and Ben is a knight.", "wrong"),
        (PAIR, "Impossible", "wrong"),
        (PAIR, "Ann is a knave. Ben is a knight. Ann is a knight. Ben is a knave.", "unreadable"),
        (PAIR, "Ann is a knight/knave, and Ben is a knight/knave", "unreadable"),
        (PAIR, "Ann is a knave or a knight. Ben is a knave or a knight", "unreadable"),
        (PAIR, "Answer: Ann is a knave and Ben is a knight. Or maybe both are knaves.", "unreadable"),
        (
            PAIR.replace("Ann and Ben are both knaves", "Ben is a knight") + " Ann is a knight.",
            "Everyone is a knight",
            "ok",
        ),
        (WEB, "<no, yes, unknown>", "ok"),
        (WEB, "Let me see. The answer is **No, Yes, Unknown**.", "ok"),
        (WEB, "1. No\n2. Yes\n3. Unknown", "ok"),
        (WEB, "Ann lies, Ben tells the truth and Cy is unknown.", "ok"),
        (WEB, "no, yes, no", "open"),
        (WEB, "no, unknown, unknown", "wrong"),
        (WEB, "no, yes", "unreadable"),
    ],
)
def test_labels_and_replies(puzzle, text, expected):
    assert grade(parse(puzzle), text) == expected


def test_the_label_reader():
    assert read_label(parse(WEB), "no, yes, unknown") == {
        "Ann.kind": "liar",
        "Ben.kind": "truth-teller",
        "Cy.kind": None,
    }


def meaning(puzzle):
    """The least description, over all orders of the people, of who says which truth table."""

    def tables(order):
        rows = [
            dict(zip([f"{p}.kind" for p in order], kinds, strict=True))
            for kinds in product(puzzle.attributes[0].values, repeat=len(order))
        ]
        return sorted(
            {(order.index(s.speaker), *(true_in(s.formula, row) for row in rows)) for s in puzzle.statements}
        )

    return str(min(map(tables, permutations(puzzle.people))))


@pytest.mark.slow
def test_sameness_agrees_with_trying_every_renaming():
    rng, names, pairs = random.Random(0), ["Ann", "Ben", "Cy", "Di"], set()
    forms = ["{0} lies", "{0} is not a liar", "{0} and {1} are the same", "{0} lies if and only if {1} lies"]
    forms += [
        "{0} lies or {1} is honest",
        "if {1} lies then {0} lies",
        "{0} lies and ({1} lies or {1} is honest)",
    ]
    for _ in range(700):
        people = rng.sample(names, rng.choice([2, 3, 3, 4]))
        kinds = rng.sample(forms, 2)
        puzzle = parse("\n".join(f"{p}: {rng.choice(kinds).format(*rng.sample(people, 2))}." for p in people))
        pairs.add((meaning(puzzle), Likeness(puzzle).fingerprint(), Likeness(puzzle).outline()))
    assert len(pairs) == len({pair[0] for pair in pairs}) == len({pair[1] for pair in pairs}) < 600


def test_rings_that_refinement_cannot_tell_apart():
    def ring(*cycles):
        lines = (
            f"P{a}: P{b} lies."
            for cycle in cycles
            for a, b in zip(cycle, [*cycle[1:], cycle[0]], strict=True)
        )
        return Likeness(parse("\n".join(lines))).fingerprint()

    assert ring([1, 2, 3, 4], [5, 6]) == ring([3, 1], [6, 2, 5, 4]) != ring([1, 2, 3, 4, 5, 6])


def test_a_large_puzzle_is_the_same_in_another_order():
    puzzle = parse(next(generate("knights", 60, depth=4))["question"])
    shuffled = replace(puzzle, people=puzzle.people[::-1], statements=puzzle.statements[::-1])
    assert Likeness(puzzle).fingerprint() == Likeness(shuffled).fingerprint()


PUBLIC = Path(os.environ.get("REASON_PUBLIC_DATA", "absent"))
NO_SOLUTION = {
    6: [0],
    8: [9, 13, 16, 20, 29],
    10: [0, 4, 13, 20, 21, 23, 34],
    12: [2, 10, 16, 21, 25, 29, 30, 38],
}


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="REASON_PUBLIC_DATA does not name the public rows")
@pytest.mark.slow
def test_the_public_benchmarks():
    findings = [finding for path in sorted(PUBLIC.glob("*.jsonl")) for finding in audit(path)]
    expected = {
        f"type1-n{n}-seed{100 + n}/{row}": "impossible" for n, rows in NO_SOLUTION.items() for row in rows
    }
    expected |= {
        "type1-n6-seed106/13": "wrong",
        "type1-n6-seed106/30": "wrong",
        "type1-n8-seed108/12": "open",
    }
    assert {finding.id: finding.verdict for finding in findings if finding.verdict != "ok"} == expected
    assert Counter(finding.verdict for finding in findings)["ok"] == 750


@pytest.mark.parametrize("above", ["sep=;\r\n", "Puzzles, spring\n\n# exported today\n", "\n\n"])
def test_lines_above_a_csv_header(above, saved):
    path = saved(
        f'{above}id;"Question";answer\r\nx;Ann lies. Ben says Ann lies. Does Ben lie?;no\r\n', "rows.csv"
    )
    assert [(row["id"], row["verdict"]) for row in reason_json("audit", path)] == [("x", "ok")]


def test_a_json_file_that_is_not_json(saved):
    assert (
        "rows.json:1: this is not JSON" in reason("audit", saved("// note\n[]", "rows.json"), status=2).stderr
    )


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "whole",
    [
        {"canary": "x", "authors": [{"name": "Ann"}], "examples": ROWS},
        {"data": {"train": ROWS[:2], "test": ROWS[2:]}},
        {row["id"]: {"question": row["question"], "answer": row["answer"]} for row in ROWS},
    ],
)
def test_a_wrapper_around_the_rows(whole, indent, saved):
    assert brief(map(vars, audit(saved(json.dumps(whole, indent=indent), "rows.json")))) == EXPECTED


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet", "rows.csv"])
def test_nested_fields_and_chats(name, tmp_path):
    path = tmp_path / name
    rows = [
        {"id": row["id"], "prompt": chat(row["question"], row["answer"]), "reward": {"truth": row["answer"]}}
        for row in ROWS
    ]
    with open(path, "w", newline="") as file:
        if name.endswith("csv"):
            cells = ([row["id"], json.dumps(row["prompt"]), json.dumps(row["reward"])] for row in rows)
            csv.writer(file).writerows([list(rows[0]), *cells])
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)
    if name.endswith("parquet"):
        parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    for label in ("reward.truth", "prompt", "prompt.2.content"):
        assert brief(map(vars, audit(path, question_field="prompt", answer_field=label))) == EXPECTED
    for options in ([], ["--question-field", "prompt", "--answer-field", "reward.gold"]):
        result = reason("audit", path, *options, status=2)
        assert (result.stdout, "no row has the field" in result.stderr) == ("", True)
        assert all(title in result.stderr.split("The fields are")[1] for title in rows[0])


def test_replies_are_scored_by_size(saved):
    right = ROWS[0]["answer"]
    rows = [
        {"question": PAIR, "out": f"<think>Both are knights.</think>{right}"},
        {"question": PAIR, "out": [right, "Both are knaves.", chat(PAIR, right)]},
        {"question": PAIR},
        {"question": WEB, "out": chat(WEB, "no, yes, unknown")},
        {"question": "Ann seldom lies.", "out": "Yes"},
    ]
    path = saved("\n".join(map(json.dumps, rows)), "rows.jsonl")
    assert reason("audit", path, "--reply-field", "out", status=1).stdout.splitlines()[-3:] == [
        "2 people: 3 of 5 right (60.0%), 1 with no clear answer",
        "3 people: 1 of 1 right (100.0%)",
        "All replies: 4 of 6 right (66.7%), 1 with no clear answer",
    ]
    records = reason_json("audit", path, "--reply-field", "out", status=1)
    found = [(each["size"], [reply["score"] for reply in each["replies"]]) for each in records]
    assert found == [(2, [1]), (2, [1, 0, 1]), (2, [0]), (3, [1]), (None, [])]
    assert "The fields are question and out." in reason("audit", path, "--reply-field", "x", status=2).stderr


def test_a_missing_field_is_told_from_the_rows_inside_a_wrapper(saved):
    path = saved(json.dumps({"examples": [{"input": PAIR, "target": "no, yes"}]}), "task.json")
    assert "The fields are input and target." in reason("audit", path, status=2).stderr


def test_unused_parquet_columns_are_not_decoded(tmp_path):
    stamps = pyarrow.array([1, 2**62 + 1], pyarrow.timestamp("ns"))
    extra = pyarrow.StructArray.from_arrays([stamps, pyarrow.array(["no, yes"] * 2)], ["at", "label"])
    far = pyarrow.array([2**31 - 1] * 2, pyarrow.date32())
    table = pyarrow.table({"question": [PAIR] * 2, "at": stamps, "far": far, "extra": extra})
    parquet.write_table(table, path := tmp_path / "rows.parquet")
    assert [each.verdict for each in audit(path, answer_field="extra.label")] == ["ok", "ok"]
    assert "cannot read it as Parquet" in reason("audit", path, "--id-field", "far", status=2).stderr


def test_a_long_cell_leaves_the_csv_module_as_it_was(saved):
    before = csv.field_size_limit()
    findings = audit(saved(f"question,answer,note\n{PAIR},no,{'x' * (before + 1)}\n" * 2, "rows.csv"))
    assert (next(findings).status, csv.field_size_limit()) == ("unique", before)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_time_limit_ends_the_run(jobs, saved):
    path = saved((json.dumps({"question": PAIR}) + "\n") * 100_000, "rows.jsonl")
    assert "time limit" in reason("audit", path, "--timeout", 0.2, "--jobs", jobs, status=3).stderr


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.json", "wrapped.json", "rows.csv", "rows.parquet"])
def test_damaged_files_give_rows_or_a_clear_error(name, tmp_path):
    path, rng, outcomes = tmp_path / name, random.Random(name), Counter()
    parquet.write_table(pyarrow.Table.from_pylist(ROWS), path)
    whole = {
        "rows.jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
        "rows.json": json.dumps(ROWS).encode(),
        "wrapped.json": json.dumps({"examples": ROWS}, indent=1).encode(),
        "rows.csv": "\n".join(["question,answer", *(f'"{PAIR}",no' for _ in ROWS)]).encode(),
    }.get(name, path.read_bytes())
    for _ in range(200):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            start = rng.choice([0, rng.randrange(len(data) + 1)])
            junk = rng.choice(
                [*(bytes([each]) for each in b'[]{}",;\r\n\0\\'), rng.randbytes(2), b"", b"9" * 5000]
            )
            data[start : start + rng.choice([0, 0, 1, 9, 999])] = junk
        path.write_bytes(data)
        try:
            outcomes.update(
                type(each.question) for each in entries(path, Fields(["question"], label="answer"))
            )
        except InputError:
            outcomes[InputError] += 1
    assert outcomes[str] and outcomes[InputError] + outcomes[Problem]
