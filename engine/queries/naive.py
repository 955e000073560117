"""A second encoding of a puzzle, for `verify`. It shares nothing with the compiler, and is meant to be read.

Every value of every name has a variable. There is one kind of gate, and every count is made by sorting.
"""

from itertools import pairwise

from reason_engine.deadline import check_time
from reason_engine.model.formula import Count, Formula, Is, Not
from reason_engine.model.names import key
from reason_engine.model.puzzle import Manner, Puzzle, by_speaker

_TRUE = 1


class NaiveEncoding:
    def __init__(self, puzzle: Puzzle) -> None:
        pairs = [(name, value) for name, values in puzzle.domains.items() for value in values]
        self.variable = {pair: number for number, pair in enumerate(pairs, _TRUE + 1)}
        self.variables, self.clauses = _TRUE + len(pairs), [[_TRUE]]
        self._sorted: dict[tuple[int, ...], list[int]] = {}
        self._counted: dict[int, tuple[Count, list[int]]] = {}  # by the id of the parts, kept alive

        for name, values in puzzle.domains.items():
            self._require(Count(tuple(Is(name, value) for value in values), range(1, 2)))
        for attribute in puzzle.attributes:
            spare = len(attribute.values) - len(puzzle.people)  # with none to spare, every value is taken
            for value in attribute.values if attribute.distinct else ():
                holders = tuple(Is(key(person, attribute.name), value) for person in puzzle.people)
                self._require(Count(holders, range(2) if spare > 0 else range(1, 2 + spare)))
        for fact in puzzle.facts:
            self._require(fact.formula)
        for name, statement in puzzle.testimony.items():
            truth, words = self.literal(Is(name)), self.literal(statement.formula)
            self.clauses += [-truth, words], [truth, -words]
        for speaker, names in by_speaker(puzzle).items():
            said = [self.literal(Is(name)) for name in names]
            demands = {
                Manner.TELLS_TRUTH: [[truth] for truth in said],
                Manner.LIES: [[-truth] for truth in said],
                Manner.ALTERNATES: [each for a, b in pairwise(said) for each in ([a, b], [-a, -b])],
                Manner.MAY_LIE: [],
            }
            earlier: list[int] = []
            for rule in puzzle.rules:
                if rule.people is None or speaker in rule.people:
                    covers = self.literal(rule.covers(speaker))
                    self.clauses += [[*earlier, -covers, *demand] for demand in demands[rule.manner]]
                    earlier.append(covers)

    def _require(self, formula: Formula) -> None:
        self.clauses.append([self.literal(formula)])

    def literal(self, formula: Formula) -> int:
        if isinstance(formula, Is):
            return self.variable[formula.name, formula.value]
        if isinstance(formula, Not):
            return -self.literal(formula.part)
        if id(formula.parts) not in self._counted:
            self._counted[id(formula.parts)] = formula, self._sort([*map(self.literal, formula.parts)])
        at_least, totals = self._counted[id(formula.parts)][1], formula.totals
        runs = [(totals.start, totals.stop)]
        if totals.step != 1:
            runs = [(n, n + 1) for n in range(len(at_least)) if n in totals]
        inside = -_TRUE
        for run in runs:
            low, high = (at_least[max(0, min(end, len(at_least) - 1))] for end in run)
            inside = -self._both(-inside, -self._both(low, -high))
        return inside

    def _sort(self, literals: list[int]) -> list[int]:
        """Item n says that at least n of the literals are true, from 0 to one more than there are.

        This is Shellsort with Pratt's gaps, 2^a 3^b, for which one sweep of each is enough.
        """
        if (inputs := tuple(sorted(literals))) not in self._sorted:
            size, powers = len(literals), range(len(literals).bit_length())
            for gap in sorted((2**a * 3**b for a in powers for b in powers), reverse=True):
                check_time()
                for low in range(size - gap):
                    x, y = literals[low], literals[low + gap]
                    literals[low], literals[low + gap] = -self._both(-x, -y), self._both(x, y)
            self._sorted[inputs] = [_TRUE, *literals, -_TRUE]
        return self._sorted[inputs]

    def _both(self, a: int, b: int) -> int:
        if _TRUE in (a, b):
            return a + b - _TRUE
        gate = self.variables = self.variables + 1
        self.clauses += [-gate, a], [-gate, b], [gate, -a, -b]
        return gate
