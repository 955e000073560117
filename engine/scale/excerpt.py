"""Cut a large puzzle down to a small one that proves one sentence.

Deny the sentence and propagate. If that ends in a contradiction, only the clues that led there are kept,
and each long chain of them gives way to one fact, a bridge.

A proof that is minimal with a bridge is minimal with the chain. The chain's variables are in no clauses but
"a implies b", "b implies c" and so on, one for each statement. Together these say only that the first
implies the last, and without any one of them they say nothing about the two.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reason_engine.model.formula import TRUE, Formula, Is, implies, names_in
from reason_engine.model.names import fact_key, owner_in
from reason_engine.model.puzzle import Fact, Manner, Puzzle, Statement, citable, numbered_facts
from reason_engine.sat.cnf import Clause
from reason_engine.sat.propagation import ASSUMED, Propagator
from reason_engine.scale.chains import Marks, Pairs, contract, links_in

WIDE = 1_000  # names; a fact about more is dear to write out, so propagation goes without it
LONG = 30  # statements that are worth a bridge
ENDS = 2  # links left at each end of a bridge, to show how the chain goes


class Compiled(NamedTuple):
    """A puzzle's clauses, and the literal of one formula about it."""

    variables: int
    clauses: Sequence[Clause]
    clues: Sequence[str]  # for each clause, the fact or statement that it is for, if any
    ruled: Sequence[int]  # the clauses that come from rules
    first: Mapping[str, int]  # for a name with two values, the literal of the second
    literal: int


def excerpt(
    puzzle: Puzzle, denial: Formula, compiled: Callable[[Puzzle, Formula], Compiled]
) -> tuple[Puzzle, dict[str, list[str]]]:
    """The part that refutes a formula, or else the whole. The puzzle itself must have a world.

    Facts and statements keep their keys. With the part come the statements that each new fact stands for.
    """
    if any(rule.manner is Manner.ALTERNATES for rule in puzzle.rules):
        return puzzle, {}
    facts = tuple(Fact(TRUE) if len(names_in([each.formula])) > WIDE else each for each in puzzle.facts)
    narrow = puzzle if facts == puzzle.facts else replace(puzzle, facts=facts)
    cnf, sources = compiled(narrow, denial), citable(narrow)
    if not (reasons := _reasons(cnf)):
        return puzzle, {}
    clues = {cnf.clues[index] for index in reasons} - {""}
    conditions = (r.when for r in puzzle.rules)
    spoken_of = names_in([denial, *(sources[each].formula for each in clues), *conditions])
    if not puzzle.testimony.keys().isdisjoint(spoken_of):
        return puzzle, {}  # the clauses took that statement's words for its truth, without citing it
    bridges = list(_bridges(narrow, cnf, clues))
    kept = clues.difference(*(names for _, names in bridges))
    formulas = [denial, *(sources[each].formula for each in kept), *(rule.when for rule in puzzle.rules)]
    part = part_of(narrow, kept, names_in(formulas + [bridge for bridge, _ in bridges]))
    spans = {fact_key(number): names for number, (_, names) in enumerate(bridges, len(facts) + 1)}
    return replace(part, facts=part.facts + tuple(Fact(bridge) for bridge, _ in bridges)), spans


def _reasons(cnf: Compiled) -> list[int]:
    """The clauses that lead from the literal to a contradiction, if propagation finds one."""
    propagator = Propagator(cnf.clauses, reluctant=set(cnf.ruled))  # take speakers at their word first
    true = propagator.true
    conflict = true[-cnf.literal] if -cnf.literal in true else propagator.extend([cnf.literal])
    if conflict is None:
        return []
    reasons, wanted = [conflict], set(cnf.clauses[conflict])
    for lit, index in reversed(true.items()):
        if -lit in wanted and index != ASSUMED:
            reasons.append(index)
            wanted.update(cnf.clauses[index])
    return reasons


def _bridges(puzzle: Puzzle, cnf: Compiled, clues: set[str]) -> Iterator[tuple[Formula, list[str]]]:
    """Among the clauses of just these clues, and of the declarations and gates."""
    size, in_force = cnf.variables, {n for n, clue in enumerate(cnf.clues) if not clue or clue in clues}
    rows = [index for index in cnf.ruled if index in in_force and len(cnf.clauses[index]) == 2]
    unknowns = {lit: name for name, lit in cnf.first.items() if name not in puzzle.testimony}
    others = chain([cnf.literal], *(cnf.clauses[index] for index in in_force.difference(rows)))
    elsewhere = ~np.isin(abs(np.arange(-size, size + 1)), list(unknowns))
    elsewhere[np.fromiter(others, np.intp) + size] = True
    literals = np.fromiter(chain.from_iterable(cnf.clauses[index] for index in rows), np.intp)

    def atom(lit: int) -> Is:
        return Is(unknowns[abs(lit)], puzzle.domains[unknowns[abs(lit)]][lit > 0])

    for left, right, span in _long_chains(literals.reshape(-1, 2).T + size, elsewhere):
        yield implies(atom(size - left), atom(right - size)), [cnf.clues[rows[n]] for n in span.tolist()]


def _long_chains(pairs: Pairs, elsewhere: Marks) -> Iterator[tuple[int, int, NDArray[np.intp]]]:
    """The middle of each: the two literals of the clause that stands for it, and its rows.

    Those two are links themselves, which makes them values of unknowns that have two.
    """
    links = links_in(pairs, elsewhere)
    inner = links.copy()
    for _ in range(ENDS + 1):
        inner[pairs.compress(~inner.take(pairs).all(axis=0), axis=1)] = False
        inner &= inner[::-1].copy()
    clauses, members, _ = contract(pairs, inner)
    order, sizes = members.argsort(kind="stable"), np.bincount(members + 1)
    stops = sizes.cumsum()
    for number in np.flatnonzero((sizes[1:] >= LONG) & links.take(clauses).all(axis=0)):
        yield int(clauses[0, number]), int(clauses[1, number]), order[stops[number] : stops[number + 1]]


def part_of(puzzle: Puzzle, kept: set[str], spoken_of: list[str]) -> Puzzle:
    """Just the people concerned. Their other statements, and the other facts, stay as empty places."""
    speakers = {puzzle.testimony[name].speaker for name in chain(kept, spoken_of) if name in puzzle.testimony}
    concerned = {*speakers, *(owner_in(name, each.name) for name in spoken_of for each in puzzle.attributes)}
    everyone = any(attribute.distinct for attribute in puzzle.attributes)
    return replace(
        puzzle,
        people=puzzle.people if everyone else tuple(filter(concerned.__contains__, puzzle.people)),
        facts=tuple(each if name in kept else Fact(TRUE) for name, each in numbered_facts(puzzle).items()),
        statements=tuple(
            each if name in kept else Statement(each.speaker, Is(name))
            for name, each in puzzle.testimony.items()
            if each.speaker in speakers
        ),
    )
