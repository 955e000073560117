"""A puzzle's clauses, with a switch on each fact and on the words of each statement.

The declarations and the rules have no switch: they are always in force. A statement that is switched
off keeps its truth value, which is then free of its words.
"""

from collections.abc import Collection, Sequence

from reason_engine.compile.circuit import Circuit
from reason_engine.compile.passes import SEPARATE, encode
from reason_engine.errors import LimitError
from reason_engine.model.puzzle import Puzzle, citable
from reason_engine.sat.incremental import CircuitSolver

MAX_VARIABLES = 2_000_000
_LONG = 32


class Bounded(Circuit):
    def fresh(self) -> int:
        if self.variables >= MAX_VARIABLES:
            raise LimitError(f"explaining this needs more than the limit of {MAX_VARIABLES:,} variables")
        return super().fresh()

    def declare(self, literals: Sequence[int], totals: range) -> None:
        """What has no switch can be left to the solver's own count, which a long list needs."""
        if len(literals) > _LONG and (kept := (view := self.view(literals)).translate(totals)):
            self._defer(view.tally, kept)
        else:
            super().declare(literals, totals)


class Theory(CircuitSolver):
    """`switches` go by the keys of the clues, and `items` lead back to those."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.sources = puzzle, citable(puzzle)
        circuit = self.circuit = Bounded()
        super().__init__(circuit)
        self.encoding = encode(puzzle, circuit, SEPARATE)
        self.switches = dict(zip(self.sources, circuit.block(len(self.sources)), strict=True))
        self.items = dict(zip(self.switches.values(), self.switches, strict=True))

        origins = self.encoding.origins
        owners = [self.switches[name] if kind in ("statement", "fact") else 0 for kind, name, _ in origins]
        owned = zip(circuit.clauses, owners, strict=True)
        circuit.clauses = [(*each, -on) if on else each for each, on in owned]

    def among(self, name: str, values: Collection[str]) -> int:
        """A literal that says that the name has one of these values."""
        return self.circuit.any_of(self.encoding.value(name, value) for value in values)
