"""The plain werewolf game: each player calls one player a villager or a wolf.

It is held in two arrays, so that a large game needs no Python object for each player.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reason_engine.errors import LimitError
from reason_engine.model.formula import Is
from reason_engine.model.names import key, owner_in
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Puzzle, Rule, Statement, Unknown, Vocabulary

Flags: TypeAlias = NDArray[np.bool_]
Players: TypeAlias = NDArray[np.intp]

ROLES = ("villager", "wolf")
MAX_OBJECTS = 2_000_000  # players, for the methods that build Python objects for each

_ROLE = Unknown("role", ROLES)
_RULE = Rule(Manner.TELLS_TRUTH, (("role", "villager"),), text="Villagers tell the truth")
_VOCABULARY = Vocabulary(spellings={"wolf": ("werewolf",)}, leads=dict.fromkeys(ROLES, "is a"))
_EMPTY = Puzzle(attributes=(_ROLE,), rules=(_RULE,), format="werewolf", vocabulary=_VOCABULARY)


@dataclass(frozen=True, eq=False)
class Game:
    """Player i, counted from 0, speaks of `targets[i]` on `lines[i]`, and `accuses[i]` or vouches."""

    targets: Players
    accuses: Flags
    lines: NDArray[np.integer] | None = None
    games: int = 1  # in the file that it came from

    def puzzle(self) -> Puzzle:
        self.check_size()
        people = _players(len(self.targets))
        subjects = map(people.__getitem__, self.targets.tolist())
        roles = map(ROLES.__getitem__, self.accuses.tolist())
        lines = [0] * len(people) if self.lines is None else self.lines.tolist()
        said = tuple(
            Statement(speaker, Is(key(subject, "role"), role), line, f"{subject} is a {role}")
            for speaker, subject, role, line in zip(people, subjects, roles, lines, strict=True)
        )
        return replace(_EMPTY, people=people, statements=said)

    @staticmethod
    def of(puzzle: Puzzle) -> "Game | None":
        """The game that the puzzle is, if it is nothing more than a game."""
        more = puzzle.facts or puzzle.unknowns or puzzle.questions
        if more or (puzzle.attributes, puzzle.rules) != ((_ROLE,), (_RULE,)):
            return None
        people = _players(len(puzzle.people))
        if not puzzle.people == people == tuple([each.speaker for each in puzzle.statements]):
            return None
        seats = {key(person, "role"): seat for seat, person in enumerate(people)}
        claims = [each.formula for each in puzzle.statements if isinstance(each.formula, Is)]
        targets = [seats.get(claim.name, -1) for claim in claims if claim.value in ROLES]
        if len(targets) < len(people) or -1 in targets:
            return None
        return Game(np.array(targets, np.intp), np.array([each.value == "wolf" for each in claims], np.bool_))

    def check_size(self) -> None:
        if len(self.targets) > MAX_OBJECTS:
            raise LimitError(
                f"a game of {len(self.targets):,} players is past the limit of {MAX_OBJECTS:,}; "
                "only `reason solve --method array` goes further"
            )


def _players(size: int) -> tuple[str, ...]:
    return tuple(map(repr, range(1, size + 1)))


@dataclass(frozen=True, eq=False)
class GameValues(Mapping[str, tuple[str, ...]]):
    """The possible values of a solved game, worked out as they are asked for."""

    game: Game
    wolves: Flags

    @cached_property
    def wolf_count(self) -> int:
        return int(np.count_nonzero(self.wolves))

    def __len__(self) -> int:
        return 2 * len(self.wolves)

    def __iter__(self) -> Iterator[str]:
        return (key(str(n), part) for part in ("role", 1) for n in range(1, len(self.wolves) + 1))

    def __getitem__(self, name: str) -> tuple[str, ...]:
        number = (of_role := owner_in(name, "role")) or owner_in(name, 1) or ""
        player = int(number) - 1 if number.isdecimal() else -1
        if not 0 <= player < len(self.wolves) or number != str(player + 1):
            raise KeyError(name)
        if of_role:
            return ("wolf",) if self.wolves[player] else ROLES
        if not self.wolves[self.game.targets[player]]:
            return TRUTH_VALUES
        return ("true",) if self.game.accuses[player] else ("false",)

    def as_dict(self) -> dict[str, tuple[str, ...]]:
        """All of them, in a fraction of the time of asking for each."""
        truths = (TRUTH_VALUES, ("false",), ("true",))
        kinds = self.wolves.take(self.game.targets) * (1 + self.game.accuses)
        values = [("wolf",) if wolf else ROLES for wolf in self.wolves.tolist()]
        return dict(zip(self, [*values, *map(truths.__getitem__, kinds.tolist())], strict=True))
