"""The Python side of the workbench, which needs no browser. `make web-test` drives the site itself."""

import json
import random
import re

import bridge
import pytest
from conftest import ROOT
from oracle import possible_in, status_of, worlds_of
from tools import content

from reason_engine import check
from reason_engine.encoders import parse
from reason_engine.encoders.language.hints import EXAMPLES
from reason_engine.encoders.language.pages import shipped

NAMES = "campfire heron-and-stoat missing-trophy notice-board toll-gate".split()
TEXTS = {name: (ROOT / f"examples/{name}.puzzle").read_text() for name in NAMES}
TEXTS["definitions"] = """people: Ann, Ben, Cy
each has a kind: knight, knave
Knights tell the truth. Knaves lie.
let X, Y be people
"X resembles/matches Y" means X and Y have the same kind.
unknown "X snores"
show kind
Ann: Ann and Ben are knaves.
Ben: Cy resembles Ben.
Cy: Ann snores.
Is Ann a knave?
"""
each_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
KNIGHTS = "people: Ann, Ben\neach has a kind: knight, knave\nKnights tell the truth. Knaves lie.\n"


def call(name, **arguments):
    reply = json.loads(bridge.call(name, json.dumps(arguments)))
    assert reply["kind"] == "value", reply
    return reply["value"]


def picks(text):
    domains = parse(text).domains.items()
    return [
        {"name": n, "value": v, "holds": h} for n, values in domains for v in values for h in (True, False)
    ]


def fits(pick, world):
    return (world[pick["name"]] == pick["value"]) == pick["holds"]


def words_at(text, span):
    return text.encode("utf-16-le")[2 * span["start"] : 2 * span["end"]].decode("utf-16-le")


@each_text
def test_marks_are_judged_as_brute_force_judges_them(text):
    worlds = worlds_of(parse(text))
    for pick in picks(text):
        truths = [fits(pick, world) for world in worlds]
        expected = "follows" if all(truths) else "unknowable" if any(truths) else "wrong"
        assert call("mark", text=text, pick=pick)["judgement"] == expected


@each_text
def test_suppositions_leave_the_worlds_that_fit_them(text):
    worlds, rng = worlds_of(parse(text)), random.Random(0)
    shown = parse(text).shown or parse(text).domains
    for size in (0, 1, 1, 1, 2, 2):
        supposed = rng.sample(picks(text), size)
        left = [world for world in worlds if all(fits(pick, world) for pick in supposed)]
        left = list({str(each): each for each in ({n: world[n] for n in shown} for world in left)}.values())
        answer = call("analyse", text=text, supposed=supposed)["answer"]
        cells = {cell["name"] for table in answer["board"] for row in table["rows"] for cell in row["cells"]}
        assert cells == set(shown)
        assert answer["status"] == status_of(left)
        assert {name: tuple(sorted(values)) for name, values in answer["possible"].items()} == possible_in(
            left
        )
        for name, row in call("shares", text=text, supposed=supposed, seconds=None)["shares"].items():
            for value, share in row.items():
                assert share["part"] == sum(world[name] == value for world in left) / len(left)


@each_text
def test_hints_are_sound_and_finish_the_game(text):
    worlds, marks = worlds_of(parse(text)), []
    game = call("game", text=text, marks=marks)
    assert game["solution"] == []
    assert game["known"] == {name: list(values) for name, values in parse(text).domains.items()}
    while not game["solution"]:
        made = call("hint", text=text, marks=marks)["marks"]
        assert any(pick not in marks for pick in made)
        assert all(fits(pick, world) for pick in made for world in worlds)
        marks += made
        game = call("game", text=text, marks=marks)
    assert game["found"] == game["goal"] > 0


def test_stored_marks_that_do_not_follow_count_for_nothing():
    marks = [{"name": name, "value": "knight", "holds": True} for name in ("Ann.kind", "Zed.kind")]
    assert call("game", text=KNIGHTS + "Ann: Ann and Ben are knaves.", marks=marks)["found"] == 0


def test_a_clue_is_found_among_others_with_its_words():
    text = f"# 🐺\n{KNIGHTS}Ann: Ben is a knave or Ann is a knave. Ann is a knave."
    (first, *_) = call("steps", text=text, supposed=[])["moves"]
    (span,) = (each for each in first["spans"] if words_at(text, each) == "Ann is a knave")
    assert span["end"] == len(text.encode("utf-16-le")) // 2 - 1


def test_a_fault_keeps_the_names_for_completion():
    text = KNIGHTS + "Ann: Bem is a knave."
    analysis = call("analyse", text=text, supposed=[])
    assert [(words_at(text, each["span"]), each["fix"]) for each in analysis["problems"]] == [("Bem", "Ben")]
    assert analysis["glossary"]["names"] == ["Ann", "Ben"]


def test_phrases_are_offered_for_completion():
    analysis = call("analyse", text=TEXTS["definitions"], supposed=[])
    assert analysis["glossary"]["phrases"] == ["X resembles Y", "X snores"]


def test_a_player_is_told_the_declarations_and_definitions():
    game = call("game", text=TEXTS["definitions"] + "group tall: Ann, Cy", marks=[])
    assert "Tall: Ann and Cy." in game["setting"]
    assert game["rules"] == ["“X resembles Y” means X and Y have the same kind."]


def test_a_question_is_answered_with_its_steps():
    account = call("why", text=TEXTS["campfire"], supposed=[], claim="Who is a wolf?")
    assert account["outcome"].startswith("Bex and Cal are wolves")
    assert account["moves"]


def test_each_line_that_the_check_offers_settles_the_puzzle():
    text = KNIGHTS + "Ann: Ben is a knave.\n"
    offered = [
        each["text"] for finding in call("check", text=text) for each in finding["items"] if each["new"]
    ]
    assert {len(worlds_of(parse(text + lines))) for lines in offered} == {1}


@pytest.mark.parametrize("kind", ["knights", "detective"])
@pytest.mark.slow
def test_levels_of_one_depth_differ_in_their_steps(kind):
    made = [parse(call("invent", kind=kind, people=4, level=level, seed=1)) for level in ("easy", "medium")]
    easy, medium = (check(puzzle).difficulty for puzzle in made)
    assert made[0] != made[1]
    assert (easy.steps, easy.hardest) <= (medium.steps, medium.hardest)


def test_the_gallery_and_the_card_follow_the_examples_and_the_manual():
    gathered = content.gather(ROOT)
    files = {path.name for path in (ROOT / "examples").iterdir() if path.suffix in (".puzzle", ".txt")}
    assert {each["file"] for each in gathered["examples"]} == files
    used = {name for each in gathered["examples"] for name in re.findall(r"use (\w+)", each["size"])}
    assert used == set(shipped())
    forms = {(each["group"], each["sentence"]) for each in gathered["forms"]}
    assert ("With “use avalon”", "Quest 2 failed") in forms
    assert {sentence.rstrip(".") for _, sentence in forms} > set(EXAMPLES)
