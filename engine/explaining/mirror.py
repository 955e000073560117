"""Where two cases mirror each other, what they have in common is a relation.

If "Sten is a knight" leads to "Tula is a knight", and the same clue leads from knave to knave, the two are of
one kind. That is told once, and each case goes on from where the mirror ends.
"""

from typing import NamedTuple

from reason_engine.explaining.board import CLASH, Branch, Deduction, clues_in
from reason_engine.explaining.network import Network


class Link(NamedTuple):
    """By the clues and the `outer` premises, `literal` is true just when `ends` are. It may be a clash."""

    literal: int
    ends: list[int]
    clues: list[str]
    outer: list[int]


def mirrored(network: Network, first: Branch, second: Branch) -> tuple[list[Link], list[Branch]]:
    """The links, and what is left of the two branches."""
    opposite = {-each.literal: each for each in second.deductions}
    own = {abs(each.literal) for each in (*first.deductions, *second.deductions)} | {abs(first.supposed[0])}
    mirror, reached = dict[int, Deduction](), {first.supposed[0]}
    for each in first.deductions if first.supposed[0] == -second.supposed[0] else ():
        other = opposite.get(each.literal)
        if other and other.source is each.source and not (each.branches or other.branches):
            inner = {lit for lit in each.premises if abs(lit) in own}
            flipped = {-lit if abs(lit) in own else lit for lit in other.premises}
            if inner <= reached and flipped == set(each.premises):
                mirror[each.literal] = each
                reached.add(each.literal)
    ruled = {
        lit
        for each in mirror.values()
        if each.source.kind == "rule"
        for lit in (each.literal, *each.premises)
    }
    passing = {lit for lit in ruled & mirror.keys() if network.name_of(lit) in network.puzzle.testimony}
    links = []
    for lit in (lit for lit in mirror if lit not in passing):
        way = [mirror[lit]]
        for each in way:
            way += (mirror[premise] for premise in each.premises if premise in passing)
        premises = dict.fromkeys(
            premise for each in way for premise in each.premises if premise not in passing
        )
        ends = [each for each in premises if each in reached]
        links.append(Link(lit, ends, clues_in(way), [each for each in premises if each not in reached]))
    if not any(link.clues for link in links) or any(len(k.ends) != 2 for k in links if k.literal == CLASH):
        return [], [first, second]
    rests = (
        [each for each in side.deductions if sign * each.literal not in mirror]
        for sign, side in ((1, first), (-1, second))
    )
    return links, [
        Branch(side.supposed, tuple(rest)) for side, rest in zip((first, second), rests, strict=True)
    ]
