"""Cut a formula into parts that share no variable."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from reason_engine.sat.cnf import Clause, Cnf, Sum

PART = 1000  # variables; cutting off fewer gains little
PACK = 100  # small pieces share a part up to this size, as each model and restart costs all of a part


class Part(NamedTuple):
    """Variable v of `cnf` is variable `original[v]` of the whole."""

    cnf: Cnf
    original: Sequence[int]
    wanted: list[int]

    def in_whole(self, literals: Iterable[int]) -> list[int]:
        original = self.original
        return [original[lit] if lit > 0 else -original[-lit] for lit in literals]


def split(cnf: Cnf, wanted: Sequence[int]) -> list[Part] | None:
    """The parts, each with its share of the `wanted` variables; None if cutting would gain little."""
    if cnf.variables <= 2 * PART:
        return None
    piece = _pieces(cnf)
    members: dict[int, list[int]] = {}
    for variable in range(1, cnf.variables + 1):
        members.setdefault(piece[variable], []).append(variable)
    if max(map(len, members.values())) > cnf.variables - PART:
        return None

    originals = [[0]]
    part_of = [0] * len(piece)
    number = [0] * (2 * len(piece))  # by literal: a negative one counts from the end
    for variables in members.values():
        if len(originals[-1]) > 1 and len(originals[-1]) + len(variables) > PACK:
            originals.append([0])
        for new, old in enumerate(variables, len(originals[-1])):
            number[old], number[-old], part_of[old] = new, -new, len(originals) - 1
        originals[-1] += variables
    clauses, sums = [list[Clause]() for _ in originals], [list[Sum]() for _ in originals]
    parts = [Part(Cnf(len(old) - 1, clauses[n], [], sums[n]), old, []) for n, old in enumerate(originals)]
    for clause in cnf.clauses:
        clauses[part_of[abs(clause[0])]].append([number[lit] for lit in clause])
    for counted, most in cnf.bounds:
        parts[part_of[abs(counted[0])]].cnf.bounds.append(([number[lit] for lit in counted], most))
    for counted, most, guard in cnf.sums:
        if len(homes := {part_of[abs(lit)] for lit in (*counted, guard) if lit}) == 1:
            sums[homes.pop()].append(([number[lit] for lit in counted], most, number[guard]))
    for variable in wanted:
        parts[part_of[variable]].wanted.append(number[variable])
    return parts


def _pieces(cnf: Cnf) -> list[int]:
    """For each variable, the lowest one that it is connected to (union-find with path halving)."""
    leader = list(range(cnf.variables + 1))
    for literals in chain(cnf.clauses, (counted for counted, _ in cnf.bounds)):
        root = 0
        for variable in map(abs, literals):
            while leader[variable] != variable:
                leader[variable] = variable = leader[leader[variable]]
            if variable > root > 0:
                leader[variable] = root
            elif variable != root:
                leader[root] = root = variable
    for variable in range(1, len(leader)):
        leader[variable] = leader[leader[variable]]
    return leader
