"""Add up disjoint groups, each with a least number, against a total.

If they use the total up, the rest are out. If they pass it, that is a clash. A total is a clue that counts
many things, or the roles that may lie, pooled. A group is a smaller count, things of which at most one can
fail (rival claimants, statements that contradict), or a few that cannot all fail.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reason_engine.explaining.board import CLASH, Board, Branch, Deduction, clues_in
from reason_engine.explaining.network import ALWAYS, Network, Source, Tally
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import TRUE
from reason_engine.model.names import key

_SIZES = range(3, 41)  # of a total
_CLUES = 2  # that a pair of rivals may rest on, which keeps it plain at a glance
_PACKINGS = 300  # tried for one total


class Total(NamedTuple):
    """While the `gate` is true, at most `most` of the literals are. `parts` are the sources that say so."""

    gate: int
    literals: tuple[int, ...]
    most: int
    source: Source
    parts: tuple[Source, ...]


def totals_of(network: Network) -> list[Total]:
    totals = []
    for tally in network.tallies:
        for gate, literals, most in _bounds(network, tally):
            source = Source(
                "head count", tally.source.clues, str(most), tally.source.words + 10, {tally.source}
            )
            totals.append(Total(gate, literals, most, source, (tally.source,)))
    return totals + list(_pools(network, totals))


def _bounds(network: Network, tally: Tally) -> Iterator[tuple[int, tuple[int, ...], int]]:
    """A tally's upper bounds on its literals and on their denials, for each truth that its gate may have."""
    gate, literals, allowed, source = tally
    names, size = {network.name_of(lit) for lit in literals} - {""}, len(literals)
    if not source.clues or len(names) < size or size < 2 or abs(gate) not in {ALWAYS, *network.told}:
        return
    for side, mask in ((gate, allowed), (-gate, allowed ^ ((2 << size) - 1))):
        if mask and side != -ALWAYS:
            most, least = mask.bit_length() - 1, (mask & -mask).bit_length() - 1
            if most < size:
                yield side, literals, most
            if least:
                yield side, tuple(-lit for lit in literals), size - least


def _pools(network: Network, totals: list[Total]) -> Iterator[Total]:
    """All who have a role that may lie, if there are several such roles and each has a total."""
    puzzle = network.puzzle
    trust = next((network.formulas[g] for g in network.truthful.values() if g in network.manners), TRUE)
    for attribute in puzzle.attributes if len(puzzle.people) in _SIZES else ():
        names = [key(person, attribute.name) for person in puzzle.people]
        name = network.only_name(trust)
        roles = [v for v in attribute.values if name in names and not holds(trust, {name: v})]
        bounds = []
        for role in roles:
            holders = {network.value(each, role) for each in names}
            found = [(t.most, t.parts) for t in totals if t.gate == ALWAYS and set(t.literals) == holders]
            found += [(1, ())] * attribute.distinct
            bounds += sorted(found, key=lambda pair: pair[0])[:1]
        if len(bounds) == len(roles) > 1:
            parts, most = tuple(part for _, each in bounds for part in each), sum(n for n, _ in bounds)
            clues = tuple(dict.fromkeys(clue for part in parts for clue in part.clues))
            source = Source(
                "head count", clues, str(most), sum(part.words for part in parts) + 10, set(parts)
            )
            yield Total(ALWAYS, tuple(network.among(each, roles) for each in names), most, source, parts)


class HeadCounts:
    def __init__(self, board: Board, totals: Sequence[Total]) -> None:
        self._board, self._totals = board, totals
        self._groups: list[tuple[Total, list[tuple[Branch, tuple[int, ...], bool]]]] = []

    def forget(self) -> None:
        self._groups = []

    def gather(self) -> None:
        """Find the groups for each total in force. They serve from here on, also under a supposition."""
        board = self._board
        live = [t for t in self._totals if t.gate in board.true and all(p in board.active for p in t.parts)]
        self._groups = []
        for total in live:
            members = list(filter(board.is_open, total.literals))
            room = total.most - sum(lit in board.true for lit in total.literals)
            if len(total.literals) in _SIZES and 0 < room < len(members) - (room > 1):
                others = {source for source in board.active if source not in total.parts}
                groups = [*self._counted(total, live), *self._rivals(members, others)]
                groups += self._cores(members, others, groups)
                self._groups.append((total, [(each, each.premises, each.is_plain) for each in groups]))

    def add_up(self, plain: bool = True) -> Iterator[list[Deduction]]:
        """What each total that is used up or passed gives. A group that is not `plain` needs a proof."""
        true = self._board.true
        for total, groups in self._groups:
            if total.gate not in true or not all(part in self._board.active for part in total.parts):
                continue
            known = [lit for lit in total.literals if lit in true]
            usable = [
                each for each, needs, easy in groups if easy >= plain and all(lit in true for lit in needs)
            ]
            usable = [each for each in usable if all(s.source in self._board.active for s in each.deductions)]
            room = total.most - len(known)
            gain, chosen = self._pack(usable, room + 1)
            inside = {-lit for group in chosen for lit in group.supposed}
            rest = [lit for lit in total.literals if self._board.is_open(lit) and lit not in inside]
            if chosen and (gain > room or (gain == room and rest)):
                out = [lit for group in chosen for lit in group.supposed if lit in true]
                outer = [lit for group in chosen for lit in group.premises]
                premises = tuple(
                    dict.fromkeys([*[total.gate] * (total.gate != ALWAYS), *known, *outer, *out])
                )
                singles = [Branch((-lit,), (), 1) for lit in known if lit not in inside]
                branches = (*chosen, *singles)
                literals = [CLASH] if gain > room else [-lit for lit in rest]
                yield [Deduction(lit, total.source, premises, branches) for lit in literals]

    def _pack(self, groups: list[Branch], enough: int) -> tuple[int, list[Branch]]:
        """Disjoint groups that add the most to what is known, and then have the fewest members."""
        board, options = self._board, []
        for group in groups:
            if (gain := group.least - sum(-lit in board.true for lit in group.supposed)) > 0:
                options.append((gain, frozenset(group.supposed), group))
        options.sort(key=lambda each: (-each[0] / len(each[1]), len(each[2].deductions)))
        best: tuple[tuple[int, int], list[Branch]] = (0, 0), []
        stack = [(0, 0, frozenset[int](), list[Branch]())]
        for _ in range(_PACKINGS):
            if not stack:
                break
            start, gain, taken, chosen = stack.pop()
            board.work += 1
            best = max(best, ((min(gain, enough), -len(taken)), chosen), key=lambda pair: pair[0])
            for n in range(len(options) - 1, start - 1, -1) if gain < enough else ():
                if taken.isdisjoint(options[n][1]):
                    stack.append(
                        (n + 1, gain + options[n][0], taken | options[n][1], [*chosen, options[n][2]])
                    )
        return best[0][0], best[1]

    def _counted(self, total: Total, live: list[Total]) -> Iterator[Branch]:
        """An upper bound on the denials of some members is a lower bound on them."""
        for other in live:
            if other.parts != total.parts and {-lit for lit in other.literals} <= set(total.literals):
                premises = (other.gate,) * (other.gate != ALWAYS)
                reasons = tuple(Deduction(CLASH, part, premises) for part in other.parts)
                yield Branch(other.literals, reasons, len(other.literals) - other.most)

    def _rivals(self, members: list[int], active: set[Source]) -> Iterator[Branch]:
        """Pairs that cannot both fail, and the cliques that they grow into."""
        board, links = self._board, dict[frozenset[int], tuple[Deduction, ...]]()
        for lit in members:
            with board.trial(active) as start:
                board.suppose(-lit)
                for other in members:
                    if other in board.true and len(clues_in(proof := board.needed([other], start))) <= _CLUES:
                        pair = frozenset([lit, other])
                        links[pair] = min(links.get(pair, proof), proof, key=len)
        cliques = dict.fromkeys(links)
        for pair in links:
            for lit in members:
                pair |= {lit} if all(frozenset([lit, other]) in links for other in pair) else set()
            cliques[pair] = None
        for clique in cliques:
            proofs = tuple(each for pair, proof in links.items() if pair <= clique for each in proof)
            yield Branch(tuple(-lit for lit in members if lit in clique), proofs, len(clique) - 1)

    def _cores(self, members: list[int], active: set[Source], groups: list[Branch]) -> list[Branch]:
        """Members that cannot all fail, though no two of them are rivals."""
        board, cores = self._board, list[Branch]()
        left: list[int] = []
        for lit in members:
            if not any(
                len(g.supposed) - g.least < sum(-x in g.supposed for x in [*left, lit]) for g in groups
            ):
                left.append(lit)
        while len(left) > 1:
            with board.trial(active) as start:
                board.suppose(*(-lit for lit in left))
                proof = board.needed([CLASH], start)
            supposed = tuple(-lit for lit in left if any(-lit in each.premises for each in proof))
            if not supposed:
                break
            cores.append(Branch(supposed, proof, 1))
            left = [lit for lit in left if -lit not in supposed]
        return cores
