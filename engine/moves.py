"""Find more models next to a known one, without the solver.

A solver's model costs time for every variable. Where each model can refute only one candidate, as
under "exactly one is guilty", that is quadratic. Here a candidate is flipped, and each constraint
that breaks is mended by one more flip, the least harmful on offer. If nothing is left broken within
a few flips, that is a model, and it refutes every candidate that was flipped.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from math import isqrt

from reason_engine.circuit import AtMost, Clause

_FLIPS = 24  # for one attempt, unless the candidates are few
_LONG = 16  # a longer clause is treated as a bound, so that it is counted and not scanned


class Moves:
    def __init__(self, clauses: Iterable[Clause], bounds: list[AtMost]) -> None:
        long = [set(clause) for clause in clauses if len(clause) > _LONG]
        self._bounds = bounds + [AtMost([-lit for lit in clause], len(clause) - 1) for clause in long]
        self._clauses_with: dict[int, list[Clause]] = defaultdict(list)
        self._bounds_with: dict[int, list[int]] = defaultdict(list)
        for clause in clauses:
            for lit in clause if len(clause) <= _LONG else ():
                self._clauses_with[lit].append(clause)
        for index, bound in enumerate(self._bounds):
            for lit in bound.literals:
                self._bounds_with[lit].append(index)
        self._true: set[int] = set()
        self._room: list[int] = []
        self._spare: list[list[int]] = []

    def survivors(self, model: list[int], candidates: list[int], sample: int) -> list[int]:
        """The candidates, all true in the model, that no model nearby refutes.

        A forced one uses up all its flips in vain, so a sample shows first how many flips are of use.
        The last few get more flips, at about the cost of one model from the solver for them all.
        """
        flips = max(_FLIPS, 4 * isqrt(len(model) // (len(candidates) + 1)))
        self._true = set(model)
        counted = [[lit for lit in bound.literals if lit in self._true] for bound in self._bounds]
        self._room = [bound.most - len(held) for bound, held in zip(self._bounds, counted, strict=True)]
        self._spare = [nsmallest(flips, held, key=self._harm) for held in counted]
        refuted: set[int] = set()
        stride = len(candidates) // sample
        flips = self._refute(candidates[::stride], flips, refuted) if stride > 1 else flips
        self._refute(candidates if flips else [], flips, refuted)
        return [lit for lit in candidates if lit not in refuted]

    def _refute(self, candidates: list[int], flips: int, refuted: set[int]) -> int:
        """Add to `refuted`. The result is the most flips that a model took."""
        most = 0
        for candidate in candidates:
            if candidate not in refuted:
                dropped: list[int] = []
                if self._repair(candidate, flips, dropped):
                    refuted.update(dropped)
                    most = max(most, len(dropped))
                for lit in dropped:
                    self._drop(-lit)
        return most

    def _repair(self, lit: int, flips: int, dropped: list[int]) -> bool:
        """Make `lit` false and mend what breaks. `dropped` receives each literal made false."""
        true, clauses, bounds = self._true, list[Clause](), list[int]()
        while len(dropped) < flips:
            self._drop(lit)
            dropped.append(lit)
            clauses += self._clauses_with[lit]
            bounds += self._bounds_with[-lit]
            while clauses and not true.isdisjoint(clauses[-1]):
                clauses.pop()
            while not clauses and bounds and self._room[bounds[-1]] >= 0:
                bounds.pop()
            if clauses:
                options = [-each for each in clauses[-1] if each not in dropped]
            elif bounds:
                options = [each for each in self._spare[bounds[-1]] if each in true][:2]
            else:
                return True
            if not options:
                break
            lit = options[0] if len(options) == 1 else min(options, key=self._harm)
        return False

    def _drop(self, lit: int) -> None:
        self._true.remove(lit)
        self._true.add(-lit)
        for index in self._bounds_with[lit]:
            self._room[index] += 1
        for index in self._bounds_with[-lit]:
            self._room[index] -= 1

    def _harm(self, lit: int) -> int:
        """Roughly, how many clauses have no other true literal."""
        clauses = self._clauses_with[lit]
        if len(clauses) > _FLIPS:
            return len(clauses)
        return sum([len(self._true.intersection(clause)) == 1 for clause in clauses])
