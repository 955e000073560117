"""Lines of testimony that differ only in their names are read once.

A large file is mostly such lines. Only the first of each pattern is parsed. All of them, its echoes, form a
batch: the same statements, with their own names put in.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, MutableSequence, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from reason_engine.encoders.language.meaning import Meaning
from reason_engine.encoders.language.parsing import Node
from reason_engine.encoders.language.scene import Amount
from reason_engine.encoders.language.tokens import Refusal, Token
from reason_engine.packing import Numbers, chained, packed, picked, ranked
from reason_engine.transcript import Batch, Statement, Transcript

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


class Echoes(NamedTuple):
    """`starts` and `ends` say where in the text the words of each batch's statements are."""

    batches: list[Batch]
    starts: list[Numbers]
    ends: list[Numbers]
    other_lines: Sequence[int]


def echoes(
    lines: Sequence[str], people: Sequence[str], seats: Mapping[str, int], read: Callable[[int, int], Model]
) -> Echoes:
    """`seats` has the people whose names all fit the same places in a sentence.

    `read` takes the number of a line, and how many such names it has.
    """
    found = Echoes([], [], [], range(1, len(lines) + 1))
    if len(lines) < FEW or not seats:
        return found
    import numpy as np

    from reason_engine.encoders.language.blanking import alike, places

    widths, lengths = (np.fromiter(map(len, each), np.intc) for each in (lines, people))
    line_starts, left = (widths + 1).cumsum() - widths - 1, np.ones(len(lines), np.bool_)
    for numbers, rows in alike(lines, seats, _ECHOES):
        line, named = lines[numbers[0] - 1], [people[seat] for seat in rows[0].tolist()]
        model = Model() if re.search('["“#]', line) else read(int(numbers[0]), len(named))
        if not model.statements:
            continue
        skip, longer = int(model.teaches), lengths.take(rows.T) - lengths.take(rows[:1].T)
        numbers, columns = numbers[skip:], rows[skip:].T
        # What turns a place in the first line into one in the text: after no name, after one, and so on.
        shifts = list(accumulate(longer[:, skip:], initial=line_starts.take(numbers - 1)))
        others, own, end = dict(zip(named, map(packed, columns), strict=True)), packed(numbers), 0
        names_at = places(others, line)
        for each in model.statements:
            end = (start := line.index(each.text, end)) + len(each.text)
            found.batches.append(Batch(each.speaker, each.formula, others, own))
            found.starts.append(packed(start + shifts[bisect_left(names_at, start)]))
            found.ends.append(packed(end + shifts[bisect_left(names_at, end)]))
        left[numbers - 1] = False
    return found._replace(other_lines=(np.flatnonzero(left) + 1).tolist())


def merged(singles: Sequence[Statement], found: Echoes, people: Sequence[str], text: str) -> Transcript:
    """All the statements, in the order of their lines."""
    if not found.batches:
        return Transcript(singles)
    order = ranked(chained([[each.line for each in singles], *(batch.lines for batch in found.batches)]))
    blanks = [0] * len(singles)
    starts, ends = (picked(chained([blanks, *each]), order) for each in (found.starts, found.ends))
    return Transcript(singles, found.batches, people, order, partial(_stretches, text, starts, ends))


def _stretches(text: str, starts: MutableSequence[int], ends: MutableSequence[int], at: Numbers) -> list[str]:
    return [text[start:end] for start, end in zip(picked(starts, at), picked(ends, at), strict=True)]
