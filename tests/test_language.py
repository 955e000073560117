"""The `.puzzle` language, form by form."""

import json
import re

import pytest
from conftest import PUZZLES, reason, reason_json
from oracle import as_set

from reason_engine import Count, Fact, InputError, Is, Not, Puzzle, Unknown, ask, solve, worlds
from reason_engine.encoders import parse, parse_sentence, to_dimacs, to_text

TRIO = """people: Ann, Ben, Cy
each has a kind: knight, knave
each may be: guilty
unknown time: day, night
seating: circle
Knights tell the truth. Knaves lie.
"""
PAIR = TRIO.replace(", Cy", "")


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse(text, format="puzzle")
    return caught.value


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
def test_shared_puzzles_give_their_answers(path):
    expected = json.loads(path.with_suffix(".json").read_text())
    for text in (path.read_text(), reason("convert", path).stdout):
        found = reason_json("solve", "-", input=text)[0] | reason_json("count", "-", input=text)[0]
        assert {key: found[key] for key in expected} == expected
    assert reason("solve", path).stderr == ""


@pytest.mark.parametrize(
    ("start", "written", "core"),
    [
        (TRIO, "Ben isn't guilty", "Ben is not guilty"),
        (TRIO, "Ben and Cy aren’t knights", "Ben and Cy are not knights"),
        (TRIO, "I'm guilty", "I am guilty"),
        (TRIO, "Ben does not have the guilty", "Ben is not guilty"),
        (TRIO, "I do not have a knave", "I am not a knave"),
        (TRIO, "Ben is guilty but Cy is a knave", "Ben is guilty and Cy is a knave"),
        (TRIO, "If Ben is guilty, Cy is a knave", "if Ben is guilty then Cy is a knave"),
        (TRIO, "Ben is guilty only if Cy is a knave", "if Ben is guilty then Cy is a knave"),
        (TRIO, "The guilty person is a knave", "the guilty is a knave"),
        (PAIR, "We are both knaves", "everyone is a knave"),
        (TRIO, "We are all knaves", "everyone is a knave"),
        (TRIO, "Not all of us are knights", "it is not the case that all of us are knights"),
        (TRIO, "Ann and Ben are not both knaves", "it is not the case that Ann and Ben are both knaves"),
        (TRIO, "Either Ben or Cy is guilty, but not both", "exactly one of Ben and Cy is guilty"),
        (TRIO, "Ben is a guilty knight", "Ben is guilty and Ben is a knight"),
        (TRIO, "Ben is neither a knight nor guilty", "Ben is not a knight and Ben is not guilty"),
        (TRIO, "Ben and Cy are the same kind", "Ben and Cy have the same kind"),
        (TRIO, "Ben and Cy are of the same kind", "Ben and Cy have the same kind"),
        (TRIO, "Ben and Cy are of different kinds", "Ben and Cy have different kinds"),
        (TRIO, "Exactly one of the statements is true", "exactly one statement is true"),
        (TRIO, "Exactly one of my statements is true", "I make exactly one true statement"),
        (TRIO, "Exactly one of Ben's statements is true", "Ben makes exactly one true statement"),
        (TRIO, "This statement is false or it is day", "my statement is false or time is day"),
        (TRIO, "Both my neighbours are knaves", "all of my neighbours are knaves"),
        (TRIO, "There is a knave", "there is at least one knave"),
        (TRIO, "It is night", "the time is night"),
    ],
)
def test_other_ways_to_say_it(start, written, core):
    def found(sentence):
        return as_set(worlds(parse(f"{start}Ben: It is day. Ann is guilty.\nAnn: {sentence}.")))

    assert found(written) == found(core) != set()
    assert found(written) != found(f"it is false that ({core})")


@pytest.mark.parametrize(
    ("line", "column", "said"),
    [
        (
            "Ann: Ben is guilty and Cy is guilty or I am guilty.",
            6,
            [
                "(Ben is guilty and Cy is guilty) or I am guilty",
                "Ben is guilty and (Cy is guilty or I am guilty)",
            ],
        ),
        (
            "Ann: Ben is guilty and either Cy is guilty or it is day.",
            6,
            ["and (either Cy is guilty or it is day)"],
        ),
        (
            "Ben would say that Cy is guilty and it is day.",
            1,
            ["that (Cy is guilty and it is day)", "(Ben would say that Cy is guilty) and it is day"],
        ),
        ("Ann: It is day and (it is false that it is day or Cy lies).", 21, ["that (it is day or Cy lies)"]),
        ("All knights are not guilty.", 1, ["`no ", "`not all "]),
        ("Ann: Every knave isn't guilty.", 6, ["`no ", "`not all "]),
        ("Everyone is not guilty.", 1, ["`no ", "`not all "]),
        ("Ann or Ben are both knights.", 1, ["`or` with `both`"]),
        ("Ann: We are both knaves.", 6, ["`both` needs two"]),
        ("Ann: Ben is lying.", 6, ["`Ben lies`", "`Ben tells the truth`"]),
        ("Ann: It is day or Cy is telling the truth.", 19, ["Cy says nothing"]),
        ("Ann lies.", 1, ["can never apply"]),
        ("Everyone else lies.", 1, ["can never apply"]),
        ("Guilty people may lie when Ben lies.", 32, ["`when` cannot"]),
        ("Guilty people may lie when Ben would say that it is day.", 28, ["`when` cannot"]),
        ("Two people are guilty.", 1, ["`exactly two`", "`at least two`"]),
        ("There are 2 knaves.", 11, ["`exactly 2`"]),
        ("Ann: Bem is guilty.", 6, ["Did you mean Ben?"]),
        ("Ann: Ben is a knaev.", 15, ["Did you mean knave?"]),
        ("Anm: Ben is guilty.", 1, ["Did you mean Ann?"]),
        ("Ann: Ben's statement is true.", 6, ["Ben makes 0 statements"]),
        ("Ann: It is day. My statement is true.", 17, ["Ann makes 2 statements", "first"]),
        ("Ann: My second statement is true.", 6, ["no second statement"]),
        ("each has a role: seer, Knight", 24, ["declared twice", "line 2"]),
        ("group guilty: Ann", 7, ["declared twice"]),
        ("people: ANN", 9, ["declared twice"]),
        ('people: "ann", "Ann"', 16, ["`Ann` is declared twice", "line 1"]),
        ("people: P1 to P9, P9 to P12", 19, ["`P9` is declared twice"]),
        ("people: I", 9, ['"I"']),
        ("people: Dov. Knights lie.", 9, ["line of its own"]),
        ("people: P9 to P1", 9, ["not a range"]),
        ("group tall: Ann, Bem", 18, ["Did you mean Ben?"]),
        ("I am guilty.", 1, ["nobody speaks"]),
        ("Ann:", 5, ["after the colon"]),
        ('Ann: Cy is "not a knave".', 12, ["quotes are for names"]),
        ("Ann: Ben is.", 10, ["left out", "Say it in full"]),
        ("Ann: Ben is a.", 14, ["expected", "a declared word", "the sentence ends"]),
        ("Ann: Ben guilty is.", 10, ["expected", "`is`", "found `guilty`"]),
        ("Ann: (Ben is guilty.", 6, ["never closed"]),
    ],
)
def test_never_guess(line, column, said):
    (problem,) = refusal(TRIO + line).problems
    assert (problem.line, problem.column, problem.text) == (7, column, line)
    assert [words for words in said if words not in problem.describe()] == []


def test_neighbours_need_seats():
    for sentence in ("Ann is next to Ben.", "Ann: All of my neighbours are knaves."):
        assert "seating" in str(refusal(TRIO.replace("seating: circle", "") + sentence))


def test_all_errors_come_at_once_with_a_caret(saved):
    path = saved(TRIO + "Ann: Bem is guilty. Two people lie.\nseating: row\nCy: Ben is\n", "bad.puzzle")
    errors = reason("solve", path, status=2).stderr
    assert re.findall(r"bad.puzzle:(\d+:\d+):", errors) == ["7:6", "7:21", "8:10", "9:9"]
    assert "    Ann: Bem is guilty. Two people lie.\n         ^\n" in errors


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("(" * 5000 + "it is day" + ")" * 5000, "limit of 40"),
        ("it is false that " * 200 + "it is day", "limit of 40"),
        ("(" + ("it is false that " * 30 + "(") * 30 + "it is day" + ")" * 31, "limit of 40"),
        (" and ".join(["it is day"] * 5000), "limit of 1,000"),
        (" and ".join(["Ann would say that it is day"] * 35), "too many ways"),
        (" and ".join(["Ann would say that it is day"] * 10), "more than one reading"),
        (" and ".join(["it is day or it is night"] * 100), "more than one reading"),
        ("people: 1 to 1000000000000", "limit of 1,000,000"),
    ],
    ids=lambda text: text[:20],
)
def test_limits_are_refusals(line, said):
    assert said in str(refusal(TRIO + line))


def test_the_deepest_nesting_works_everywhere():
    puzzle = parse(TRIO + "Ann: " + "Ben would say that (it is day or " * 40 + "Cy is guilty" + ")" * 40)
    assert solve(puzzle, verify=True).possible == solve(parse(to_text(puzzle))).possible != {}


def test_warnings(saved):
    text = "people: Ann, Ben\neach may be: thief\nBen lies.\nAnn: Ben is a thief.\nBen: The thief is Ann.\n"
    assert [(note.line, note.reason.split(":")[0][:25]) for note in parse(text).warnings] == [
        (4, "this constrains nothing"),
        (5, "nothing makes `the thief`"),
    ]
    assert parse(text + "There is exactly one thief. Ann is lying.").warnings == ()
    assert "input.txt:4: warning" in reason("solve", saved(text)).stderr


def test_layout_does_not_matter():
    clean = TRIO + "Ann: If Ben is guilty then Cy's statement is true.\nCy: Ann is a knave or it is day.\n"
    typed = (
        "\ufeff# a note\r\n\r\n  ann :if BEN  is guilty , then cy’s statement is TRUE # why\r\n"
        "CY:Ann is a knave, or it is day\r\n" + TRIO.replace("people:", "People :").replace("\n", " \r\n")
    )
    assert solve(parse(typed)) == solve(parse(clean))


def test_names_and_words_of_every_shape():
    puzzle = parse(
        'people: Mary, Mary Ann, Mr. Black, O\'Hara, "I", A, May, Zoë, "a.b: #1", Seat09 to Seat10\n'
        "each has a room: dining room, hall\neach may be: mouse/mice\n"
        'Mary Ann is in the dining room. mr. black and "I" are mice. O’Hara and A are mice.\n'
        'May may lie. ZOË is a mouse. "a.b: #1" is a mouse. Seat09 is not a mouse.\n'
    )
    mice = {f"{name}.mouse": "true" for name in ("Mr. Black", "I", "O'Hara", "A", "Zoë", "a.b: #1")}
    expected = {"Mary Ann.room": "dining room", "Seat09.mouse": "false", **mice}
    assert solve(puzzle).forced == solve(parse(to_text(puzzle))).forced == expected


def test_sentences_that_share_a_wording_keep_their_own_names():
    """A line reads the same alone as after others of its wording, even where a name is also a number."""
    start = "people: 1, 2, 3, Ann, Two\neach may be: guilty\nseating: row\n"
    wordings = ["{} is guilty", "exactly {} people are guilty", "{} is next to Ann or I am guilty"]
    lines = [
        f"{speaker}: {wording.format(name)}."
        for wording in wordings
        for name in ("1", "2", "3", "Two")
        for speaker in ("Ann", "3")
    ]
    together = [each.formula for each in parse(start + "\n".join(lines)).statements]
    assert together == [parse(start + line).statements[0].formula for line in lines]


def test_a_shared_count_is_encoded_once():
    def clauses(size, claim):
        text = TRIO.replace("Ann, Ben, Cy", f"1 to {size}") + f"Everyone: {claim}."
        return int(re.search(r"p cnf \d+ (\d+)", to_dimacs(parse(text)))[1])

    for claim in ("Exactly three of us are knaves", "The knave is a knight", "Some knave is lying"):
        assert clauses(1000, claim) < 11 * clauses(100, claim)


def test_ask_and_assume_work_on_the_contest_formats(saved):
    logic = saved("3 1 2\nI\nGUILTY\nMay Day\nI: GUILTY is guilty.\nGUILTY: Today is Friday.\n")
    assert reason_json("ask", logic, '"I" is a liar or "GUILTY" is guilty')[0]["verdict"] == "true"
    assert reason("solve", logic, "--assume", "today is Monday").stdout == "GUILTY\n"
    game = saved("2\n2\n2 w\n1 w\n2\n2 v\n2 w\n", "game.txt")
    assert [row["verdict"] for row in reason_json("ask", game, "2 is a werewolf?")] == ["open", "true"]
    assert reason(
        "solve", game, "--assume", "There is exactly one wolf", "--assume", "1 is a wolf"
    ).stdout == ("1 1\nImpossible\n")
    assert "--assume: `wolff` is not" in reason("solve", game, "--assume", "1 is a wolff", status=2).stderr
    assert (
        "nothing assumed"
        in reason("solve", game, "--assume", "1 is a wolf", "--method", "graph", status=2).stderr
    )
    for path in (logic, game):
        converted = reason("convert", path, "--case", 1).stdout
        assert (
            reason_json("solve", "-", input=converted)[0]["possible"]
            == reason_json("solve", path)[0]["possible"]
        )


def test_a_puzzle_built_in_code_can_be_written():
    parts = (Is("Ann.tall"), Not(Is("Ben.tall")), Is("sky", "grey"), Is("Cy.tall"))
    for totals in (range(2, 3), range(1, 5, 2), range(0, 5, 3), range(0), range(1, 4)):
        puzzle = Puzzle(
            people=("Ann", "Ben", "Cy"),
            attributes=(Unknown("tall"),),
            unknowns=(Unknown("sky", ("blue", "grey")),),
            facts=(Fact(Count(parts, totals), text="Ann is tall"),),
        )
        assert as_set(worlds(parse(to_text(puzzle)))) == as_set(worlds(puzzle))
    assert ask(puzzle, parse_sentence(puzzle, "the sky is blue")).verdict == "open"


def test_worlds_are_listed_lazily(saved):
    result = reason("worlds", saved("people: 1 to 200\neach may be: tall"), "--limit", 3, "--json")
    assert len({json.dumps(json.loads(line)["world"]) for line in result.stdout.splitlines()}) == 3
    assert "there are more" in result.stderr
