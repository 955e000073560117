"""A puzzle built in Python is refused if its names do not fit together."""

import pickle

import pytest

from reason_engine import InputError, Is, Manner, Puzzle, Rule, Statement, Unknown, solve
from reason_engine.encoders import parse, parse_sentence, to_text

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


def test_the_seating_takes_part_in_equality():
    circle, row = (parse(f"people: Ann, Ben, Cy\nseating: {plan}") for plan in ("circle", "row"))
    assert circle != row
    assert circle == pickle.loads(pickle.dumps(circle))


def test_attributes_may_share_numbers():
    puzzle = parse("people: Ann\neach has an age: 9 to 11\neach has a floor: 9 to 10\nAnn's age is 10.")
    assert solve(puzzle).forced == solve(parse(to_text(puzzle))).forced == {"Ann.age": "10"}
    with pytest.raises(InputError, match="a value of age and floor"):
        parse_sentence(puzzle, "Ann is 9")


def test_names_that_only_look_alike():
    puzzle = Puzzle(people=("Ann",), attributes=(TALL, Unknown("2")), unknowns=(TALL,), statements=SAID)
    assert list(solve(puzzle).possible) == ["Ann.tall", "Ann.2", "tall", "Ann.1"]


@pytest.mark.parametrize("being", [("tall", "very"), ("short", "true")])
def test_a_rule_about_something_undeclared(being):
    rules = (Rule(Manner.LIES, (being,)),)
    with pytest.raises(InputError, match=f"no 'Ann.{being[0]}' that can be '{being[1]}'"):
        solve(Puzzle(people=("Ann",), attributes=(TALL,), rules=rules, statements=SAID))
