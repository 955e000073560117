"""Keep shallow cues from giving roles away.

A cue is something that shows without reasoning: that a person makes a second statement, uses the word "or",
or is called a wolf. Over a batch of puzzles, a `Balance` tallies how often each role shows each cue. Of
several claims that would do, the planter takes the one that most evens out those rates (herding).
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import TypeAlias

from reason_engine.encoders.datasets.claims import Claim
from reason_engine.model.formula import World
from reason_engine.model.names import key
from reason_engine.model.puzzle import Puzzle

_Role: TypeAlias = tuple[str, str]  # an attribute and a value

_ZEROS = repeat(0)
_PREDICATE = re.compile(r"(not )?(?:an? )?(kn\w+|sp\w+|wol\w+|vill\w+|guilty|same|different)")


class Balance:
    """A cue that someone shows for the second time counts as another cue, so that totals even out too."""

    def __init__(self) -> None:
        self._people = Counter[_Role]()
        self._tally = defaultdict[_Role, Counter[tuple[str, int]]](Counter)
        self._profiles = defaultdict[_Role, Counter[tuple[str, ...]]](Counter)
        self._roles: list[list[_Role]] = []  # in the open puzzle, by seat
        self._shown: list[list[str]] = []
        self._slopes: list[list[tuple[_Role, float]]] = []

    def open(self, puzzle: Puzzle, world: World) -> None:
        """Begin a puzzle. It counts only if it is kept."""
        attributes = puzzle.attributes
        self._roles = [[(a.name, world[key(person, a.name)]) for a in attributes] for person in puzzle.people]
        self._shown = [[] for _ in puzzle.people]
        people = self._people + Counter(role for roles in self._roles for role in roles)
        slopes = {
            (attribute, value): [
                (other, ((other[1] == value) - 1 / len(sides)) / people[other] / people[attribute, value])
                for other in sides
            ]
            for attribute, value in people
            for sides in [[each for each in people if each[0] == attribute]]
        }
        self._slopes = [[slope for role in roles for slope in slopes[role]] for roles in self._roles]

    def cost(self, speaker: int, claim: Claim) -> float:
        """How fast the claim would add to the squared differences between the roles' rates."""
        total = 0.0
        for seat, cues in _cues(speaker, claim):
            numbered = list(zip(cues, map(self._shown[seat].count, cues), strict=False))
            for role, slope in self._slopes[seat]:
                total += sum(map(self._tally[role].get, numbered, _ZEROS)) * slope
        return total

    def whole_cost(self) -> float:
        """The same for the open puzzle, in which all that a person shows is one cue."""
        pairs = zip((tuple(sorted(shown)) for shown in self._shown), self._slopes, strict=True)
        return sum(self._profiles[role][shown] * slope for shown, slopes in pairs for role, slope in slopes)

    def note(self, speaker: int, claim: Claim) -> None:
        for seat, cues in _cues(speaker, claim):
            self._shown[seat] += cues

    def withdraw(self, speaker: int, claim: Claim) -> None:
        for seat, cues in _cues(speaker, claim):
            for cue in cues:
                self._shown[seat].remove(cue)

    def keep(self) -> None:
        for roles, shown in zip(self._roles, self._shown, strict=True):
            shown.sort()
            numbered = [(cue, at - bisect_left(shown, cue)) for at, cue in enumerate(shown)]
            for role in roles:
                self._people[role] += 1
                self._tally[role].update(numbered)
                self._profiles[role][tuple(shown)] += 1


def _cues(speaker: int, claim: Claim) -> Iterator[tuple[int, tuple[str, ...]]]:
    return zip((speaker, *claim.seats), _cues_in(claim.wording), strict=True)


@lru_cache(maxsize=4096)
def _cues_in(wording: str) -> list[tuple[str, ...]]:
    """For the speaker, then for each person who is named."""
    words = wording.replace("(", "").replace(")", "").replace(",", "").split()
    found = [("speaks", f"says {wording}", f"in {len(words)}", *(f"uses {w}" for w in dict.fromkeys(words)))]
    for place, blank in enumerate(re.finditer("{}", wording)):
        called = _PREDICATE.search(wording, blank.end())
        assert called
        found.append(("named", f"named {place} in {wording}", f"called {called[0]}", f"near {called[2][:3]}"))
    return found
