"""Take out of a formula what is known, and cut it into parts that share no variable."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from reason_engine.circuit import AtMost, Clause

PART = 1000  # variables; cutting off fewer gains little
PACK = 100  # small pieces share a part up to this size, as each model and restart costs all of a part


class Cnf(NamedTuple):
    variables: int
    clauses: Iterable[Clause]  # can be gone through more than once
    bounds: list[AtMost]


class Part(NamedTuple):
    """Variable v of `cnf` is variable `original[v]` of the whole."""

    cnf: Cnf
    original: Sequence[int]
    wanted: list[int]

    def in_whole(self, literals: Iterable[int]) -> list[int]:
        original = self.original
        return [original[lit] if lit > 0 else -original[-lit] for lit in literals]


def implied(formula: Iterable[Clause], literals: list[int]) -> set[int]:
    """These literals, which some model has, and all that unit propagation adds to them."""
    clauses = list(formula)
    holding: dict[int, list[int]] = defaultdict(list)
    for index, clause in enumerate(clauses):
        for lit in clause:
            holding[lit].append(index)
    unrefuted, true = list(map(len, clauses)), set(literals)
    queue = list(true)
    for lit in queue:
        for index in holding.get(-lit, ()):
            unrefuted[index] -= 1
            if unrefuted[index] == 1 and true.isdisjoint(clauses[index]):
                queue += [last for last in clauses[index] if -last not in true]
                true.add(queue[-1])
    return true


def given(cnf: Cnf, literals: Collection[int]) -> Cnf:
    """What is left of a formula once these literals, which some model has, are true."""
    true = set(literals)
    fixed = true | {-lit for lit in literals}
    clauses = [
        clause if fixed.isdisjoint(clause) else [lit for lit in clause if lit not in fixed]
        for clause in cnf.clauses
        if true.isdisjoint(clause)
    ]
    bounds = [
        AtMost([lit for lit in counted if lit not in fixed], most - len(true.intersection(counted)))
        for counted, most in cnf.bounds
    ]
    return Cnf(cnf.variables, clauses, [bound for bound in bounds if bound.most < len(bound.literals)])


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
    clauses = [list[Clause]() for _ in originals]
    parts = [Part(Cnf(len(old) - 1, own, []), old, []) for own, old in zip(clauses, originals, strict=True)]
    for clause in cnf.clauses:
        clauses[part_of[abs(clause[0])]].append([number[lit] for lit in clause])
    for counted, most in cnf.bounds:
        parts[part_of[abs(counted[0])]].cnf.bounds.append(AtMost([number[lit] for lit in counted], most))
    for variable in wanted:
        parts[part_of[variable]].wanted.append(number[variable])
    return parts


def _pieces(cnf: Cnf) -> list[int]:
    """For each variable, the lowest one that it is connected to (union-find with path halving)."""
    leader = list(range(cnf.variables + 1))
    for literals in chain(cnf.clauses, (bound.literals for bound in cnf.bounds)):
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
