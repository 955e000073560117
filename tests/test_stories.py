"""Whole stories. Those in tests/cases are model-written and model-labelled."""

import json
import re

import pytest
from conftest import ROOT, reason, reason_json
from stories import tales

from reason_engine import InputError, solve
from reason_engine.encoders import answer, parse

ROWS = [json.loads(line) for line in (ROOT / "tests/cases/prose.jsonl").read_text("utf-8").splitlines()]
VOICES = [json.loads(line) for line in (ROOT / "tests/cases/voices.jsonl").read_text("utf-8").splitlines()]
TALES = [*tales(ROOT / "tests/cases/stories.txt")]


def possible(puzzle):
    found = solve(puzzle).possible.items()
    return {name: sorted(values) for name, values in found if values and not name[-1].isdecimal()}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_a_story_is_right_or_has_its_sentences_quoted(row):
    try:
        puzzle = parse(row["text"])
    except InputError as error:
        assert row["must"] != "read"
        assert all(problem.text in " ".join(row["text"].split()) for problem in error.problems)
        assert all(f"?? {problem.text}\n" in error.draft for problem in error.problems)
        return
    assert possible(puzzle) == row["possible"]
    assert re.search(row.get("answer", ""), answer(puzzle, solve(puzzle)))


@pytest.mark.parametrize("row", VOICES, ids=lambda row: row["id"])
def test_stories_in_many_voices(row):
    try:
        assert possible(parse(row["text"])) == row.get("possible")
    except InputError as error:
        assert row["must"] != "read" and error.problems[0].cause.startswith("unreadable")


@pytest.mark.parametrize("tale", TALES, ids=lambda tale: tale.name)
def test_stories_in_four_voices(tale):
    assert possible(parse(tale.text)) == tale.possible


@pytest.mark.parametrize("tale", TALES[::4], ids=lambda tale: tale.name)
@pytest.mark.slow
def test_a_converted_story_has_the_same_answer(tale):
    assert possible(parse(reason("convert", "-", input=tale.text).stdout, format="puzzle")) == tale.possible


@pytest.mark.parametrize("tale", [*tales(ROOT / "tests/cases/traps.txt")], ids=lambda tale: tale.name)
def test_a_story_with_a_catch_is_right_or_refused(tale):
    try:
        assert possible(parse(tale.text)) == tale.possible
    except InputError as error:
        assert error.problems[0].cause.startswith("unreadable")


def test_who_can_be_cleared_asks_for_the_innocent():
    story = f"{SUSPECTS}\n{ONE_TRUE} Who can be cleared?"
    assert reason("solve", "-", input=story).stdout == "Ann and Ben are innocent.\n"


def test_a_sample_answer_casts_no_doubt_on_the_facts_before_it():
    story = "Ann says Ben lies. Ben lies. Does Ann tell the truth? Answer yes or no (for example, no)."
    assert possible(parse(story))["Ann.kind"] == ["truth-teller"]


def test_a_role_may_be_a_surname():
    story = "You meet Olivia Knight and Ben Hill. Olivia Knight says that she and Ben Hill are both knaves."
    assert possible(parse(story)) == {"Olivia Knight.kind": ["knave"], "Ben Hill.kind": ["knight"]}


WINDOW = """One of Nadia, Oskar and Pim broke the window. Nadia says, "Oskar did it."
Oskar says, "My hands are clean." Pim says, "That is true." Only one of them is telling the truth.
Everyone has a motive. Who broke the window?"""


def test_a_draft_is_refused_until_its_marked_lines_are_mended(saved, tmp_path):
    path = tmp_path / "draft.puzzle"
    errors = reason("convert", saved(WINDOW), "-o", path, status=2).stderr
    draft = path.read_text()
    marked = re.findall(r"(?m)^\?\? (.*)", draft)
    assert marked == ['Oskar says, "My hands are clean."', "Everyone has a motive."]
    assert all(sentence in errors for sentence in marked)
    assert reason("convert", "-", input=WINDOW, status=2).stdout == draft
    for command in ("solve", "count", "explain", "convert"):
        assert "??" in reason(command, path, status=2).stderr
    mended = draft.replace(f"?? {marked[0]}", "Oskar: I am innocent.").replace(f"?? {marked[1]}", "")
    (row,) = reason_json("solve", "-", input=mended)
    assert [row["possible"][f"{name}.guilty"] for name in ("Nadia", "Oskar", "Pim")] == [
        ["false"],
        ["true"],
        ["false"],
    ]


KNIGHTS = "Knights always tell the truth and knaves always lie. You meet Ann, Ben and Cy."
SUSPECTS = "One of Ann, Ben and Cy stole the ring."
ONE_TRUE = (
    "Ann: Ben did it.\nBen: I didn't do it.\nCy: I didn't do it.\nOnly one of them is telling the truth."
)


@pytest.mark.parametrize(
    ("story", "sentence"),
    [
        (
            f'{SUSPECTS} Ann says, "Ben did it." Ben says, "Cy did it." @',
            "Only one of them is telling the truth.",
        ),
        (f'{SUSPECTS} @ Ann says, "Ben did it."', "Whoever drank the potion lies."),
        (f'{KNIGHTS} Ann says, "Ben is a knave." Who is a knight?\n(a) @', "Ann is a knight."),
        (f'{KNIGHTS} Ann says, "Ben is a knave." @', "What would Ben say about Cy?"),
        (f"{SUSPECTS}\n{ONE_TRUE}\n@", "The truthful child is ________."),
        (f'{KNIGHTS} Ann says, "Ben is a knave." @', "Who is lying about Ann?"),
        (f'{KNIGHTS} Ann says, "Ben is a knave." @', "Who was called a knave?"),
        (f'{KNIGHTS} Ann says, "Ben is a knave." @', "Which of them is the oldest knave?"),
        (
            f'{KNIGHTS} Ann says, "We are all knaves." Ben says, "Cy and I are both knaves." @',
            "Find the road to town.",
        ),
        (
            f'{KNIGHTS} Ann says, "We are all knaves." Ben says, "Cy and I are both knaves." @',
            "Decide which door is safe.",
        ),
        (f"{SUSPECTS}\n{ONE_TRUE} @", "Ben wore the ring to dinner."),
        (f"{SUSPECTS}\n{ONE_TRUE} @", "Cy slept through the night."),
        (f"{SUSPECTS}\n{ONE_TRUE} @", "It was not a solo job."),
        (f"{SUSPECTS}\n{ONE_TRUE} @", "Dee, the maid, was also in the house."),
        (f"{SUSPECTS}\n{ONE_TRUE} @", "Prove that the puzzle has no solution."),
        ('@ Ann says, "Ben and I are both knaves."', "On Mondays, knights lie and knaves tell the truth."),
        (f'{KNIGHTS} Ann says, "Ben is a knave." Ben says, "Cy is a knight." @', "Who is the knave?"),
        (f"{KNIGHTS} @", 'Ann wonders, "Ben is a knave."'),
        (f"{KNIGHTS} @", 'Ann says, "I am not."'),
        ('Mary Ann says, "Cy lies." @ Does Cy lie?', 'Cy says, "Mary lies."'),
    ],
)
def test_what_has_two_readings_is_refused(story, sentence):
    with pytest.raises(InputError) as caught:
        parse(story.replace("@", sentence))
    assert caught.value.problems[0].text in (sentence, 'Mary Ann says, "Cy lies."')
