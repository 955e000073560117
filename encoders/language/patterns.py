"""Lines of testimony that differ only in their names are read once.

A large file is mostly such lines. The first of each pattern is read as any line is. The others, its echoes,
get its statements with their own names put in, a column at a time.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any

from reason_engine.bulk import many
from reason_engine.encoders.language.meaning import Meaning
from reason_engine.encoders.language.parsing import Node
from reason_engine.encoders.language.tokens import Refusal
from reason_engine.formula import Count, Formula, Is, Not
from reason_engine.model import Statement

FEW = 100  # lines; a shorter file is not searched for patterns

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


def echoes(
    lines: Mapping[int, str], names: Iterable[str], read: Callable[[int, int], Sequence[Statement]]
) -> list[Statement]:
    """The statements of the echoes, in order. `names` are those that can only be read as names.

    `read` gives the statements of a line with so many names, or none if they cannot serve as a pattern.
    """
    if len(lines) < FEW or not (blanks := dict.fromkeys(names)):
        return []
    initials = "".join({name[0] for name in blanks})
    split = re.compile(rf"([{initials}](?<![^\s(,:].)\w*)(?![^\s),.:!])").split
    patterns: dict[tuple[str | None, ...], list[list[Any]]] = defaultdict(list)
    for number, line in lines.items():
        parts: list[Any] = split(line)
        patterns[tuple(map(blanks.get, parts, parts))].append(parts)
        parts.append(number)

    found: list[Statement] = []
    for pattern, rows in patterns.items():
        if len(rows) < 3 or re.search('["“#]', lines[rows[0][-1]]):
            continue
        *columns, numbers = zip(*rows, strict=True)
        slots = [column for column, part in zip(columns, pattern, strict=True) if part is None]
        # Someone who is named twice in a list counts once.
        usable = [row for row in zip(numbers, *slots, strict=True) if len(set(row)) > len(slots)]
        if len(usable) > 1:
            (first, *named), (numbers, *slots) = usable[0], zip(*usable[1:], strict=True)
            others = dict(zip(named, slots, strict=True))
            for model in read(first, len(named)):
                words = [others.get(part, repeat(part)) for part in split(model.text)]
                found += many(
                    Statement,
                    len(numbers),
                    speaker=others[model.speaker],
                    formula=_renamed(model.formula, others, len(numbers)),
                    line=numbers,
                    text=map("".join, zip(*words, strict=False)),
                )
    return sorted(found, key=attrgetter("line"))


def _renamed(formula: Formula, others: Mapping[str, Sequence[str]], size: int) -> Sequence[Formula]:
    if isinstance(formula, Not):
        return many(Not, size, part=_renamed(formula.part, others, size))
    if isinstance(formula, Count) and formula.parts:
        parts = zip(*(_renamed(part, others, size) for part in formula.parts), strict=True)
        return many(Count, size, parts=parts, totals=repeat(formula.totals))
    if isinstance(formula, Is) and "." in formula.name:
        person = formula.name.rpartition(".")[0]
        suffix = formula.name.removeprefix(person)
        return many(Is, size, name=[each + suffix for each in others[person]], value=repeat(formula.value))
    return [formula] * size
