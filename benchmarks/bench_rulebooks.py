"""Puzzles in the shipped rulebooks, beside clingo on a program written for each game.

Both sides list every value that some world has. Each generator gives the puzzle, and the same as a program
whose atoms `is(Person, Attribute, Value)` are those values.
"""

import json
import random
import re
import sys
from functools import partial
from itertools import pairwise
from statistics import fmean

import clingo
from harness import REASON, agree, race, row, saved, table

SEEDS = range(3)
NAMES = "Ann Ben Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Max Ned Oz Pam Rex Sue Tom Uma".split()


def is_settled(program):
    control = clingo.Control(["2", "--warn=none"])
    control.add(program)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return sum(1 for _ in models) == 1


def settling(program, clues):
    """Clues, each its words and its rule, that leave one world and have none to spare."""
    chosen = []
    while not is_settled(program + "".join(rule for _, rule in chosen)):
        chosen += [next(clues) for _ in range(5)]
    for clue in [*chosen]:
        rest = [each for each in chosen if each is not clue]
        if is_settled(program + "".join(rule for _, rule in rest)):
            chosen = rest
    return "".join(f"{words}.\n" for words, _ in chosen), program + "".join(rule for _, rule in chosen)


ZEBRA = """
house(1..n).
{ at(K,V,H) : house(H) } = 1 :- thing(K,V).
{ at(K,V,H) : thing(K,V) } = 1 :- thing(K,_), house(H).
:- same(K,V,L,W), at(K,V,H), not at(L,W,H).
:- same(K,V,L,W), at(L,W,H), not at(K,V,H).
:- apart(K,V,L,W), at(K,V,H), at(L,W,H).
:- just(K,V,L,W), at(K,V,H), not at(L,W,H+1).
:- just(K,V,L,W), at(L,W,H), not at(K,V,H-1).
:- next(K,V,L,W), at(K,V,H), not at(L,W,H-1), not at(L,W,H+1).
:- next(K,V,L,W), at(L,W,H), not at(K,V,H-1), not at(K,V,H+1).
:- left(K,V,L,W), at(K,V,H), not at(L,W,G) : house(G), G > H.
:- left(K,V,L,W), at(L,W,H), not at(K,V,G) : house(G), G < H.
is(P,position,H) :- at(name,P,H).
is(P,K,V) :- at(name,P,H), at(K,V,H), K != name.
"""


def zebra(size, seed):
    """A name, a position and four more things for each house."""
    rng, kinds = random.Random(seed), ("hat", "pet", "car", "job")
    things = {"name": NAMES[:size]} | {kind: [f"{kind}{n}" for n in range(size)] for kind in kinds}
    at = {(kind, each): n for kind in things for n, each in enumerate(rng.sample(things[kind], size), 1)}
    text = f"use order\npeople: {', '.join(NAMES[:size])}\neach has a different position: 1 to {size}\n"
    text += "".join(f"each has a different {kind}: {', '.join(things[kind])}\n" for kind in kinds)
    program = f"#const n={size}.{ZEBRA}" + "".join(f"thing({kind},{each.lower()})." for kind, each in at)

    def clues():
        while True:
            relation = rng.choice(["same", "same", "apart", "just", "next", "left", "at"])
            while True:
                one, other = rng.sample([*at], 2)
                x, y = (each if kind == "name" else f"the person with {each}" for kind, each in (one, other))
                gap, comparable = at[other] - at[one], other[0] not in ("name", one[0])
                holds, words = {
                    "same": (gap == 0 and comparable, f"{x} has {other[1]}"),
                    "apart": (gap != 0 and comparable, f"{x} does not have {other[1]}"),
                    "just": (gap == 1, f"{x} lives directly left of {y}"),
                    "next": (abs(gap) == 1, f"{x} lives next to {y}"),
                    "left": (gap > 0, f"{x} lives left of {y}"),
                    "at": (True, f"{x} lives in house {at[one]}"),
                }[relation]
                if holds:
                    break
            rule = (
                f":- not at({','.join(one)},{at[one]})."
                if relation == "at"
                else f"{relation}({','.join(one + other)})."
            )
            yield words, rule.lower()

    said, program = settling(program, clues())
    return text + said, program


GRID = """
{ is(P,criminal,true); is(P,criminal,false) } = 1 :- cell(P,_,_).
in(P,row(R)) :- cell(P,R,_).
in(P,column(C)) :- cell(P,_,C).
in(P,above(Q)) :- cell(P,R,C), cell(Q,S,C), R < S.
in(P,below(Q)) :- in(Q,above(P)).
in(P,near(Q)) :- cell(P,R,C), cell(Q,S,D), P != Q, |R-S| <= 1, |C-D| <= 1.
:- count(V,G,N), #count { P : in(P,G), is(P,criminal,V) } != N.
:- shared(V,G,H,N), #count { P : in(P,G), in(P,H), is(P,criminal,V) } != N.
:- odd(V,G), N = 0..4, #count { P : in(P,G), is(P,criminal,V) } = 2*N.
:- more(V,G,H), #sum { 1,P : in(P,G), is(P,criminal,V); -1,P : in(P,H), is(P,criminal,V) } <= 0.
:- joined(V,row(R)), cell(P,R,B), cell(Q,R,C), cell(S,R,D), B < C, C < D,
   is(P,criminal,V), not is(Q,criminal,V), is(S,criminal,V).
"""


def grid(seed):
    rng, at = random.Random(seed), {name: divmod(seat, 4) for seat, name in enumerate(NAMES)}
    bad = {*rng.sample(NAMES, 9)}
    places = {f"in row {r + 1}": (f"row({r})", {p for p in at if at[p][0] == r}) for r in range(5)}
    rows = [*places]
    places |= {f"in column {'ABCD'[c]}": (f"column({c})", {p for p in at if at[p][1] == c}) for c in range(4)}
    for name, (r, c) in at.items():
        line, atom = {p for p in at if at[p][1] == c}, name.lower()
        near = {p for p in at if max(abs(at[p][0] - r), abs(at[p][1] - c)) == 1}
        places[f"above {name}"] = f"above({atom})", {p for p in line if at[p][0] < r}
        places[f"below {name}"] = f"below({atom})", {p for p in line if at[p][0] > r}
        places[f"neighboring {name}"] = f"near({atom})", near

    def clues():
        while True:
            word, v, those = rng.choice([("criminals", "true", bad), ("innocents", "false", {*at} - bad)])
            here, there = rng.sample([*places], 2)
            (g, ours), (h, theirs) = places[here], places[there]
            n, both, seats = (
                len(ours & those),
                len(ours & theirs & those),
                sorted(at[p][1] for p in ours & those),
            )
            options = [
                (len(ours) > 1, f"There are exactly {n} {word} {here}", f"count({v},{g},{n})."),
                (n % 2, f"There's an odd number of {word} {here}", f"odd({v},{g})."),
                (
                    n > len(theirs & those) > 0,
                    f"There are more {word} {here} than {word} {there}",
                    f"more({v},{g},{h}).",
                ),
                (
                    n > both > 0,
                    f"Exactly {both} of the {n} {word} {here} are {there}",
                    f"count({v},{g},{n}). shared({v},{g},{h},{both}).",
                ),
                (
                    here in rows and n > 1 and seats[-1] - seats[0] < n,
                    f"The {word} {here} are connected",
                    f"joined({v},{g}).",
                ),
            ]
            holds, words, rule = rng.choice(options)
            if holds:
                yield words, rule

    text = f"use grid\npeople: {', '.join(NAMES)}\nseating: rows of 4\n"
    text += "list row: 1 to 5\nlist column: A, B, C, D\n"
    said, program = settling(
        GRID + "".join(f"cell({p.lower()},{r},{c})." for p, (r, c) in at.items()), clues()
    )
    return text + said, program


AVALON = """
seats(merlin,1; percival,1; servant,4; assassin,1; morgana,1; mordred,1; oberon,1).
{ is(P,role,R) : seats(R,_) } = 1 :- player(P).
:- seats(R,N), #count { P : is(P,role,R) } != N.
is(P,side,good) :- is(P,role,(merlin; percival; servant)).
is(P,side,evil) :- player(P), not is(P,side,good).
:- fails(Q,N), #count { P : went(P,Q), is(P,side,evil) } < N.
:- lady(P,X,S), is(P,side,good), not is(X,side,S).
:- merlins(P,_), is(P,side,good), not is(P,role,percival).
:- merlins(P,X), is(P,side,good), not is(X,role,merlin), not is(X,role,morgana).
"""


def avalon(seed):
    """Five quests, three uses of the Lady, and two who claim to be Percival."""
    rng, names, evil = random.Random(seed), NAMES[:10], ["Assassin", "Morgana", "Mordred", "Oberon"]
    who = dict(zip(["Merlin", "Percival", *evil], rng.sample(names, 6), strict=True))
    bad = {who[role] for role in evil}
    lines = ["use avalon", f"people: {', '.join(names)}", f"group in play: {', '.join(who)}"]
    facts = [f"player({name})." for name in names]
    for quest, size in enumerate((3, 4, 4, 5, 5), 1):
        team = rng.sample(names, size)
        fails = sum(rng.random() < 0.8 for name in team if name in bad)
        lines.append(f"{' and '.join(team)} went on quest {quest}. Quest {quest} had {fails} fails.")
        facts += [f"fails({quest},{fails}).", *(f"went({name},{quest})." for name in team)]
    for holder, target in pairwise(rng.sample(names, 4)):
        side = rng.choice(["good", "evil"]) if holder in bad else "evil" if target in bad else "good"
        lines.append(f"{holder}: I ladied {target} as {side}.")
        facts.append(f"lady({holder},{target},{side}).")
    for name, seen in (
        (who["Percival"], [who["Merlin"], who["Morgana"]]),
        (who["Mordred"], rng.sample(names, 2)),
    ):
        lines.append(f"{name}: I saw {' and '.join(seen)} as Merlin.")
        facts += [f"merlins({name},{each})." for each in seen]
    return "\n".join(lines), AVALON + "".join(facts).lower()


def beside_clingo(text, program):
    """Our best time and clingo's, once the answers are seen to agree."""
    command = [REASON, "solve", saved("game.puzzle", text), "--json"]
    peer = [
        sys.executable,
        "-m",
        "clingo",
        saved("game.lp", program + "#show is/3."),
        "-ebrave",
        "-q1",
        "-Wnone",
    ]
    ours, theirs = race(command, peer)
    possible = json.loads(ours.output)["possible"]
    agree(
        frozenset(f"{key.replace('.', ',')},{each}".lower() for key in possible for each in possible[key]),
        frozenset(re.findall(r"is\((.*?)\)", theirs.output)),
    )
    return ours.seconds, theirs.seconds


def rulebooks():
    table("Rulebooks, the mean of three seeds", "puzzle", "reason", "clingo", "ratio")
    games = {
        "zebra, 5 houses": partial(zebra, 5),
        "zebra, 10 houses": partial(zebra, 10),
        "grid, 4 by 5": grid,
        "Avalon, 10 players": avalon,
    }
    for name, game in games.items():
        times = [beside_clingo(*game(seed)) for seed in SEEDS]
        ours, theirs = map(fmean, zip(*times, strict=True))
        row(name, ours, theirs, f"{ours / theirs:.1f}")


SECTIONS = [rulebooks]
