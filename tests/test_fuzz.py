"""Every reader, on damaged samples: a result or a clear error, never a traceback or a hang.

`REASON_SEEDS=10000 pytest tests/test_fuzz.py` looks a hundred times as long.
"""

import csv
import io
import json
import os
import random
import re
from collections import Counter

import pytest
from conftest import ROOT

from reason_engine import InputError, solve
from reason_engine.cli.process import guarded
from reason_engine.encoders import audit, grade, load, load_all, parse_sentence, read_label

SEEDS = int(os.environ.get("REASON_SEEDS", 100))
HANG = 30  # seconds
ODD = [
    *"()[]{}\"'`,.:;!?#/\\-*=|\n\r\t\0\x0c\x1b\x85\u2028\ufeff\u200b²½٣İßﬁ。“’🐺",
    *("0", "-1", "007", "1e9", "1.5", "9" * 30, "9" * 5000, "x" * 5000, " " * 5000, "(" * 500, "[" * 2000),
    *("null", "NaN", "true", '""', "[]", "{}", "\\ud800", " to ", " not " * 60, " I ", "\n\n"),
]


def texts(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.read_text("utf-8") for path in paths if path.stat().st_size < 1500]


ROWS = [json.loads(line) for line in (ROOT / "tests/released/rows.jsonl").read_text().splitlines()[:3]]
SAMPLES = {
    "puzzle": texts("tests/**/*.puzzle", "examples/**/*.puzzle"),
    "logic": texts("tests/cases/logic/*.in"),
    "werewolf": texts("tests/cases/werewolf/*.in"),
    "prose": [*texts("examples/island.txt", "tests/released/story.txt"), *(row["question"] for row in ROWS)],
}


def damaged(rng, samples):
    """A sample with a few of its characters, words or lines dropped, doubled, swapped or replaced."""
    text = rng.choice(samples)
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        unit = rng.choice((r"(?s).", r"\w+|\W+", r"\w+|\W+", r".*\n?"))
        pieces, others = re.findall(unit, text) or [""], re.findall(unit, rng.choice(samples))
        at, to = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        match rng.randrange(7):
            case 0:
                del pieces[at : rng.choice((at + 1, at + 3, None))]
            case 1:
                pieces[at : at + 3] *= rng.choice((2, 2, 30))
            case 2:
                pieces[at], pieces[to] = pieces[to], pieces[at]
            case 3:
                text = text.replace(pieces[at], rng.choice(rng.choice((ODD[:40], others))), 50)
                continue
            case _:
                pieces[at : at + rng.randrange(2)] = [rng.choice(rng.choice((ODD, others)))]
        text = "".join(pieces)
    return text


def as_bytes(rng, text):
    data, at = text.encode(), rng.randrange(len(text) + 1)
    return data[:at] + rng.randbytes(2) + data[at:] if rng.random() < 0.03 else data


def survives(name, samples, use):
    """The result counts the inputs that were taken (True) and refused."""
    outcomes = Counter()
    for seed in range(SEEDS):
        text = damaged(rng := random.Random(f"{name}/{seed}"), samples)
        try:
            with guarded(HANG):  # its alarm interrupts even a regular expression
                try:
                    use(rng, text)
                    outcomes[True] += 1
                except InputError as error:
                    assert str(error).strip()
                    outcomes[False] += 1
        except (Exception, SystemExit) as error:
            error.add_note(f"seed {seed}: {text[:2000]!r}")
            raise
    return outcomes


@pytest.mark.parametrize("format", SAMPLES)
def test_puzzles(format, saved):
    def use(rng, text):
        for puzzle in load_all(saved(as_bytes(rng, text)), format=rng.choice((format, format, None))):
            solve(puzzle, verify=len(puzzle.domains) < 50)

    assert len(survives(format, SAMPLES[format], use)) == 2


def test_sentences():
    puzzle = load(ROOT / "examples/observatory.puzzle")
    samples = [each.text for each in (*puzzle.facts, *puzzle.statements)]
    assert len(survives("sentence", samples, lambda _, text: parse_sentence(puzzle, text))) == 2


def as_csv(rows):
    writer = csv.DictWriter(text := io.StringIO(), ["id", "question", "answer"], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    ("suffix", "dump"),
    [
        ("jsonl", lambda rows: "".join(json.dumps(row) + "\n" for row in rows)),
        ("json", lambda rows: json.dumps({"examples": rows}, indent=1)),
        ("csv", as_csv),
    ],
    ids=["jsonl", "json", "csv"],
)
@pytest.mark.slow
def test_data_sets(suffix, dump, saved):
    def use(rng, text):
        list(audit(saved(as_bytes(rng, text), f"rows.{suffix}")))

    assert survives(suffix, [dump(ROWS[:1]), dump(ROWS[1:3])], use)[True]


def test_labels():
    puzzle = load(ROOT / "examples/island.txt")
    forced = solve(puzzle).forced
    kinds = {who: forced[f"{who}.{puzzle.attributes[0].name}"] for who in puzzle.people}
    samples = [json.dumps(kinds), ", ".join(f"{who} is a {kind}" for who, kind in kinds.items()), "[true, 0]"]
    assert survives("label", samples, lambda _, text: (read_label(puzzle, text), grade(puzzle, text)))[True]
