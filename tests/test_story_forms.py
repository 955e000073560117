"""Forms of the grammar that stories called for. Each means what a plainer sentence does."""

import pytest

from reason_engine import worlds
from reason_engine.encoders import parse

START = """people: Ann, Ben, Cy
each has a tribe: red, blue
each may be: guilty
Ann: Cy is guilty.
"""


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Ann and Ben belong to the same tribe", "Ann and Ben have the same tribe"),
        ("Ann and Ben do not belong to the same tribe", "Ann and Ben have different tribes"),
        ("Ann and Ben are from different tribes", "Ann and Ben have different tribes"),
        ("Ann is from the same tribe as Ben", "Ann and Ben have the same tribe"),
        ("It wasn't Ben either", "Ben is not guilty"),
        ("The guilty person is either Ann or Ben", "The guilty person is Ann or Ben"),
        ("There are either one or two guilty people", "Someone is guilty and someone is not guilty"),
        ("Ann is fibbing", "Cy is not guilty"),
        ("Ann told a fib", "Cy is not guilty"),
        ("Ann fibbed", "Cy is not guilty"),
    ],
)
def test_a_form_means_the_plainer_sentence(written, plain):
    found, expected = ([*worlds(parse(f"{START}{each}."))] for each in (written, plain))
    assert 0 < len(expected) < 64
    assert sorted(map(repr, found)) == sorted(map(repr, expected))
