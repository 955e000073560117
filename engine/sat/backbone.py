"""Find the literals that are true in every model of a formula.

The literals of one model are the candidates. Ask the solver to refute the next one, with its phases
set against all the others. Either it cannot, which is quick because no model is built, and the
literal is forced; or its model strikes out every candidate that it contradicts. After a run of
forced literals, one clause asks whether any of the rest can flip.

That is enough while the solver has little to search and each model strikes out a good share.
For when it is not:

1. what is easily forced without the large head counts is found first, since they slow every step;
2. what the forced literals imply is taken out, and independent parts of the rest go to small solvers
   of their own (see `components`);
3. once the phases lead the solver astray, it decides all that is wanted before any gate, which lets a count
   propagate; if that fails too, it is pointed at the last model instead;
4. a formula that does not split has the neighbours of its models searched (see `local_search`).
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from typing import TypeAlias

from reason_engine.sat.arithmetic import SummingSolver
from reason_engine.sat.cnf import Cnf, given
from reason_engine.sat.components import PART, Part, split
from reason_engine.sat.local_search import LocalSearch
from reason_engine.sat.propagation import Propagator
from reason_engine.sat.solver import DEFAULT_SOLVER, HastySolver, Solver, TooHard

PATIENCE = 8  # poor models to put up with before doing more
STREAK = 32  # forced literals in a row before asking about all the rest
FLIPS = 24  # for one move, unless the candidates are few
SAMPLE = 32  # candidates to try moves on, for each poor model so far

_NewSolver: TypeAlias = Callable[[], Solver]


def backbone(cnf: Cnf, wanted: Sequence[int], solver_name: str = DEFAULT_SOLVER) -> list[int] | None:
    """The forced literals among the `wanted` variables, or None if there is no model."""
    easy = _without_head_counts(cnf, wanted, solver_name)
    if easy is None:
        return None
    if easy:
        cnf, settled = given(cnf, easy), set(map(abs, easy))
        wanted = [variable for variable in wanted if variable not in settled]
        if any(most < 0 for _, most in cnf.bounds):
            return None
    rest = _forced(cnf, wanted, partial(SummingSolver, solver_name))
    return None if rest is None else easy + rest


def _without_head_counts(cnf: Cnf, wanted: Sequence[int], solver_name: str) -> list[int] | None:
    small = [(counted, most) for counted, most in cnf.bounds if len(counted) <= PART]
    if len(small) == len(cnf.bounds):
        return []
    try:
        return _forced(cnf._replace(bounds=small), wanted, partial(HastySolver, solver_name))
    except TooHard:  # the head counts may be what makes it easy
        return []


def _forced(cnf: Cnf, wanted: Sequence[int], new_solver: _NewSolver) -> list[int] | None:
    with new_solver() as solver:
        solver.load(cnf)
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
        self._moves: LocalSearch | None = None
        self._bold = True  # whether the phases are set against the candidates
        self._wanted: Sequence[int] = ()
        self._inputs_first = False

    def run(self, wanted: Sequence[int]) -> list[int]:
        model, self._wanted = self._solver.model(), wanted
        candidates = [model[variable] for variable in wanted]
        forced: list[int] = []
        poor, next_effort = 0, PATIENCE
        while self._refute_one(model, candidates, forced):
            model, before = self._solver.model(), len(candidates)
            candidates = [lit for lit in candidates if model[abs(lit)] == lit]
            poor += _few_struck(before, candidates)
            if poor == next_effort:
                if self._moves is None:
                    propagator = Propagator(self._cnf.clauses)
                    propagator.extend(forced)
                    known = propagator.true
                    forced += filter(known.__contains__, candidates)
                    candidates = [lit for lit in candidates if lit not in known]
                    rest = given(self._cnf, known)
                    if parts := split(rest, [abs(lit) for lit in candidates]):
                        return forced + (_by_parts(parts, self._new_solver) or [])
                    self._moves = LocalSearch(rest)
                before, candidates = len(candidates), _survivors(self._moves, model, candidates, poor)
                next_effort = poor * 2 if _few_struck(before, candidates) else poor + 1
        return forced

    def _aim(self, model: list[int], candidates: list[int]) -> None:
        if self._bold:
            inputs = [model[variable] for variable in self._wanted] if self._inputs_first else ()
            self._solver.prefer([-lit for lit in candidates], inputs)
        else:
            self._solver.prefer(model[1:])

    def _refute_one(self, model: list[int], candidates: list[int], forced: list[int]) -> bool:
        """Move candidates to `forced` until a model refutes one; False if they run out first."""
        solver = self._solver
        self._aim(model, candidates)
        enough = len(forced) + STREAK
        while candidates:
            query = (-candidates[-1],)
            found = solver.attempt(query) if self._bold else solver.solve(query)
            if found:
                return True
            if found is None:
                self._bold, self._inputs_first = not self._inputs_first, True
                self._aim(model, candidates)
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


def _survivors(moves: LocalSearch, model: list[int], candidates: list[int], poor: int) -> list[int]:
    """The candidates, all true in the model, that no model nearby refutes.

    A forced one uses up all its flips in vain, so a sample shows first how many flips are of use.
    The last few get more flips, at about the cost of one model from the solver for them all.
    """
    refuted: set[int] = set()

    def refute(some: list[int], flips: int) -> int:
        """The result is the most flips that a model took."""
        most = 0
        for candidate in some:
            if candidate not in refuted and (dropped := moves.move([candidate], flips)):
                refuted.update(dropped)
                most = max(most, len(dropped))
                moves.undo(dropped)
        return most

    flips = max(FLIPS, 4 * isqrt(len(model) // (len(candidates) + 1)))
    moves.start(model, flips)
    stride = len(candidates) // (SAMPLE * poor)
    flips = refute(candidates[::stride], flips) if stride > 1 else flips
    refute(candidates if flips else [], flips)
    return [lit for lit in candidates if lit not in refuted]


def _few_struck(before: int, candidates: list[int]) -> bool:
    return len(candidates) * 8 > before * 7
