"""Explanations and checks."""

import os
import re
from dataclasses import replace
from statistics import median

import families
import pytest
from checker import Checker
from conftest import PUZZLES, ROOT, reason, reason_json
from oracle import possible_in, worlds_of
from riddles import Riddle

from reason_engine import Fact, InputError, Is, Not, Statement, check, explain, solve
from reason_engine.encoders import load, parse, parse_sentence
from reason_engine.explaining import plans
from reason_engine.explaining.network import Network
from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import TRUE, any_of
from reason_engine.model.puzzle import Question

FINGERS = ROOT / "tests/puzzles/pointing-fingers.puzzle"
SMALL = [path for path in PUZZLES if path.stem not in ("big-village", "round-table")]


@pytest.mark.parametrize("path", SMALL, ids=lambda path: path.stem)
def test_shared_puzzles(path):
    Checker(load(path)).whole()


@pytest.mark.parametrize("name", ["big-village", "round-table"])
def test_shared_puzzles_where_nothing_is_forced(name):
    puzzle = load(ROOT / f"tests/puzzles/{name}.puzzle")
    assert (explain(puzzle).steps, solve(puzzle).forced) == ((), {})


@pytest.mark.parametrize("seed", range(int(os.environ.get("REASON_SEEDS", 60))))
@pytest.mark.slow
def test_random_puzzles_over_the_whole_grammar(seed):
    riddle = Riddle(10_000 + seed)
    try:
        checker = Checker(parse(riddle.text))
    except InputError as error:
        assert "never apply" in str(error)
        return
    checker.report(checker.whole())
    if len(checker.worlds) < 150:
        checker.sentence(parse_sentence(checker.puzzle, riddle.sentence(seed % 2)[0]))
        name, values = riddle.rng.choice(sorted(checker.puzzle.domains.items()))
        checker.sentence(Is(name, riddle.rng.choice(values)))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_random_puzzles_with_deep_steps(seed):
    texts = [families.knights(5, seed), families.detective(4, 5, seed), families.village(4, seed)]
    checker = Checker(parse(texts[seed % 3]))
    checker.whole()


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/lessons").glob("*.puzzle")), ids=lambda path: path.stem
)
def test_each_move_is_found_and_sound(path):
    """The first line of each file has words that only the move that it calls for would use."""
    expected = path.read_text().splitlines()[0].removeprefix("# ")
    assert expected in reason("explain", path).stdout
    if len((puzzle := load(path)).people) < 8:
        Checker(puzzle).whole()


def test_it_is_about_as_brief_as_a_worked_solution():
    ratios = [
        len(reason("explain", path.with_suffix(".puzzle")).stdout.split()) / len(path.read_text().split())
        for path in (ROOT / "tests/puzzles").glob("*.why")
    ]
    assert (len(ratios), median(ratios) <= 1.5, max(ratios) <= 3) == (16, True, True)


def test_it_reads_as_a_teacher_would_write():
    assert reason("explain", FINGERS).stdout == (
        "1. Suppose Cal is a villager. Then Dov is a villager, as Cal says (villagers tell the truth). "
        'Then Dov\'s "Cal is a wolf" is true, but Cal is a villager. So Cal is a wolf.\n'
        '2. Then Bex\'s "Cal is a villager" is false, so Bex is a wolf.\n'
        '3. Then Edda\'s "Bex is a villager" is false, so Edda is a wolf.\n'
        "\nBex, Cal and Edda are wolves; still open: the roles of Dov, Finn, Gwen and Hugo.\n"
    )


def test_two_values_for_one_name_are_both_said():
    text = "people: Ann\neach may be: liar\nunknown day: Mon, Tue, Wed\n"
    text += "Liars lie. Everyone else tells the truth.\nAnn: The day is Mon. The day is Tue."
    assert "is Mon and day is Tue" in explain(parse(text), Is("Ann.liar")).steps[0].text


def test_past_its_budget_the_search_still_gives_a_sound_chain(monkeypatch):
    for name in ("_POLISH", "_CARE", "_PATIENCE"):
        monkeypatch.setattr(plans, name, -1)
    steps = Checker(load(ROOT / "tests/lessons/would-say.puzzle")).whole().steps
    assert "too many to list" in steps[0].text
    for seed in range(4):
        Checker(parse(families.knights(5, seed))).whole()


@pytest.mark.parametrize("seed", range(int(os.environ.get("REASON_SEEDS", 30))))
def test_a_digest_is_as_sound_and_as_spare(seed, monkeypatch):
    monkeypatch.setattr(Network, "is_a_game", True)
    monkeypatch.setattr(plans, "_INTRICATE", -1)
    monkeypatch.setattr(plans, "_IMPATIENCE", -1)
    riddle = Riddle(20_000 + seed)
    try:
        checker = Checker(parse(riddle.text if seed % 3 else families.knights(5, seed)))
    except InputError as error:
        assert "never apply" in str(error)
        return
    checker.whole()
    if seed % 3 and len(checker.worlds) < 150:
        checker.sentence(parse_sentence(checker.puzzle, riddle.sentence(seed % 2)[0]))


GAME = """use clocktower
people: You, Ann, Ben, Cy, Di, Ed, Flo
list night: 1 to 2
You are good.
You: I claim to be the Chef. I learned that the count of evil pairs is 0.
Ann: I claim to be the Empath. I sensed 1 on night 1. I sensed 1 on night 2.
Ben: I claim to be the Ravenkeeper. I saw Flo as the Imp on night 2.
Cy: I claim to be the Investigator. I learned that Ben or Ed is the Poisoner.
Di: I claim to be the Fortune Teller. I got a no for Cy and Flo on night 1.
Ed: I claim to be the Slayer.
Flo: I claim to be the Virgin.
Cy was executed for nominating Flo on day 1. Ben died on night 2.
"""


def test_a_game_fits_on_two_pages_in_its_own_phrases(saved):
    text = reason("explain", path := saved(GAME)).stdout
    assert len(text.split()) < 1000
    assert "Ann is the empath, the drunk or evil" in text
    assert not re.search(r"\d is (true|false)|You is|too many to list", text)
    puzzle, known = load(path), {}
    for step in explain(puzzle).steps:
        assert step.given.items() <= known.items()
        facts = [each for n, each in enumerate(puzzle.facts, 1) if f"fact {n}" in step.uses]
        facts += [Fact(any_of(Is(name, value) for value in values)) for name, values in step.given.items()]
        said = [s if n in step.uses else Statement(s.speaker, Is(n)) for n, s in puzzle.testimony.items()]
        possible = solve(replace(puzzle, facts=tuple(facts), statements=said)).possible
        assert all(set(possible[name]) <= set(values) for name, values in step.concludes.items())
        known |= step.concludes
    assert known == solve(puzzle).possible


def test_a_rulebook_and_its_events_are_not_for_the_author_to_drop():
    puzzle = parse(GAME + "Ann, Ben and Cy are evil.")
    assert explain(puzzle).repair == (f"fact {len(puzzle.facts)}",)
    puzzle = parse(GAME)
    assert not [name for name in check(puzzle).redundant if name not in puzzle.testimony]


def test_an_unknown_phrase_is_said_as_its_author_would():
    text = 'unknown "it is raining"\nunknown "the road is wet"\nIf it is raining then the road is wet.\n'
    (step,) = explain(parse(text + "The road is not wet.")).steps
    assert step.text.endswith(", it is not raining.")


def test_a_hint_starts_from_what_is_assumed():
    asked = "explain", FINGERS, "--assume", "Cal is a wolf"
    (step,) = reason_json(*asked, "--next")[0]["steps"]
    assert step["concludes"] == {"Bex.role": ["wolf"]}
    assert (step["uses"], step["given"]) == (["Bex.1"], {"Cal.role": ["wolf"]})
    assert [reason(*asked, "--reveal", strength).stdout for strength in ("where", "what", "why")] == [
        'Look at Bex\'s "Cal is a villager", and recall that Cal is a wolf.\n',
        "Bex is a wolf.\n",
        step["text"] + "\n",
    ]


def test_a_hint_is_never_a_given_fact(saved):
    cast = "people: Ann, Ben\neach has a kind: knight, knave\nKnights tell the truth.\nAnn is a knight.\n"
    assert (
        reason("explain", saved(cast + "Ann: Ben is a knave."), "--reveal", "what").stdout
        == "Ben is a knave.\n"
    )
    assert "no next step" in reason("explain", saved(cast), "--next").stdout


@pytest.mark.parametrize("path", SMALL, ids=lambda path: path.stem)
@pytest.mark.slow
def test_hints_lead_all_the_way(path):
    puzzle = load(path)
    possible, seen = solve(puzzle).possible, []
    while steps := explain(puzzle, hint=True).steps:
        assert steps[0].concludes not in seen
        seen.append(steps[0].concludes)
        for name, values in steps[0].concludes.items():
            assert set(values) >= set(possible[name])
            puzzle = puzzle.assuming(
                *(Fact(Not(Is(name, v))) for v in puzzle.domains[name] if v not in values)
            )
    assert bool(seen) == bool(possible)


@pytest.mark.parametrize("family", ["ring", "chain"])
@pytest.mark.parametrize("facts", [(), (Fact(TRUE),)], ids=["plain game", "any puzzle"])
def test_a_long_chain_is_cited_whole_and_told_in_brief(family, facts):
    claims = families.game(family, 3000)
    player, chain = next(target for target, accuses in claims if accuses) if family == "ring" else 1, set()
    puzzle, walker = parse(families.werewolf_file([claims])), player
    while walker not in chain:
        chain.add(walker)
        walker = claims[walker][0]
    (step,) = explain(replace(puzzle, facts=facts), Is(f"{player + 1}.role", "wolf")).steps
    assert set(step.uses) == {f"{each + 1}.1" for each in chain}
    assert len(step.text.splitlines()) < 12
    assert "more statements" in step.text
    assert step.text.startswith(f"Suppose {player + 1} is a villager.")


@pytest.mark.parametrize("family", families.GAMES)
def test_the_command_explains_a_huge_game_as_the_library_does(family, saved):
    path = saved(families.werewolf_file([claims := families.game(family, 1200)]))
    player = (families.remotest_wolf(claims) or 0) + 1
    for role in ("wolf", "villager"):
        (row,), found = (
            reason_json("explain", path, f"{player} is a {role}"),
            explain(load(path), Not(Is(f"{player}.role", role))),
        )
        assert {row["verdict"], found.verdict} in ({"true", "false"}, {"open"})
        assert [set(step["uses"]) for step in row["steps"]] == [set(step.uses) for step in found.steps]


def test_a_long_conflict_needs_no_query_for_each_link(monkeypatch):
    claims, queries, solve_once = families.game("ring", 2000), [], Theory.solve
    wolf = next(target for target, accuses in claims if accuses) + 1
    puzzle = parse(families.werewolf_file([claims])).assuming(Fact(Is(f"{wolf}.role", "villager")))
    monkeypatch.setattr(Theory, "solve", lambda *args: queries.append(1) or solve_once(*args))
    explanation = explain(puzzle)
    assert (len(explanation.conflict), len(explanation.repair)) == (2001, 1)
    assert len(queries) < 50


def test_a_whole_chain_has_a_limit(saved):
    path = saved(families.werewolf_file([families.game("ring", 1001)]))
    assert "limit of 1,000" in reason("explain", path, status=3).stderr


def test_check_exits_1_unless_there_is_one_world():
    folder = ROOT / "tests/puzzles"
    assert "<- differs" in reason("check", folder / "two-seers.puzzle", status=1).stdout
    assert reason_json("check", folder / "council.puzzle", status=1)[0]["status"] == "impossible"
    (row,) = reason_json("check", folder / "night-ward.puzzle")
    assert (row["tautologies"], row["difficulty"]) == (["Radu.2"], {"steps": 3, "hardest": 3})


OPEN = ["two-seers", "pointing-fingers", "three-quests", "station-house", "three-lockers"]


@pytest.mark.parametrize("source", [*OPEN, *range(6)])
@pytest.mark.slow
def test_each_proposal_settles_the_puzzle_on_its_target(source):
    if source in OPEN:
        text = (ROOT / f"tests/puzzles/{source}.puzzle").read_text()
    else:
        text = "\n".join([families.knights, families.village][source % 2](5, source).splitlines()[:6]) + "\n"
    report = check(parse(text))
    assert report.proposals
    for lines in report.proposals:
        (world,) = worlds_of(parse(text + lines))
        assert world.items() >= report.target.items()


def test_proposals_are_for_the_world_that_is_assumed_and_do_not_just_state_it(saved):
    cast = "people: Ann, Ben\neach has a kind: knight, knave\nKnights tell the truth. Knaves lie.\n"
    text = cast + "Ann: Ben is a knight.\n"
    for kind in ("knight", "knave"):
        (row,) = reason_json("check", saved(text), "--assume", f"Ann is a {kind}")
        assert row["proposals"]
        for lines in row["proposals"]:
            assert [world["Ben.kind"] for world in worlds_of(parse(text + lines))] == [kind]
            alone = possible_in(worlds_of(parse(cast + lines)))
            assert len(alone["Ann.kind"]) == len(alone["Ben.kind"]) == 2


def test_check_and_explain_heed_only_what_is_shown():
    path = ROOT / "tests/puzzles/three-lockers.puzzle"
    assert reason_json("check", path, "--over", "keeper")[0]["status"] == "unique"
    shown = explain(replace(load(ROOT / "tests/puzzles/ferry-queue.puzzle"), shown=("Pim.kind",)))
    assert ([step.concludes for step in shown.steps], shown.answer) == (
        [{"Pim.kind": ("knave",)}],
        "Pim is a knave.",
    )


def test_check_and_explain_heed_only_the_questions():
    def asking(who):
        wolf = Is(f"{who}.role", "wolf")
        options = ("no", Not(wolf)), ("yes", wolf)
        return replace(load(FINGERS), questions=(Question("whether", options, (f"{who} is a wolf",)),))

    explanation = explain(asking("Cal"))
    assert [step.concludes for step in explanation.steps] == [{"Cal.role": ("wolf",)}]
    assert explanation.answer == "Yes: Cal is a wolf."
    assert (check(asking("Cal")).settled, check(asking("Cal")).proposals) == (True, ())
    assert (check(asking("Dov")).settled, len(check(asking("Dov")).proposals)) == (False, 3)


def test_declarations_that_cannot_be_met(saved):
    path = saved("people: Ann, Ben, Cy\neach has a different hat: red, blue\nAnn is red.")
    assert "declarations cannot be met" in reason("explain", path).stdout
