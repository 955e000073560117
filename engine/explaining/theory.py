"""A puzzle's clauses, with a switch on each fact and on the words of each statement.

The declarations and the rules have no switch: they are always in force. A statement that is switched
off keeps its truth value, which is then free of its words.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from reason_engine.circuit import Circuit, Clause
from reason_engine.compiler import Encoding, Origin
from reason_engine.errors import LimitError
from reason_engine.formula import Formula, names_in
from reason_engine.model import Fact, Puzzle, citable
from reason_engine.sat import CircuitSolver

MAX_VARIABLES = 2_000_000


class Bounded(Circuit):
    def fresh(self) -> int:
        if self.variables >= MAX_VARIABLES:
            raise LimitError(f"explaining this needs more than the limit of {MAX_VARIABLES:,} variables")
        return super().fresh()


class Clauses:
    """`clauses`, `origins` and `owners` run in parallel. An owner is a switch, or 0 for none."""

    def __init__(self, encoding: Encoding, owners: list[int]) -> None:
        definitions = encoding.circuit.definitions
        self.clauses: list[Clause] = encoding.circuit.clauses + definitions
        self.origins: list[Origin | None] = [*encoding.origins, *[None] * len(definitions)]
        self.owners = owners + [0] * len(definitions)

    @cached_property
    def containing(self) -> dict[int, list[int]]:
        """The clauses that have each literal."""
        found = defaultdict(list)
        for index, clause in enumerate(self.clauses):
            for lit in clause:
                found[lit].append(index)
        return found

    def is_fact(self, index: int) -> bool:
        return (origin := self.origins[index]) is not None and origin.kind == "fact"

    def owned(self, switch: int) -> range:
        """The clauses of a fact or a statement, which stand together."""
        start = end = self._starts.get(switch, len(self.owners))
        while end < len(self.owners) and self.owners[end] == switch:
            end += 1
        return range(start, end)

    @cached_property
    def _starts(self) -> dict[int, int]:
        return dict(zip(reversed(self.owners), range(len(self.owners) - 1, -1, -1), strict=True))


class Theory(Clauses, CircuitSolver):
    def __init__(self, puzzle: Puzzle, sentence: Formula | None = None) -> None:
        self.puzzle, self.sources = puzzle, citable(puzzle)
        circuit = self.circuit = Bounded()
        CircuitSolver.__init__(self, circuit)
        self.encoding = Encoding(puzzle, circuit, separate=True, traced=True)
        self.sentence = 0 if sentence is None else self.encoding.literal(sentence)
        self.switches = dict(zip(self.sources, circuit.block(len(self.sources)), strict=True))
        self.items = dict(zip(self.switches.values(), self.switches, strict=True))

        origins, switches = self.encoding.origins, self.switches
        owners = [switches[name] if kind in ("statement", "fact") else 0 for kind, name, _ in origins]
        Clauses.__init__(self, self.encoding, owners)
        circuit.clauses = [
            (*each, -on) if on else each for each, on in zip(circuit.clauses, owners, strict=True)
        ]

    @cached_property
    def names(self) -> dict[int, str]:
        """The unknown or statement that each variable belongs to. Gates have none."""
        names = dict(zip(self.encoding.first.values(), self.encoding.first, strict=True))
        names.update(zip(self.encoding.truths, self.puzzle.testimony, strict=True))
        return names | self.wide if self.wide else names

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
        own = [f"{source.speaker}.{attribute.name}" for attribute in self.puzzle.attributes]
        return [*own, *names_in([source.formula]), *self._conditions, name]

    @cached_property
    def _conditions(self) -> list[str]:
        return names_in(rule.when for rule in self.puzzle.rules)
