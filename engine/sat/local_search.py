"""Find more models next to a known one, without the solver.

A solver's model costs time for every variable. Where each model teaches only one thing, as under
"exactly one is guilty" or along a chain, that is quadratic. Here a literal is flipped, and each constraint
that breaks is mended by one more flip, the least harmful on offer. If nothing is left broken within a few
flips, that is a model.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from heapq import nsmallest
from itertools import islice

from reason_engine.deadline import check_time
from reason_engine.sat.cnf import Clause, Cnf

_LONG = 16  # a longer clause is treated as a bound, so that it is counted and not scanned
_WIDE = 1000  # literals; a bound with more is not compared with others
_BUSY = 24  # clauses; a literal that is in more is taken to be needed by them all


class LocalSearch:
    def __init__(self, cnf: Cnf) -> None:
        long = [set(clause) for clause in cnf.clauses if len(clause) > _LONG]
        self._bounds = cnf.bounds + [([-lit for lit in clause], len(clause) - 1) for clause in long]
        self._clauses_with: dict[int, list[Clause]] = defaultdict(list)
        self._bounds_with: dict[int, list[int]] = defaultdict(list)
        for clause in cnf.clauses:
            for lit in clause if len(clause) <= _LONG else ():
                self._clauses_with[lit].append(clause)
        for index, (counted, _) in enumerate(self._bounds):
            for lit in counted:
                self._bounds_with[lit].append(index)
        self._narrow = {n for n, (counted, _) in enumerate(self._bounds) if len(counted) <= _WIDE}
        self._crossings: dict[tuple[int, int], list[int]] = {}
        self._true: set[int] = set()
        self._room: list[int] = []
        self._spare: list[list[int]] = []

    def start(self, model: list[int], flips: int) -> None:
        """Stand on this model, for moves of up to so many flips."""
        self._true = set(model)
        held = [[lit for lit in counted if lit in self._true] for counted, _ in self._bounds]
        self._room = [most - len(each) for (_, most), each in zip(self._bounds, held, strict=True)]
        self._spare = [nsmallest(flips, each, key=self._harm) for each in held]

    def remedies(self, lit: int) -> list[int]:
        """The literals to choose from for the next flip, if this one were made false."""
        alone = (each for each in self._clauses_with[lit] if len(self._true.intersection(each)) == 1)
        return [-other for other in next(alone, ()) if other != lit]

    def move(self, literals: list[int], flips: int, fixed: Container[int] = ()) -> list[int]:
        """Go to a model where these literals are false and the `fixed` ones still true.

        The result is every literal that was made false, or nothing if that failed and all is as it was.
        """
        check_time()
        true, dropped, clauses, bounds = self._true, list[int](), list[Clause](), list[int]()
        while literals and len(dropped) < flips:
            for lit in literals:
                self._drop(lit)
                clauses += self._clauses_with[lit]
                bounds += self._bounds_with[-lit]
            dropped += literals
            while clauses and not true.isdisjoint(clauses[-1]):
                clauses.pop()
            bounds = [index for index in bounds if self._room[index] < 0]
            if clauses:
                literals = [-lit for lit in clauses[-1] if lit not in dropped and -lit not in fixed]
            elif bounds:
                choice = self._vacancies(bounds[0], dropped) + self._spare[bounds[0]]
                free = (lit for lit in choice if lit in true and lit not in fixed and -lit not in dropped)
                literals = list(islice(free, 2))
            else:
                return dropped
            if len(literals) > 1:
                literals = [min(literals, key=self._harm)]
        self.undo(dropped)
        return []

    def _vacancies(self, broken: int, dropped: list[int]) -> list[int]:
        """The flips that mend a bound with room that this move has made, as when two people swap rooms."""
        narrow = self._narrow
        if broken not in narrow:
            return []
        freed = [n for lit in dropped for n in self._bounds_with[lit] if self._room[n] > 0 and n in narrow]
        for index in freed:
            if (broken, index) not in self._crossings:
                denials = {-lit for lit in self._bounds[index][0]}
                shared = denials.intersection(self._bounds[broken][0])
                self._crossings[broken, index] = [*shared] if len(shared) == 1 else []
        return [lit for index in freed for lit in self._crossings[broken, index]]

    def undo(self, dropped: Iterable[int]) -> None:
        for lit in dropped:
            self._drop(-lit)

    def _drop(self, lit: int) -> None:
        self._true.remove(lit)
        self._true.add(-lit)
        for index in self._bounds_with[lit]:
            self._room[index] += 1
        for index in self._bounds_with[-lit]:
            self._room[index] -= 1

    def _harm(self, lit: int) -> int:
        """Roughly, how many clauses and bounds would break if this literal were made false."""
        clauses = self._clauses_with[lit]
        if len(clauses) > _BUSY:
            return len(clauses)
        harm = sum([len(self._true.intersection(clause)) == 1 for clause in clauses]) if clauses else 0
        for index in self._bounds_with[-lit]:
            harm += self._room[index] <= 0
        return harm
