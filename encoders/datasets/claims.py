"""Random claims, each as a formula and as core English.

No claim speaks of one person twice, so none can be a tautology or a contradiction.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from reason_engine.encoders.contest.logic import WEEKDAYS
from reason_engine.model.formula import Formula, Is, Join, Not, all_of, any_of, combined, exactly
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Unknown
from reason_engine.text.english import English, Number, connected

# A form is chosen before its truth is, so that the form of a statement gives nothing away.
Form: TypeAlias = tuple[str, tuple["Form", ...]]

_ATOM: Form = ("atom", ())
_PAIRS = ("both", "neither", "one", "alike")
_JOINS: tuple[Join, ...] = ("and", "or", "if", "iff")
_LEVEL = (*_PAIRS, *_JOINS, *_JOINS, "atom", "atom")


class Claim(NamedTuple):
    formula: Formula
    words: str
    compound: bool = False


def form_for(rng: Random, depth: int, people: int) -> Form:
    """A form with at most `depth` levels, about at most so many people."""
    name = rng.choice(_LEVEL) if depth > 1 and people > 1 else "atom"
    if depth > 2 and people > 2 and rng.random() < 0.7:
        name = rng.choice(_JOINS)
    if name in _JOINS:
        first = form_for(rng, depth - 1, (people + 1) // 2)
        parts = [first, form_for(rng, depth - 1, people - size_of(first))]
        rng.shuffle(parts)
        return name, tuple(parts)
    return name, () if name == "atom" else (_ATOM, _ATOM)


def size_of(form: Form) -> int:
    return sum(map(size_of, form[1])) or 1


class Inventor:
    """Formulas use seat numbers for names. `attribute` is None for the five sentences of a detective."""

    def __init__(
        self, rng: Random, english: English, names: Sequence[str], attribute: Unknown | None
    ) -> None:
        self._rng, self._english, self._names, self._attribute = rng, english, names, attribute

    def claim(self, form: Form, speaker: int, seats: list[int]) -> Claim:
        """Fill in a form, using up `seats`."""
        rng, english, (name, parts) = self._rng, self._english, form
        if name in _JOINS:
            halves = [self.claim(part, speaker, seats) for part in parts]
            words = connected(name, [f"({each.words})" if each.compound else each.words for each in halves])
            return Claim(combined(name, [each.formula for each in halves]), words, True)
        if name == "atom":
            return self._atom(seats.pop(), speaker)
        assert self._attribute
        pair = sorted([seats.pop(), seats.pop()], key=speaker.__eq__)  # "Ann and I", not "I and Ann"
        x, y = ("I" if seat == speaker else self._names[seat] for seat in pair)
        attribute, values = self._attribute.name, self._attribute.values
        if name == "alike":
            alike = any_of(all_of(Is(key(str(seat), attribute), value) for seat in pair) for value in values)
            same = rng.random() < 0.5
            return Claim(alike if same else Not(alike), english.alike(x, y, attribute, same), True)
        value = rng.choice(values)
        atoms = [Is(key(str(seat), attribute), value) for seat in pair]
        if name == "both":
            return Claim(all_of(atoms), f"{x} and {y} are both {english.plural(value)}", True)
        if name == "neither":
            said = english.predicate([value], "I" if y == "I" else "one")
            return Claim(exactly(0, atoms), f"neither {x} nor {y} {said}", True)
        said = english.predicate([value], "one")
        return Claim(exactly(1, atoms), f"exactly one of {x} and {'me' if y == 'I' else y} {said}", True)

    def _atom(self, seat: int, speaker: int) -> Claim:
        rng, english = self._rng, self._english
        if self._attribute:
            word = rng.choice(self._attribute.values)
            atom, affirmed = Is(key(str(seat), self._attribute.name), word), rng.random() >= 0.15
            formula = atom if affirmed else Not(atom)
        elif rng.random() < 0.25:
            day = rng.choice(WEEKDAYS)
            return Claim(Is("weekday", day), english.values({"weekday": [day]})[0])
        else:
            word, affirmed = "guilty", rng.choice((True, False))
            formula = Is(key(str(seat), word), TRUTH_VALUES[affirmed])
        number: Number = "I" if seat == speaker else "one"
        subject = "I" if seat == speaker else self._names[seat]
        return Claim(formula, f"{subject} {english.predicate([word], number, affirmed)}")
