import io
import os
import random
from itertools import product

import pytest
from conftest import ROOT, reason, reason_json
from families import GAMES, game, werewolf_file
from oracle import possible_in

from reason_engine import InputError, solve
from reason_engine.encoders import load_all, parse, source
from reason_engine.encoders.contest import werewolf
from reason_engine.queries import verdict

METHODS = ("sat", "graph", "array")


def brute_force(claims):
    worlds = []
    for wolf in product((False, True), repeat=len(claims)):
        true = [wolf[target] == accuses for target, accuses in claims]
        if all(w or t for w, t in zip(wolf, true, strict=True)):
            roles = {f"{n}.role": "wolf" if w else "villager" for n, w in enumerate(wolf, 1)}
            worlds.append(roles | {f"{n}.1": str(t).lower() for n, t in enumerate(true, 1)})
    return possible_in(worlds)


@pytest.mark.parametrize("method", ["auto", *METHODS])
@pytest.mark.parametrize("case", sorted((ROOT / "tests/cases/werewolf").glob("*.in")), ids=lambda p: p.stem)
def test_cases(case, method):
    assert (
        reason("solve", case, "--method", method, "--verify").stdout == case.with_suffix(".out").read_text()
    )


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.slow
def test_every_small_game_on_every_method(size, saved):
    games = list(product(product(range(size), (False, True)), repeat=size))
    for claims, puzzle in zip(games, load_all(saved(werewolf_file(games))), strict=True):
        expected = brute_force(claims)
        for method in METHODS:
            assert dict(solve(puzzle, method=method).possible) == expected, (claims, method)


@pytest.mark.parametrize("family", GAMES)
@pytest.mark.parametrize("small", [0, verdict.SAT_UP_TO])
def test_families_against_brute_force(family, small, monkeypatch):
    monkeypatch.setattr(verdict, "SAT_UP_TO", small)
    for seed in range(10):
        claims = game(family, 5 + seed % 5, seed)
        for method in METHODS:
            assert dict(solve(parse(werewolf_file([claims])), method=method).possible) == brute_force(claims)


@pytest.mark.parametrize("family", GAMES)
def test_methods_agree_on_large_games(family, saved):
    path = saved(werewolf_file([game(family, size, size) for size in (257, 1024, 6001)]))
    sat, graph, array = (reason_json("solve", path, "--method", method) for method in METHODS)
    assert [row.pop("method") for row in (*sat, *graph, *array)] == [m for m in METHODS for _ in range(3)]
    assert sat == graph == array


def test_auto_follows_the_size(saved):
    chosen = [reason_json("solve", saved(werewolf_file([game("ring", n)])))[0] for n in (50, 5000, 50000)]
    assert [row["method"] for row in chosen] == ["sat", "graph", "array"]


@pytest.mark.parametrize("block", [16, 17, 31, 64])
def test_any_spacing_and_any_block_boundary(block, saved, monkeypatch):
    rng = random.Random(block)
    clean = werewolf_file([game(family, 40, block) for family in GAMES])
    expected = reason_json("solve", saved(clean))
    spell = {"villager": ["v", "V", "Villager"], "werewolf": ["w", "W", "WEREWOLF"]}
    gaps = [" ", "\n", "\r\n", "\t", "  \r\n\r\n", "\r", "\u00a0"]
    messy = "".join(rng.choice([t, *spell.get(t, [])]) + rng.choice(gaps) for t in clean.split()).rstrip()
    monkeypatch.setattr(source, "BLOCK", block)
    assert reason_json("solve", saved("\ufeff" + messy), "--format", "werewolf") == expected


@pytest.mark.parametrize("block", [16, 23, 1 << 18])
def test_line_numbers_across_blocks(block, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", block)
    lines = werewolf_file([game("random", 30)]).splitlines()
    assert [s.line for s in parse("\n".join(lines), format="werewolf").statements] == list(range(3, 33))
    for bad in range(2, 32):
        with pytest.raises(InputError) as caught:
            parse("\n".join([*lines[:bad], "1 seer", *lines[bad + 1 :]]), format="werewolf")
        assert caught.value.problems[0].line == bad + 1


@pytest.mark.parametrize("block", [24, 37, 100])
def test_tidy_lines_are_read_as_any_others(block, monkeypatch):
    def outcome(text):
        stream = source.Source(io.StringIO(text), "")
        try:
            games = list(werewolf.read(stream, source.Options()))
        except InputError as error:
            return error.problems[0].line, error.problems[0].cause
        return [(each.targets.tolist(), each.accuses.tolist(), each.lines.tolist()) for each in games]

    rng, kinds, tidied, tidy = random.Random(block), set(), [], werewolf._Tokens.tidy_pairs
    monkeypatch.setattr(source, "BLOCK", block)
    clean = werewolf_file([game("random", 12), game("pairs", 5)])
    for _ in range(int(os.environ.get("REASON_SEEDS", 300))):
        at = rng.randrange(len(clean))
        slip = rng.choice(["", " ", "\n", "\t", "0", "9", "x", "é", "\0", "0" * rng.randrange(5, 9)])
        text = clean[:at] + slip + clean[at + rng.choice([0, 0, 1, 11, 999]) :]
        monkeypatch.setattr(werewolf._Tokens, "tidy_pairs", lambda *_: None)
        expected = outcome(text)
        monkeypatch.setattr(werewolf._Tokens, "tidy_pairs", lambda *a: tidied.append(tidy(*a)) or tidied[-1])
        assert outcome(text) == expected, text
        kinds.add(type(expected))
    assert kinds == {list, tuple}
    assert any(chunk and len(chunk[0]) for chunk in tidied)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("1\n3\n2 v\n1 w\n", 4, "ends after 2 of the 3 players"),
        ("1\n2\n2 v\n1\n", 4, "ends after 1 of the 2 players"),
        ("2\n1\n1 v\n", 3, "ends where the number of players in game 2"),
        ("1\n1\n1 v\n1 w\n", 4, "after the last of the games"),
        ("1\n2\n2 v\n3 w\n", 4, "from 1 to 2, found `3`"),
        ("1\n2\n2 v\n0 w\n", 4, "found `0`"),
        ("1\n2\n2 v\n-1 w\n", 4, "found `-1`"),
        ("1\n2\n2 v\n18446744073709551617 w\n", 4, "found `18446744073709551617`"),
        ("1\n2\n2 v\n100000001 w\n", 4, "found `100000001`"),
        ("1\n2\n2 v\n1 seer\n", 4, "unknown role `seer`"),
        ("1\n2\n2 v\n1 xwerewolf\n", 4, "unknown role"),
        ("1\n1000000000000\n1 v\n", 2, f"past the limit of {werewolf.MAX_PLAYERS:,}"),
        ("1\n40000000\n1 v\n", 3, "ends after 1 of the 40,000,000"),
        (b"1\n2\n2 v\n\xff\xfe w\n", 4, "--encoding"),
        (b"1\n2\n2 v\n1\x00 w\n", 4, "--encoding"),
    ],
)
def test_bad_input(content, line, cause, method, saved):
    path = saved(content)
    result = reason("solve", path, "--method", method, status=2)
    assert result.stderr.startswith(f"{path}:{line}:")
    assert cause in result.stderr
    assert result.stdout == ""
