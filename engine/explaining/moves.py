"""The moves that go beyond one tally: knots, suppositions, cases, and a count for each suspect.

A knot is one clue that meets a name twice, as "I am a knave" does. Trying each value of that name against
that clue alone is one glance for a person, so knots and head counts are taken whenever they apply, like the
tallies. The other moves cost many words, so they are offered to the planner.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple, TypeAlias

from reason_engine.explaining.board import CLASH, Board, Branch, Deduction, clues_in
from reason_engine.explaining.head_counts import HeadCounts, totals_of
from reason_engine.explaining.network import ALWAYS, Source, Tally

Move: TypeAlias = list[Deduction]

REFUTED = Source("refuted", words=9)
_KNOT, _QUICK_KNOT = 40, 6  # values to try, and under a supposition
_SHARED = 12  # conclusions that are kept of those that all cases share
_CASES = 8


class Trial(NamedTuple):
    """All that followed from supposing a literal."""

    supposed: int
    found: dict[int, Deduction]

    def branch(self, wanted: Iterable[int]) -> Branch:
        missing, kept = {CLASH} if CLASH in self.found else set(wanted), []
        for each in reversed(self.found.values()):
            if each.literal in missing and each.literal != self.supposed:
                kept.append(each)
                missing.update(each.premises)
        return Branch((self.supposed,), tuple(reversed(kept)))


def refutation(branch: Branch, source: Source = REFUTED) -> Deduction:
    return Deduction(-branch.supposed[0], source, branch.premises, (branch,))


def _split(lit: int, source: Source, choice: Sequence[int], trials: list[Trial]) -> Deduction:
    """A literal that each trial reaches, unless it fails. The rest of the choice is known to be false."""
    branches, tried = tuple(trial.branch([lit]) for trial in trials), {trial.supposed for trial in trials}
    premises = [-each for each in choice if each not in tried] + [
        p for each in branches for p in each.premises
    ]
    return Deduction(lit, source, tuple(dict.fromkeys(premises)), branches)


class Moves:
    def __init__(self, board: Board) -> None:
        self.board, self._network = board, board.network
        network = board.network
        self.head_counts = HeadCounts(board, totals_of(network))
        board.active = {tally.source for tally in network.tallies}
        self._cones = {clue: network.cone(clue) for clue in network.pivots}
        self._knots = {
            clue: Source("knot", (clue,), clue, network.sources[clue][0].words + 4) for clue in self._cones
        }
        self._readings: dict[tuple[str, ...], Source] = {}
        self._touching: dict[int, dict[str, None]] = defaultdict(dict)  # the knots at each variable
        owners = defaultdict(list)
        for clue, cone in self._cones.items():
            for source in cone - network.background:
                owners[source].append(clue)
        for tally in network.tallies:
            for lit in (tally.gate, *tally.literals) if tally.source in owners else ():
                self._touching[abs(lit)] |= dict.fromkeys(owners[tally.source])

    def settle(self, start: int, thorough: bool = True, until: float = inf) -> None:
        """Take every knot and head count that the literals after the first `start` have opened up.

        It stops early once the board's work is past `until`.
        """
        board, waiting = self.board, dict[str, None]()
        while not board.failed:
            for lit in board.since(start):
                waiting |= self._touching.get(abs(lit), {})
            start, found = len(board.true), list[Deduction]()
            while waiting and not found and board.work <= until:
                del waiting[clue := next(iter(waiting))]
                found = self._untie(clue, thorough)
            if not (found := found or next(self.head_counts.add_up(), [])):
                return
            board.spread(found)

    def attempt(self, lit: int, active: Collection[Source] | None = None) -> Trial:
        """Suppose a literal. With `active`, only those sources' tallies are used."""
        board = self.board
        with board.trial(active) as start:
            board.suppose(lit)
            if active is None:
                self.settle(start, thorough=False)
            return Trial(lit, {each: board.true[each] for each in board.since(start)})

    def offers(self, choices: Sequence[Sequence[int]], worth: Callable[[int], bool]) -> Iterator[Move]:
        """Moves that try the literals of a choice, of which just one is true."""
        trials: dict[int, Trial] = {}
        for choice in choices:
            options = [lit for lit in choice if -lit not in self.board.true]
            fresh = [lit for lit in options if lit not in trials]
            trials |= {lit: self.attempt(lit) for lit in fresh}
            failed = {
                lit: refutation(trials[lit].branch(())) for lit in options if CLASH in trials[lit].found
            }
            yield from ([each] for lit, each in failed.items() if lit in fresh)
            if len(failed) == len(options) <= _CASES:
                yield [_split(CLASH, self._cases(choice), choice, [trials[lit] for lit in options])]
            alike = defaultdict(list)
            for each in failed.values() if len(options) > 2 else ():
                alike[each.branches[0].course].append(each)
            yield from (move for move in alike.values() if len(move) > 1)
            if len(alike) > 1:
                yield [each for move in alike.values() for each in move]
            if len(failed) + 1 < len(options) <= _CASES:
                shared = self._shared(choice, [trials[lit] for lit in options], self._cases(choice), worth)
                yield from ([each] for each in shared)
                yield from [shared] * (len(shared) > 1)
            if len(options) > 2:
                yield from self._rows(options)

    def choices(self, near: Iterable[Tally]) -> list[Sequence[int]]:
        """Sets of literals of which just one is true, and none is yet: values, and holders of a value."""
        network, true, found = self._network, self.board.true, dict[Sequence[int], None]()
        for variable in {abs(lit): None for tally in near for lit in (tally.gate, *tally.literals)}:
            said = network.puzzle.testimony.get(name := network.names.get(variable, ""))
            if name and not (said and abs(network.truthful.get(said.speaker, 0)) in network.two_sided):
                found[network.values[name]] = None
            if variable in network.manners or variable in network.asked:
                found[-variable, variable] = None
            for tally in network.watchers[variable] if variable in network.names else ():
                if tally.source.kind in ("unique", "distinct") and tally.source in self.board.active:
                    found |= {tally.literals: None} if tally.allowed == 0b10 else {}
        return [choice for choice in found if true.keys().isdisjoint(choice)]

    def _cases(self, choice: Sequence[int]) -> Source:
        """Cases on who holds a value rest on the fact that someone does."""
        tallies = (t for t in self._network.watchers[abs(choice[0])] if t.literals is choice)
        return Source("cases", next((tally.source.clues for tally in tallies), ()), words=6)

    def _shared(
        self, choice: Sequence[int], trials: list[Trial], source: Source, worth: Callable[[int], bool]
    ) -> Move:
        """What every case that does not fail arrives at."""
        first, *others = [trial.found for trial in trials if CLASH not in trial.found]
        own = {abs(lit) for lit in choice}
        shared = [
            lit for lit in first if abs(lit) not in own and worth(lit) and all(lit in o for o in others)
        ]
        return [_split(lit, source, choice, trials) for lit in shared[:_SHARED]]

    def knots(self) -> Iterator[Move]:
        return filter(None, (self._untie(clue, True) for clue in self._knots))

    def _untie(self, clue: str, thorough: bool) -> Move:
        """The values of a pivot that fail, or else what they all share. The clue's own truth comes last."""
        board, network, source = self.board, self._network, self._knots[clue]
        if network.sources[clue][0] not in board.active:
            return []
        cone, effort, best = (
            {each for each in self._cones[clue] if each in board.active},
            0,
            list[Deduction](),
        )
        for name in network.pivots[clue]:
            choice = network.values[name]
            options = [lit for lit in choice if -lit not in board.true]
            effort += len(options) * (len(options) > 1)
            if len(options) < 2 or effort > (_KNOT if thorough else _QUICK_KNOT):
                continue
            trials = [self.attempt(lit, cone) for lit in options]
            found = [refutation(trial.branch(()), source) for trial in trials if CLASH in trial.found]
            if len(found) == len(options):
                found = [_split(CLASH, source, choice, trials)]
            elif not found:
                found = self._shared(choice, trials, source, lambda lit: bool(network.name_of(lit)))
            found = [each for each in found if any(clue in clues_in(b.deductions) for b in each.branches)]
            found = [told for each in found if (told := self._as_told(clue, each))]
            if found and name != clue:
                return found
            best = best or found
        return best

    def _as_told(self, clue: str, knot: Deduction) -> Deduction | None:
        """Where no rule comes into it, a knot is just a closer reading of its clue."""
        network, kinds = self._network, [{each.source.kind for each in b.deductions} for b in knot.branches]
        if any("rule" in each for each in kinds):
            plain = all(branch.fails for branch in knot.branches) or all("rule" in each for each in kinds)
            return knot if plain else None
        heard = any(network.name_of(lit) == clue for lit in (knot.literal, *knot.premises))
        if not heard and clue in network.puzzle.testimony:
            return knot if all(branch.fails for branch in knot.branches) else None
        clues, own = tuple(clues_in([knot])), network.sources[clue][0]
        return Deduction(
            knot.literal, self._readings.setdefault(clues, replace(own, clues=clues)), knot.premises
        )

    def _rows(self, options: list[int]) -> Iterator[Move]:
        """Judge every statement for each option, and hold the outcome against a count."""
        board, network = self.board, self._network
        judging = {s for s in board.active if s.kind in ("statement", "rule")} | network.background
        judging.intersection_update(board.active)
        number = network.names[abs(options[0])] in network.numbers
        judging -= network.recounts if number else set()
        counts = [
            t for t in network.counts if t.source in board.active and any(map(board.is_open, t.literals))
        ]
        moves: dict[Source, Move] = defaultdict(list)
        sources: dict[Source, Source] = {}
        for lit in options if counts or number else ():
            own = (
                [t for t in network.watchers[lit] if t.gate == lit and t.source.kind == "number"]
                if number
                else []
            )
            with board.trial(judging - {t.source for t in counts if lit not in t.literals}) as start:
                board.suppose(lit)
                for tally in () if board.failed else own or counts:
                    if branch := self._row(lit, tally, start):
                        source = Source("rows", tally.source.clues, tally.source.about, 6)
                        moves[tally.source].append(
                            refutation(branch, sources.setdefault(tally.source, source))
                        )
        yield from (move for move in moves.values() if len(move) > 1)

    def _row(self, supposed: int, tally: Tally, start: int) -> Branch | None:
        """The row's clash has the literals that were counted as its premises."""
        true, network = self.board.true, self._network
        yes = [lit for lit in tally.literals if lit in true]
        no = [-lit for lit in tally.literals if -lit in true]
        most = len(tally.literals) - len(no)
        if tally.allowed & ((2 << most) - (1 << len(yes))) or tally.gate not in (ALWAYS, supposed):
            return None
        too_many = not tally.allowed >> len(yes)
        counted = yes if too_many else yes + no
        proof = self.board.needed(counted, start)
        heard = (
            e for e in proof if e.source.kind == "statement" and network.name_of(e.literal) != e.source.about
        )
        if next(heard, None):
            return None
        return Branch(
            (supposed,),
            (*proof, Deduction(CLASH, tally.source, tuple(counted))),
            len(yes) * (too_many or len(counted) == len(tally.literals)),
        )


def weight(deductions: Iterable[Deduction], quoted: set[Source] | None = None) -> int:
    """Roughly how many words it takes to tell the deductions."""
    words, last = 0, None
    course: object = None
    quoted = set() if quoted is None else quoted
    for each in deductions:
        source, kind = each.source, each.source.kind
        if kind == "refuted" and course == (course := each.branches[0].course):
            words += 3
        elif kind in ("refuted", "cases"):
            mirror = set[tuple[int, Source]]()
            for branch in each.branches:
                words += 5 + weight((d for d in branch.deductions if d[:2] not in mirror), quoted)
                mirror = {(-d.literal, d.source) for d in branch.deductions}
            words += source.words
        elif kind == "rows":
            words += 6 + 12 * (source is not last)
        elif source is last or not source.words:
            words += 1 + (kind == "rule")
        else:
            words += (min(source.words, 7) if source in quoted else source.words) + 2 * min(
                len(each.premises), 6
            )
            for group in each.branches if kind == "head count" else ():
                words += 12 * bool(group.deductions) + (
                    0 if group.is_plain else weight(group.deductions, quoted)
                )
            words += 2 + 8 * (kind == "knot")
            quoted.add(source)
        last = source
    return words
