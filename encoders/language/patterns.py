"""Lines of testimony that differ only in their names are read once.

A large file is mostly such lines. The first of each pattern is read as any line is. The others, its echoes,
form a batch with it: the same statements, with their own names put in.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from reason_engine.encoders.language.meaning import Meaning
from reason_engine.encoders.language.parsing import Node
from reason_engine.encoders.language.scene import Amount
from reason_engine.encoders.language.tokens import Refusal, Token
from reason_engine.transcript import Batch, Statement

FEW = 100  # lines; a shorter file is not searched for patterns
_BLOCK = 1000  # lines that are cut into words at once
_BLANK = "\0"  # no text holds it

# A line with its names blanked out, and which of them are the same: a list counts a person once.
_Pattern: TypeAlias = tuple[str, tuple[int, ...]]

# The nodes of the grammar that know nothing of a person but the name: no seat, rule or statement.
_BLIND = frozenset(
    """implies iff denial not_all all_of any_of one_of bracket claim claim_of_one claim_together compare
    setting it_is each_of some_of none_of so_many listed bounded every some none parity being being_together
    being_neither any_quality words lead affirmed negated same different name speaker""".split()
)


class BlindMeaning(Meaning):
    """Refuses a sentence that might mean something else of other people."""

    def _value(self, node: Node) -> Any:
        if node.name not in _BLIND:
            raise Refusal("this depends on who is named")
        return super()._value(node)

    def bounded(self, bound: Token, token: Token) -> Amount:
        if "NAME" in token.means:
            raise Refusal("this number would be taken for a name")
        return super().bounded(bound, token)


def echoes(
    lines: Mapping[int, str], seats: Mapping[str, int], read: Callable[[int, int], Sequence[Statement]]
) -> list[Batch]:
    """The statements of the echoes. `seats` has the people whose names all fit the same places in a sentence.

    `read` gives the statements of a line with so many names, or none if they cannot serve as a pattern.
    """
    if len(lines) < FEW or not seats:
        return []
    initials = "".join({name[0] for name in seats})
    split = re.compile(rf"([{initials}](?<![^\s(,:].)\w*)(?![^\s),.:!])").split
    batches = []
    for (pattern, _), rows in _by_pattern(lines, seats, split).items():
        if len(rows) > 2 and not re.search('["“#]', pattern):
            first, (*slots, numbers) = rows[0][-1], zip(*rows[1:], strict=True)
            named = [word for word in split(lines[first])[1::2] if word in seats]
            others = dict(zip(named, slots, strict=True))
            for model in read(first, len(named)):
                batches.append(Batch(model.speaker, model.formula, split(model.text), others, numbers))
    return batches


def _by_pattern(
    lines: Mapping[int, str], seats: Mapping[str, int], split: Callable[[str], list[str]]
) -> dict[_Pattern, list[list[int]]]:
    """For each pattern, a row for each line: the seats of those it names, then its number."""
    patterns: dict[_Pattern, list[list[int]]] = defaultdict(list)
    numbers, texts = list(lines), list(lines.values())
    for start in range(0, len(texts), _BLOCK):
        pieces = split("\n".join(texts[start : start + _BLOCK]))
        found = list(map(seats.get, words := pieces[1::2]))
        named, at = [seat for seat in found if seat is not None], 0
        pieces[1::2] = [word if seat is None else _BLANK for word, seat in zip(words, found, strict=True)]
        for number, pattern in zip(numbers[start : start + _BLOCK], "".join(pieces).split("\n"), strict=True):
            row = named[at : (at := at + pattern.count(_BLANK))]
            patterns[pattern, tuple(map(row.index, row)) if len(set(row)) < len(row) else ()].append(row)
            row.append(number)
    return patterns
