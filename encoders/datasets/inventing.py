"""Random claims, each as a formula and as core English.

No claim speaks of one person twice, so none can be a tautology or a contradiction.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from reason_engine.encoders.logic import WEEKDAYS
from reason_engine.formula import Formula, Is, Not, all_of, any_of, exactly, iff, implies
from reason_engine.model import Unknown
from reason_engine.wording import plurals

# A form is chosen before its truth is, so that the form of a statement gives nothing away.
Form: TypeAlias = tuple[str, tuple["Form", ...]]

_ATOM: Form = ("atom", ())
_PAIRS = ("both", "neither", "one", "alike")
_JOINS = ("and", "or", "if", "iff")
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

    def __init__(self, rng: Random, names: Sequence[str], attribute: Unknown | None) -> None:
        self._rng, self._names, self._attribute = rng, names, attribute

    def claim(self, form: Form, speaker: int, seats: list[int]) -> Claim:
        """Fill in a form, using up `seats`."""
        rng, (name, parts) = self._rng, form
        if name in _JOINS:
            a, b = (self.claim(part, speaker, seats) for part in parts)
            x, y = (f"({each.words})" if each.compound else each.words for each in (a, b))
            if name in ("and", "or"):
                return Claim(
                    (all_of if name == "and" else any_of)([a.formula, b.formula]), f"{x} {name} {y}", True
                )
            if name == "if":
                return Claim(implies(a.formula, b.formula), f"if {x}, then {y}", True)
            return Claim(iff(a.formula, b.formula), f"{x} if and only if {y}", True)
        if name == "atom":
            return self._atom(seats.pop(), speaker)
        assert self._attribute
        pair = sorted([seats.pop(), seats.pop()], key=speaker.__eq__)  # "Ann and I", not "I and Ann"
        x, y = ("I" if seat == speaker else self._names[seat] for seat in pair)
        attribute, values = self._attribute.name, self._attribute.values
        if name == "alike":
            alike = any_of(all_of(Is(f"{seat}.{attribute}", value) for seat in pair) for value in values)
            if rng.random() < 0.5:
                return Claim(alike, f"{x} and {y} have the same {attribute}", True)
            return Claim(Not(alike), f"{x} and {y} have different {attribute}s", True)
        value = rng.choice(values)
        atoms = [Is(f"{seat}.{attribute}", value) for seat in pair]
        if name == "both":
            return Claim(all_of(atoms), f"{x} and {y} are both {plurals(value)[0]}", True)
        if name == "neither":
            return Claim(
                exactly(0, atoms), f"neither {x} nor {y} {'am' if y == 'I' else 'is'} a {value}", True
            )
        return Claim(
            exactly(1, atoms), f"exactly one of {x} and {'me' if y == 'I' else y} is a {value}", True
        )

    def _atom(self, seat: int, speaker: int) -> Claim:
        rng, subject = self._rng, "I am" if seat == speaker else f"{self._names[seat]} is"
        if self._attribute is None:
            if rng.random() < 0.25:
                day = rng.choice(WEEKDAYS)
                return Claim(Is("weekday", day), f"today is {day}")
            value = rng.choice(("true", "false"))
            return Claim(Is(f"{seat}.guilty", value), f"{subject} {'not ' * (value == 'false')}guilty")
        value = rng.choice(self._attribute.values)
        atom = Is(f"{seat}.{self._attribute.name}", value)
        return (
            Claim(Not(atom), f"{subject} not a {value}")
            if rng.random() < 0.15
            else Claim(atom, f"{subject} a {value}")
        )
