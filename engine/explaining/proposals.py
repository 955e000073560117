"""Lines that an author could add to settle an open puzzle.

Short facts and statements are tried against a sample of worlds, each world a bit of an integer. The solver
confirms those that leave only the wanted one. If none does, the best is kept and the search goes on from it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from typing import NamedTuple

from reason_engine.deadline import check_time
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import (
    FALSE,
    Count,
    Formula,
    Is,
    Not,
    World,
    all_of,
    any_of,
    exactly,
    iff,
    implies,
    names_in,
    negate,
)
from reason_engine.model.names import Quality, key
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Puzzle, by_speaker, citable, unheard
from reason_engine.model.rules import Precedence
from reason_engine.queries.inquiry import Inquiry
from reason_engine.queries.selection import selected
from reason_engine.queries.verdict import Verdict, solve
from reason_engine.text.english import English
from reason_engine.text.formulas import sentence
from reason_engine.text.words import capital

PROPOSALS = 3
MAX_OPEN = 30  # unknowns
MAX_LINES = 8  # in one proposal
_SAMPLE = 60  # worlds
_NAMES = 10  # that the lines may speak of
_TRIED = 60  # lines that the solver is asked about, in one round


class _Line(NamedTuple):
    """A statement, or with no speaker a fact. `demand` is what it asks of a world."""

    speaker: str
    formula: Formula
    demand: Formula


def proposals(puzzle: Puzzle, verdict: Verdict) -> tuple[World | None, tuple[str, ...]]:
    """A world that fits what is assumed, and ways to settle on it without that, if any are called for."""
    plain = replace(puzzle, facts=tuple(fact for fact in puzzle.facts if not fact.assumed))
    wanted = all_of(fact.formula for fact in puzzle.facts if fact.assumed)
    verdict = verdict if plain.facts == puzzle.facts else solve(plain)
    doubts = [len(each.possible) - len(each.certain) for each in verdict.answers]
    if (
        sum(doubts or (len(v) > 1 and name not in plain.testimony for name, v in verdict.possible.items()))
        > MAX_OPEN
    ):
        return None, ()
    with Inquiry(plain) as inquiry, Inquiry(replace(unheard(plain), facts=(), rules=puzzle.rules)) as bare:
        search = _Search(plain, inquiry, bare)
        targets = search.sample([wanted])
        if not targets or not inquiry.allows(search.differs(targets[0])):
            return None, ()
        chosen: list[_Line] = []
        while len(chosen) < MAX_LINES:
            target, lines, settles = search.best(targets, chosen)
            if settles:
                return target, tuple("\n".join(map(search.words, [*chosen, line])) for line in lines)
            if not lines:
                break
            targets, chosen = [target], chosen + lines
    return None, ()


class _Search:
    """`bare` has only the declarations and the rules."""

    def __init__(self, puzzle: Puzzle, inquiry: Inquiry, bare: Inquiry) -> None:
        self._puzzle, self._inquiry, self._bare, self._english = puzzle, inquiry, bare, English(puzzle)
        self._precedence = Precedence(puzzle.rules)
        self._asked = [formula for question in puzzle.questions for _, formula in question.options]
        self._shown = [] if self._asked else selected(puzzle, None)

    def differs(self, world: World) -> Formula:
        """That the answer is not this world's."""
        others = (Not(each) if holds(each, world) else each for each in self._asked)
        return any_of([*others, *(Not(Is(name, world[name])) for name in self._shown)])

    def sample(self, demands: Sequence[Formula]) -> list[World]:
        """Worlds that each have another answer."""
        inquiry, worlds = self._inquiry, list[World]()
        literals = list(map(inquiry.encoding.literal, demands))
        while len(worlds) < _SAMPLE and inquiry.solve(literals):
            worlds.append(inquiry.world())
            literals.append(inquiry.encoding.literal(self.differs(worlds[-1])))
        return worlds

    def best(self, targets: list[World], chosen: list[_Line]) -> tuple[World, list[_Line], bool]:
        """A target with lines that each settle on it, or else with the one line that gets furthest."""
        demands = [line.demand for line in chosen]
        worlds = [*targets, *self.sample(demands)]
        answers = [[holds(f, w) for f in self._asked] + [w[name] for name in self._shown] for w in worlds]
        lines, masks = list(self._lines(worlds)), _Masks(worlds)
        kept = [masks(line.demand) for line in lines]
        ranked = []
        for number, target in enumerate(targets[: PROPOSALS * 4]):
            check_time()
            rivals = sum(
                1 << n for n, answer in enumerate(answers) if answer != answers[number] and n >= len(targets)
            )
            fitting = (n for n, mask in enumerate(kept) if mask >> number & 1 and rivals & ~mask)
            ranked.append((sorted(((kept[n] & rivals).bit_count(), n) for n in fitting), target))
        ranked.sort(key=lambda pair: [survivors for survivors, _ in pair[0][:PROPOSALS]] or [len(worlds)])
        for scores, target in ranked[:PROPOSALS]:
            rival, found = all_of([*demands, self.differs(target)]), list[_Line]()
            for line in (lines[n] for survivors, n in scores[: 10 * _TRIED] if not survivors):
                fresh = all(line.speaker != each.speaker or not line.speaker for each in found)
                fresh &= all({*names_in([line.demand])} != {*names_in([each.demand])} for each in found)
                if fresh and len(found) < PROPOSALS and not self._gives_away(line, target):
                    found += [] if self._inquiry.allows(all_of([rival, line.demand])) else [line]
            if found:
                return target, found, True
        scores, target = ranked[0]
        discreet = (lines[n] for _, n in scores[: 10 * _TRIED] if not self._gives_away(lines[n], target))
        return target, list(islice(discreet, 1)), False

    def words(self, line: _Line) -> str:
        english, formula = self._english, line.formula
        english.speaker = line.speaker
        text = sentence(english, formula)
        if (
            isinstance(formula, Count)
            and len(formula.parts) == 2
            and formula.totals in (range(0, 3, 2), range(1, 2))
        ):
            a, b = (self._puzzle.names[name] for name in names_in(formula.parts))
            domain = self._puzzle.domains[a.key]
            if (
                isinstance(a, Quality)
                and isinstance(b, Quality)
                and a.attribute == b.attribute
                and len(domain) == 2
                and domain != TRUTH_VALUES
            ):
                same = holds(formula, {a.key: domain[0], b.key: domain[0]})
                who = sorted((english.subject(name.owner)[0] for name in (a, b)), key="I".__eq__)
                text = english.alike(who[0], who[1], a.attribute, same)
        text = text if text.startswith(self._puzzle.people) else capital(text)
        return f"{line.speaker}: {text}." if line.speaker else f"{text}."

    def _gives_away(self, line: _Line, target: World) -> bool:
        """Whether the line tells the value of something to one who knows at most what its speaker is."""
        manners = [self._precedence.in_force(m, line.speaker) for m in (Manner.TELLS_TRUTH, Manner.LIES)]
        said = all_of(
            [line.demand, *(f for f in manners if line.speaker and not self._inquiry.allows(Not(f)))]
        )
        values = (Not(Is(name, target[name])) for name in names_in([line.demand]))
        return any(
            not self._bare.allows(all_of([said, other])) and self._inquiry.allows(other) for other in values
        )

    def _lines(self, worlds: list[World]) -> Iterator[_Line]:
        """The shortest first."""
        voices = list(self._voices())
        for formula in self._formulas(worlds):
            for speaker, truthful, lying in voices:
                yield _Line(
                    speaker, formula, all_of([implies(truthful, formula), implies(lying, negate(formula))])
                )
            yield _Line("", formula, formula)

    def _voices(self) -> Iterator[tuple[str, Formula, Formula]]:
        """Those who may say more, the silent first; nobody, if that could change another clue's meaning."""
        puzzle, precedence = self._puzzle, self._precedence
        formulas = [
            *(each.formula for each in citable(puzzle).values()),
            *(r.when for r in puzzle.rules),
            *self._asked,
        ]
        if puzzle.testimony.keys().isdisjoint(names_in(formulas)):
            said = by_speaker(puzzle)
            for who in sorted(puzzle.people, key=lambda who: len(said.get(who, ())))[:_NAMES]:
                if precedence.in_force(Manner.ALTERNATES, who) is FALSE:
                    yield (
                        who,
                        precedence.in_force(Manner.TELLS_TRUTH, who),
                        precedence.in_force(Manner.LIES, who),
                    )

    def _formulas(self, worlds: list[World]) -> Iterator[Formula]:
        puzzle = self._puzzle
        seen = {name: sorted({world[name] for world in worlds}) for name in puzzle.domains}
        settled = sorted(seen, key=lambda name: (name in puzzle.testimony, len(seen[name]) == 1))
        names = [name for name in settled if len(seen[name]) > 1][:_NAMES]
        names = [name for name in names if name not in puzzle.testimony] or names
        names += [name for name in settled if len(seen[name]) == 1][:2]
        atoms = [Is(name, value) for name in names for value in self._values(name, seen[name])]
        yield from atoms
        yield from (Not(atom) for atom in atoms if len(puzzle.domains[atom.name]) > 2)
        for a, b in combinations(atoms[: 3 * _NAMES], 2):
            if a.name != b.name:
                yield from (
                    iff(a, b),
                    exactly(1, [a, b]),
                    any_of([a, b]),
                    all_of([a, b]),
                    implies(a, b),
                    implies(b, a),
                )
        for attribute in puzzle.attributes:
            everyone = [key(person, attribute.name) for person in puzzle.people]
            chosen = [name for name in everyone if name in names]
            groups = [everyone, *(group for size in (3, 4) for group in combinations(chosen, size))]
            values = ["true"] if attribute.values == TRUTH_VALUES else attribute.values[:4]
            for value, group in product(values, groups if chosen and not attribute.distinct else ()):
                parts = [Is(name, value) for name in group]
                yield from (
                    exactly(number, parts) for number in range(1, min(len(parts), 6)) if len(parts) > 2
                )

    def _values(self, name: str, seen: list[str]) -> Sequence[str]:
        domain = self._puzzle.domains[name]
        return domain if len(domain) == 2 else seen[:4]


class _Masks:
    """Bit n of a formula's mask says whether it holds in world n."""

    def __init__(self, worlds: list[World]) -> None:
        self._worlds, self._all = worlds, (1 << len(worlds)) - 1
        self._known: dict[int, int] = {}  # by id: the lines keep their formulas alive

    def __call__(self, formula: Formula) -> int:
        if id(formula) in self._known:
            return self._known[id(formula)]
        if isinstance(formula, Is):
            mask = sum(1 << n for n, world in enumerate(self._worlds) if world[formula.name] == formula.value)
        elif isinstance(formula, Not):
            mask = self._all ^ self(formula.part)
        else:
            totals = [self._all]  # the worlds in which so many of the parts hold
            for part in map(self, formula.parts):
                totals = [
                    same & ~part | fewer & part
                    for same, fewer in zip([*totals, 0], [0, *totals], strict=True)
                ]
            mask = sum(each for total, each in enumerate(totals) if total in formula.totals)
        self._known[id(formula)] = mask
        return mask
