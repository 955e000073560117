"""A file at a limit is read, and one just past it is refused before the work is done."""

import pytest

from reason_engine import InputError, LimitError, solve
from reason_engine.compile import circuit
from reason_engine.encoders import parse, source
from reason_engine.encoders.language import limits, sentences

CAST = "people: P1 to P10\neach may be: tall\n"


@pytest.mark.parametrize(
    ("limit", "size", "text"),
    [
        ("MAX_CELLS", 10, "people: P1 to P9\npeople: Ann"),
        ("MAX_CELLS", 50, "each has a role: a1 to a3\n" + CAST),
        ("MAX_LINES", 4, CAST + "\n# the end\n"),
        ("MAX_COUNTED", 100, CAST + "Everyone: Everyone else is tall."),
        ("MAX_COUNTED", 50, "each has a job: a1 to a50\n" + CAST + "P1 and P2 have the same job."),
        ("MAX_STOPS", 3, CAST + "P1: P2 is tall. P3 is tall.\nP4 is tall."),
        ("MAX_LISTED", 9, CAST + "unknown day: d1 to d5\ngroup front: P1 to P3"),
        ("MAX_STATEMENTS", 13, CAST + "Everyone: I am tall.\nP1, P2: I am tall.\nP3 is tall."),
        ("MAX_PIECES", 40, CAST + "Everyone: I am not tall."),
        ("MAX_PIECES", 14, CAST + "P1 is tall."),
        ("MAX_PARSED", 7, CAST + "P1 is tall. P2 is tall. P3 is not tall. P4 is not tall."),
    ],
)
def test_each_limit_is_exact(limit, size, text, monkeypatch):
    monkeypatch.setattr(limits, limit, size)
    assert parse(text).people
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(InputError, match=f"past the limit of {size - 1} "):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "people: P1 to P100000\neach has a role: R1 to R20\nP1 is a R1.",
        "people: P1 to P1000\neach may be: tall\n" + "Everyone: I am tall.\n" * 5000,
        CAST + "P1: P2 is tall.\n" * 300_000,
        CAST + "#" * source.MAX_TEXT,
    ],
    ids=len,
)
def test_nothing_is_parsed_past_a_limit(text, monkeypatch):
    monkeypatch.delattr(sentences.Trees, "tree")
    with pytest.raises(InputError, match="past the limit") as caught:
        parse(text)
    assert len(caught.value.problems) == 1


def test_a_count_that_needs_too_many_gates_is_not_begun(monkeypatch):
    monkeypatch.setattr(circuit, "MAX_GATES", 1000)
    cast = "people: P1 to P100\neach may be: tall\n"
    assert solve(parse(cast + "P1: Exactly 2 people are tall.")).status == "open"
    monkeypatch.delattr(circuit.Circuit, "_merge")
    assert solve(parse(cast + "Exactly 50 people are tall.")).status == "open"
    with pytest.raises(LimitError, match="limit of 1,000 gates"):
        solve(parse(cast + "P1: Exactly 50 people are tall."))


def test_the_gates_of_all_counts_add_up(monkeypatch):
    monkeypatch.setattr(circuit, "MAX_GATES", 1000)
    cast = "people: P1 to P100\neach has a role: R1 to R9\n"
    assert solve(parse(cast + "P1: Exactly 2 people are R1.")).status == "open"
    with pytest.raises(LimitError, match="limit of 1,000 gates"):
        solve(parse(cast + "".join(f"P1: Exactly 2 people are R{n}.\n" for n in range(1, 10))))
