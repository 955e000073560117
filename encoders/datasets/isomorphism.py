"""When two puzzles are the same up to names, order and wording.

Each statement, fact and question becomes a truth table. People are told apart by how those tables
touch them (colour refinement); where that leaves ties, each choice is tried. The fingerprint is a
digest of the whole puzzle, written with the people in that order, so equal fingerprints mean that
the puzzles really are the same.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import islice
from typing import NamedTuple, TypeAlias

from reason_engine.model.formula import TRUE, Count, Formula, Is, Not, names_in
from reason_engine.model.names import Quality
from reason_engine.model.puzzle import Manner, Puzzle, citable

MAX_ATOMS = 12  # a sentence about more is compared by its form, not by its truth table
_ORDERS = 64  # of tied people, tried for one puzzle

_Atom: TypeAlias = tuple[int, int]  # a seat (-1 for nobody), and the number of what is said of it


class _Item(NamedTuple):
    """`by` is the speaker's seat, -1 for a fact and -2 for a question."""

    by: int
    formula: Formula
    atoms: list[_Atom]
    shape: int  # the same under any renaming
    roles: list[int]  # the same, for each atom


class Likeness:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._seats = puzzle, {person: seat for seat, person in enumerate(puzzle.people)}
        self._atoms: dict[tuple[str, str], tuple[_Atom, bool]] = {}
        said = [(self._seats[each.speaker], each.formula) for each in puzzle.statements]
        self._testimony = said
        self._said = said + [(-1, each.formula) for each in puzzle.facts] + [(-2, q) for q in puzzle.asked]

    def outline(self, testimony: list[tuple[int, Formula]] | None = None) -> int:
        """A quick number that puzzles with the same testimony share, and others seldom do.

        Other `testimony`, by seat, may stand in for the puzzle's own.
        """
        items = self._items(self._testimony if testimony is None else testimony)
        colours = [*_refine(items, [0] * len(self._seats), rounds=2), -2, -1]
        return hash((frozenset(_signature(item, colours) for item in items), *sorted(colours)))

    def fingerprint(self) -> bytes:
        puzzle = self._puzzle
        given = puzzle.rules
        personal = any(
            r.people is not None or r.when is not TRUE or r.manner is Manner.ALTERNATES for r in given
        )
        if personal or not puzzle.testimony.keys().isdisjoint(names_in(formula for _, formula in self._said)):
            # Rules for named people, and statements that speak of statements: only a copy counts.
            rules = [(r.manner, r.being, r.people and sorted(r.people), r.when) for r in puzzle.rules]
            items = [(name, each.formula) for name, each in citable(puzzle).items()]
            return _digest((puzzle.people, puzzle.attributes, puzzle.unknowns, rules, items, puzzle.asked))
        columns = list(enumerate(puzzle.attributes))
        values = {(each.name, value): (a, v) for a, each in columns for v, value in enumerate(each.values)}
        sizes = [[(len(u.values), u.distinct) for u in part] for part in (puzzle.attributes, puzzle.unknowns)]
        manners = [(rule.manner, [values[quality] for quality in rule.being]) for rule in puzzle.rules]
        frame = len(puzzle.people), sizes, manners
        found = self._items(self._said)
        orders = islice(_orders(found, [0] * len(self._seats)), _ORDERS if len(self._seats) < 40 else 1)
        forms = (sorted({self._written(item, [*order, -2, -1]) for item in found}) for order in orders)
        return min(_digest((frame, form)) for form in forms)

    def _atom(self, atom: Is) -> tuple[_Atom, bool]:
        """The atom, and whether it is affirmed: "is a knave" denies "is a knight"."""
        key = atom.name, atom.value
        if key not in self._atoms:
            puzzle, name = self._puzzle, self._puzzle.names[atom.name]
            domain = puzzle.domains[atom.name]
            index = domain.index(atom.value)
            seat, title = (self._seats[name.owner], name[1]) if isinstance(name, Quality) else (-1, name.key)
            which = [each.name for each in (puzzle.unknowns if seat < 0 else puzzle.attributes)].index(title)
            two = len(domain) == 2
            self._atoms[key] = (seat, which + 1000 * (0 if two else index)), not (two and index)
        return self._atoms[key]

    def _atoms_in(self, formula: Formula) -> list[_Atom]:
        if isinstance(formula, Is):
            return [self._atom(formula)[0]]
        if isinstance(formula, Not):
            return self._atoms_in(formula.part)
        return [atom for part in formula.parts for atom in self._atoms_in(part)]

    def _items(self, said: list[tuple[int, Formula]]) -> list[_Item]:
        items = []
        for by, formula in said:
            atoms = list(dict.fromkeys(self._atoms_in(formula)))
            if len(atoms) > MAX_ATOMS:
                items.append(_Item(by, formula, atoms, -1, [atom[1] for atom in atoms]))
                continue
            table, columns = self._table(formula, atoms), _columns(len(atoms))
            kept = [n for n, c in enumerate(columns[:-1]) if (table & c) >> (1 << n) != table & ~c]
            idle = len(atoms) - len(kept)
            roles = [hash((atoms[n][1], (table & columns[n]).bit_count() >> idle)) for n in kept]
            if kept or by != -1 or not table:  # a fact that always holds says nothing
                items.append(_Item(by, formula, [atoms[n] for n in kept], table.bit_count() >> idle, roles))
        return items

    def _table(self, formula: Formula, atoms: Sequence[_Atom]) -> int:
        """Bit r is the formula's truth in row r. An atom that is not listed is false."""
        columns = _columns(len(atoms))
        column_of, every = dict(zip(atoms, columns, strict=False)), columns[-1]

        def rows(node: Formula) -> int:
            if isinstance(node, Is):
                atom, affirmed = self._atom(node)
                return column_of.get(atom, 0) ^ (0 if affirmed else every)
            if isinstance(node, Not):
                return rows(node.part) ^ every
            by_total = [every]
            for part in map(rows, node.parts):
                pairs = zip([*by_total, 0], [0, *by_total], strict=True)
                by_total = [same & ~part | fewer & part for same, fewer in pairs]
            return sum(found for total, found in enumerate(by_total) if total in node.totals)

        return rows(formula)

    def _written(self, item: _Item, order: Sequence[int]) -> str:
        def form(node: Formula) -> str:
            if isinstance(node, Count):
                totals = list(node.totals[: len(node.parts) + 1])
                return f"{totals}({','.join(sorted(map(form, node.parts)))})"
            if isinstance(node, Not):
                return f"!{form(node.part)}"
            (seat, what), affirmed = self._atom(node)
            return f"{'' if affirmed else '!'}{order[seat]}.{what}"

        if item.shape < 0:
            return f"{order[item.by]}:{form(item.formula)}"
        atoms = sorted(item.atoms, key=lambda atom: (order[atom[0]], atom[1]))
        renamed = [(order[seat], what) for seat, what in atoms]
        return f"{order[item.by]}:{renamed}{self._table(item.formula, atoms):x}"


def _digest(thing: object) -> bytes:
    return sha256(ascii(thing).encode()).digest()


@cache
def _columns(size: int) -> list[int]:
    """For each atom, the rows in which it is true; then all rows."""
    every = (1 << (1 << size)) - 1
    return [sum(1 << row for row in range(1 << size) if row >> n & 1) for n in range(size)] + [every]


def _signature(item: _Item, colours: Sequence[int]) -> int:
    touched = zip(item.roles, item.atoms, strict=True)
    parts = [(role, colours[seat], seat == item.by) for role, (seat, _) in touched]
    return hash((item.shape, colours[item.by], *sorted(parts)))


def _refine(items: Sequence[_Item], colours: list[int], rounds: int) -> list[int]:
    """Colour people by what touches them, until that tells no more of them apart."""
    for _ in range(rounds):
        known = [*colours, -2, -1]
        touches: list[set[tuple[int, int]]] = [set() for _ in known]
        for item in items:
            signature = _signature(item, known)
            touches[item.by].add((signature, 0))
            for role, (seat, _) in zip(item.roles, item.atoms, strict=True):
                touches[seat].add((signature, role))
        before = len(set(colours))
        colours = [hash((c, frozenset(t))) for c, t in zip(colours, touches, strict=False)]
        if len(set(colours)) in (before, len(colours)):
            break
    return colours


def _orders(items: Sequence[_Item], colours: list[int]) -> Iterator[list[int]]:
    """Each person's place, for each way to break the ties."""
    stack = [colours]
    while stack:
        colours = _refine(items, stack.pop(), len(colours))
        ties = [(size, colour) for colour, size in Counter(colours).items() if size > 1]
        if not ties:
            places = {colour: place for place, colour in enumerate(sorted(colours))}
            yield [places[colour] for colour in colours]
            continue
        tied = [seat for seat, colour in enumerate(colours) if colour == min(ties)[1]]
        if len(colours) > 200:  # too many to single out one by one
            stack.append([hash((colour, seat)) for seat, colour in enumerate(colours)])
        else:
            stack += [[hash((c, seat == one)) for seat, c in enumerate(colours)] for one in tied[:_ORDERS]]
