"""The only module that imports PySAT.

The solver `auto` starts as MiniCard, which loads quickly, keeps to small budgets and has a native head count.
If a search turns out hard, and the formula is all clauses, it starts again as Glucose 4.2.
"""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Self

from pysat import solvers

from reason_engine.deadline import check_time
from reason_engine.errors import InputError
from reason_engine.sat.cnf import AtMost, Clause, Cnf

# Each gives cores, and takes phases and budgets.
SOLVERS = {
    "auto": solvers.Minicard,
    "minicard": solvers.Minicard,
    "minisat22": solvers.Minisat22,
    "glucose4": solvers.Glucose4,
    "gluecard4": solvers.Gluecard4,
}
DEFAULT_SOLVER = "auto"

_NATIVE_CARDINALITY = ("auto", "minicard", "gluecard4")
_SLICE = 0.15  # seconds, roughly, between two chances for Python to act on Ctrl-C or a time limit
FIRST_SLICE = 20  # conflicts
_HASTE = 500  # conflicts
HARD = 500  # conflicts in one search
_MOVABLE = 300_000  # clauses; with more, Glucose can be too long between two looks at its budget
_BLOCK = 50_000  # clauses to add between two looks at the clock


def counts_natively(solver: str) -> bool:
    """Whether this solver has a cardinality constraint of its own."""
    return solver in _NATIVE_CARDINALITY


class Solver:
    """An incremental solver. Use it as a context manager."""

    def __init__(self, name: str = DEFAULT_SOLVER) -> None:
        if name not in SOLVERS:
            raise InputError(f"unknown solver {name!r}: choose from {', '.join(SOLVERS)}")
        self._backend = SOLVERS[name]()
        # Whether it keeps to a small budget. Glucose looks only when it restarts, which on a large
        # formula of many easy parts is never.
        self.punctual = name.startswith(("auto", "mini"))
        self._kept: list[Clause] | None = [] if name == "auto" else None  # while Glucose could take over

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._release()

    def _release(self) -> None:
        # PySAT frees, then forgets. With Ctrl-C in between, its finaliser would free again and crash.
        delete, self._backend.delete = self._backend.delete, lambda: None
        delete()

    def declare(self, variables: int) -> None:
        """Make variables known. A model stops at the highest one that the solver has seen."""
        if variables:
            self.add([[variables, -variables]])

    def add(self, clauses: Sequence[Clause], bounds: Iterable[AtMost] = ()) -> None:
        add_clause = self._backend.add_clause
        for start in range(0, len(clauses), _BLOCK):
            check_time()
            for clause in clauses[start : start + _BLOCK]:
                add_clause(clause)
        for literals, most in bounds:
            self._backend.add_atmost(literals, most)
            self._kept = None
        if self._kept is not None and len(self._kept) + len(clauses) <= _MOVABLE:
            self._kept += clauses
        else:
            self._kept = None

    def load(self, cnf: Cnf) -> None:
        self.declare(cnf.variables)
        self.add(cnf.clauses, cnf.bounds)

    def prefer(self, literals: Sequence[int], then: Sequence[int] = ()) -> None:
        """Decide these variables first, and this way, and `then` the others that are listed."""
        self._backend.set_phases([*then, *literals])
        later = dict.fromkeys(map(abs, then), 0.5)
        self._backend.set_activities(later | dict.fromkeys(map(abs, literals), 1.0))

    def attempt(self, assumptions: Sequence[int], conflicts: int = FIRST_SLICE) -> bool | None:
        """Whether there is a model, or None if that many conflicts did not decide it."""
        check_time()
        self._backend.conf_budget(conflicts)
        found: bool | None = self._backend.solve_limited(assumptions, expect_interrupt=True)
        return found

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        # PySAT's plain solve() takes over SIGINT and leaves it blocked, so search in slices.
        conflicts, spent, start = FIRST_SLICE, 0, monotonic()
        while (found := self.attempt(assumptions, conflicts)) is None:
            if (found := self._between_slices(assumptions, conflicts)) is not None:
                break
            # Glucose rates what it learns by decision levels, and each assumption is one.
            if (spent := spent + conflicts) >= HARD and len(assumptions) <= 1:
                self._hand_over()
            before, start = start, monotonic()
            conflicts = conflicts * 2 if start - before < _SLICE else max(FIRST_SLICE, conflicts * 2 // 3)
        return found

    def _hand_over(self) -> None:
        if (clauses := self._kept) is not None:
            self._release()
            self._backend, self._kept, self.punctual = solvers.Glucose42(), None, False
            for clause in clauses:  # with no look at the clock, which would leave half a formula
                self._backend.add_clause(clause)

    def _between_slices(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """A chance to try another way, after so many more conflicts have not decided."""
        return None

    def model(self) -> list[int]:
        """The last model: item v is the true literal of variable v."""
        model: list[int] = self._backend.get_model()
        model.insert(0, 0)
        return model

    def core(self) -> list[int]:
        """Assumptions that were enough to make the last call fail."""
        return self._backend.get_core() or []


class TooHard(Exception):
    pass


class HastySolver(Solver):
    """A solver for work that is worth doing only if it is easy. Otherwise it raises `TooHard`."""

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        if (found := self.attempt(assumptions, _HASTE)) is None:
            raise TooHard
        return found
