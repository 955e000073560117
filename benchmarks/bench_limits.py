"""What a `.puzzle` file costs at each limit, and how soon one just past it is refused."""

import random

import families
from harness import REASON, once, row, saved, table

KINDS = "each has a kind: knight, knave\nKnights tell the truth. Knaves lie.\n"


def cast(people):
    return f"people: P1 to P{people}\n"


def unlike(statements):
    """No two have the same wording, and each has 19 words."""
    rng = random.Random(0)

    def claim():
        return f"P{rng.randint(1, 1000)} is not t{rng.randint(1, 40)}"

    lines = (f"P1: {claim()} and {claim()} and {claim()} and {claim()}" for _ in range(statements))
    traits = ", ".join(f"t{number}" for number in range(1, 41))
    return f"{cast(1000)}each may be: {traits}\n" + "\n".join(lines)


def chatter(statements):
    rng = random.Random(0)
    pairs = ((rng.randint(1, 100_000), rng.randint(1, 100_000)) for _ in range(statements))
    return cast(100_000) + KINDS + "".join(f"P{a}: P{b} is a knight.\n" for a, b in pairs)


SHAPES = [  # what is large, the file of a size, and the sizes at the limit and past it
    ("People, with 20 values each", lambda n: cast(n) + "each has a role: R1 to R20\n", 50_000, 50_001),
    ("People, with 2 values each", lambda n: cast(n) + KINDS, 500_000, 500_001),
    ("Short statements", chatter, 199_997, 199_998),
    ("Knights with two long statements each", families.knights, 27_500, 28_000),
    ("Statements of which no two are worded alike", unlike, 10_000, 10_600),
    (
        "People who each speak of all the others",
        lambda n: cast(n) + KINDS + "Everyone: Everyone else is a knave.",
        500,
        501,
    ),
    (
        "People in a count that is spoken of",
        lambda n: cast(n) + KINDS + f"P1: Exactly {n // 3} people are knights.",
        15_000,
        16_000,
    ),
]


def limits():
    table("At each limit, and just past it", "what is large", "size", "seconds", "MiB", "refused in", "MiB")
    for name, make, most, more in SHAPES:
        past = once([REASON, "solve", saved("limit.puzzle", make(more))], 120, expected=(2, 3))
        at = once([REASON, "solve", saved("limit.puzzle", make(most))], 120)
        row(name, f"{most:,}", at, round(at.mebibytes), past, round(past.mebibytes))


SECTIONS = [limits]
