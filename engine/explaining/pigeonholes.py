"""Clashes that are seen by counting, and would take more cases than anyone could list.

Head counts of values that exclude each other must fit the number of people. And where no two share a value,
any few people need as many values between them (Hall's condition).
"""

from collections.abc import Iterator
from typing import NamedTuple

from reason_engine.explaining.board import CLASH, Board, Deduction
from reason_engine.explaining.network import Network, Source
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import Count
from reason_engine.model.names import key
from reason_engine.model.puzzle import Unknown, citable
from reason_engine.text.english import numeral
from reason_engine.text.words import abridged, joined, plurals

_FEW = 4  # people; fewer are as soon told case by case


class _Share(NamedTuple):
    """A clue that says how many people have one of some values."""

    clue: str
    values: frozenset[str]
    least: int
    most: int


class Pigeonholes:
    """A clash's source is `about` its own words, which follow the clues."""

    def __init__(self, board: Board) -> None:
        self._board, self._network = board, board.network
        puzzle = board.network.puzzle
        self._attributes = puzzle.attributes if len(puzzle.people) >= _FEW else ()
        self._shares = {each.name: list(_shares(self._network, each)) for each in self._attributes}

    def clash(self) -> list[Deduction]:
        for attribute in self._attributes:
            if found := self._sum(attribute) or (self._crowd(attribute) if attribute.distinct else None):
                return [found]
        return []

    def _sum(self, attribute: Unknown) -> Deduction | None:
        network, board, size = self._network, self._board, len(self._network.puzzle.people)
        chosen, covered, premises = list[_Share](), set[str](), list[int]()
        for share in self._shares[attribute.name]:
            said = [network.value(share.clue)] if share.clue in network.puzzle.testimony else []
            in_force = all(source in board.active for source in network.sources[share.clue])
            if in_force and all(lit in board.true for lit in said) and covered.isdisjoint(share.values):
                chosen, covered, premises = [*chosen, share], covered | share.values, premises + said
        least, most = sum(each.least for each in chosen), sum(each.most for each in chosen)
        if least > size:
            words = f"that takes at least {numeral(least)} people, but there are only {numeral(size)}"
        elif most < size and covered == set(attribute.values):
            words = f"that accounts for at most {numeral(most)} people, but there are {numeral(size)}"
        else:
            return None
        return Deduction(
            CLASH, Source("pigeonhole", tuple(e.clue for e in chosen), words, 20), tuple(premises)
        )

    def _crowd(self, attribute: Unknown) -> Deduction | None:
        """Match people to values. Those whom a failed search reaches are too many for what they have."""
        network, true = self._network, self._board.true
        literals = {who: network.values[key(who, attribute.name)] for who in network.puzzle.people}
        left = {who: [n for n, lit in enumerate(own) if -lit not in true] for who, own in literals.items()}
        holders, held = dict[int, str](), dict[str, int]()
        for person in literals:
            crowd, reached = [person], dict[int, str]()
            for who in crowd:
                fresh = [n for n in left[who] if n not in reached]
                reached |= dict.fromkeys(fresh, who)
                if (free := next((n for n in fresh if n not in holders), None)) is not None:
                    break
                crowd += (holders[n] for n in fresh)
            else:
                return self._too_many(attribute, crowd, sorted(reached)) if len(crowd) >= _FEW else None
            while free is not None:
                holders[free] = who = reached[free]
                given_up = held.get(who)
                held[who], free = free, given_up
        return None

    def _too_many(self, attribute: Unknown, crowd: list[str], places: list[int]) -> Deduction:
        network, people = self._network, [who for who in self._network.puzzle.people if who in crowd]
        values = (network.values[key(who, attribute.name)] for who in people)
        premises = tuple(-lit for own in values for n, lit in enumerate(own) if n not in places)
        things = f"{numeral(len(places))} {plurals(attribute.name)[0]}"
        words = f"that leaves {things} for {numeral(len(people))} people: {joined(abridged(people))}"
        return Deduction(CLASH, Source("pigeonhole", (), words, 20), premises)


def _shares(network: Network, attribute: Unknown) -> Iterator[_Share]:
    names = {key(who, attribute.name) for who in network.puzzle.people}
    for clue, said in citable(network.puzzle).items():
        if type(count := said.formula) is not Count or len(count.parts) != len(names):
            continue
        about = [network.only_name(part) or "" for part in count.parts]
        totals = [total for total in range(len(names) + 1) if total in count.totals]
        if totals and set(about) == names:
            pairs = zip(about, count.parts, strict=True)
            meant = {frozenset(v for v in attribute.values if holds(part, {name: v})) for name, part in pairs}
            yield from [_Share(clue, min(meant), totals[0], totals[-1])] * (len(meant) == 1)
