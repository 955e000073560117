"""Find the literals that are true in every model of a formula.

The literals of one model are the candidates. Ask the solver to refute the next one, with its phases
set against all the others. Either it cannot, which is quick because no model is built, and the
literal is forced; or its model strikes out every candidate that it contradicts.

That is enough while each model strikes out a good share. When models stop paying for themselves:

1. the formula falls apart into independent parts, which go to small solvers of their own;
2. a part that does not split has the neighbours of each model searched (see `moves`).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reason_engine.circuit import AtMost, Clause
from reason_engine.moves import Moves
from reason_engine.sat import DEFAULT_SOLVER, Solver

PART = 1000  # variables for each small solver
PATIENCE = 12  # poor models to put up with before doing more


class Cnf(NamedTuple):
    variables: int
    clauses: list[Clause]
    bounds: list[AtMost]


def backbone(cnf: Cnf, wanted: Sequence[int], solver_name: str = DEFAULT_SOLVER) -> list[int] | None:
    """The forced literals among the `wanted` variables, or None if there is no model."""
    with Solver(solver_name) as solver:
        solver.prefer([cnf.variables] if cnf.variables else [])
        solver.add(cnf.clauses, cnf.bounds)
        if not solver.solve():
            return None
        model = solver.model()
        candidates = [model[variable] for variable in wanted]
        forced: list[int] = []
        moves = None
        poor, next_effort = 0, PATIENCE
        solver.prefer([-lit for lit in candidates])
        while candidates:
            candidate = candidates.pop()
            if not solver.solve((-candidate,)):
                forced.append(candidate)
                continue
            model, before = solver.model(), len(candidates)
            candidates = [lit for lit in candidates if model[abs(lit)] == lit]
            poor += len(candidates) * 8 > before * 7
            if poor == next_effort:
                if moves is None and len(parts := _split(cnf, forced, candidates)) > 1:
                    return forced + [lit for part in parts for lit in _solve_part(*part, solver_name)]
                moves, before = moves or Moves(cnf.clauses, cnf.bounds), len(candidates)
                candidates = moves.survivors(model, candidates)
                next_effort = poor + 1 if len(candidates) * 8 < before * 7 else poor * 2
            solver.prefer([-lit for lit in candidates])
        return forced


def _solve_part(cnf: Cnf, candidates: list[int], solver_name: str) -> Iterator[int]:
    """Find the forced candidates of one part, with its variables numbered from 1."""
    members = [*cnf.clauses, *(bound.literals for bound in cnf.bounds), candidates]
    old = [0, *{abs(lit) for literals in members for lit in literals}]
    new = {sign * variable: sign * n for n, variable in enumerate(old) for sign in (1, -1)}
    small = Cnf(
        len(old) - 1,
        [[new[lit] for lit in clause] for clause in cnf.clauses],
        [AtMost([new[lit] for lit in literals], most) for literals, most in cnf.bounds],
    )
    for lit in backbone(small, [new[abs(lit)] for lit in candidates], solver_name) or ():
        yield old[lit] if lit > 0 else -old[-lit]


def _split(cnf: Cnf, forced: list[int], candidates: list[int]) -> list[tuple[Cnf, list[int]]]:
    """What the forced literals leave of the formula, in independent parts, each with its candidates."""
    if cnf.variables <= PART:
        return []
    true = set(forced)
    fixed = true | {-lit for lit in forced}
    clauses = [
        clause if fixed.isdisjoint(clause) else [lit for lit in clause if lit not in fixed]
        for clause in cnf.clauses
        if true.isdisjoint(clause)
    ]
    bounds = [
        AtMost([lit for lit in literals if lit not in fixed], most - len(true.intersection(literals)))
        for literals, most in cnf.bounds
    ]
    bounds = [bound for bound in bounds if bound.most < len(bound.literals)]

    leader = list(range(cnf.variables + 1))
    size = [1] * len(leader)

    def find(lit: int) -> int:
        variable = abs(lit)
        while leader[variable] != variable:
            leader[variable] = variable = leader[leader[variable]]
        return variable

    for literals in [*clauses, *(bound.literals for bound in bounds)]:
        root = find(literals[0])
        for lit in literals[1:]:
            if (other := find(lit)) != root:
                leader[other] = root
                size[root] += size[other]

    parts: list[tuple[Cnf, list[int]]] = []
    part_of: dict[int, tuple[Cnf, list[int]]] = {}
    room = 0
    for lit in candidates:
        if (root := find(lit)) not in part_of:
            if size[root] > room:
                parts.append((Cnf(0, [], []), []))
                room = PART
            part_of[root] = parts[-1]
            room -= size[root]
        part_of[root][1].append(lit)
    for clause in clauses:
        if part := part_of.get(find(clause[0])):
            part[0].clauses.append(clause)
    for bound in bounds:
        if part := part_of.get(find(bound.literals[0])):
            part[0].bounds.append(bound)
    return parts
