"""Cut a contradictory set of assumptions down until none can be dropped: a minimal unsatisfiable subset.

Drop one. If the rest still contradict, keep only the solver's core. If not, it is needed, and the
model breaks it alone. In a long chain, changing that model a little often breaks only the next
link, which is then needed too, with no call to the solver (model rotation).
"""

from collections.abc import Sequence

from reason_engine.sat.incremental import CircuitSolver
from reason_engine.sat.local_search import LocalSearch

ROTATE_FROM = 24  # assumptions
_FLIPS = 6  # for one rotation


def core(solver: CircuitSolver, fixed: Sequence[int], candidates: Sequence[int]) -> list[int] | None:
    """Some of the candidates that contradict `fixed`, or None if all of them together do not."""
    if solver.solve([*fixed, *candidates]):
        return None
    found = set(solver.core())
    return [lit for lit in candidates if lit in found]


def shrink(solver: CircuitSolver, fixed: Sequence[int], candidates: Sequence[int]) -> list[int]:
    """A minimal part of the candidates that contradicts `fixed`. The last ones are dropped first."""
    kept = core(solver, fixed, candidates)
    assert kept is not None, "a step that was about to be told does not hold"
    needed, moves = set[int](), None
    while last := next((lit for lit in reversed(kept) if lit not in needed), 0):
        smaller = core(solver, fixed, [lit for lit in kept if lit != last])
        if smaller is not None:
            kept = smaller
            continue
        needed.add(last)
        if len(kept) - len(needed) > ROTATE_FROM:
            moves = moves or LocalSearch(solver.cnf())
            moves.start(solver.model(), _FLIPS)
            needed |= _rotate(moves, last, {*fixed, *needed}, set(kept))
    return kept


def _rotate(moves: LocalSearch, start: int, fixed: set[int], kept: set[int]) -> set[int]:
    """`fixed`, and each other assumption that a model nearby breaks alone. This one breaks only `start`."""
    stack = [(start, moves.remedies(-start), list[int]())]  # what is broken, flips to try, the move here
    while stack:
        broken, options, way_here = stack[-1]
        if not options:
            moves.undo(way_here)
            stack.pop()
        elif (option := options.pop()) not in fixed:
            dropped = moves.move([-broken, option], _FLIPS, fixed)
            if len(lost := kept.intersection(dropped)) == 1:
                fixed |= lost
                stack.append((min(lost), moves.remedies(-min(lost)), dropped))
            else:
                moves.undo(dropped)
    return fixed & kept
