"""Cut a large puzzle down to a small one that proves one sentence.

Deny the sentence and propagate. If that ends in a contradiction, only the clues that led there are kept,
and each long chain of them gives way to one fact, a bridge.

A proof that is minimal with a bridge is minimal with the chain. The chain's variables are in no clauses but
"a implies b", "b implies c" and so on, one for each statement. Together these say only that the first
implies the last, and without any one of them they say nothing about the two.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from reason_engine.explaining.narration import Bridges
from reason_engine.formula import TRUE, Formula, Is, names_in
from reason_engine.model import Fact, Manner, Puzzle, transcript_of
from reason_engine.transcript import Statement

WIDE = 1_000  # names; a fact about more is dear to write out, so propagation goes without it


class Excerpt(NamedTuple):
    """Facts and statements keep their names. `bridges` has the statements that each new fact stands for."""

    puzzle: Puzzle
    bridges: Bridges


def excerpt(puzzle: Puzzle, denial: Formula) -> Excerpt:
    """The part that refutes a formula, or else the whole. The puzzle itself must have a world."""
    from reason_engine.explaining.refuting import refute  # it needs NumPy

    whole = Excerpt(puzzle, {})
    if any(rule.manner is Manner.ALTERNATES for rule in puzzle.rules):
        return whole
    facts = tuple(Fact(TRUE) if len(names_in([each.formula])) > WIDE else each for each in puzzle.facts)
    said = transcript_of(puzzle)
    narrow = replace(puzzle, facts=facts, statements=said)
    if (refutation := refute(narrow, denial)) is None:
        return whole

    kept, bridges = refutation.clues, [bridge for bridge, _ in refutation.bridges]
    spoken = said.pick(kept)
    sources: list[Fact | Statement] = [
        *(each for n, each in enumerate(facts, 1) if f"fact {n}" in kept),
        *spoken.values(),
    ]
    formulas = [denial, *(each.formula for each in sources), *(rule.when for rule in puzzle.rules)]
    bridged = {name for _, names in refutation.bridges for name in names} if said.singles else ()
    unseen = [each.formula for position, each in said.placed.items() if said.names[position] in bridged]
    if not set(names_in(formulas + unseen)).isdisjoint(said.names):
        return whole  # the clauses took that statement's words for its truth, without citing it

    part = _part(narrow, kept, spoken, names_in(formulas + bridges))
    return Excerpt(
        replace(part, facts=part.facts + tuple(map(Fact, bridges))),
        {f"fact {n}": names for n, (_, names) in enumerate(refutation.bridges, len(facts) + 1)},
    )


def _part(puzzle: Puzzle, kept: set[str], spoken: Mapping[str, Statement], spoken_of: list[str]) -> Puzzle:
    """Just the people concerned. Their other statements, and the other facts, stay as empty places."""
    said = transcript_of(puzzle)
    speakers = {each.speaker for each in spoken.values()}
    concerned = speakers | {name.rpartition(".")[0] for name in spoken_of}
    everyone = any(attribute.distinct for attribute in puzzle.attributes)
    return replace(
        puzzle,
        people=puzzle.people if everyone else tuple(filter(concerned.__contains__, puzzle.people)),
        facts=tuple(each if f"fact {n}" in kept else Fact(TRUE) for n, each in enumerate(puzzle.facts, 1)),
        statements=tuple(
            spoken.get(name) or Statement(speaker, Is(name))
            for name, speaker in compress(
                zip(said.names, said.speakers, strict=True), map(speakers.__contains__, said.speakers)
            )
        ),
    )
