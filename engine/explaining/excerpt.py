"""Cut a large puzzle down to a small one that proves one sentence.

Deny the sentence and propagate. If that ends in a contradiction, only the clues that led there are kept,
and each long chain of them gives way to one fact, a bridge.

A proof that is minimal with a bridge is minimal with the chain. The chain's variables are in no clauses but
"a implies b", "b implies c" and so on, one for each statement. Together these say only that the first
implies the last, and without any one of them they say nothing about the two.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from reason_engine.compiler import Encoding
from reason_engine.explaining.narration import Bridges
from reason_engine.explaining.theory import Bounded, Clauses
from reason_engine.explaining.trail import ASSUMED, Trail
from reason_engine.formula import TRUE, Formula, Is, implies, names_in
from reason_engine.model import Fact, Manner, Puzzle, transcript_of
from reason_engine.transcript import Statement

WIDE = 1_000  # names; a fact about more is dear to write out, so propagation goes without it
LONG = 30  # links that are worth a bridge
ENDS = 2  # links left at each end of a bridge, to show how the chain goes

_CLUES = ("fact", "statement", "rule")  # a rule's clause is named for its statement


class Excerpt(NamedTuple):
    """Facts and statements keep their names. `bridges` has the statements that each new fact stands for."""

    puzzle: Puzzle
    bridges: Bridges


def excerpt(puzzle: Puzzle, denial: Formula) -> Excerpt:
    """The part that refutes a formula, or else the whole. The puzzle itself must have a world."""
    whole = Excerpt(puzzle, {})
    if any(rule.manner is Manner.ALTERNATES for rule in puzzle.rules):
        return whole
    facts = tuple(Fact(TRUE) if len(names_in([each.formula])) > WIDE else each for each in puzzle.facts)
    said = transcript_of(puzzle)
    narrow = replace(puzzle, facts=facts, statements=said)
    encoding = Encoding(narrow, Bounded(), traced=True)
    denied = encoding.literal(denial)
    # One switch for all, so that a rule's clause waits to be read backwards, as a statement's does.
    clauses = Clauses(encoding, [1] * len(encoding.origins))
    if not (reasons := _refutation(clauses, denied)):
        return whole

    names = [each.name if each and each.kind in _CLUES else "" for each in clauses.origins]
    needed = set(reasons.values())
    cited, uses = {"", *(names[index] for index in needed)}, [0] * (encoding.circuit.variables + 1)
    for clause, name in zip(clauses.clauses, names, strict=True):
        for lit in clause if name in cited else ():
            uses[abs(lit)] += 1
    chains = list(_chains(clauses, reasons, uses))
    spans = [[reasons[lit] for lit in each[1:]] for each in chains]
    kept = {names[index] for index in needed.difference(*spans)} - {""}
    spoken = said.pick(kept)
    sources: list[Fact | Statement] = [
        *(each for n, each in enumerate(facts, 1) if f"fact {n}" in kept),
        *spoken.values(),
    ]
    formulas = [denial, *(each.formula for each in sources), *(rule.when for rule in puzzle.rules)]
    if not set(names_in(formulas)).isdisjoint(said.names):
        return whole  # the clauses took that statement's words for its truth, without citing it

    bridges = [implies(encoding.atom(each[0]), encoding.atom(each[-1])) for each in chains]
    part = _part(narrow, kept, spoken, names_in(formulas + bridges))
    return Excerpt(
        replace(part, facts=part.facts + tuple(map(Fact, bridges))),
        {
            f"fact {n}": [names[index] for index in sorted(span)]
            for n, span in enumerate(spans, len(facts) + 1)
        },
    )


def _refutation(clauses: Clauses, denied: int) -> dict[int, int]:
    """A contradiction, which is 0, then the literals that led to it, each with the clause that gave it."""
    trail = Trail(clauses, [1])
    conflict = trail.true[-denied] if -denied in trail.true else trail.extend([denied])
    if conflict is None:
        return {}
    reasons, wanted = {0: conflict}, set(clauses.clauses[conflict])
    for lit, index in reversed(trail.true.items()):
        if -lit in wanted and index != ASSUMED:
            reasons[lit] = index
            wanted.update(clauses.clauses[index])
    return reasons


def _chains(clauses: Clauses, reasons: Mapping[int, int], uses: list[int]) -> Iterator[list[int]]:
    """Long runs of literals that each follow from the last by a statement, and are in no other clause."""
    spoken = [
        clause[0] + clause[1] if len(clause) == 2 and origin and origin.kind == "rule" else 0
        for clause, origin in zip(clauses.clauses, clauses.origins, strict=True)
    ]
    run, premise = list[int](), 0
    for lit, index in chain(reasons.items(), [(0, ASSUMED)]):
        is_link = uses[abs(lit)] == 2 and spoken[index]
        if not (is_link and lit == premise):
            if len(run) > LONG + 2 * ENDS:
                yield run[ENDS : len(run) - ENDS][::-1]
            run = []
        if is_link:
            run.append(lit)
            premise = lit - spoken[index]


def _part(puzzle: Puzzle, kept: set[str], spoken: Mapping[str, Statement], spoken_of: list[str]) -> Puzzle:
    """Just the people concerned. Their other statements, and the other facts, stay as empty places."""
    said = transcript_of(puzzle)
    speakers = {each.speaker for each in spoken.values()}
    concerned = speakers | {name.rpartition(".")[0] for name in spoken_of}
    everyone = any(attribute.distinct for attribute in puzzle.attributes)
    return replace(
        puzzle,
        people=tuple(person for person in puzzle.people if everyone or person in concerned),
        facts=tuple(each if f"fact {n}" in kept else Fact(TRUE) for n, each in enumerate(puzzle.facts, 1)),
        statements=tuple(
            spoken.get(name) or Statement(speaker, Is(name))
            for name, speaker in zip(said.names, said.speakers, strict=True)
            if speaker in speakers
        ),
    )
