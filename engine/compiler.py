"""From a `Puzzle` to clauses, in four passes: unknowns, facts, statements, rules.

An unknown with two values is one variable, true for the second value. Any other has a variable for
each value. Unknowns are numbered first, attribute by attribute. A statement is the literal of its
formula, unless it must have a variable of its own.

A large puzzle has no time for much work on each statement. So batches and rules are compiled a column
at a time, and nothing gets a name unless something speaks of it.
"""

from collections.abc import Collection, Iterable, MutableSequence, Sequence
from functools import cached_property, partial
from itertools import chain, count, pairwise, repeat
from typing import NamedTuple

from reason_engine.circuit import Circuit, View
from reason_engine.errors import InputError
from reason_engine.formula import TRUE, Count, Formula, Is, Not
from reason_engine.model import TRUTH_VALUES, Manner, Puzzle, Rule, RuleBook, Unknown, honesty, transcript_of
from reason_engine.multiplying import equivalence
from reason_engine.packing import Numbers, picked, scaled
from reason_engine.transcript import Batch


class Origin(NamedTuple):
    """Why a clause is there: `name` is a fact, a statement, an unknown or an attribute."""

    kind: str  # "one value", "distinct", "fact", "statement" or "rule"
    name: str
    rule: Rule | None = None


class _Column(NamedTuple):
    """An attribute of all its `owners`, or a free-standing unknown, and the first variable of each."""

    unknown: Unknown
    owners: Sequence[str] | None
    firsts: range

    def names(self) -> list[str]:
        name = self.unknown.name
        return [name] if self.owners is None else [f"{person}.{name}" for person in self.owners]


class Encoding:
    """A puzzle's clauses, and the translation between names and literals.

    With `separate`, each statement gets a variable of its own, tied to its formula by two clauses.
    With `traced`, `origins` has the origin of each asserted clause.
    With `direct`, which goes with neither, a statement is its speaker's own literal if the rules allow that,
    and is multiplied out in place of gates. Knights and knaves are then searched in a third of the time.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        circuit: Circuit,
        *,
        separate: bool = False,
        traced: bool = False,
        direct: bool = False,
    ) -> None:
        self.puzzle, self.circuit, self._traced = puzzle, circuit, traced
        self._said = transcript_of(puzzle)
        self.origins: list[Origin] = []
        self.ruled: list[tuple[list[Numbers], Numbers]] = []  # the rules' tables, and each row's statement
        self._values: list[tuple[str, ...]] = [()] * (circuit.variables + 1)  # by variable
        self._columns: list[_Column] = []
        self._views: dict[int, tuple[View, tuple[Formula, ...]]] = {}
        self._attributes: dict[str, range] = {}  # everyone's first variable

        self._declare_unknowns()
        self.declared = circuit.variables  # the variables up to this one are those of the unknowns
        if honest := direct and honesty(puzzle):
            meanings = self._being(*honest, self._speakers())
        else:  # a single statement gets its literal later
            meanings = self._said.numbers(lambda _: 0, lambda batch: self._literals(batch, batch.formula))
        self.truths = list(circuit.block(len(meanings))) if separate else meanings  # each statement's literal
        for number, fact in enumerate(puzzle.facts, 1):
            self._require(fact.formula)
            self._trace("fact", f"fact {number}")
        if honest:
            self._bind_to_speakers(*honest)
        else:
            self._bind_statements(meanings)
            self._apply_rules()

    # Names and literals

    @cached_property
    def first(self) -> dict[str, int]:
        """Each unknown's first variable."""
        return dict(
            chain.from_iterable(zip(each.names(), each.firsts, strict=True) for each in self._columns)
        )

    @cached_property
    def seats(self) -> dict[str, int]:
        return dict(zip(self.puzzle.people, count()))

    def value(self, name: str, value: str, first: int | None = None) -> int:
        """The literal that says that `name` has this value."""
        try:
            first = first or self._first(name)
            values = self._values[first] if first else TRUTH_VALUES
            first, index = first or self._truth(name), values.index(value)
        except (KeyError, ValueError):
            raise InputError(f"the puzzle has no {name!r} that can be {value!r}") from None
        return first + index if len(values) != 2 else first if index else -first

    def values(self, name: str) -> Sequence[int]:
        """The literals of a name's values, in declared order."""
        first = self._first(name)
        if first and len(self._values[first]) != 2:
            return range(first, first + len(self._values[first]))
        first = first or self._truth(name)
        return -first, first

    def atom(self, lit: int) -> Is:
        """What a literal of an unknown with two values says."""
        unknown, owners, firsts = next(each for each in self._columns if abs(lit) in each.firsts)
        owner = f"{owners[firsts.index(abs(lit))]}." if owners else ""
        return Is(owner + unknown.name, unknown.values[lit > 0])

    def variables(self, names: Collection[str] | None = None) -> list[int]:
        """The variables that fix the values of these names, or of all."""
        if names is not None:
            return sorted({abs(lit) for name in names for lit in self.values(name)})
        declared = self.declared + 1
        gates = (
            {v for v in map(abs, self.truths) if v >= declared} if self.circuit.variables >= declared else ()
        )
        return [*range(1, declared), *sorted(gates)]

    def possible(self, forced: list[int]) -> list[tuple[str, ...]]:
        """The values, sorted, that these literals leave to each name, in the order of `Puzzle.domains`."""
        state = bytearray(2 * self.circuit.variables + 1)  # by literal: a negative one counts from the end
        for lit in forced:
            state[lit], state[-lit] = 1, 2  # true and false; 0 is open
        left: list[tuple[str, ...]] = []
        columns = [(each.unknown.values, each.firsts) for each in self._columns]
        for values, firsts in (*columns, (TRUTH_VALUES, self.truths)):
            if len(values) == 2:
                options = tuple(sorted(values)), values[1:], values[:1]
                left += [options[state[lit]] for lit in firsts]
            else:
                left += [
                    tuple(sorted(v for lit, v in enumerate(values, n) if state[lit] != 2)) for n in firsts
                ]
        return left

    def world(self, model: Sequence[int], names: Collection[str] | None = None) -> dict[str, str]:
        """The values that a model, as `Solver.model` gives it, assigns."""
        domains = self.puzzle.domains
        return {
            name: value
            for name in (domains if names is None else names)
            for value, lit in zip(domains[name], self.values(name), strict=True)
            if model[abs(lit)] == lit
        }

    def literal(self, formula: Formula) -> int:
        """A literal that is true exactly when the formula is."""
        if isinstance(formula, Is):
            return self.value(formula.name, formula.value)
        if isinstance(formula, Not):
            return -self.literal(formula.part)
        if len(formula.parts) == 2:
            return self.circuit.pair(
                self.literal(formula.parts[0]), self.literal(formula.parts[1]), formula.totals
            )
        return self.circuit.count(self._view(formula.parts), formula.totals)

    def _literals(self, batch: Batch, formula: Formula) -> Numbers:
        """As `literal`, for a part of a batch's formula in each of its statements."""
        circuit = self.circuit
        if isinstance(formula, Not):
            return scaled(self._literals(batch, formula.part), -1)
        if isinstance(formula, Count) and formula.parts:
            rows = zip(*(self._literals(batch, part) for part in formula.parts), strict=True)
            if len(formula.parts) == 2:
                return [circuit.pair(a, b, formula.totals) for a, b in rows]
            return [circuit.count(circuit.view(row), formula.totals) for row in rows]
        if isinstance(formula, Is) and "." in formula.name:
            person, _, attribute = formula.name.partition(".")
            return self._being(attribute, formula.value, batch.seats[person])
        return [self.literal(formula)] * len(batch.lines)

    def _being(self, attribute: str, value: str, seats: Numbers, sign: int = 1) -> MutableSequence[int]:
        """Literals that say that the people in these seats have the value, or with -1 that they do not."""
        firsts = self._attributes.get(attribute, [0, 0])
        pairs = zip(self.puzzle.people, firsts[:2], strict=False)
        literals = [sign * self.value(f"{person}.{attribute}", value, first) for person, first in pairs]
        start, step = (literals[0], literals[-1] - literals[0]) if seats else (0, 0)
        return scaled(seats, step, start)

    def _first(self, name: str) -> int | None:
        """As `first.get`, which makes every name, and so is asked last."""
        person, _, attribute = name.rpartition(".")
        if attribute in self._attributes and person in self.seats:
            return self._attributes[attribute][self.seats[person]]
        return self.first.get(name)

    def _truth(self, name: str) -> int:
        position = self._positions[name]
        if not self.truths[position]:  # it is spoken of before it is made
            self.truths[position] = self.circuit.fresh()
        return self.truths[position]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self._said.names, range(len(self.truths)), strict=True))

    def _view(self, parts: tuple[Formula, ...]) -> View:
        if id(parts) not in self._views:  # the entry holds on to `parts`, so that its id stays its own
            self._views[id(parts)] = self.circuit.view([self.literal(part) for part in parts]), parts
        return self._views[id(parts)][0]

    def _trace(self, kind: str, name: str) -> None:
        """Note the origin of the clauses that have none yet."""
        if self._traced:
            self.origins += [Origin(kind, name)] * (len(self.circuit.clauses) - len(self.origins))

    def _trace_each(self, kind: str, positions: Iterable[int], rule: Rule | None = None) -> None:
        """The same, where each of those clauses is for the statement at its position."""
        if self._traced and len(self.circuit.clauses) > len(self.origins):
            names = self._said.names.__getitem__
            self.origins += map(Origin._make, zip(repeat(kind), map(names, positions), repeat(rule)))

    # The passes

    def _declare_unknowns(self) -> None:
        puzzle, circuit = self.puzzle, self.circuit
        for unknowns, owners in ((puzzle.attributes, puzzle.people), (puzzle.unknowns, None)):
            for unknown in unknowns:
                if not unknown.values:
                    raise InputError(f"{unknown.name} has no values")
                width = 1 if len(unknown.values) == 2 else len(unknown.values)
                variables = circuit.block(width * (1 if owners is None else len(owners)))
                self._columns.append(_Column(unknown, owners, variables[::width]))
                if owners:
                    self._attributes[unknown.name] = variables[::width]
                self._values += [unknown.values] * len(variables)
        if self._names_clash():
            raise InputError("two people, unknowns or statements of the puzzle have the same name")
        for column in self._columns:
            unknown = column.unknown
            names = column.names() if len(unknown.values) != 2 or unknown.distinct else []
            for name in names if len(unknown.values) != 2 else ():
                circuit.require(circuit.view(self.values(name)), range(1, 2))
                self._trace("one value", name)
            if unknown.distinct:
                # Solvers are slow to find the pigeonhole principle, so its consequences are stated.
                spare = len(unknown.values) - len(names)
                totals = range(0) if spare < 0 else range(1, 2) if spare == 0 else range(2)
                for value in unknown.values:
                    circuit.require(circuit.view([self.value(name, value) for name in names]), totals)
                self._trace("distinct", unknown.name)

    def _names_clash(self) -> bool:
        people, titles = self.puzzle.people, [each.unknown.name for each in self._columns]
        if people is not self._said.people and len(set(people)) < len(people):
            return True
        if len(set(titles)) == len(titles) and not any("." in each or each.isdecimal() for each in titles):
            return False  # a name's last part tells its column
        total = sum(len(each.firsts) for each in self._columns)
        return len(self.first) < total or not self.first.keys().isdisjoint(self._said.names)

    def _require(self, formula: Formula) -> None:
        if not isinstance(formula, Count):
            self.circuit.clauses.append([self.literal(formula)])
        elif formula.totals == range(len(formula.parts), len(formula.parts) + 1):
            for part in formula.parts:
                self._require(part)
        else:
            self.circuit.require(self._view(formula.parts), formula.totals)

    def _bind_statements(self, meanings: Numbers) -> None:
        truths, clauses, tied = self.truths, self.circuit.clauses, list[int]()
        singles = self._said.placed
        for position in singles if truths is meanings else range(len(truths)):
            meaning = self.literal(singles[position].formula) if position in singles else meanings[position]
            if not (truth := truths[position]):
                truths[position] = meaning
            elif truth != meaning:
                clauses += (-truth, meaning), (truth, -meaning)
                tied += position, position
        self._trace_each("statement", tied)

    def _bind_to_speakers(self, attribute: str, honest: str) -> None:
        for one in self._said.singles:
            self.circuit.clauses += equivalence(
                self.value(f"{one.speaker}.{attribute}", honest), one.formula, self.literal
            )
        for batch in self._said.batches:
            columns: dict[int, Numbers] = {}
            stand_in = partial(self._stand_in, batch, columns)
            truth = stand_in(Is(f"{batch.speaker}.{attribute}", honest))
            for clause in equivalence(truth, batch.formula, stand_in):
                self.circuit.add_table([columns[key] for key in clause])

    def _stand_in(self, batch: Batch, columns: dict[int, Numbers], formula: Formula) -> int:
        """A new key of `columns`, under which are the literals of this part of the batch's formula."""
        key, literals = len(columns) + 1, self._literals(batch, formula)
        columns[key], columns[-key] = literals, scaled(literals, -1)
        return key

    def _speakers(self) -> MutableSequence[int]:
        """The seat of each statement's speaker."""
        try:
            return self._said.numbers(
                lambda one: self.seats[one.speaker], lambda batch: batch.seats[batch.speaker]
            )
        except KeyError as stranger:
            raise InputError(f"the speaker {stranger} is not one of the puzzle's people") from None

    def _apply_rules(self) -> None:
        puzzle, truths, book = self.puzzle, self.truths, RuleBook(self.puzzle.rules)
        seats = self._speakers()
        for indexes, positions in book.sort(self._said).items():
            rules = [puzzle.rules[index] for index in indexes]
            for number, rule in enumerate(rules):
                if rule.manner is Manner.MAY_LIE:
                    continue
                if rule.manner is Manner.ALTERNATES:
                    turns = [
                        (a, b)
                        for a, b in pairwise(sorted(positions, key=seats.__getitem__))
                        if seats[a] == seats[b]
                    ]
                    bound: Numbers = [b for _, b in turns] * 2
                    demands: list[Numbers] = [
                        [sign * truths[turn[n]] for sign in (1, -1) for turn in turns] for n in (0, 1)
                    ]
                else:
                    sign = 1 if rule.manner is Manner.TELLS_TRUTH else -1
                    bound, demands = positions, [scaled(picked(truths, positions), sign)]
                speakers = picked(seats, bound)
                escapes = self._misses(rule, speakers)
                for earlier in rules[:number]:
                    if earlier.manner is not rule.manner and not earlier.excludes(rule):
                        misses = self._misses(earlier, speakers) or [[-self.circuit.true()] * len(bound)]
                        first = (
                            misses[0]
                            if len(misses) == 1
                            else list(map(self.circuit.any_of, zip(*misses, strict=True)))
                        )
                        escapes.append(scaled(first, -1))
                self.circuit.add_table(escapes + demands)
                self.ruled.append((escapes + demands, bound))
                self._trace_each("rule", bound, rule)

    def _misses(self, rule: Rule, seats: Numbers) -> list[Numbers]:
        """For each condition of a rule, the literals that say that the people in these seats miss it."""
        columns: list[Numbers] = [self._being(attribute, value, seats, -1) for attribute, value in rule.being]
        return columns if rule.when is TRUE else [*columns, [-self.literal(rule.when)] * len(seats)]
