"""Find the literals that are true in every model of a formula.

The literals of one model are the candidates. Ask the solver to refute the next one, with its phases
set against all the others. Either it cannot, which is quick because no model is built, and the
literal is forced; or its model strikes out every candidate that it contradicts. After a run of
forced literals, one clause asks whether any of the rest can flip.

That is enough while the solver has little to search and each model strikes out a good share.
When it is not:

1. independent parts of the formula go to small solvers of their own (see `parts`);
2. what is forced without a large head count is found first, since the count slows every step;
3. a formula that does not split has the neighbours of its models searched (see `moves`).
"""

from collections.abc import Iterator, Sequence

from reason_engine.moves import Moves
from reason_engine.parts import PART, Cnf, Part, given, split
from reason_engine.sat import DEFAULT_SOLVER, Solver

PATIENCE = 8  # poor models to put up with before doing more
STREAK = 32  # forced literals in a row before asking about all the rest


def backbone(cnf: Cnf, wanted: Sequence[int], solver_name: str = DEFAULT_SOLVER) -> list[int] | None:
    """The forced literals among the `wanted` variables, or None if there is no model."""
    with Solver(solver_name) as solver:
        solver.declare(cnf.variables)
        solver.add(cnf.clauses, cnf.bounds)
        found = solver.attempt(()) if solver.punctual else None
        if found is None and (parts := split(cnf, wanted)):
            return _by_parts(parts, solver_name)
        if found is None and any(len(bound.literals) > PART for bound in cnf.bounds):
            forced = backbone(cnf._replace(bounds=[]), wanted, solver_name)
            if forced is None or forced:
                return forced and _given(cnf, forced, wanted, solver_name)
        if not (solver.solve() if found is None else found):
            return None
        return _Search(cnf, solver, solver_name).run(wanted)


def _given(cnf: Cnf, forced: list[int], wanted: Sequence[int], solver_name: str) -> list[int] | None:
    """Start afresh on what is left once these literals are true."""
    rest, settled = given(cnf, forced), set(map(abs, forced))
    if any(bound.most < 0 for bound in rest.bounds):
        return None
    more = backbone(rest, [variable for variable in wanted if variable not in settled], solver_name)
    return None if more is None else forced + more


def _by_parts(parts: Iterator[Part], solver_name: str) -> list[int] | None:
    forced = []
    for cnf, original, wanted in parts:
        if (found := backbone(cnf, wanted, solver_name)) is None:
            return None
        forced += [original[lit] if lit > 0 else -original[-lit] for lit in found]
    return forced


class _Search:
    """The search of one formula, on a solver that has just found a model."""

    def __init__(self, cnf: Cnf, solver: Solver, solver_name: str) -> None:
        self._cnf, self._solver, self._solver_name = cnf, solver, solver_name
        self._variables = cnf.variables
        self._moves: Moves | None = None

    def run(self, wanted: Sequence[int]) -> list[int]:
        model = self._solver.model()
        candidates = [model[variable] for variable in wanted]
        forced: list[int] = []
        poor, next_effort = 0, PATIENCE
        while self._refute_one(candidates, forced):
            model, before = self._solver.model(), len(candidates)
            candidates = [lit for lit in candidates if model[abs(lit)] == lit]
            poor += _few_struck(before, candidates)
            if poor == next_effort:
                if self._moves is None:
                    rest = given(self._cnf, forced)
                    if parts := split(rest, [abs(lit) for lit in candidates]):
                        return forced + (_by_parts(parts, self._solver_name) or [])
                    self._moves = Moves(rest.clauses, rest.bounds)
                before, candidates = len(candidates), self._moves.survivors(model, candidates)
                next_effort = poor * 2 if _few_struck(before, candidates) else poor + 1
        return forced

    def _refute_one(self, candidates: list[int], forced: list[int]) -> bool:
        """Move candidates to `forced` until a model refutes one; False if they run out first."""
        solver = self._solver
        solver.prefer([-lit for lit in candidates])
        enough = len(forced) + STREAK
        while candidates:
            if solver.solve((-candidates[-1],)):
                return True
            forced.append(candidates.pop())
            if len(forced) == enough and len(forced) < len(candidates) and solver.punctual:
                self._variables += 1
                solver.add([[-self._variables, *(-lit for lit in candidates)]])
                found = solver.attempt([self._variables])
                if found:
                    return True
                if found is False:
                    forced += candidates
                    break
                solver.add([[-self._variables]])
        return False


def _few_struck(before: int, candidates: list[int]) -> bool:
    return len(candidates) * 8 > before * 7
