"""Whatever makes an expansion slow counts towards its limit."""

import pytest

from reason_engine import InputError
from reason_engine.encoders import parse
from reason_engine.encoders.language.meaning import context

HEAD = "people: P1 to P100\neach may be: tall, rich\neach has an age: 1 to 90\nlet X, Y be people\n"


@pytest.fixture(autouse=True)
def _low_limit(monkeypatch):
    monkeypatch.setattr(context, "MAX_STEPS", 3000)


@pytest.mark.parametrize(
    "sentence",
    [
        " or ".join(["X is tall"] * 40),
        "For some Y, X is tall and Y is rich",
        "Exactly one person who is not X is rich",
        "X's age is P1's age",
        "X's age is less than P1's age",
        "X is the same age as P1",
        "The number of tall people minus the number of rich people is X's age",
    ],
)
def test_one_variable_can_be_too_much(sentence):
    with pytest.raises(InputError, match=r"5:1: this sentence takes the expansion past the limit"):
        parse(HEAD + sentence)


def test_what_has_no_variable_is_free():
    said = "".join(f"Exactly one person who is not P{n} is rich.\n" for n in range(1, 101))
    assert len(parse(f"{HEAD}{said}If X is tall then X is rich.").facts) == 101
