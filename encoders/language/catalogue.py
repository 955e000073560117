"""What the rulebooks that ship say of themselves.

A rulebook's first comment sums it up, and the comments straight after say what a puzzle must declare.
A phrase that is meant for authors has a comment above it that starts with "e.g.".
"""

import re
from itertools import takewhile
from typing import NamedTuple

from reason_engine.encoders.language.pages import shipped
from reason_engine.errors import InputError
from reason_engine.text.words import joined

_QUOTED = r'"[^"\n]*"'
_OFFERED = re.compile(rf"(?m)^((?:# e\.g\. .+\n)+)(?:(?:un)?known )?({_QUOTED}(?:,\s*{_QUOTED})*)")


class Offer(NamedTuple):
    """The wordings of one phrase, and sentences that use it."""

    phrases: list[str]
    examples: list[str]


class Rulebook(NamedTuple):
    name: str
    summary: str
    preface: str
    offers: list[Offer]
    source: str


def rulebook(name: str) -> Rulebook:
    if (path := shipped().get(name.lower())) is None:
        raise InputError(f"no rulebook is called {name!r}: there are {joined([*shipped()])}")
    source = path.read_text("utf-8")
    summary, *preface = (line[2:] for line in takewhile(lambda line: line[:1] == "#", source.splitlines()))
    offers = [
        Offer([each[1:-1] for each in re.findall(_QUOTED, phrases)], re.findall(r"# e\.g\. (.+)", examples))
        for examples, phrases in _OFFERED.findall(source)
    ]
    return Rulebook(path.stem, summary, "\n".join(preface).strip("\n"), offers, source)
