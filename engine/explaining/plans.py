"""Search for the shortest way to some goals.

Take the move that settles most for its words until the goals are reached, and prune back from them. Then,
while the budget lasts, go back to the most promising move that was passed over. Where no single move helps,
the solver names the clues that refute a value, and suppositions are nested over just those.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import TypeAlias

from reason_engine.explaining.board import CLASH, KNOWN, Board, Branch, Deduction, leading_to
from reason_engine.explaining.moves import Move, Moves, refutation, weight
from reason_engine.explaining.network import ALWAYS, VALUE, Network, Source
from reason_engine.explaining.parity import Equation, equations_of, sums
from reason_engine.explaining.pigeonholes import Pigeonholes
from reason_engine.explaining.theory import Theory
from reason_engine.sat.mus import core, shrink

Plan: TypeAlias = tuple[Deduction, ...]
_State: TypeAlias = dict[int, Deduction]

MAX_CASES = 40  # in one step; past that the solver's word stands for the rest
_LARGE = 600  # sources, past which no moves are compared
_POLISH = 15_000  # looks at a tally, up to which other plans are tried
_IMPATIENCE = 20_000  # up to which an impatient planner goes on
_INTRICATE = 400  # tallies, past which it does not start
_CARE = 300_000  # up to which moves are compared; from then on the first that works is taken
_PATIENCE = 900_000  # up to which suppositions are nested
_COMPARED = 10  # moves whose effects are worked out
_REVISED = 80  # deductions, in a plan that is gone over again
_CORES = 24
_NESTED = 3  # of the cores, the smallest are told and compared
_LOOKAHEAD = 40  # choices that are tried under a supposition


class TooLong(Exception):
    """The moves have not got there soon enough for a planner that is impatient."""


class Planner:
    def __init__(self, network: Network, theory: Theory, impatient: bool = False) -> None:
        self._network, self._theory, self._impatient = network, theory, impatient
        self._board = Board(network)
        self._moves = Moves(self._board)
        self._empty, self._all = self._board.true, self._board.active
        self._goals: Collection[int] = ()
        self._start, self._cases_left = self._empty, 0
        self._eager = True  # whether knots and head counts are taken as they come, or weighed like the rest

    @cached_property
    def _equations(self) -> list[Equation]:
        return list(equations_of(self._network))

    @cached_property
    def _pigeonholes(self) -> Pigeonholes:
        return Pigeonholes(self._board)

    def plans(
        self, goals: Collection[int], known: Iterable[int] = (), clues: Collection[str] | None = None
    ) -> list[Plan]:
        """Ways to goals that follow from what is known and the clues, the lightest first."""
        board, self._goals = self._board, goals
        if self._impatient and clues is None and len(self._network.tallies) > _INTRICATE:
            raise TooLong
        board.true, board.active = dict(self._empty), self._all if clues is None else self._just(clues)
        board.true |= {lit: Deduction(lit, KNOWN) for lit in known}
        self._start = dict(board.true)
        board.spread((), self._network.tallies)
        if CLASH in goals and not board.failed:
            board.spread(self._pigeonholes.clash())
        if board.failed:
            return [board.needed(goals)]
        found, start, spent = dict[Plan, int](), board.true, board.work
        for self._eager in (True, False):
            if not found or (board.work < _CARE // 4 and len(board.active) <= _LARGE):
                board.true = dict(start)
                self._search(found, board.work + (_POLISH if spent < _POLISH else 0))
        return sorted(found, key=found.__getitem__)

    def head_on(self, goal: int, clues: Collection[str]) -> list[Plan]:
        """The plan that denies the goal and follows that to a clash, if it gets there."""
        board = self._board
        board.true, board.active = dict(self._empty), self._just(clues)
        board.spread((), self._network.tallies)
        if board.is_open(goal) and CLASH in (trial := self._moves.attempt(-goal)).found:
            board.spread([refutation(trial.branch(()))])
        return [board.needed([goal])] if goal in board.true else []

    def _search(self, found: dict[Plan, int], limit: int) -> None:
        """Add plans, with their weights, until the work passes the limit."""
        board = self._board
        self._moves.head_counts.forget()
        if self._eager:
            self._moves.settle(0, until=_IMPATIENCE if self._impatient and not found else inf)
        order, offered = count(), dict[frozenset[int], list[Move]]()
        waiting, first = [(0.0, 0, board.true)], True
        while waiting and (first or board.work < limit):
            regret, _, board.true = heappop(waiting)
            while not self._arrived():
                if found and (
                    board.work > limit + _POLISH or weight(self._so_far()) > 1.2 * min(found.values())
                ):
                    break
                if self._impatient and not found and board.work > _IMPATIENCE:
                    raise TooLong
                if board.work > _CARE or len(board.active) > _LARGE:
                    self._hurry()
                    break
                if (state := frozenset(board.true)) not in offered:
                    offered[state] = self._offers()
                (best, board.true), *others = self._outcomes(offered[state])
                for price, other in others:
                    heappush(waiting, (regret + price / best, next(order), other))
            if self._arrived():
                plan = self._by_elimination(board.needed(self._goals))
                found[plan] = weight(plan)
            first = False

    def _by_elimination(self, plan: Plan) -> Plan:
        """What was found the hard way may follow for nothing from what was found after it."""
        board, network = self._board, self._network
        background = network.background.intersection(board.active)
        for old in reversed(plan) if len(plan) <= _REVISED else ():
            near = [each for each in network.watchers[abs(old.literal)] if each.source in background]
            if not near or old.source in background or old not in plan:
                continue
            after = {old.literal}
            for each in plan:
                after |= set() if after.isdisjoint(each.premises) else {each.literal}
            board.true = self._start | {each.literal: each for each in plan if each.literal not in after}
            with board.trial(background):
                board.spread((), [each for each in network.tallies if each.source in background])
                if old.literal in board.true and not board.failed:
                    rest = [each for each in plan if each.literal not in board.true]
                    plan = leading_to(self._goals, reversed([*board.true.values(), *rest]))
        return plan

    def stated(self, facts: Collection[str]) -> list[int]:
        """The literals that these facts give, each by itself, and what that leaves to their names."""
        board, network, found = self._board, self._network, dict[int, Deduction]()
        for tally in network.tallies:
            if tally.source.kind == "fact" and tally.source.about in facts and abs(tally.gate) == ALWAYS:
                board.true = dict(self._empty)
                with board.trial({tally.source, VALUE}) as start:
                    board.spread((), [tally])
                    found |= {x: Deduction(x, KNOWN) for x in board.since(start) if abs(x) in network.told}
        board.true = dict(self._empty)
        with board.trial({VALUE}) as start:
            board.spread(list(found.values()))
            return board.since(start)

    def _arrived(self) -> bool:
        return all(goal in self._board.true for goal in self._goals)

    def _so_far(self) -> Plan:
        true = self._board.true
        chosen = (lit for lit, each in true.items() if each.source.kind in ("refuted", "cases", "rows"))
        return self._board.needed([*self._goals, *chosen])

    def _just(self, clues: Collection[str]) -> set[Source]:
        kept = set(clues)
        return {source for source in self._all if kept.issuperset(source.clues)}

    def _offers(self) -> list[Move]:
        moves = self._shallow(self._choices())
        return moves or list(self._deep(_NESTED))

    def _choices(self) -> list[Sequence[int]]:
        active = self._board.active
        near = (t for t in self._network.tallies if t.source in active and t.source.kind != "value")
        return self._moves.choices(near)

    def _shallow(self, choices: list[Sequence[int]]) -> list[Move]:
        self._moves.head_counts.gather()
        named = self._network.name_of
        moves = [*self._moves.head_counts.add_up(), *self._moves.head_counts.add_up(plain=False)]
        moves += sums(self._board, self._equations)
        moves += () if self._eager else self._moves.knots()
        moves += self._moves.offers(choices, lambda lit: lit in self._goals or bool(named(lit)))
        return sorted(moves, key=lambda move: weight(move) / len(move) ** 0.5)

    def _outcomes(self, moves: list[Move]) -> list[tuple[float, _State]]:
        """The state after each of the lightest moves, by its words for each thing that it settles."""
        board, before = self._board, self._board.true
        outcomes: dict[frozenset[int], tuple[float, _State]] = {}
        for move in moves[: 3 * _COMPARED]:
            board.true = dict(before)
            self._take(move)
            fresh = board.since(len(before))
            gain = sum(1 if lit in self._goals else 0.1 for lit in fresh if abs(lit) in self._network.told)
            price = weight(move) / (len(before) if board.failed else gain * (1 + self._arrived()))
            if price < outcomes.get(key := frozenset(fresh), (price + 1,))[0]:
                outcomes[key] = price, board.true
            if len(outcomes) == _COMPARED:
                break
        return sorted(outcomes.values(), key=lambda pair: pair[0])

    def _take(self, move: Move) -> None:
        start = len(self._board.true)
        self._board.spread(move)
        if self._eager:
            self._moves.settle(start)

    def _hurry(self) -> None:
        """Take each supposition that fails as it comes."""
        board = self._board
        while not self._arrived():
            size = len(board.true)
            for lit in [lit for goal in self._goals for lit in self._rivals(goal)]:
                if board.failed or board.work > _PATIENCE + _CARE:
                    break
                if board.is_open(lit) and CLASH in (trial := self._moves.attempt(lit)).found:
                    self._take([refutation(trial.branch(()))])
            if len(board.true) == size:
                self._take(next(self._deep(1)))

    def _rivals(self, goal: int) -> list[int]:
        """What must be refuted for a goal. For a clash, any few values may do."""
        if goal == CLASH:
            return [lit for choice in self._choices()[:_COMPARED] for lit in choice]
        values = self._network.values.get(self._network.name_of(goal), ())
        return [lit for lit in values if lit != goal] if goal in values else [-goal]

    def _deep(self, most: int) -> Iterator[Move]:
        """Nested suppositions that refute the values with the smallest cores."""
        board, theory, network = self._board, self._theory, self._network
        if self._impatient and board.work > _IMPATIENCE:
            raise TooLong
        if CLASH in self._goals:
            self._cases_left = MAX_CASES
            yield self._nested()
            return
        told = (lit for lit in board.true if abs(lit) in network.told)
        known = [theory.encoding.literal(network.formula(lit)) for lit in told]
        clues = {clue for source in board.active for clue in source.clues}
        switches = [switch for clue, switch in theory.switches.items() if clue in clues]
        rivals = [lit for goal in self._goals for lit in self._rivals(goal) if board.is_open(lit)]
        cores = []
        for lit in rivals[: _CORES if most > 1 else 4]:
            fixed = [*known, theory.encoding.literal(network.formula(lit))]
            cores.append((core(theory, fixed, switches) or [], fixed, lit))
        cores.sort(key=lambda each: len(each[0]))
        smallest = [(shrink(theory, fixed, found), lit) for found, fixed, lit in cores[: 2 * most - 1]]
        for found, lit in sorted(smallest, key=lambda pair: len(pair[0]))[:most]:
            self._cases_left = MAX_CASES
            yield [self._refute(lit, self._just([theory.items[switch] for switch in found]))]

    def _refute(self, lit: int, active: Collection[Source] | None = None) -> Deduction:
        board = self._board
        with board.trial(active) as start:
            board.suppose(lit)
            self._moves.settle(start)
            while not board.failed:
                self._take(self._nested())
            return refutation(Branch((lit,), board.needed([CLASH], start)))

    def _nested(self) -> Move:
        """A move towards a clash that is sure to come."""
        board, self._cases_left = self._board, self._cases_left - 1
        if counted := self._pigeonholes.clash():
            return counted
        if self._impatient and (self._cases_left < 0 or board.work > 2 * _IMPATIENCE):
            raise TooLong
        if self._cases_left < 0 or board.work > _PATIENCE:
            return [self._solver_says()]
        choices = self._choices()[:_LOOKAHEAD]
        if moves := self._shallow(choices):
            before = board.true
            (_, state), *_ = self._outcomes(moves)
            board.true = before
            return list(state.values())[len(before) :]
        options = [lit for choice in choices for lit in choice if board.is_open(lit)]
        reach = {lit: len(self._moves.attempt(lit).found) for lit in options}
        return [self._refute(max(options, key=lambda lit: reach[lit] * reach.get(-lit, 1) + reach[lit]))]

    def _solver_says(self) -> Deduction:
        board, theory, network = self._board, self._theory, self._network
        known = {
            theory.encoding.literal(network.formula(lit)): lit
            for lit in board.true
            if abs(lit) in network.told
        }
        clues = {clue for source in board.active for clue in source.clues}
        switches = [switch for clue, switch in theory.switches.items() if clue in clues]
        found = core(theory, [], [*switches, *known])
        assert found is not None, "a supposition that was to fail has a world"
        source = Source("solver", tuple(theory.items[lit] for lit in found if lit in theory.items), words=400)
        return Deduction(CLASH, source, tuple(known[lit] for lit in found if lit in known))
