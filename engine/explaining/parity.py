"""Same or opposite: clues that only say whether an odd or an even number of some things hold.

"Tula is a knight", from Sten, says that they are of one kind, and a nested *would say* is such a parity too.
Where several are added up, whatever is named twice drops out. If one name is left, that settles it. If none
is, they agree or they clash (Gaussian elimination).
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from reason_engine.explaining.board import CLASH, Board, Branch, Deduction
from reason_engine.explaining.network import Network, Source
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import Formula, iff, names_in
from reason_engine.model.names import Quality
from reason_engine.model.puzzle import Statement, citable

_NAMES = 6  # in one clue
_ADDED = 12  # clues in one sum


class Equation(NamedTuple):
    """The number of the variables that are true is odd, or even."""

    variables: tuple[int, ...]
    odd: bool
    source: Source


def equations_of(network: Network) -> Iterator[Equation]:
    for clue, said in citable(network.puzzle).items():
        formula = said.formula
        if isinstance(said, Statement):
            gate = network.truthful.get(said.speaker, 0)
            formula = iff(
                network.formula(gate if abs(gate) in network.two_sided else network.value(clue)), formula
            )
        if found := _parity(network, formula):
            yield Equation(*found, network.sources[clue][0])


def _parity(network: Network, formula: Formula) -> tuple[tuple[int, ...], bool] | None:
    names = names_in([formula])
    if len(names) > _NAMES or any(len(network.domains[name]) != 2 for name in names):
        return None

    def is_met(bits: tuple[int, ...]) -> bool:
        return holds(
            formula, {name: network.domains[name][bit] for name, bit in zip(names, bits, strict=True)}
        )

    places = range(len(names))
    odd = not is_met((0,) * len(names))
    kept = [n for n in places if is_met(tuple(int(m == n) for m in places)) is odd]
    if any(
        is_met(bits) != (sum(bits[n] for n in kept) % 2 == odd) for bits in product((0, 1), repeat=len(names))
    ):
        return None
    meant = [network.puzzle.names[names[n]] for n in kept]
    alike = len({name.attribute if isinstance(name, Quality) else name for name in meant}) == 1
    return (
        (tuple(sorted(network.values[names[n]][1] for n in kept)), odd)
        if len(kept) == 2 or (alike and kept)
        else None
    )


def sums(board: Board, equations: list[Equation]) -> Iterator[list[Deduction]]:
    """Each branch is one equation: its open variables, and in `least` whether an odd number is true."""
    live = [each for each in equations if each.source in board.active]
    rows: list[tuple[set[int], bool, set[int]]] = []  # variables, parity, and the equations that were added
    for number, (variables, odd, _) in enumerate(live):
        left, parts = set(filter(board.is_open, variables)), {number}
        odd ^= sum(lit in board.true for lit in variables) % 2 == 1
        for other, its_odd, its_parts in rows:
            if min(other) in left:
                left, odd, parts = left ^ other, odd ^ its_odd, parts ^ its_parts
        if left:
            rows = [(v ^ left, o ^ odd, p ^ parts) if min(left) in v else (v, o, p) for v, o, p in rows]
            rows.append((left, odd, parts))
        elif odd and len(parts) <= _ADDED:
            yield [_sum(board, CLASH, [live[n] for n in sorted(parts)])]
    for left, odd, parts in rows:
        if len(left) == 1 < len(parts) <= _ADDED:
            yield [_sum(board, min(left) if odd else -min(left), [live[n] for n in sorted(parts)])]


def _sum(board: Board, lit: int, equations: list[Equation]) -> Deduction:
    branches = []
    for variables, odd, source in equations:
        known = tuple(x if x in board.true else -x for x in variables if not board.is_open(x))
        left, parity = tuple(filter(board.is_open, variables)), (odd + sum(x > 0 for x in known)) % 2
        branches.append(Branch(left, (Deduction(CLASH, source, known),), parity))
    premises = tuple({each: None for branch in branches for each in branch.premises})
    words = sum(each.source.words + 4 for each in equations)
    return Deduction(lit, Source("parity", words=words), premises, tuple(branches))
