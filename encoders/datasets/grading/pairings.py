"""People and roles that a sentence puts together in words that are not understood.

Such a pair never earns credit. If it goes against the answer, the reply has said two things.
"""

import re
from collections.abc import Collection, Iterator

from reason_engine.encoders.datasets.grading.claims import Claim
from reason_engine.encoders.datasets.grading.sheet import Sheet
from reason_engine.encoders.datasets.grading.symbols import Run
from reason_engine.model.names import key

_UNASSERTED = re.compile(r"^[^<]*u|[iHGXBUI~?]")
_SPOKEN = re.compile(r"[Ss][^;>]*+|<.*u.*")
_PAIRS = [
    re.compile(
        r"(?<![!Z])(?<!N[&,|])(?=(?P<who>N|(?<!w)p|^E)(?:[wDc=oOpq:>]|,(?![Np])){0,12}+"
        r"(?P<denial>!=?)?(?P<role>R)(?![sNR]|:Y))"
    ),
    re.compile(r"(?<![^,&;:>])o?(?P<role>R)[w=]{0,8}(?P<denial>)=(?P<who>N)(?![&,]N|[sS])"),
]


def pairings(run: Run, unread: str, before: Collection[str], sheet: Sheet) -> Iterator[list[Claim]]:
    """For each pair, the claims of which it may be any one.

    `unread` has the symbols that no claim has taken, and `before` the people of the last sentence.
    """
    if "R" not in unread or _UNASSERTED.search(run.text):
        return
    text = _SPOKEN.sub(lambda words: "_" * len(words[0]), unread)
    for found in (each for pattern in _PAIRS for each in pattern.finditer(text)):
        at, (attribute, values) = found.start("who"), run.means[found.start("role")]
        values = sheet.attributes[attribute] - values if found["denial"] else values
        if found["who"] == "E":
            yield from ([Claim(key(person, attribute), values)] for person in sheet.puzzle.people)
        elif people := [run.means[at]] if found["who"] == "N" else [*run.cut(0, at).of("N"), *before]:
            yield [Claim(key(person, attribute), values) for person in people]
