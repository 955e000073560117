"""Explanations and checks, against a checker that knows only the brute force in `oracle`."""

import os
from itertools import combinations

import families
import pytest
from conftest import PUZZLES, ROOT, reason, reason_json
from oracle import domains_of, frames, possible_in, statements_of, status_of, true_in
from riddles import Riddle

from reason_engine import InputError, Is, Puzzle, check, explain, solve
from reason_engine.encoders import load, parse, parse_sentence

FINGERS = ROOT / "tests/puzzles/pointing-fingers.puzzle"
SMALL = [path for path in PUZZLES if path.stem not in ("big-village", "round-table")]


class Checker:
    """Holds every assignment that obeys the declarations and the rules, with what it breaks."""

    def __init__(self, puzzle):
        self.puzzle, self.frames = puzzle, list(frames(puzzle))
        self.items = {*statements_of(puzzle), *(f"fact {n + 1}" for n in range(len(puzzle.facts)))}
        self.worlds = self.allowed(self.items)

    def allowed(self, uses, given=()):
        return [
            world
            for world, broken in self.frames
            if broken.isdisjoint(uses) and all(world[name] in values for name, values in given)
        ]

    def step(self, step, known, sentence=None):
        def follows(uses, given):
            if not step.concludes:
                return all(map(sentence, self.allowed(uses, given)))
            return all(
                w[name] in values
                for w in self.allowed(uses, given)
                for name, values in step.concludes.items()
            )

        uses, given = set(step.uses), set(step.given.items())
        assert uses <= self.items
        assert given <= set(known.items())
        assert follows(uses, given), step
        assert not any(follows(uses - {name}, given) for name in uses), step
        assert not any(follows(uses, given - {pair}) for pair in given), step
        assert all(set(values) < set(known[name]) for name, values in step.concludes.items())
        for name in uses & set(statements_of(self.puzzle)):
            assert statements_of(self.puzzle)[name].text in step.text or "too many" in step.text, step

    def chain(self, steps, sentence=None):
        known = {name: tuple(sorted(values)) for name, values in domains_of(self.puzzle).items()}
        for step in steps:
            self.step(step, known, sentence)
            known |= step.concludes
        return known

    def whole(self):
        explanation = explain(self.puzzle)
        assert explanation.status == status_of(self.worlds)
        if self.worlds:
            assert self.chain(explanation.steps) == possible_in(self.worlds)
            reasons = [(frozenset(step.uses), frozenset(step.given.items())) for step in explanation.steps]
            assert len(set(reasons)) == len(reasons)
            assert explain(self.puzzle, hint=True).steps == explanation.steps[:1]
        elif self.frames:
            conflict, repair = set(explanation.conflict), set(explanation.repair)
            assert not self.allowed(conflict)
            assert all(self.allowed(conflict - {name}) for name in conflict)
            assert self.allowed(self.items - repair)
            assert len(repair) == min(len(broken) for _, broken in self.frames)
        return explanation

    def sentence(self, formula):
        explanation, truths = (
            explain(self.puzzle, formula),
            {true_in(formula, world) for world in self.worlds},
        )
        assert (
            explanation.verdict
            == ["impossible", "false", "true", "open"][(False in truths) + 2 * (True in truths)]
        )
        if explanation.verdict == "open":
            sides = [
                [world for world in self.worlds if true_in(formula, world) == side] for side in (True, False)
            ]
            a, b = explanation.examples
            assert (a in sides[0], b in sides[1]) == (True, True)
            assert distance(a, b) == min(distance(x, y) for x in sides[0] for y in sides[1])
        elif truths:
            agrees = lambda world: true_in(formula, world) in truths  # noqa: E731
            known, (*earlier, last) = self.chain(explanation.steps, agrees), explanation.steps
            assert not last.concludes or all(map(agrees, self.allowed((), known.items())))
            later = {pair for step in explanation.steps for pair in step.given.items()}
            assert all(later & set(step.concludes.items()) for step in earlier)

    def report(self, explanation):
        report = check(self.puzzle)
        assert report.status == explanation.status
        assert set(report.redundant) == {
            n for n in self.items if self.allowed(self.items - {n}) == self.worlds
        }
        declared = frames(Puzzle(**{**fields_of(self.puzzle), "rules": (), "facts": ()}))
        said, seen = statements_of(self.puzzle), set()
        for world, _ in declared:
            seen |= {(name, true_in(each.formula, world)) for name, each in said.items()}
        assert set(report.tautologies) == {n for n in said if (n, True) in seen and (n, False) not in seen}
        assert set(report.contradictions) == {n for n in said if (n, False) in seen and (n, True) not in seen}
        assert len({frozenset(w.items()) for w in report.examples if w in self.worlds}) == 2 * (
            len(self.worlds) > 1
        )
        cited = [len(step.uses) + len(step.given) for step in explanation.steps]
        assert (report.difficulty.steps, report.difficulty.hardest) == (len(cited), max(cited, default=0))


def fields_of(puzzle):
    return {name: getattr(puzzle, name) for name in ("people", "attributes", "unknowns", "statements")}


def distance(a, b):
    return sum(a[name] != b[name] for name in a)


@pytest.mark.parametrize("path", SMALL, ids=lambda path: path.stem)
def test_shared_puzzles(path):
    Checker(load(path)).whole()


@pytest.mark.parametrize("name", ["big-village", "round-table"])
def test_shared_puzzles_where_nothing_is_forced(name):
    puzzle = load(ROOT / f"tests/puzzles/{name}.puzzle")
    assert (explain(puzzle).steps, solve(puzzle).forced) == ((), {})


@pytest.mark.parametrize("seed", range(int(os.environ.get("REASON_SEEDS", 120))))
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
def test_random_puzzles_with_deep_steps(seed):
    texts = [families.knights(5, seed), families.detective(4, 5, seed), families.village(4, seed)]
    checker = Checker(parse(texts[seed % 3]))
    steps = checker.whole().steps
    if len(steps[0].uses) > 1:  # nothing at all follows from fewer
        for uses in combinations(sorted(checker.items), len(steps[0].uses) - 1):
            possible = possible_in(checker.allowed(uses))
            assert all(len(possible[name]) > 1 for name in possible if name not in checker.puzzle.testimony)


def test_it_reads_as_a_teacher_would_write():
    assert reason("explain", FINGERS, "Bex is a wolf").stdout == (
        "1. Cal is a wolf.\n"
        "   Suppose Cal is a villager. "
        'Then "Dov is a villager" (Cal, line 7) is true, so Dov is a villager.\n'
        '   Then "Cal is a wolf" (Dov, line 8) is true: a contradiction.\n'
        "2. Bex is a wolf.\n"
        '   Bex says "Cal is a villager" (line 6), which is false by step 1, and villagers tell the truth.\n'
        "\nThe sentence is true.\n"
    )


def test_a_hint_starts_from_what_is_assumed():
    (row,) = reason_json("explain", FINGERS, "--next", "--assume", "Cal is a wolf")
    (step,) = row["steps"]
    assert (step["concludes"]["Bex.role"], step["uses"], step["given"]) == (
        ["wolf"],
        ["Bex.1"],
        {"Cal.role": ["wolf"]},
    )
    assert "by assumption" in step["text"]


@pytest.mark.parametrize("family", ["ring", "chain"])
def test_a_long_chain_is_cited_whole_and_told_in_brief(family):
    claims = families.game(family, 3000)
    player, chain = next(target for target, accuses in claims if accuses) if family == "ring" else 1, set()
    puzzle, walker = parse(families.werewolf_file([claims])), player
    while walker not in chain:
        chain.add(walker)
        walker = claims[walker][0]
    (step,) = explain(puzzle, Is(f"{player + 1}.role", "wolf")).steps
    assert set(step.uses) == {f"{each + 1}.1" for each in chain}
    assert len(step.text.splitlines()) < 12
    assert "more statements" in step.text


def test_a_whole_chain_has_a_limit(saved):
    path = saved(families.werewolf_file([families.game("ring", 1001)]))
    assert "limit of 1,000" in reason("explain", path, status=3).stderr


def test_check_exits_1_unless_there_is_one_world():
    folder = ROOT / "tests/puzzles"
    assert "<- differs" in reason("check", folder / "two-seers.puzzle", status=1).stdout
    assert reason_json("check", folder / "council.puzzle", status=1)[0]["status"] == "impossible"
    (row,) = reason_json("check", folder / "night-ward.puzzle")
    assert (row["tautologies"], row["difficulty"]) == (["Radu.2"], {"steps": 4, "hardest": 3})


def test_declarations_that_cannot_be_met(saved):
    path = saved("people: Ann, Ben, Cy\neach has a different hat: red, blue\nAnn is red.")
    assert "declarations cannot be met" in reason("explain", path).stdout
