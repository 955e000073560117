"""From a `Puzzle` to clauses, in four passes: unknowns, facts, statements, alternation.

An unknown with two values is one variable, true for the second value. Any other has a variable for
each value. Unknowns are numbered first, attribute by attribute. A statement is the literal of its
formula, unless it must have a variable of its own.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from reason_engine.circuit import Circuit, Clause, View
from reason_engine.errors import InputError
from reason_engine.formula import TRUE, Count, Formula, Is, Not
from reason_engine.model import Manner, Puzzle, Rule, RuleBook, by_speaker


class Origin(NamedTuple):
    """Why clauses are there: `name` is a fact, a statement, an unknown or an attribute."""

    kind: str  # "one value", "distinct", "fact", "statement" or "rule"
    name: str
    rule: Rule | None = None


class _Case(NamedTuple):
    """A rule that binds, and what frees a person from it."""

    rule: Rule
    sign: int  # 1: the statements are true; -1: false; 0: they alternate
    unlike: list[tuple[int, int]]  # (a, b): literal a + b * seat says that they lack a value it asks for
    unless: list[Rule]  # earlier rules that could cover them first


class Encoding:
    """A puzzle's clauses, and the translation between names and literals.

    Statements in `separate` get a variable of their own, tied to their formula by clauses that can
    be left out. With `traced`, `sections()` and `origins()` tell which clauses came from what.
    """

    def __init__(
        self, puzzle: Puzzle, circuit: Circuit, *, separate: Collection[str] = (), traced: bool = False
    ) -> None:
        self.puzzle = puzzle
        self.circuit = circuit
        self.first: dict[str, int] = {}  # name -> its first variable, or its literal for "true"
        self._domains = puzzle.domains
        self._rule_book = RuleBook(puzzle.rules)
        self._cases: dict[tuple[int, ...], list[_Case]] = {}
        self._views: dict[int, tuple[View, tuple[Formula, ...]]] = {}
        self._marks: list[tuple[Origin, int, int]] = []
        self._traced = traced
        self.seats = dict(zip(puzzle.people, range(len(puzzle.people)), strict=True))

        self._declare_unknowns()
        self.first.update(zip(separate, circuit.block(len(separate)), strict=True))
        for number, fact in enumerate(puzzle.facts, 1):
            self._mark("fact", f"fact {number}")
            self._require(fact.formula)
        try:
            self._bind_statements()
        except KeyError as stranger:
            raise InputError(f"the speaker {stranger} is not one of the puzzle's people") from None
        if any(rule.manner is Manner.ALTERNATES for rule in puzzle.rules):
            self._alternate()

    # Names and literals

    def value(self, name: str, value: str) -> int:
        """The literal that says that `name` has this value."""
        try:
            values = self._domains[name]
            index = values.index(value)
        except (KeyError, ValueError):
            raise InputError(f"the puzzle has no {name!r} that can be {value!r}") from None
        first = self.first.get(name)
        if first is None:  # a statement that is spoken of before it is made
            first = self.first[name] = self.circuit.fresh()
        return first + index if len(values) != 2 else first if index else -first

    def values(self, name: str) -> Sequence[int]:
        """The literals of a name's values, in declared order."""
        first, size = self.first[name], len(self._domains[name])
        return (-first, first) if size == 2 else range(first, first + size)

    def variables(self, names: Collection[str] | None = None) -> list[int]:
        """The variables that fix the values of these names, or of all."""
        if names is not None:
            return sorted({abs(lit) for name in names for lit in self.values(name)})
        statements = map(
            abs, islice(self.first.values(), len(self._domains) - len(self.puzzle.statements), None)
        )
        return [*range(1, self._declared + 1), *sorted({v for v in statements if v > self._declared})]

    def possible(self, forced: list[int]) -> dict[str, tuple[str, ...]]:
        """The values, sorted, that these literals leave to each name."""
        sign = [0] * (2 * self.circuit.variables + 1)  # by literal: a negative one counts from the end
        for lit in forced:
            sign[lit], sign[-lit] = 1, -1
        options = {pair: (tuple(sorted(pair)), pair[1:], pair[:1]) for pair in set(self._domains.values())}
        first = self.first
        return {
            name: options[values][sign[first[name]]]
            if len(values) == 2
            else tuple(sorted(value for lit, value in enumerate(values, first[name]) if sign[lit] >= 0))
            for name, values in self._domains.items()
        }

    def world(self, model: Sequence[int], names: Collection[str] | None = None) -> dict[str, str]:
        """The values that a model, as `Solver.model` gives it, assigns."""
        return {
            name: value
            for name in (self._domains if names is None else names)
            for value, lit in zip(self._domains[name], self.values(name), strict=True)
            if model[abs(lit)] == lit
        }

    def literal(self, formula: Formula) -> int:
        """A literal that is true exactly when the formula is."""
        if isinstance(formula, Is):
            return self.value(formula.name, formula.value)
        if isinstance(formula, Not):
            return -self.literal(formula.part)
        return self.circuit.count(self._view(formula.parts), formula.totals)

    def sections(self) -> Iterator[tuple[Origin, list[Clause], list[Clause]]]:
        """Each origin, with the gates first defined for it and the clauses that it asserts."""
        definitions, clauses = self.circuit.definitions, self.circuit.clauses
        ends = [*self._marks[1:], (None, len(definitions), len(clauses))]
        for (origin, defined, asserted), (_, defined_end, end) in zip(self._marks, ends, strict=False):
            yield origin, definitions[defined:defined_end], clauses[asserted:end]

    def origins(self) -> list[Origin]:
        """The origin of each asserted clause."""
        origins: list[Origin] = []
        ends = [*(start for _, _, start in self._marks[1:]), len(self.circuit.clauses)]
        for (origin, _, start), end in zip(self._marks, ends, strict=False):
            origins += [origin] * (end - start)
        return origins

    def _view(self, parts: tuple[Formula, ...]) -> View:
        if len(parts) <= 2:
            return self.circuit.view([self.literal(part) for part in parts])
        if id(parts) not in self._views:  # the entry holds on to `parts`, so that its id stays its own
            self._views[id(parts)] = self.circuit.view([self.literal(part) for part in parts]), parts
        return self._views[id(parts)][0]

    def _mark(self, kind: str, name: str, rule: Rule | None = None) -> None:
        if self._traced:
            circuit = self.circuit
            self._marks.append((Origin(kind, name, rule), len(circuit.definitions), len(circuit.clauses)))

    # The passes

    def _declare_unknowns(self) -> None:
        puzzle, circuit = self.puzzle, self.circuit
        names = iter(self._domains)
        blocks = [(attribute, len(puzzle.people)) for attribute in puzzle.attributes]
        blocks += [(unknown, 1) for unknown in puzzle.unknowns]
        if sum(size for _, size in blocks) + len(puzzle.statements) != len(self._domains):
            raise InputError("two people, unknowns or statements of the puzzle have the same name")
        columns = []
        for unknown, size in blocks:
            width = 1 if len(unknown.values) == 2 else len(unknown.values)
            column = list(islice(names, size))
            self.first.update(zip(column, circuit.block(width * size)[::width], strict=True))
            columns.append((unknown, column))
        self._declared = circuit.variables
        for unknown, column in columns:
            for name in column if len(unknown.values) != 2 else ():
                self._mark("one value", name)
                circuit.require(circuit.view(self.values(name)), range(1, 2))
            if unknown.distinct:
                self._mark("distinct", unknown.name)
                # Solvers are slow to find the pigeonhole principle, so its consequences are stated.
                spare = len(unknown.values) - len(column)
                totals = range(0) if spare < 0 else range(1, 2) if spare == 0 else range(2)
                for value in unknown.values:
                    circuit.require(circuit.view([self.value(name, value) for name in column]), totals)

    def _require(self, formula: Formula) -> None:
        if not isinstance(formula, Count):
            self.circuit.clauses.append([self.literal(formula)])
        elif formula.totals == range(len(formula.parts), len(formula.parts) + 1):
            for part in formula.parts:
                self._require(part)
        else:
            self.circuit.require(self._view(formula.parts), formula.totals)

    def _bind_statements(self) -> None:
        first, clauses, traced, literal = self.first, self.circuit.clauses, self._traced, self.literal
        cases_of, escapes = self._cases_of, self._escapes
        for name, statement in self.puzzle.testimony.items():
            if traced:
                self._mark("statement", name)
            meaning = literal(statement.formula)
            truth = first.setdefault(name, meaning)
            if truth != meaning:
                clauses += [[-truth, meaning], [truth, -meaning]]
            for case in cases_of(statement.speaker):
                if case.sign:
                    if traced:
                        self._mark("rule", name, case.rule)
                    clause = escapes(case, statement.speaker)
                    clause.append(case.sign * truth)
                    clauses.append(clause)

    def _alternate(self) -> None:
        for speaker, names in by_speaker(self.puzzle).items():
            for case in self._cases_of(speaker):
                for before, name in pairwise(names) if not case.sign else ():
                    self._mark("rule", name, case.rule)
                    escapes, a, b = self._escapes(case, speaker), self.first[before], self.first[name]
                    self.circuit.clauses += [[*escapes, a, b], [*escapes, -a, -b]]

    def _cases_of(self, person: str) -> list[_Case]:
        indexes = self._rule_book.indexes(person)
        if indexes not in self._cases:
            rules = [self.puzzle.rules[index] for index in indexes]
            self._cases[indexes] = [
                _Case(
                    rule,
                    {Manner.TELLS_TRUTH: 1, Manner.LIES: -1}.get(rule.manner, 0),
                    [self._lacking(*quality) for quality in rule.being],
                    [r for r in rules[:n] if r.manner is not rule.manner and not r.excludes(rule)],
                )
                for n, rule in enumerate(rules)
                if rule.manner is not Manner.MAY_LIE
            ]
        return self._cases[indexes]

    def _lacking(self, attribute: str, value: str) -> tuple[int, int]:
        literals = [-self.value(f"{person}.{attribute}", value) for person in self.puzzle.people[:2]]
        return literals[0], literals[-1] - literals[0]

    def _escapes(self, case: _Case, person: str) -> Clause:
        """The literals of which any one frees the person from this rule."""
        rule, _, unlike, unless = case
        clause = []
        for start, step in unlike:
            clause.append(start + step * self.seats[person])
        if rule.when is not TRUE:
            clause.append(-self.literal(rule.when))
        for earlier in unless:
            clause.append(self.literal(earlier.covers(person)))
        return clause
