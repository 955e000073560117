"""The translation between a puzzle's names and the literals of a circuit.

An unknown with two values is one variable, true for the second value. Any other has a variable for
each value. A statement is one literal.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from reason_engine.compile.circuit import Circuit, View
from reason_engine.model.formula import Formula, Is, Not
from reason_engine.model.puzzle import Puzzle, Rule


class Origin(NamedTuple):
    """Why a clause is there: `name` is a fact, a statement, an unknown or an attribute."""

    kind: Literal["one value", "distinct", "fact", "statement", "rule"]
    name: str
    rule: Rule | None = None


class Encoding:
    """The passes fill this in. `origins` runs in parallel with the clauses that they assert."""

    def __init__(self, puzzle: Puzzle, circuit: Circuit) -> None:
        self.puzzle, self.circuit, self._domains = puzzle, circuit, puzzle.domains
        self.first: dict[str, int] = {}  # a name's first variable; with two values, the second's literal
        self.origins: list[Origin] = []
        self._operands: dict[int, tuple[list[int], tuple[Formula, ...]]] = {}
        self._views: dict[int, View] = {}

    def value(self, name: str, value: str = "true") -> int:
        """The literal that says that `name` has this value."""
        first, values = self.first.get(name), self._domains[name]
        if first is None:  # a statement that is spoken of before it is made
            first = self.first[name] = self.circuit.fresh()
        if len(values) == 2:
            return first if value == values[1] else -first
        return first + values.index(value)

    def values(self, name: str) -> Sequence[int]:
        """The literals of a name's values, in declared order."""
        first, size = self.first[name], len(self._domains[name])
        return (-first, first) if size == 2 else range(first, first + size)

    def literal(self, formula: Formula) -> int:
        """A literal that is true exactly when the formula is."""
        if isinstance(formula, Is):
            return self.value(formula.name, formula.value)
        if isinstance(formula, Not):
            return -self.literal(formula.part)
        if len(formula.parts) == 2:
            first, second = self._literals(formula.parts)
            return self.circuit.pair(first, second, formula.totals)
        if len(formula.parts) == 1 and (0 in formula.totals) != (1 in formula.totals):
            return self._literals(formula.parts)[0] * (1 if 1 in formula.totals else -1)
        return self.circuit.count(self.view(formula.parts), formula.totals)

    def _literals(self, parts: tuple[Formula, ...]) -> list[int]:
        if id(parts) not in self._operands:  # the entry holds on to `parts`, so that its id stays its own
            self._operands[id(parts)] = list(map(self.literal, parts)), parts
        return self._operands[id(parts)][0]

    def view(self, parts: tuple[Formula, ...]) -> View:
        if id(parts) not in self._views:
            self._views[id(parts)] = self.circuit.view(self._literals(parts))
        return self._views[id(parts)]

    def variables(self, names: Collection[str] | None = None) -> list[int]:
        """The variables that fix the values of these names, or of all."""
        wanted = self.first if names is None else names
        return sorted({abs(lit) for name in wanted for lit in self.values(name)})

    def world(self, model: Sequence[int], names: Collection[str] | None = None) -> dict[str, str]:
        """The values that a model, as `Solver.model` gives it, assigns."""
        return {
            name: value
            for name in (self._domains if names is None else names)
            for value, lit in zip(self._domains[name], self.values(name), strict=True)
            if model[abs(lit)] == lit
        }

    def possible(self, forced: Collection[int]) -> dict[str, tuple[str, ...]]:
        """The values that these literals leave to each name, sorted as text, as results promise."""
        true, left = set(forced), {}
        for name, values in self._domains.items():
            first = self.first[name]
            if len(values) != 2:
                left[name] = tuple(sorted([v for lit, v in enumerate(values, first) if -lit not in true]))
            elif first in true or -first in true:
                left[name] = (values[first in true],)
            else:
                left[name] = values if values[0] < values[1] else values[::-1]
        return left
