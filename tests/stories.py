"""Stories with their meanings, and a brute-force oracle that shares no code with the reader.

In a file of stories, each opens with a line `=== NAME | PEOPLE | VALUES | CONDITION`. The condition is Python
over `a`, `b`, `c`..., the people in order. Each is 1 for the first value, 0 for the second and 2 for a third.
`says(a, claim)` holds if someone of that kind could make the claim. VALUES is `guilty` for a whodunit.
"""

import re
from itertools import product
from typing import NamedTuple


class Tale(NamedTuple):
    name: str
    text: str
    possible: dict[str, list[str]]


def possible(people, values, condition):
    attribute, values = ("guilty", ["true", "false"]) if values == ["guilty"] else ("kind", values)
    helpers = {"says": lambda kind, claim: kind in (2, bool(claim)), "n": lambda *each: sum(map(bool, each))}
    code = compile(condition, "<condition>", "eval")
    found = {}
    for world in product(zip((1, 0, 2), values, strict=False), repeat=len(people)):
        if eval(code, helpers | dict(zip("abcdefgh", (number for number, _ in world), strict=False))):
            for person, (_, value) in zip(people, world, strict=True):
                found.setdefault(f"{person}.{attribute}", set()).add(value)
    return {name: sorted(each) for name, each in found.items()}


def tales(path):
    _, *parts = re.split(r"(?m)^=== (.*)\n", path.read_text(encoding="utf-8"))
    for head, text in zip(parts[::2], parts[1::2], strict=True):
        name, people, values, condition = head.split(" | ")
        yield Tale(name, text, possible(people.split(", "), values.split(), condition))
