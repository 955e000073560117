"""The chain of steps, easiest first, without its words.

A step that propagation finds from one fact or statement comes before any that needs a search. The
truth of a statement that nothing speaks of is no stepping stone: it goes along with a step that
settles it, or comes at the end.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from reason_engine.explaining.hitting_sets import fewest
from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import names_in
from reason_engine.model.puzzle import numbered_facts
from reason_engine.queries.verdict import Possible
from reason_engine.sat.mus import shrink

MAX_ITEMS = 1_000  # facts and statements, for a whole chain
MAX_VALUES = 10_000  # ruled out, for a whole chain

_Values: TypeAlias = dict[str, tuple[str, ...]]


class Inference(NamedTuple):
    """`headline` are the names in `concludes` that the step is about."""

    concludes: _Values
    headline: list[str]
    uses: list[int]
    given: _Values


class Deducer:
    def __init__(self, theory: Theory, possible: Possible) -> None:
        self._theory, puzzle = theory, theory.puzzle
        self._known: _Values = {}
        self._premises: dict[int, str] = {}  # what may be given, as literals
        pairs = ((name, value) for name, values in puzzle.domains.items() for value in values)
        self._left = {-theory.encoding.value(name, v): name for name, v in pairs if v not in possible[name]}
        conditions = [rule.when for rule in puzzle.rules]
        formulas = [source.formula for source in theory.sources.values()] + conditions
        self._minor = puzzle.testimony.keys() - names_in(formulas)
        self._trail = theory.propagator()
        self._stated: dict[int, str] = {}  # the literals on the trail that steps have concluded
        self._watchers: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for switch in theory.items:
            names = theory.concerned(switch)
            for name in names:
                self._watchers[name].append((len(names), switch))

    def take_assumptions(self) -> None:
        """Start from the values that the assumed facts give by themselves."""
        facts = {name: fact for name, fact in numbered_facts(self._theory.puzzle).items() if fact.assumed}
        named = set(names_in(fact.formula for fact in facts.values()))
        found = self._entailed([self._theory.switches[name] for name in facts], ())
        self._learn({name: values for name, values in found.items() if name in named})

    def chain(self) -> Iterator[Inference]:
        for minor in (False, True):
            scanned = 0
            waiting = sorted({entry for entries in self._watchers.values() for entry in entries})
            while goals := {lit: name for lit, name in self._left.items() if (name in self._minor) == minor}:
                fresh = self._trail.since(scanned)
                if found := self._first(fresh, goals):
                    yield self._conclude(*found, [])
                    continue
                scanned = len(self._trail.true)
                for name in {self._theory.names.get(abs(lit), "") for lit in fresh}:
                    for entry in self._watchers[name]:
                        heappush(waiting, entry)
                yield self._conclude(*self._find(waiting, goals))

    def follows(self, lit: int) -> bool:
        """Whether the steps so far settle the literal, with no more facts or statements."""
        return not self._theory.solve([*self._premises, -lit])

    def finish(self, lit: int) -> Inference:
        """A last step that proves a literal."""
        premises = list(self._premises)
        _, uses = fewest(self._theory, premises, [lit])
        given = [self._premises[each] for each in shrink(self._theory, [-lit, *uses], premises)]
        return Inference({}, [], uses, {name: self._known[name] for name in given})

    def _find(
        self, waiting: list[tuple[int, int]], goals: Collection[int]
    ) -> tuple[list[int], set[str], list[int]]:
        """Try each waiting fact or statement alone, the shortest first. If none helps, search."""
        trail, size = self._trail, len(self._trail.true)
        while waiting:
            entry = heappop(waiting)
            if waiting and waiting[0] == entry:
                continue
            trail.extend(switches=[entry[1]])
            found = self._first(trail.since(size), goals)
            trail.undo(size)
            trail.active.remove(entry[1])
            if found:
                heappush(waiting, entry)
                return *found, [entry[1]]
        goal, uses = fewest(self._theory, list(self._premises), list(goals))
        return [goal], set(self._premises.values()), uses

    def _first(self, literals: list[int], goals: Collection[int]) -> tuple[list[int], set[str]] | None:
        """The goals about one name that propagation has reached, and the concluded names that it used."""
        found = [lit for lit in literals if lit in goals]
        found = [lit for lit in found if self._left[lit] == self._left[found[0]]]
        true, reached, seen, given = self._trail.true, found[:], set(found), set()
        for lit in reached:
            if lit in self._stated:
                given.add(self._stated[lit])
                continue
            for each in self._theory.clauses[true[lit]]:
                if -each in true and -each not in seen:
                    seen.add(-each)
                    reached.append(-each)
        return (found, given) if found else None

    def _conclude(self, goals: list[int], given: set[str], uses: list[int]) -> Inference:
        theory, name = self._theory, self._left[goals[0]]
        known = self._known.get(name, theory.puzzle.domains[name])
        left = set(known).intersection(*map(theory.left_by, goals))
        denial = -theory.among(name, left)
        premises = [lit for lit, each in self._premises.items() if each in given or each == name]
        uses = shrink(theory, [denial, *premises], uses)
        premises = shrink(theory, [denial, *uses], premises)
        cited = {self._premises[lit]: self._known[self._premises[lit]] for lit in premises}
        entailed = self._entailed([*uses, *premises], cited)
        concludes = {name: entailed.pop(name)}
        later = self._easier_after(concludes, entailed, uses)
        concludes |= {other: values for other, values in entailed.items() if other not in later}
        self._learn(concludes)
        headline = [each for each in concludes if (each in self._minor) == (name in self._minor)]
        return Inference(concludes, headline, uses, cited)

    def _easier_after(self, first: _Values, others: _Values, uses: list[int]) -> set[str]:
        """The others that need fewer of `uses` once the first is known. They get steps of their own."""
        theory, later = self._theory, set[str]()
        known = [*self._premises, *(theory.among(*pair) for pair in first.items())]
        waiting = {name: theory.among(name, left) for name, left in others.items() if name not in self._minor}

        def is_easier(lit: int) -> bool:
            return not all(theory.solve([*known, -lit, *uses[:n], *uses[n + 1 :]]) for n in range(len(uses)))

        while easier := [name for name, lit in waiting.items() if is_easier(lit)]:
            later.update(easier)
            known += map(waiting.pop, easier)
        for number, (name, lit) in enumerate(waiting.items()):
            if number and is_easier(lit):
                later.add(name)
            else:
                known.append(lit)
        return later

    def _entailed(self, reasons: Sequence[int], given: Collection[str]) -> _Values:
        """All that is new and follows from these reasons alone."""
        theory, candidates, found = self._theory, list(self._left)[::-1], dict[str, set[str]]()
        theory.prefer([-switch for switch in theory.items])
        while candidates:
            theory.prefer([-lit for lit in candidates])
            while candidates and not theory.solve([*reasons, -candidates[-1]]):
                name, left = self._left[candidates[-1]], theory.left_by(candidates.pop())
                found[name] = found.get(name, left) & left
            model = theory.model() if candidates else []
            candidates = [lit for lit in candidates if model[abs(lit)] == lit]
        concludes = {}
        for name, left in found.items():
            values = tuple(sorted(left.intersection(self._known.get(name, left))))
            if (
                name in given
                or name not in self._known
                or not theory.solve([*reasons, -theory.among(name, values)])
            ):
                concludes[name] = values
        return concludes

    def _learn(self, concludes: _Values) -> None:
        theory, literals = self._theory, dict[int, str]()
        for name, values in concludes.items():
            if name in self._known:
                del self._premises[theory.among(name, self._known[name])]
            self._known[name] = values
            denials = theory.denials(name, values)
            for lit in denials:
                self._left.pop(lit, None)
            if name not in self._minor:
                self._premises[theory.among(name, values)] = name
                literals |= dict.fromkeys([theory.among(name, values)] * (len(values) == 1) + denials, name)
        self._stated |= literals
        self._trail.extend(literals)
