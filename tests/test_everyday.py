"""Everyday English: each form against its meaning in plain Python, with seeded names, values and settings."""

import json
import random
import re
from types import SimpleNamespace

import pytest
from conftest import ROOT, reason, reason_json
from oracle import true_in

from reason_engine import InputError, solve
from reason_engine.encoders import parse, to_text

NAMES = ["Ann", "Ben", "Mary Jo", "Dov"]
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
HEAD = f"""people: {", ".join(NAMES)}
each has a kind: knight, knave, spy
each lives in a house: red, blue
each owns a pet: cat, dog, fish
each may be: guilty/stole the cake, armed
unknown today: {", ".join(DAYS)}
Knights tell the truth. Knaves lie.
Spies lie on Monday and Tuesday, and tell the truth otherwise.
"""
# The speaker is {me}. Before the sentence {a} makes two statements and {b} one, and after it {c} makes one.
# In a meaning, each word is the set of the people of whom it holds, and `said` has each one's truths.
FORMS = """
{a} is a knight or {b} is | a in knight or b in knight
{a} is a knave but {b} isn't | a in knave and b not in knave
{a} was armed, and so was {b} | {a, b} <= armed
{a} is not guilty and neither is {b} | not {a, b} & guilty
{a} is not guilty, nor am I | not {a, me} & guilty
{a} is not guilty but {b} is | a not in guilty and b in guilty
if {a} is armed, so is {b} | a not in armed or b in armed
if {a} is armed then {b} and {c} are too | a not in armed or {b, c} <= armed
{a} stole the cake or {b} did | bool({a, b} & guilty)
{a} owns the cat but I don't | a in cat and me not in cat
{a} lies and so does {b} | {a, b} <= lies
{a} lied but {b} didn't | a in lied and b not in lied
{a} is guilty or she is armed | a in guilty | armed
if {a} is a spy then his pet is the dog | a not in spy or a in dog
if {a} and {b} are spies, they are armed | not {a, b} <= spy or {a, b} <= armed
I am armed and {a} is guilty, or she is a spy | refused
{a} and {b} are spies and exactly one of them is armed | {a, b} <= spy and len({a, b} & armed) == 1
{a} is a spy or {b} is a spy or he is armed | refused
exactly one of them is armed | refused
just one of us is armed | len(armed) == 1
more than one suspect is armed | len(armed) > 1
fewer than three of the suspects were armed | len(armed) < 3
two or more of the four of us are armed | len(armed) >= 2
exactly one of the four is armed | len(armed) == 1
exactly one of the three of us is armed | refused
all but one of us are armed | len(armed) == 3
most of us are not armed | len(armed) < 2
half of the spies are armed | 2 * len(spy & armed) == len(spy)
the others are armed | armed >= us - {me}
the rest of us are not armed | armed <= {me}
{a} is guilty and the others are armed | a in guilty and armed >= us - {a}
{a} and I are spies and the other two are knaves | {a, me} <= spy and {b, c} <= knave
{a} is a spy and the other two are knaves | refused
someone else is guilty | bool(guilty - {me})
{a} is guilty or someone else is | bool(guilty)
I am armed and everyone else is guilty | me in armed and guilty >= us - {me}
nobody else is armed | armed <= {me}
at least one of the others is a knave | bool(knave - {me})
everyone but {a} is armed | armed == us - {a}
nobody except {a} is guilty | guilty == {a}
no one but {a} and me is armed | armed == {a, me}
only {a} is guilty | guilty == {a}
only {a} and I stole the cake | guilty == {a, me}
{a} is the only knight | knight == {a}
I am the only one who is armed | armed == {me}
{a} is not the only knight | refused
{a} or {b} is guilty, or both | bool({a, b} & guilty)
{a} is armed unless {b} is guilty | a in armed or b in guilty
unless {b} is guilty, {a} is armed | a in armed or b in guilty
{a} is armed if {b} is guilty | a in armed or b not in guilty
{a} is armed and {c} is a spy if {b} is guilty | (a in armed and c in spy) or b not in guilty
{a} is armed whenever {b} is | a in armed or b not in armed
{a} is armed exactly when {b} is not | (a in armed) != (b in armed)
both {a} is armed and {b} is guilty | a in armed and b in guilty
it is true that {a} is armed | a in armed
it's not true that {a} is armed | a not in armed
{a} and {b} are both knights or both knaves | {a, b} <= knight or {a, b} <= knave
{a} is the same kind as {b} | kind[a] == kind[b]
{b} is not my type | kind[me] != kind[b]
{b} and I are the same sort | kind[me] == kind[b]
{a} is in a different house from {b} | (a in red) != (b in red)
{a} lives in the same house as me | (a in red) == (me in red)
{a} and {b} own different pets | pet[a] != pet[b]
we are all the same kind | len({*kind.values()}) == 1
we are not all of the same kind | len({*kind.values()}) > 1
{a}, {b} and I are all different kinds | len({kind[a], kind[b], kind[me]}) == 3
{a} and {b} are alike | refused
{a} did it | a in guilty
I didn't do it | me not in guilty
it was {a} | a in guilty
it wasn't me | me not in guilty
it was either {a} or {b} | bool({a, b} & guilty)
neither {a} nor I did it | not {a, me} & guilty
{a} is innocent | a not in guilty
{a} and {b} are not innocent | {a, b} <= guilty
the culprit is armed | len(guilty) == 1 and guilty <= armed
the culprit is not {a} | len(guilty) == 1 and a not in guilty
{a} is the culprit | a in guilty
{a} is a liar | a in lies
{a} is not a truth-teller | a in lies
{a} and {b} are honest | not {a, b} & lies
{a} is untruthful | a in lies
{a} never lies | a not in lies
exactly two of us are liars | len(lies) == 2
{a} lied | a in lied
{a} told the truth | a not in lied
{a} did not lie | a not in lied
{a} is wrong | a in lied
{b} was right | b not in lied
what {b} says is false | b in lied
what {a} says is false | refused
that is false | b in lied
that's a lie | b in lied
that is true | b not in lied
{b}'s claim is true | b not in lied
{a}'s last answer is a lie | not said[a][1]
statement 2 is true | said[a][1]
the last statement is false | c in lied
the previous statement is true | b not in lied
the next statement is false | c in lied
exactly two of these statements are true | sum(map(sum, said.values())) == 2
each of us makes exactly one true statement | all(sum(each) == 1 for each in said.values())
each suspect lied exactly once | all(each.count(False) == 1 for each in said.values())
{a} told one truth and one lie | sum(said[a]) == 1
{a} lied twice | not any(said[a])
yesterday was Monday | day == 1
tomorrow will not be Friday | day != 3
the day after tomorrow is Sunday | day == 4
I lied yesterday | me in knave or (me in spy and day in (1, 2))
{a} will tell the truth tomorrow | a in knight or (a in spy and day not in (6, 0))
{a} did not lie yesterday | a in knight or (a in spy and day not in (1, 2))
{a} lies on Friday | a in knave
{a} doesn't own the cat | a not in cat
{b} lives in the red house | b in red
{a} and {b} do not live in the blue house | {a, b} <= red
the dog owner is armed | len(dog) == 1 and dog <= armed
the person who owns the cat lives in the blue house | len(cat) == 1 and cat <= blue
{a} is not the dog owner | a not in dog
{a}'s pet is the cat | a in cat
everyone who owns a dog is a knave | dog <= knave
{a} stole the cake | a in guilty
I did not steal the cake | me not in guilty
whoever stole the cake is armed | guilty <= armed
{a} said that {b} is armed | refused
{a} is armed and guilty | a in armed & guilty
{a} is a knight and a knave | refused
of the four of us, I am the spy | me in spy
of the knaves, exactly one is armed | len(knave & armed) == 1
today is neither Monday nor Friday | day not in (0, 4)
{a}'s pet is neither the cat nor the dog | a in fish
{a} does not own the cat, nor does she own the dog | a in fish
{a} is not armed, nor is {b} a spy | a not in armed and b not in spy
whoever owns the cat is not armed | not cat & armed
wasn't me | me not in guilty
there are more knaves than spies in the red house | len(knave & red) > len(spy & red)
there are as many knaves as people in the red house | len(knave) == len(red)
there are fewer knaves than spies who are armed | refused
{b} is wrong, it was {a} | b in lied and a in guilty
one of us did it and the others are innocent | len(guilty) == 1
it wasn't {a} and it wasn't {b} either | not {a, b} & guilty
it was one of the others | bool(guilty - {me})
if {a} is armed, so is {b}, unless I am guilty | a not in armed or b in armed or me in guilty
the first statement is true, and so is the third | said[a][0] and said[b][0]
the culprit was in the red house | len(guilty) == 1 and guilty <= red
{a} is armed if {b} is, but I am not | refused
{a} never told the truth | not any(said[a])
{a} doesn't always lie | a not in lies
{a} would never say that {b} is armed | (a in lies) == (b in armed)
there is exactly one spy among {a}, {b}, {c} and me, and the others are knaves | refused
a knave did it | bool(knave & guilty)
a knave is armed | refused
I didn't do it, and {a} didn't, either | not {a, me} & guilty
only knaves are armed | armed <= knave
only armed people are guilty | guilty <= armed
the culprit is someone other than {a} | len(guilty) == 1 and a not in guilty
{a} is not living in the red house | a in blue
the cat is owned by {a} | a in cat
the red house is armed | len(red) == 1 and red <= armed
the owner of the blue house owns a dog | len(blue) == 1 and blue <= dog
exactly one of the first three statements is true | sum(said[a] + said[b]) == 1
the first and third statements are both false | not (said[a][0] or said[b][0])
statement 1 and the next one are not both true | not (said[a][0] and said[c][0])
at least two of statements 1, 2 and 5 are false | sum(said[a] + said[c]) < 2
none of the statements above is true | not any(said[a] + said[b])
exactly one of the other statements is false | sum(said[a] + said[b] + said[c]) == 3
statement 2 and statement 3 have the same truth value | said[a][1] == said[b][0]
the claims of {b} and {c} are false | {b, c} <= lied
neither {b}'s claim nor {c}'s claim is true | {b, c} <= lied
at least one of {a}'s statements is true and at least one is false | sum(said[a]) == 1
"""
TALK = "{a}: I am armed. I am a spy.\n{b}: I am armed.\n{me}: ...\n{c}: I am armed."
CASES = [line.split(" | ", 1) for line in FORMS.strip().splitlines()]
SETTINGS = [
    ("{}", lambda truth, _: truth),
    ("it is false that ({})", lambda truth, _: not truth),
    ("({}) if and only if it is Friday", lambda truth, day: truth == (day == 4)),
    ("if it is Friday then ({})", lambda truth, day: truth or day != 4),
]


def described(world, roles):
    found = SimpleNamespace(us=set(NAMES), day=DAYS.index(world["today"]), **roles)
    values = {"kind": "knight knave spy", "house": "red blue", "pet": "cat dog fish"}
    for attribute, words in values.items():
        setattr(found, attribute, {who: world[f"{who}.{attribute}"] for who in NAMES})
        vars(found).update(
            {w: {who for who in NAMES if world[f"{who}.{attribute}"] == w} for w in words.split()}
        )
    vars(found).update(
        {w: {who for who in NAMES if world[f"{who}.{w}"] == "true"} for w in ("guilty", "armed")}
    )
    found.said = {who: [world[k] == "true" for k in (f"{who}.1", f"{who}.2") if k in world] for who in NAMES}
    found.lied = {who for who in NAMES if not all(found.said[who])}
    found.lies = found.knave | (found.spy if found.day < 2 else set())
    return vars(found)


@pytest.mark.parametrize(("form", "meaning"), CASES, ids=[form for form, _ in CASES])
def test_each_form_means_what_it_says_and_is_written_back(form, meaning):
    rng = random.Random(form)
    for frame, framed in [SETTINGS[0], rng.choice(SETTINGS[1:])][: 2 - form.startswith("that")]:
        roles = dict(zip(["a", "b", "c", "me"], rng.sample(NAMES, 4), strict=True))
        lines = TALK.replace("...", frame.format(form))
        text = HEAD + rng.choice([str, str.upper, str.lower])(lines.format(**roles))
        if meaning == "refused":
            with pytest.raises(InputError) as caught:
                parse(text)
            assert [problem.line for problem in caught.value.problems] == [HEAD.count("\n") + 3]
            continue
        puzzle = parse(text)
        formulas = [each.statements[3].formula for each in (puzzle, parse(to_text(puzzle)))]
        truths = set()
        for _ in range(150):
            lean = {values: rng.choice(values) for values in puzzle.domains.values()}  # so that "all" happens
            world = {k: rng.choice([*v, *[lean[v]] * rng.randrange(4)]) for k, v in puzzle.domains.items()}
            names = described(world, roles)
            truths.add(truth := bool(eval(meaning, names)))
            assert [true_in(each, world) for each in formulas] == [framed(truth, names["day"])] * 2, (
                text,
                world,
            )
        assert truths == {False, True}


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/puzzles/*/*.puzzle")), ids=lambda path: path.stem)
def test_samples_give_their_answers(path):
    expected = json.loads(path.with_suffix(".json").read_text())
    for (found,) in (
        reason_json("solve", path),
        reason_json("solve", "-", input=reason("convert", path).stdout),
    ):
        assert found["status"] == expected.get("status", found["status"])
        assert {name: found["possible"][name] for name in expected["possible"]} == expected["possible"]
        answers = [{key: each[key] for key in ("possible", "certain")} for each in found["answers"]]
        assert answers == expected["answers"]
    assert reason("solve", path).stderr == ""


PAIR = "people: Ann, Ben\neach has a kind: knight, knave\nKnights tell the truth and knaves lie.\n"


def meaning_of(text):
    puzzle = parse(text)
    return (
        puzzle.people,
        [(each.speaker, each.formula) for each in puzzle.statements],
        [each.formula for each in puzzle.facts],
    )


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ('Ann says "Ben is a knave."', "Ann: Ben is a knave."),
        ("Ann says, “Ben is a knave. I am a knight”.", "Ann: Ben is a knave. I am a knight."),
        ('Ann says: "Ben is a knave!" Ben says "So is Ann."', None),
        (
            'Ann says "Ben is a knave." Ben says "Ann is a knave."',
            "Ann: Ben is a knave.\nBen: Ann is a knave.",
        ),
        ('Ann: "Ben is a knave." Ben: "Ann is a knave."', "Ann: Ben is a knave.\nBen: Ann is a knave."),
        ('"Ben is a knave," said Ann.', "Ann: Ben is a knave."),
        ('Ann: "Ben" is a knave.', "Ann: Ben is a knave."),
        ("Ann said that Ben is a knave and she is a knight.", None),
        ("Ann said that she is a knight or a knave.", "Ann: I am a knight or a knave."),
        (
            "Ann said that Ben is a knave or I am. Ben is a knight.",
            "Ann: Ben is a knave or I am a knave.\nBen is a knight.",
        ),
        ('Ann and Ben say "I am a knight."', "Ann and Ben: I am a knight."),
        ('Ann answers yes to "Is Ben a knight?"', "Ann: Ben is a knight."),
        ('Ann answered "no" to the question "Are you a knave?"', "Ann: It is false that I am a knave."),
        ('Ann answers yes to "Am I a knight?"', None),
        ('Ann answers yes to "Who is a knight?"', None),
        ('Ann: "Ben is a knave." I am a knight.', None),
        ("Ann: Is Ben a knave?", None),
        ("Ann: Ben is a knave. Nobody else is.", None),
        ("Ann is a knave.\nThey are all knights.", None),
        ("Ann: Ben is a knave. They are all knights.", None),
        ("Ann: Ben is a knave. He is a knight.", "Ann: Ben is a knave. Ben is a knight."),
        ("Ann: Ben is a knave.\nBen: He is a knight.", None),
        ("The Ann: The Ben is a knave.", "Ann: Ben is a knave."),
        ("Ann: Ben is a knave and\n  I am a knight.", "Ann: Ben is a knave and I am a knight."),
        ("If Ben is a knave  # or so\n  then Ann is.", "If Ben is a knave then Ann is a knave."),
        ("Ben: Ann lies.\n?? Ann winks.", None),
    ],
)
def test_ways_to_give_a_statement(written, plain):
    if plain:
        assert meaning_of(PAIR + written) == meaning_of(PAIR + plain)
    else:
        with pytest.raises(InputError):
            parse(PAIR + written)


@pytest.mark.parametrize(
    ("cast", "size"),
    [
        ("P1, P2, ..., P9", 9),
        ("P1-P9", 9),
        ("P1 – P9", 9),
        ("P1, P2 … P9", 9),
        ("P1..P9", 9),
        ("A-E", 5),
        ("Mary-Jo, Al", 2),
    ],
)
def test_ranges_in_a_cast(cast, size):
    assert len(parse(f"people: {cast}\neach may be: tall").people) == size


@pytest.mark.parametrize(
    "cast", ["P1, P3, ..., P9", "Ann, Ben, ...", "Ann, ..., Zed", "Ann, Ben, etc.", "P9 to P1"]
)
def test_unclear_ranges_are_refused(cast):
    with pytest.raises(InputError, match="Seat1 to Seat12"):
        parse(f"people: {cast}\neach may be: tall")


@pytest.mark.parametrize("name", ["Unknown Caller", "Group Leader", "Seating", "List Keeper", "Show", "Use"])
def test_a_speaker_is_not_taken_for_a_declaration(name):
    puzzle = parse(
        f"{name}: Ann is guilty.\npeople: Ann, {name}\neach may be: guilty\n{name} lies.\n{name} is guilty."
    )
    assert solve(puzzle).forced == {"Ann.guilty": "false", f"{name}.guilty": "true", f"{name}.1": "false"}


@pytest.mark.parametrize("line", ["Unknown Caller: Ann is guilty.", "Unknown Caller: It was me."])
def test_an_undeclared_speaker_is_not_taken_for_one_either(line):
    with pytest.raises(InputError, match="add them to `people:`"):
        parse(f"people: Ann\neach may be: guilty\n{line}")


def test_lies_is_about_what_was_said_where_no_rule_can_make_someone_lie():
    text = "people: Ann, Ben\neach may be: guilty\nOnly one person did it. Only one statement is true.\n"
    verdict = solve(parse(text + "Ann: Ben did it.\nBen: Ann lies."))
    assert verdict.status == "open"
    assert (
        solve(parse(text + "Ann: Ben did it.\nBen: Ann lies.\nBen's statement is true.")).forced["Ann.guilty"]
        == "true"
    )
    with pytest.raises(InputError, match="Ann says nothing"):
        parse(text + "Ben: Ann lies.")


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("Knaves lie.\nAnn: It is false that the spy is guilty.", "nothing makes `the spy` exactly one"),
        ("Ann lies when the culprit is a spy.\nAnn: I am a spy.", "nothing makes `the culprit` exactly one"),
        ("The culprit lies.\nAnn: I am a spy.", "nothing makes `the culprit` exactly one"),
        ("The guilty person lies.\nAnn: I am a spy.", "nothing makes `the guilty person` exactly one"),
        ("The knave lies. Exactly one person is a knave.\nAnn: I am a spy.", None),
        ("Knaves lie.\nAnn: Ben did it. The others are innocent.", "everyone but the speaker"),
        ("Knaves lie.\nAnn: The spies are guilty.", "for several, start with `all`"),
        ("Ann tells the truth and Ben lies.\nAnn and Ben: I am a spy.", "read as a fact, not a rule"),
        ("Knaves lie. Guilty people tell the truth.\nAnn: I am a spy.", "`Knaves lie` comes first"),
        ("Guilty knaves tell the truth. Knaves lie.\nAnn: I am a spy.", None),
        ("Knaves lie. Guilty people tell the truth. No knave is guilty.\nAnn: I am a spy.", None),
    ],
)
def test_warnings(lines, warning):
    puzzle = parse(f"people: Ann, Ben\neach has a kind: knave, spy\neach may be: guilty\n{lines}")
    assert (
        [warning in note.reason for note in puzzle.warnings] == [True] * bool(warning)
        if warning
        else not puzzle.warnings
    )


def test_a_bad_declaration_is_reported_once():
    with pytest.raises(InputError) as caught:
        parse(
            "people: Ann, Ben\neach has a kind: knight, knight, knave\n"
            "Knaves lie.\nAnn: Ben is a knave. Ben is tall."
        )
    assert [(problem.line, problem.column) for problem in caught.value.problems] == [(2, 26), (4, 29)]


def test_each_form_that_a_refusal_may_offer_is_read():
    from reason_engine.encoders.language.hints import EXAMPLES

    head = "people: Ann, Ben\neach has a kind: knight, knave\neach may be: guilty\nseating: row\n"
    head += f"unknown today: {', '.join(DAYS)}\n"
    for example in EXAMPLES:
        puzzle = parse(f"{head}Ann: Ben is guilty.\n{example}")
        assert len(puzzle.rules) or len(puzzle.facts) or len(puzzle.questions), example


def test_a_refusal_names_the_word_and_the_nearest_form():
    with pytest.raises(InputError) as caught:
        parse(PAIR + "Ann: Ben is the same kind with me.")
    assert re.search(
        r"found `with`(?s:.*)nearest form that is read: `Ann is the same kind as Ben`", str(caught.value)
    )


def test_a_word_that_is_not_declared_gets_the_line_that_would_declare_it():
    with pytest.raises(InputError, match="each has a kind: knight, knave"):
        parse("people: Ann, Ben\nAnn: Ben is a knave.")
    with pytest.raises(InputError, match="wizard") as caught:
        parse('Knights tell the truth and knaves lie. You meet Ann and Ben. Ann says "Ben is a wizard."')
    assert "each has" not in str(caught.value)


ASKED = """people: Ann, Ben, Cy
each has a kind: knight, knave
unknown day: wet, dry
Knights tell the truth. Knaves lie.
Ann: I am a knave or Ben is a knave.
Ben: It is wet.
"""


@pytest.mark.parametrize(
    ("question", "possible", "certain", "text"),
    [
        ("Who is a knight?", "Ann Cy", "Ann", "Ann is a knight; it is open for Cy."),
        ("Who is lying?", "Ben", "Ben", "Ben is lying."),
        ("What is Ben?", "knave", "knave", "Ben is a knave."),
        ("Is Cy a knight or a knave?", "knight knave", "", "Cy is a knight or a knave; it is open which."),
        ("What is the day?", "dry", "dry", "Day is dry."),
        ("Does Ben lie?", "yes", "yes", "Yes: Ben lies."),
        ("Does Ann lie?", "no", "no", "No: it is not true that Ann lies."),
        ("Is it true that Cy is a knave?", "no yes", "", "It is open whether Cy is a knave."),
        ("How many knaves are there?", "1 2", "", "The number of knaves is 1 or 2; it is open which."),
        ("How many statements are true?", "1", "1", "The number of true statements is 1."),
    ],
)
def test_questions(question, possible, certain, text):
    expected = [
        {"question": question, "possible": possible.split(), "certain": certain.split(), "text": text}
    ]
    assert reason_json("solve", "-", input=ASKED + question)[0]["answers"] == expected
    assert reason_json("ask", "-", question, input=ASKED)[0]["answers"] == expected
    assert reason("solve", "-", input=ASKED + question).stdout == text + "\n"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Knights never lie, knaves always do.", "Knights tell the truth. Knaves lie."),
        ("Knights always tell the truth. Knaves never do.", "Knights tell the truth. Knaves lie."),
        ("Knights tell the truth and knaves do not tell the truth.", "Knights tell the truth. Knaves lie."),
        ("Knaves lie, but knights don't.", "Knaves lie. Knights tell the truth."),
        ("Ann lies unless it is Monday.", "Ann lies when today is not Monday."),
        ("Knaves are liars while knights are honest.", "Knaves lie. Knights tell the truth."),
        ("Ann lies if it is Monday.", "Ann lies when today is Monday."),
        (
            "The Ann lies on Mondays and Fridays, otherwise she tells the truth.",
            "Ann lies when today is Monday or Friday. Ann tells the truth.",
        ),
        ("Everyone but Ann lies.", "Ben lies."),
    ],
)
def test_ways_to_give_rules(written, plain):
    head = "people: Ann, Ben\neach has a kind: knight, knave\nunknown today: Monday, Friday, Sunday\n"
    found, expected = (
        [(r.manner, r.being, r.people, r.when) for r in parse(head + each).rules] for each in (written, plain)
    )
    assert found == expected


def test_a_sentence_built_to_be_ambiguous_is_given_up_on():
    with pytest.raises(InputError, match="too many ways"):
        parse(PAIR + "Ann is " + "the person who is a knave or like " * 25 + "Ben")


def test_a_count_without_a_group_is_of_the_list_just_named():
    head = "people: Ann, Ben, Cy\neach may be: tall, shy\nCy: Ann and Ben are tall. "
    assert meaning_of(head + "At least one is shy.") == meaning_of(
        head + "At least one of Ann and Ben is shy."
    )


def test_answers_and_explanations_use_the_authors_verbs():
    text = """people: Ann, Ben
    each lives in a different house: red, blue
    each drinks a different drink: tea, milk
    Ann does not live in the red house. Whoever lives in the red house drinks tea.
    Where does Ann live? What does Ben drink?"""
    assert reason("solve", "-", input=text).stdout == "Ann lives in the blue house.\nBen drinks tea.\n"
    assert "Ben lives in the red house" in reason("explain", "-", input=text).stdout


def test_the_other_two_must_be_two():
    head = "people: Ann, Ben, Cy\neach has a kind: knight, knave\nExactly one of us is a knight and "
    assert len(reason_json("worlds", "-", input=head + "the other two are knaves.")) == 3
    assert "it counts 2 people" in reason("solve", "-", input=head + "the other is a knave.", status=2).stderr


def test_what_someone_is_asks_for_the_one_attribute_with_values():
    text = "people: Ann\neach has a kind: knight, knave\neach may be: tall\nAnn is a knave.\nWhat is Ann?"
    assert reason("solve", "-", input=text).stdout == "Ann is a knave.\n"


MISTAKABLE = """people: Ann, Ben, Cy
each has a kind: knight, knave, spy
each owns a pet: cat, dog
each is in a room: attic, barn
each may be: guilty
unknown today: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
"""


@pytest.mark.parametrize(
    "lines",
    [
        "Ann doesn't own the cat or own the dog.",
        "Either Ann or Ben is a knight and the other is a knave.",
        "There are exactly two knaves and none of them is guilty.",
        "Exactly two of us are knaves and exactly one of them is guilty.",
        "Ann: There is exactly one spy and everyone else is a knight.",
        "Ann: I am guilty.\nBen: Ann's statement is true and the other statements are false.",
        "On Monday, Ann lies and Ben tells the truth.",
        "Ann lies on Monday.\nAnn: Yesterday I lied and Ben told the truth.\nBen: I am guilty.",
        "Ann: Ben is a knight. There is a spy and he is guilty.",
        "Ann: I am a knight and Ben is the only other knight.",
        "Ben: Ann is a spy.\nAnn: Ben is guilty.\nBen: I am not.",
        "Ann is in the attic and the others are in a different room.",
        "Ben: Nobody else is guilty if Ann is.",
        "Ann: I am guilty.\nIs Ann lying or telling the truth?",
    ],
)
def test_what_a_reader_could_take_in_two_ways_is_refused(lines):
    with pytest.raises(InputError) as refusal:
        parse(MISTAKABLE + lines)
    assert "expected" not in str(refusal.value) and "not a declared" not in str(refusal.value)


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ("Knights don't lie but knaves do.\nAnn is a knave.\nAnn: Ben is guilty.\nIs Ben guilty?", "No"),
        ("Nobody was in the same room as Ann.\nAnn is in the attic.\nIs Ben in the barn?", "Yes"),
        ("Everyone is in a different room from Ann.\nAnn is in the attic.\nIs Cy in the barn?", "Yes"),
        ("Only Ben is the same kind as Ann.\nWho is the same kind as Ann?", "Ben is the same kind"),
        ("Ann: Ben is guilty. Cy is guilty.\nAnn told only lies.\nIs Ben guilty?", "No"),
        ("Ann and Ben are guilty.\nWho is the only guilty person?", "Nobody"),
        ("Is Ann guilty or innocent?", "It is open whether Ann is guilty."),
        ("Ann and Ben are the same kind and exactly one of them is guilty.\nIs Cy guilty?", "It is open"),
        ("Ann did it.\nAnn and Ben didn't both do it.\nIs Ben guilty?", "No"),
        (
            "Ann: I did it. Cy did it.\nAnn did it.\nNot all of Ann's statements are true.\nIs Cy guilty?",
            "No",
        ),
    ],
)
def test_what_a_reader_takes_in_one_way(lines, reply):
    assert reason("solve", "-", input=MISTAKABLE + lines).stdout.startswith(reply)


def test_a_plural_that_is_read_as_one_person_gets_a_warning():
    (note,) = parse(MISTAKABLE + "The knights are guilty.").warnings
    assert "is read as exactly one person" in note.reason
