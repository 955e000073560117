"""The fewest removals that mend a puzzle, and the two closest worlds that differ on a sentence."""

from collections.abc import Sequence

from reason_engine.compile.circuit import Circuit, View
from reason_engine.compile.passes import PLAIN, encode
from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import Formula, World
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.inquiry import Inquiry
from reason_engine.sat.incremental import CircuitSolver

_EXACT_UP_TO = 400  # names
_CONFLICTS = 3_000  # for one call, before settling for worlds that are merely close


def repair(theory: Theory) -> list[str]:
    """Nothing, if the declarations and the rulebooks alone cannot be met."""
    rulebooks = [theory.switches[name] for name, each in theory.sources.items() if getattr(each, "file", "")]
    if not _most(theory, theory.circuit, rulebooks, [lit for lit in theory.items if lit not in rulebooks]):
        return []
    model = theory.model()
    return [name for switch, name in theory.items.items() if model[switch] < 0]


def closest(puzzle: Puzzle, formula: Formula) -> tuple[World, World]:
    """A world where an open formula is true, and one where it is false."""
    if len(puzzle.domains) <= _EXACT_UP_TO:
        circuit = Circuit(native=True)
        first, second = encode(puzzle, circuit, PLAIN), encode(puzzle, circuit, PLAIN)
        same = []
        for name in puzzle.domains:
            same.append(circuit.fresh())
            for a, b in zip(first.values(name), second.values(name), strict=True):
                circuit.clauses.append([-same[-1], -a, b])
        with CircuitSolver(circuit) as solver:
            if _most(solver, circuit, [first.literal(formula), -second.literal(formula)], same, _CONFLICTS):
                return first.world(solver.model()), second.world(solver.model())
    with Inquiry(puzzle) as inquiry:
        lit, models = inquiry.encoding.literal(formula), []
        for side in (-lit, lit, -lit, lit):  # each leans towards the one before
            inquiry.solve([side])
            models.append(inquiry.model())
            inquiry.prefer([models[-1][variable] for variable in inquiry.encoding.variables()])
        return inquiry.encoding.world(models[-1]), inquiry.encoding.world(models[-2])


def _most(
    solver: CircuitSolver, circuit: Circuit, hard: list[int], soft: Sequence[int], conflicts: int = 0
) -> bool:
    """Find a model with the most soft literals. Each core gives way to a bound on its losses (OLL)."""
    wishes: dict[int, tuple[View, int] | None] = dict.fromkeys(soft)
    while not (
        found := solver.attempt([*hard, *wishes], conflicts) if conflicts else solver.solve([*hard, *wishes])
    ):
        lost = [] if found is None else [lit for lit in solver.core() if lit in wishes]
        if not lost:
            return False
        fresh = (circuit.view([-lit for lit in lost]), 0)
        bounds = [bound for lit in lost if (bound := wishes.pop(lit))] + [fresh]
        for view, most in bounds:
            if most + 1 < len(view.tally.literals):
                wishes[circuit.count(view, range(most + 2))] = view, most + 1
    return True
