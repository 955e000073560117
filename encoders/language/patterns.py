"""Lines of testimony that differ only in their names are read once.

A large file is mostly such lines. Only the first of each pattern is parsed. All of them, its echoes, form a
batch: the same statements, with their own names put in.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from reason_engine.encoders.language.meaning import Meaning
from reason_engine.encoders.language.parsing import Node
from reason_engine.encoders.language.scene import Amount
from reason_engine.encoders.language.tokens import Refusal, Token
from reason_engine.packing import packed
from reason_engine.transcript import Batch, Statement

FEW = 400  # lines; a shorter file is read one line at a time, in less time than it takes to import NumPy
_ECHOES = 3  # lines that are worth a batch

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


class Model(NamedTuple):
    """The statements of a line, or none if they cannot serve as a pattern."""

    statements: Sequence[Statement] = ()
    teaches: bool = False  # whether it shows how a word is led in; then it must be read in its turn as well


def echoes(
    lines: Sequence[str], people: Sequence[str], seats: Mapping[str, int], read: Callable[[int, int], Model]
) -> tuple[list[Batch], Sequence[int]]:
    """The statements of the echoes, and the numbers of the other lines.

    `seats` has the people whose names all fit the same places in a sentence.
    `read` takes the number of a line, and how many such names it has.
    """
    if len(lines) < FEW or not seats:
        return [], range(1, len(lines) + 1)
    import numpy as np

    from reason_engine.encoders.language.blanking import alike, cut_at

    batches, left = [], np.ones(len(lines), np.bool_)
    for numbers, rows in alike(lines, seats, _ECHOES):
        first, named = int(numbers[0]), [people[seat] for seat in rows[0].tolist()]
        model = Model() if re.search('["“#]', lines[first - 1]) else read(first, len(named))
        if model.statements:
            skip = int(model.teaches)
            others, own = dict(zip(named, map(packed, rows[skip:].T), strict=True)), packed(numbers[skip:])
            batches += [
                Batch(each.speaker, each.formula, cut_at(others, each.text), others, own)
                for each in model.statements
            ]
            left[numbers[skip:] - 1] = False
    return batches, (np.flatnonzero(left) + 1).tolist()
