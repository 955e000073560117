"""What a sentence puts together beside its claims: a person and a role in unknown words, or two people.

Such a pair never earns credit, but it can lose it.
"""

import re
from collections.abc import Collection, Iterator

from reason_engine.encoders.datasets.grading.acts import Act, Move
from reason_engine.encoders.datasets.grading.claims import Claim
from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.sheet import UNKNOWN, Sheet
from reason_engine.encoders.datasets.grading.symbols import Run
from reason_engine.model.names import key

_UNASSERTED = re.compile(r"^[^<]*u|[iHGXBUI~?]")
_SPOKEN = re.compile(r"[Ss][^;>]*+|<.*u.*")
_LINK = re.compile(r"(?<![^#,;:>])(?:N&N|p)[=:]++(?:(w?b[RP],?\|b[RP])|w)")
_PAIRS = [
    re.compile(
        r"(?<![!Z])(?<!N[&,|])(?=(?P<who>N|(?<!w)p|^E)"
        r"(?:[wDc=oOq:>]|(?<![w>])p|<(?=w?R$)|(?<=w)&(?=R$)|,;,|,(?![Np])){0,12}+"
        r"(?P<denial>!=?)?(?P<role>R)(?![sNR=]|:Y))"
    ),
    re.compile(r"(?<![^,&;:>])o?(?P<role>R)[w=]{0,8}=(?P<denial>!?)(?P<who>N)(?![&,]N|[sS])"),
]


def pairings(run: Run, unread: str, before: Collection[str], sheet: Sheet) -> Iterator[Move]:
    """`unread` has the symbols that no claim has taken, and `before` the people of the last sentence."""
    if (link := _LINK.search(run.text)) and not re.search("[uiH?]|S.*N&N[=:]", run.text):
        sense = Sense.ALIKE if link[1] else run.means[link.end() - 1]
        people, attributes = run.cut(0, link.end()).of("N")[-2:] or sorted(before), sheet.puzzle.attributes
        if sense in (Sense.ALIKE, Sense.UNLIKE) and len(people) == 2 and len(attributes) == 1:
            both = [Claim(key(person, attributes[0].name), UNKNOWN) for person in people]
            yield Move(Act.ALIKE if sense is Sense.ALIKE else Act.UNLIKE, both)
    if "R" in unread and not _UNASSERTED.search(run.text):
        yield from (Move(Act.HINT, claims) for claims in _pairs(run, unread, before, sheet))


def _pairs(run: Run, unread: str, before: Collection[str], sheet: Sheet) -> Iterator[list[Claim]]:
    """For each pair, the claims of which it may be any one."""
    text = _SPOKEN.sub(lambda words: "_" * len(words[0]), unread)
    for found in (each for pattern in _PAIRS for each in pattern.finditer(text)):
        at, (attribute, values) = found.start("who"), run.means[found.start("role")]
        values = sheet.attributes[attribute] - values if found["denial"] else values
        if found["who"] == "E":
            yield from ([Claim(key(person, attribute), values)] for person in sheet.puzzle.people)
        elif people := [run.means[at]] if found["who"] == "N" else [*run.cut(0, at).of("N"), *before]:
            yield [Claim(key(person, attribute), values) for person in people]
