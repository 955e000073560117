"""A puzzle's clauses, with a switch on each fact and on the words of each statement.

The declarations and the rules have no switch: they are always in force. A statement that is switched
off keeps its truth value, which is then free of its words.
"""

from collections.abc import Collection
from functools import cached_property

from reason_engine.compile.circuit import Circuit
from reason_engine.compile.encoding import Origin
from reason_engine.compile.passes import SEPARATE, encode
from reason_engine.errors import LimitError
from reason_engine.model.formula import Formula, names_in
from reason_engine.model.names import key
from reason_engine.model.puzzle import Fact, Puzzle, citable
from reason_engine.sat.incremental import CircuitSolver
from reason_engine.sat.propagation import Propagator

MAX_VARIABLES = 2_000_000


class Bounded(Circuit):
    def fresh(self) -> int:
        if self.variables >= MAX_VARIABLES:
            raise LimitError(f"explaining this needs more than the limit of {MAX_VARIABLES:,} variables")
        return super().fresh()


class Theory(CircuitSolver):
    """`clauses`, which are without their switches, and `origins` run in parallel. A gate has no origin."""

    def __init__(self, puzzle: Puzzle, sentence: Formula | None = None) -> None:
        self.puzzle, self.sources, self.people = puzzle, citable(puzzle), set(puzzle.people)
        circuit = self.circuit = Bounded()
        super().__init__(circuit)
        self.encoding = encode(puzzle, circuit, SEPARATE)
        self.sentence = 0 if sentence is None else self.encoding.literal(sentence)
        self.switches = dict(zip(self.sources, circuit.block(len(self.sources)), strict=True))
        self.items = dict(zip(self.switches.values(), self.switches, strict=True))

        origins, gates = self.encoding.origins, len(circuit.definitions)
        owners = [self.switches[name] if kind in ("statement", "fact") else 0 for kind, name, _ in origins]
        self.clauses, self._owners = circuit.clauses + circuit.definitions, owners + [0] * gates
        self.origins: list[Origin | None] = [*origins, *[None] * gates]
        owned = zip(circuit.clauses, owners, strict=True)
        circuit.clauses = [(*each, -on) if on else each for each, on in owned]

    def propagator(self) -> Propagator:
        """Taking a speaker at their word reads better than judging what they said, so judging waits.

        A statement's clauses start with its truth value.
        """
        judging = {n for n, origin in enumerate(self.encoding.origins) if origin.kind == "statement"}
        return Propagator(self.clauses, self._owners, judging)

    @cached_property
    def names(self) -> dict[int, str]:
        """The unknown or statement that each variable belongs to. Gates have none."""
        return {first: name for name, first in self.encoding.first.items()} | self.wide

    @cached_property
    def wide(self) -> dict[int, str]:
        """The same, for just the unknowns that have a variable for each value."""
        names = (name for name, values in self.puzzle.domains.items() if len(values) > 2)
        return {lit: name for name in names for lit in self.encoding.values(name)}

    def left_by(self, lit: int) -> set[str]:
        """The values that a literal leaves to its name."""
        name = self.names[abs(lit)]
        pairs = list(zip(self.encoding.values(name), self.puzzle.domains[name], strict=True))
        return {value for each, value in pairs if each == lit} or {v for each, v in pairs if each != -lit}

    def among(self, name: str, values: Collection[str]) -> int:
        """A literal that says that the name has one of these values."""
        return self.circuit.any_of(self.encoding.value(name, value) for value in values)

    def denials(self, name: str, values: Collection[str]) -> list[int]:
        """The literals that rule out the name's other values."""
        return [-self.encoding.value(name, each) for each in self.puzzle.domains[name] if each not in values]

    def concerned(self, switch: int) -> list[str]:
        """The names that a fact or statement speaks of, and those that decide whether a statement is true."""
        name = self.items[switch]
        source = self.sources[name]
        if isinstance(source, Fact):
            return names_in([source.formula])
        own = [key(source.speaker, attribute.name) for attribute in self.puzzle.attributes]
        return [*own, *names_in([source.formula]), *self._conditions, name]

    @cached_property
    def _conditions(self) -> list[str]:
        return names_in(rule.when for rule in self.puzzle.rules)
