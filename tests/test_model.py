"""A puzzle built in Python is refused if its names do not fit together."""

import pytest

from reason_engine import InputError, Is, Manner, Puzzle, Rule, Statement, Unknown, solve

TALL = Unknown("tall")
SAID = (Statement("Ann", Is("Ann.tall")),)


@pytest.mark.parametrize(
    "fields",
    [
        {"people": ("Ann", "Ann")},
        {"people": ("Ann",), "attributes": (TALL, TALL)},
        {"unknowns": (TALL, TALL)},
        {"people": ("Ann",), "attributes": (TALL,), "unknowns": (Unknown("Ann.tall"),)},
        {"people": ("Ann", "Ann.very"), "attributes": (TALL, Unknown("very.tall"))},
        {"people": ("Ann",), "attributes": (TALL, Unknown("1")), "statements": SAID},
        {"people": ("Ann",), "attributes": (TALL,), "unknowns": (Unknown("Ann.1"),), "statements": SAID},
    ],
)
def test_twin_names(fields):
    with pytest.raises(InputError, match="same name"):
        solve(Puzzle(**fields))


def test_names_that_only_look_alike():
    puzzle = Puzzle(people=("Ann",), attributes=(TALL, Unknown("2")), unknowns=(TALL,), statements=SAID)
    assert list(solve(puzzle).possible) == ["Ann.tall", "Ann.2", "tall", "Ann.1"]


@pytest.mark.parametrize("being", [("tall", "very"), ("short", "true")])
def test_a_rule_about_something_undeclared(being):
    rules = (Rule(Manner.LIES, (being,)),)
    with pytest.raises(InputError, match=f"no 'Ann.{being[0]}' that can be '{being[1]}'"):
        solve(Puzzle(people=("Ann",), attributes=(TALL,), rules=rules, statements=SAID))
