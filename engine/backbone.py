"""Find the literals that are true in every model of a formula.

The literals of one model are the candidates. Ask the solver to refute the next one, with its phases
set against all the others. Either it cannot, which is quick because no model is built, and the
literal is forced; or its model strikes out every candidate that it contradicts. After a run of
forced literals, one clause asks whether any of the rest can flip.

That is enough while the solver has little to search and each model strikes out a good share.
For when it is not:

1. a formula with many two-literal clauses is thinned out before any solver sees it (see `thinning`);
2. what is easily forced without the large head counts is found first, since they slow every step;
3. what the forced literals imply is taken out, and independent parts of the rest go to small solvers
   of their own (see `parts`);
4. once the phases lead the solver astray, it is pointed at the last model instead;
5. a formula that does not split has the neighbours of its models searched (see `moves`).
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from reason_engine.moves import Moves
from reason_engine.packing import Rows
from reason_engine.parts import PART, Cnf, Part, given, implied, split
from reason_engine.sat import DEFAULT_SOLVER, HastySolver, Solver, TooHard

PAIRS = 10_000  # two-literal clauses in tables; with fewer, thinning does not pay for importing NumPy
PATIENCE = 8  # poor models to put up with before doing more
STREAK = 32  # forced literals in a row before asking about all the rest
SAMPLE = 32  # candidates to try moves on, for each poor model so far

_NewSolver: TypeAlias = Callable[[], Solver]


def backbone(cnf: Cnf, wanted: Sequence[int], solver_name: str = DEFAULT_SOLVER) -> list[int] | None:
    """The forced literals among the `wanted` variables, or None if there is no model."""
    rows = cnf.clauses
    if isinstance(rows, Rows) and sum(len(table[0]) for table in rows.tables if len(table) == 2) > PAIRS:
        from reason_engine.thinning.remainder import thinned

        return thinned(cnf, rows, wanted, partial(_by_stages, solver_name=solver_name))
    return _by_stages(cnf, wanted, solver_name)


def _by_stages(cnf: Cnf, wanted: Sequence[int], solver_name: str) -> list[int] | None:
    easy = _without_head_counts(cnf, wanted, solver_name)
    if easy is None:
        return None
    if easy:
        cnf, settled = given(cnf, easy), set(map(abs, easy))
        wanted = [variable for variable in wanted if variable not in settled]
        if any(bound.most < 0 for bound in cnf.bounds):
            return None
    rest = _forced(cnf, wanted, partial(Solver, solver_name))
    return None if rest is None else easy + rest


def _without_head_counts(cnf: Cnf, wanted: Sequence[int], solver_name: str) -> list[int] | None:
    small = [bound for bound in cnf.bounds if len(bound.literals) <= PART]
    if len(small) == len(cnf.bounds):
        return []
    try:
        return _forced(cnf._replace(bounds=small), wanted, partial(HastySolver, solver_name))
    except TooHard:  # the head counts may be what makes it easy
        return []


def _forced(cnf: Cnf, wanted: Sequence[int], new_solver: _NewSolver) -> list[int] | None:
    with new_solver() as solver:
        solver.declare(cnf.variables)
        solver.add(cnf.clauses, cnf.bounds)
        found = solver.attempt(()) if solver.punctual else None
        if found is None and (parts := split(cnf, wanted)):
            return _by_parts(parts, new_solver)
        if not (solver.solve() if found is None else found):
            return None
        return _Search(cnf, solver, new_solver).run(wanted)


def _by_parts(parts: list[Part], new_solver: _NewSolver) -> list[int] | None:
    forced = []
    for part in parts:
        if (found := _forced(part.cnf, part.wanted, new_solver)) is None:
            return None
        forced += part.in_whole(found)
    return forced


class _Search:
    """The search of one formula, on a solver that has just found a model."""

    def __init__(self, cnf: Cnf, solver: Solver, new_solver: _NewSolver) -> None:
        self._cnf, self._solver, self._new_solver = cnf, solver, new_solver
        self._variables = cnf.variables
        self._moves: Moves | None = None
        self._bold = True  # whether the phases are set against the candidates

    def run(self, wanted: Sequence[int]) -> list[int]:
        model = self._solver.model()
        candidates = [model[variable] for variable in wanted]
        forced: list[int] = []
        poor, next_effort = 0, PATIENCE
        while self._refute_one(model, candidates, forced):
            model, before = self._solver.model(), len(candidates)
            candidates = [lit for lit in candidates if model[abs(lit)] == lit]
            poor += _few_struck(before, candidates)
            if poor == next_effort:
                if self._moves is None:
                    known = implied(self._cnf.clauses, forced)
                    forced += filter(known.__contains__, candidates)
                    candidates, rest = (
                        [lit for lit in candidates if lit not in known],
                        given(self._cnf, known),
                    )
                    if parts := split(rest, [abs(lit) for lit in candidates]):
                        return forced + (_by_parts(parts, self._new_solver) or [])
                    self._moves = Moves(rest.clauses, rest.bounds)
                before, candidates = len(candidates), self._moves.survivors(model, candidates, SAMPLE * poor)
                next_effort = poor * 2 if _few_struck(before, candidates) else poor + 1
        return forced

    def _refute_one(self, model: list[int], candidates: list[int], forced: list[int]) -> bool:
        """Move candidates to `forced` until a model refutes one; False if they run out first."""
        solver = self._solver
        solver.prefer([-lit for lit in candidates] if self._bold else model[1:])
        enough = len(forced) + STREAK
        while candidates:
            query = (-candidates[-1],)
            found = solver.attempt(query) if self._bold else solver.solve(query)
            if found:
                return True
            if found is None:
                self._bold = False
                solver.prefer(model[1:])
                continue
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
