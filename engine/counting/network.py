"""A puzzle as small tables of allowed values, for variable elimination.

A count of many literals would tie them all into one table. Instead it gets a *sum*: each literal has
a table of its own that adds 1 to the sum when the literal is true, and one more table tops the sum up
to its goal from any total that the puzzle allows.
"""

from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

from reason_engine.compile.circuit import Circuit, Tally, View
from reason_engine.sat.cnf import Cnf, given

_FEW = 3  # a count of no more literals than this is left to ordinary gates
_SHORT = 5  # a longer clause becomes a sum


class Factor(NamedTuple):
    """Each row has a value for each variable in `scope`. For a sum, that is what the row adds to it."""

    scope: tuple[int, ...]
    rows: list[tuple[int, ...]]


class Network(NamedTuple):
    """Worlds that differ only in `hidden` variables count as one."""

    sizes: dict[int, int]  # variable -> how many values it has
    goals: dict[int, int]  # the variables that are sums -> what they must come to
    factors: list[Factor]
    hidden: set[int]


class SummingCircuit(Circuit):
    """A circuit that only notes what is asked of a large count, and builds no gates for it."""

    def __init__(self) -> None:
        super().__init__()
        self._required: dict[Tally, list[range]] = {}

    def _count(self, tally: Tally, totals: range) -> int:
        if len(tally.literals) <= _FEW:
            return super()._count(tally, totals)
        self._required.setdefault(tally, [])
        return self.fresh()

    def require(self, view: View, totals: range) -> None:
        if len(view.tally.literals) <= _FEW:
            return super().require(view, totals)
        self._required.setdefault(view.tally, []).append(view.translate(totals))

    def network(self, forced: set[int], shown: Collection[int]) -> Network:
        """What is left once the `forced` literals, which every world has, are true."""
        fixed = set(map(abs, forced))
        free = [variable for variable in range(1, self.variables + 1) if variable not in fixed]
        known = self._determined_by({*shown, *fixed})
        network = Network(dict.fromkeys(free, 2), {}, [], set(free) - known)
        for clause in given(Cnf(0, self.definitions + self.clauses, []), list(forced)).clauses:
            if len(clause) > _SHORT:
                self._add_sum(network, clause, range(1, len(clause) + 1), {})
            elif len(set(map(abs, clause))) == len(literals := set(clause)):  # or else it always holds
                rows = list(product((0, 1), repeat=len(literals)))
                rows.remove(tuple(int(lit < 0) for lit in literals))
                network.factors.append(Factor(tuple(map(abs, literals)), rows))
        for tally, required in self._required.items():
            rest = [lit for lit in tally.literals if abs(lit) not in fixed]
            offset = sum(lit in forced for lit in tally.literals)
            demands = [(totals, True) for totals in required]
            demands += [(totals, gate in forced) for totals, gate in tally.gates.items() if gate in fixed]
            allowed = [n for n in range(len(rest) + 1) if all((n + offset in t) == x for t, x in demands)]
            gates = {gate: totals for totals, gate in tally.gates.items() if gate not in fixed}
            moved = {gate: range(t.start - offset, t.stop - offset, t.step) for gate, t in gates.items()}
            self._add_sum(network, rest, allowed, moved)
        return network

    def _determined_by(self, known: set[int]) -> set[int]:
        """These variables, and the gates that depend on them alone."""
        inputs = {gate: key for key, gate in self._gates.items()}
        inputs |= {gate: tally.literals for tally in self._required for gate in tally.gates.values()}
        known |= {0, self._true}
        for gate in sorted(inputs):
            if known.issuperset(map(abs, inputs[gate])):
                known.add(gate)
        return known

    def _add_sum(
        self, network: Network, literals: Sequence[int], allowed: Sequence[int], gates: dict[int, range]
    ) -> None:
        """The literals come to an `allowed` total, and each gate says whether that is one of its own."""
        sign = -1 if len(literals) - allowed[0] < allowed[-1] else 1  # count whichever side is smaller
        amounts = {total: total if sign > 0 else len(literals) - total for total in allowed}
        goal = max(amounts.values())
        outcomes = {total: tuple(total in totals for totals in gates.values()) for total in allowed}
        cases = {outcome: n for n, outcome in enumerate(dict.fromkeys(outcomes.values()))}
        carried, case = self.fresh(), self.fresh()
        network.sizes.update({carried: goal + 1, case: len(cases)})
        network.goals[carried] = goal
        if not network.hidden.isdisjoint(map(abs, [*literals, *gates])):
            network.hidden.update((carried, case))
        for lit in literals:
            rows = [(value, int(value == (sign * lit > 0))) for value in (0, 1)]
            network.factors.append(Factor((abs(lit), carried), [row for row in rows if row[1] <= goal]))
        sums: list[tuple[int, ...]] = [(cases[outcomes[n]], goal - amounts[n]) for n in allowed]
        network.factors.append(Factor((case, carried), sums))
        for index, gate in enumerate(gates):
            network.factors.append(Factor((case, gate), [(n, int(key[index])) for key, n in cases.items()]))
