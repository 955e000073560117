"""Random claims, each as a formula and as core English.

No claim speaks of one person twice, so none can be a tautology or a contradiction.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple, TypeAlias

from reason_engine.encoders.contest.logic import WEEKDAYS
from reason_engine.model.formula import Formula, Is, Join, Not, all_of, any_of, combined, exactly
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle
from reason_engine.text.english import English, connected

# A form is chosen before its truth is, so that the form of a statement gives nothing away.
Form: TypeAlias = tuple[str, tuple["Form", ...]]

_ATOM: Form = ("atom", ())
_PAIRS = ("both", "neither", "one", "alike")
_JOINS: tuple[Join, ...] = ("and", "or", "if", "iff")
_LEVEL = (*_PAIRS, *_JOINS, *_JOINS, "atom", "atom")


class Claim(NamedTuple):
    """Formulas use seat numbers for names. The wording has a {} for each of `seats`."""

    formula: Formula
    wording: str
    seats: tuple[int, ...]
    compound: bool = False

    @property
    def part(self) -> str:
        """The wording, as a part of another claim."""
        return f"({self.wording})" if self.compound else self.wording

    def words(self, names: Sequence[str]) -> str:
        return self.wording.format(*[names[seat] for seat in self.seats])


Said: TypeAlias = list[list[Claim]]  # by seat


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


@lru_cache(maxsize=4096)
def size_of(form: Form) -> int:
    return sum(map(size_of, form[1])) or 1


@lru_cache(maxsize=4096)
def _connected(join: Join, first: str, second: str) -> str:
    return connected(join, [first, second])


class Inventor:
    """Claims about the first attribute of a puzzle, or if it has two, the five sentences of a detective."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._english, self._attribute = English(puzzle), puzzle.attributes[0]
        self._detective = len(puzzle.attributes) > 1
        self._atom, self._predicate = cache(self._new_atom), cache(self._new_predicate)
        self._pair = lru_cache(maxsize=4096)(self._new_pair)

    def claim(self, rng: Random, form: Form, speaker: int, seats: list[int]) -> Claim:
        """Fill in a form, using up `seats`."""
        name, parts = form
        if name in _JOINS:
            x, y = self.claim(rng, parts[0], speaker, seats), self.claim(rng, parts[1], speaker, seats)
            words = _connected(name, x.part, y.part)
            return Claim(combined(name, [x.formula, y.formula]), words, x.seats + y.seats, True)
        seat = seats.pop()
        if name != "atom":
            pair = (seats.pop(), seat) if seat == speaker else (seat, seats.pop())  # "Ann and I"
            value = rng.random() < 0.5 if name == "alike" else rng.choice(self._attribute.values)
            return self._pair(name, pair, pair[1] == speaker, value)
        if not self._detective:
            return self._atom(seat, seat == speaker, rng.choice(self._attribute.values), rng.random() >= 0.15)
        if rng.random() < 0.25:
            day = rng.choice(WEEKDAYS)
            return Claim(Is("weekday", day), self._english.values({"weekday": [day]})[0], ())
        return self._atom(seat, seat == speaker, "guilty", rng.choice((True, False)))

    def _new_pair(self, name: str, pair: tuple[int, int], own: bool, value: str | bool) -> Claim:
        """For "alike", the value is whether they are said to be."""
        other, seats, values = "I" if own else "{}", pair[: 2 - own], self._attribute.values

        def atoms(value: str) -> list[Formula]:
            return [self._atom(seat, False, value, True).formula for seat in pair]

        if isinstance(value, bool):
            alike = any_of(all_of(atoms(each)) for each in values)
            words = self._english.alike("{}", other, self._attribute.name, value)
            return Claim(alike if value else Not(alike), words, seats, True)
        if name == "both":
            formula, words = all_of(atoms(value)), f"{{}} and {other} are both {self._english.plural(value)}"
        elif name == "neither":
            formula, words = (
                exactly(0, atoms(value)),
                f"neither {{}} nor {other} {self._predicate(value, own)}",
            )
        else:
            words = f"exactly one of {{}} and {'me' if own else other} {self._predicate(value, False)}"
            formula = exactly(1, atoms(value))
        return Claim(formula, words, seats, True)

    def _new_atom(self, seat: int, own: bool, word: str, affirmed: bool) -> Claim:
        name = key(str(seat), self._attribute.name)
        if self._detective:
            formula: Formula = Is(name, TRUTH_VALUES[affirmed])
        else:
            formula = Is(name, word) if affirmed else Not(Is(name, word))
        said = self._predicate(word, own, affirmed)
        return Claim(formula, f"I {said}", ()) if own else Claim(formula, f"{{}} {said}", (seat,))

    def _new_predicate(self, word: str, own: bool, affirmed: bool = True) -> str:
        return self._english.predicate([word], "I" if own else "one", affirmed)
