"""The plain werewolf game: each player calls one player a villager or a wolf.

It is held in two arrays, so that a large game needs no Python object for each player.
The graph rule that solves it is proved in docs/werewolf.md.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from reason_engine.errors import LimitError
from reason_engine.formula import Formula, Is
from reason_engine.model import TRUTH_VALUES, Manner, Puzzle, Rule, Unknown, Vocabulary, transcript_of
from reason_engine.packing import Numbers, packed, scaled
from reason_engine.transcript import Batch, Transcript

Flags: TypeAlias = NDArray[np.bool_]
Players: TypeAlias = NDArray[np.intp]

ROLES = ("villager", "wolf")
MAX_OBJECTS = 2_000_000  # players, for the methods that build Python objects for each

_ROLE = Unknown("role", ROLES)
_RULE = Rule(Manner.TELLS_TRUTH, (("role", "villager"),), text="Villagers tell the truth")
_VOCABULARY = Vocabulary(spellings={"wolf": ("werewolf",)}, leads=dict.fromkeys(ROLES, "is a"))


@dataclass(frozen=True, eq=False)
class Game:
    """Player i, counted from 0, speaks of `targets[i]` on `lines[i]`, and `accuses[i]` or vouches."""

    targets: Players
    accuses: Flags
    lines: NDArray[np.integer] | None = None
    games: int = 1  # in the file that it came from

    def puzzle(self) -> Puzzle:
        self._check_size()
        people = _players(len(self.targets))
        sides = np.flatnonzero(~self.accuses), np.flatnonzero(self.accuses)
        batches = [
            Batch(
                "speaker",
                Is("subject.role", role),
                {"speaker": packed(side), "subject": packed(self.targets[side])},
                packed(np.zeros_like(side) if self.lines is None else self.lines[side]),
            )
            for role, side in zip(ROLES, sides, strict=True)
        ]
        order = packed(np.concatenate(sides).argsort(kind="stable"))
        return Puzzle(
            people=people,
            attributes=(_ROLE,),
            rules=(_RULE,),
            statements=Transcript((), batches, people, order, self._words),
            format="werewolf",
            vocabulary=_VOCABULARY,
        )

    @staticmethod
    def of(puzzle: Puzzle) -> "Game | None":
        """The game that the puzzle is, if it is nothing more than a game."""
        if (puzzle.attributes, puzzle.rules) != ((_ROLE,), (_RULE,)) or puzzle.facts or puzzle.unknowns:
            return None
        said, people = transcript_of(puzzle), _players(len(puzzle.people))
        if not puzzle.people == people == tuple(said.speakers):
            return None
        seats = {person: (seat,) for seat, person in enumerate(people)} if said.singles else {}
        claims = said.numbers(
            lambda one: next(iter(_claims(one.formula, seats)), -1),
            lambda batch: _claims(batch.formula, batch.seats) or [-1] * len(batch.lines),
        )
        if -1 in claims:
            return None
        targets, accuses = np.divmod(np.array(claims, np.intp), 2)
        return Game(targets, accuses.astype(np.bool_))

    def wolves_by_graph(self) -> Flags:
        """Who is a wolf in every world, from the strongly connected components."""
        import networkx as nx

        self._check_size()
        targets, accuses = self.targets.tolist(), self.accuses.tolist()
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_edges_from(enumerate(targets))
        wolves = []
        for component in nx.strongly_connected_components(graph):
            accused = [targets[player] for player in component if accuses[player]]
            if len(accused) == 1 and accused[0] in component:
                wolves.append(accused[0])
        for wolf in wolves:  # the list grows; each player vouches at most once, so is met at most once
            wolves += [player for player in graph.predecessors(wolf) if not accuses[player]]
        flags = np.zeros(len(targets), np.bool_)
        flags[wolves] = True
        return flags

    def wolves_by_array(self) -> Flags:
        """Who is a wolf in every world, by pointer jumping along the chains of vouching."""
        accusers = np.flatnonzero(self.accuses)
        accused = self.targets.take(accusers)
        flags = np.zeros(len(self.targets), np.bool_)
        ends = _follow(self.targets, self.accuses)
        caught = accused.compress(ends.take(accused) == accusers)
        if not len(caught):
            return flags
        flags[caught] = True
        if not (flags.take(self.targets) & ~self.accuses).any():
            return flags
        return flags.take(_follow(self.targets, self.accuses | flags))

    def _words(self, players: Numbers) -> list[str]:
        seats = np.array(players, np.intp)
        claims = zip(self.targets[seats].tolist(), self.accuses[seats].tolist(), strict=True)
        return [f"{target + 1} is a {ROLES[accuses]}" for target, accuses in claims]

    def _check_size(self) -> None:
        if len(self.targets) > MAX_OBJECTS:
            raise LimitError(
                f"a game of {len(self.targets):,} players is past the limit of {MAX_OBJECTS:,}; "
                "only `reason solve --method array` goes further"
            )


def _players(size: int) -> tuple[str, ...]:
    return tuple(map(repr, range(1, size + 1)))


def _claims(formula: Formula, seats: Mapping[str, Numbers]) -> Numbers:
    """If it gives someone a role: twice each of their seats, plus one for an accusation."""
    if not (isinstance(formula, Is) and formula.name.endswith(".role") and formula.value in ROLES):
        return []
    return scaled(seats.get(formula.name.removesuffix(".role"), ()), 2, ROLES.index(formula.value))


def _follow(targets: Players, stops: Flags) -> Players:
    """For each player, the first one who `stops` on the way along `targets`, if there is any."""
    ends, stoppers = targets.copy(), np.flatnonzero(stops)
    ends[stoppers] = stoppers
    spare = np.empty_like(ends)
    arrived, jumps = len(stoppers), 0
    while 0 < arrived < len(ends):
        for _ in range(3):  # each jump doubles the distance; look up only now and then
            ends.take(ends, out=spare, mode="wrap")
            ends, spare = spare, ends
        before, arrived, jumps = arrived, int(np.count_nonzero(stops.take(ends))), jumps + 3
        if arrived == before or 1 << jumps >= len(ends):  # the rest go round in circles
            break
    return ends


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
        return (f"{n}.{part}" for part in ("role", "1") for n in range(1, len(self.wolves) + 1))

    def __getitem__(self, name: str) -> tuple[str, ...]:
        number, _, part = name.partition(".")
        player = int(number) - 1 if number.isdecimal() else -1
        if not 0 <= player < len(self.wolves) or part not in ("role", "1") or number != str(player + 1):
            raise KeyError(name)
        if part == "role":
            return ("wolf",) if self.wolves[player] else ROLES
        if not self.wolves[self.game.targets[player]]:
            return TRUTH_VALUES
        return ("true",) if self.game.accuses[player] else ("false",)
