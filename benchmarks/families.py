"""Seeded inputs of any size, for the benchmarks and the tests."""

import random

GAMES = ("random", "vouching", "ring", "chain", "pairs")
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def game(family, size, seed=0):
    """A werewolf game as (target from 0, accuses) for each player, with the numbers shuffled."""
    rng = random.Random(f"{family}/{size}/{seed}")
    claim = {
        "random": lambda i: (rng.randrange(size), rng.random() < 0.5),
        "vouching": lambda i: (rng.randrange(size), rng.random() < 0.002),
        "ring": lambda i: ((i + 1) % size, i == 0),
        "chain": lambda i: (max(i - 1, 0), i == 0),  # all vouch their way to one self-accuser
        "pairs": lambda i: (min(i ^ 1, size - 1), rng.random() < 0.5),
    }[family]
    seat = rng.sample(range(size), size)
    claims = [None] * size
    for player in range(size):
        target, accuses = claim(player)
        claims[seat[player]] = seat[target], accuses
    return claims


def remotest_wolf(claims):
    """The forced wolf with the longest proof, roughly: the last one reached from the cycles."""
    vouchers = [[] for _ in claims]
    for player, (target, accuses) in enumerate(claims):
        if not accuses:
            vouchers[target].append(player)

    def backers(player):
        found = [player]
        for each in found:
            found += vouchers[each]
        return found

    caught = [
        target for player, (target, accuses) in enumerate(claims) if accuses and target in backers(player)
    ]
    return max(map(backers, caught), key=len)[-1] if caught else None


def game_text(claims):
    lines = (f"{target + 1} {'werewolf' if accuses else 'villager'}\n" for target, accuses in claims)
    return f"{len(claims)}\n" + "".join(lines)


def werewolf_file(games):
    return f"{len(games)}\n" + "".join(map(game_text, games))


def knights(size, seed=0, each=2, group=None):
    """Each person makes `each` statements of two levels, about four people; a planted world fits.

    With `group`, they sit in groups of that many and speak only of their own.
    """
    rng = random.Random(f"knights/{size}/{seed}")
    knight = [rng.random() < 0.5 for _ in range(size)]

    def sentence(depth, known):
        if not depth:
            person, kind = rng.choice(known), rng.random() < 0.5
            return f"P{person + 1} is a {'knight' if kind else 'knave'}", knight[person] == kind
        (a, x), (b, y) = sentence(depth - 1, known), sentence(depth - 1, known)
        if depth > 1:
            a, b = f"({a})", f"({b})"
        return rng.choice(
            [(f"{a} and {b}", x and y), (f"{a} or {b}", x or y), (f"if {a} then {b}", y or not x)]
        )

    lines = [
        f"people: P1 to P{size}",
        "each has a kind: knight, knave",
        "Knights tell the truth. Knaves lie.",
    ]
    for person in range(size):
        known = range(size)[person - person % group :][:group] if group else range(size)
        for _ in range(each):
            while (said := sentence(2, known))[1] != knight[person]:
                pass
            lines.append(f"P{person + 1}: {said[0]}.")
    return "\n".join(lines) + "\n"


def tables(size, seed=0):
    """Knights and knaves with one statement each, at tables of a hundred: much of it stays open."""
    return knights(size, seed, each=1, group=100)


def village(size, seed=0):
    """A quarter are wolves, everyone knows how many, and each player makes three claims."""
    rng = random.Random(f"village/{size}/{seed}")
    wolves = set(rng.sample(range(size), size // 4))
    lines = [f"people: P1 to P{size}", "each has a role: villager, wolf", "Villagers tell the truth."]
    lines.append(f"There are exactly {len(wolves)} wolves.")
    for person in range(size):
        for target in rng.sample(range(size), 3):
            accuses = rng.random() < 0.25 if person in wolves else target in wolves
            lines.append(f"P{person + 1}: P{target + 1} is a {'wolf' if accuses else 'villager'}.")
    return "\n".join(lines) + "\n"


def detective(size, lines=None, seed=0):
    """The logic format, a third liars, with two lines a person on average; a planted world fits."""
    rng = random.Random(f"detective/{size}/{seed}")
    liars, culprit, today = set(rng.sample(range(size), size // 3)), rng.randrange(size), rng.choice(DAYS)
    said = []
    while len(said) < (lines or 2 * size):
        speaker, other, day = rng.randrange(size), rng.randrange(size), rng.choice(DAYS)
        text, true = rng.choice(
            [
                ("I am guilty", speaker == culprit),
                ("I am not guilty", speaker != culprit),
                (f"P{other} is guilty", other == culprit),
                (f"P{other} is not guilty", other != culprit),
                (f"Today is {day}", day == today),
            ]
        )
        if true != (speaker in liars):
            said.append(f"P{speaker}: {text}.")
    return "\n".join([f"{size} {len(liars)} {len(said)}", *(f"P{n}" for n in range(size)), *said]) + "\n"
