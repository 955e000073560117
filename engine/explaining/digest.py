"""Steps for a game whose rules are too many to be gone through one tally at a time.

The solver finds, for each value that can be ruled out, a minimal set of clues and earlier findings that does
it. The lightest is taken, with all else that those clues give. Such a step is as sound and as spare as any
other, but its text leaves the rules' small cases to a reader who knows the game: see `gist.py`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import Formula, Is, Not
from reason_engine.model.puzzle import Fact
from reason_engine.queries.verdict import Possible
from reason_engine.sat.mus import core, shrink

_FRESH = 12  # of the lightest proofs, which are sought again after each step
_AT_ONCE = 8  # a proof no heavier than this is taken without a look at others


@dataclass
class Finding:
    """`concludes` and the `proved` sentences follow from `uses` and `given`.

    It was sought for the name that is its `seed`, or it is made of `parts` that each use one clue.
    """

    concludes: dict[str, tuple[str, ...]]
    proved: list[Formula]
    uses: list[str]
    given: dict[str, tuple[str, ...]]
    seed: str = ""
    parts: list["Finding"] = field(default_factory=list)


class Digest:
    """A *target* is a literal to refute: a value that is not possible, or the denial of a sentence."""

    def __init__(self, theory: Theory, possible: Possible, known: Possible) -> None:
        self._theory, self._domains, self._known = theory, theory.puzzle.domains, dict(known)
        self._values = {
            theory.encoding.value(name, value): (name, value)
            for name, values in possible.items()
            for value in self._left(name)
            if value not in values
        }
        self._sentences: dict[int, Formula] = {}
        self._proofs: dict[int, tuple[int, list[str]]] = {}  # by target: its weight, and its clues
        self._shared = [clue for clue, each in theory.sources.items() if isinstance(each, Fact) and each.file]
        self._own = [clue for clue in theory.sources if clue not in self._shared]

    def findings(self, goals: Collection[Formula]) -> list[Finding]:
        """The way to some formulas that are true in every world, pruned back from them."""
        wanted = set[int]()
        for goal in goals:
            if (targets := self._as_values(goal)) is not None:
                wanted |= targets
                continue
            target = -self._theory.encoding.literal(goal)
            if len(goals) == 1 or self._theory.solve([target]):  # the rest go without saying
                self._sentences[target] = goal
                wanted.add(target)
        found, opening = list[Finding](), self._own[::-1]
        ends: dict[str, tuple[str, ...]] = {}  # what was left to each name when it met its last goal
        while not wanted.isdisjoint(left := [*self._sentences, *self._values]):
            aims = {target: pair[0] for target, pair in self._values.items() if target in wanted}
            found.append(self._extended(*((0, [opening.pop()]) if opening else self._lightest(left))))
            ends |= {name: self._known[name] for target, name in aims.items() if target not in self._values}
        kept, needed = list[Finding](), set(ends.items())
        for finding in reversed(found):
            finding.concludes = dict(pair for pair in finding.concludes.items() if pair in needed)
            if finding.concludes or finding.proved:
                kept.append(self._spare(finding))
                needed.update(kept[-1].given.items())
        return self._merged(kept[::-1])

    def from_scratch(self, finding: Finding, known: Possible) -> Finding:
        """The first part of a finding, for one who knows only this, and so has to use the given facts."""
        finding, testimony = (finding.parts or [finding])[0], self._theory.puzzle.testimony
        uses = dict.fromkeys([*finding.uses, *(clue for clue in self._own if clue not in testimony)])
        return self._spare(replace(finding, uses=list(uses), given=dict(known)))

    def _spare(self, finding: Finding) -> Finding:
        """The finding without the clues and givens that it can do without."""
        theory = self._theory
        proved = [theory.among(*pair) for pair in finding.concludes.items()]
        proved += map(theory.encoding.literal, finding.proved)
        denial, premises = theory.circuit.any_of(-lit for lit in proved), self._premises(finding.given)
        uses = shrink(theory, [denial, *premises], self._switches(finding.uses))
        given = [premises[lit] for lit in shrink(theory, [denial, *uses], list(premises))]
        clues, values = [theory.items[lit] for lit in sorted(uses)], {n: finding.given[n] for n in given}
        return replace(finding, uses=clues, given=values)

    def _left(self, name: str) -> tuple[str, ...]:
        return self._known.get(name) or self._domains[name]

    def _as_values(self, goal: Formula) -> set[int] | None:
        """The targets that are left, if the goal is about one name whose values are followed."""
        atom = goal.part if isinstance(goal, Not) else goal
        if not isinstance(atom, Is):
            return None
        wrong = [value for value in self._left(atom.name) if (value == atom.value) != (atom is goal)]
        self._values |= {self._theory.encoding.value(atom.name, v): (atom.name, v) for v in wrong}
        return {self._theory.encoding.value(atom.name, value) for value in wrong}

    def _premises(self, known: Mapping[str, tuple[str, ...]]) -> dict[int, str]:
        return {self._theory.among(name, values): name for name, values in known.items()}

    def _switches(self, clues: Iterable[str]) -> list[int]:
        return [self._theory.switches[clue] for clue in clues]

    def _lightest(self, targets: Sequence[int]) -> tuple[int, list[str]]:
        """Proofs only get lighter as more is known, so those that were light are the ones to try again."""
        proofs, bar = self._proofs, inf
        old = sorted((each for each in targets if each in proofs), key=lambda each: proofs[each][0])
        for target in [*old[:_FRESH], *(each for each in targets if each not in proofs), *old[_FRESH:][-4:]]:
            proofs[target] = self._proof(target, bar)
            bar = min(bar, proofs[target][0])
            if proofs[target][0] <= _AT_ONCE:
                return target, proofs[target][1]
        best = min(targets, key=lambda each: proofs[each][0])
        return best, proofs[best][1]

    def _proof(self, target: int, bar: float) -> tuple[int, list[str]]:
        """As few of the puzzle's own clues as will do, and of the rest if it may get under `bar`."""
        theory, premises, shared = self._theory, self._premises(self._known), self._switches(self._shared)
        own = self._switches(self._own)
        if core(theory, [target, *premises, *shared], []) is not None:
            own = []
        own = shrink(theory, [target, *premises, *shared], own)
        cut = shrink if 6 * len(own) < bar else core
        rules = cut(theory, [target, *premises, *own], shared) or []
        given = cut(theory, [target, *own, *rules], list(premises)) or []
        return 6 * len(own) + 3 * len(rules) + len(given), [theory.items[lit] for lit in [*rules, *own]]

    def _extended(self, seed: int, clues: list[str]) -> Finding:
        """All the targets that these clues refute. Each model strikes out those that it makes true."""
        theory, left = self._theory, [*self._sentences, *self._values]
        fixed = [*self._premises(self._known), *self._switches(clues)]
        refuted = list[int]()
        while left:
            theory.prefer(left)
            if theory.solve([*fixed, target := left.pop()]):
                model = theory.model()
                left = [each for each in left if model[abs(each)] != each]
            else:
                refuted.append(target)
        name, known = self._values.get(seed, ("",))[0], dict(self._known)
        concludes = dict[str, tuple[str, ...]]()
        for each, value in (self._values.pop(t) for t in reversed(refuted) if t in self._values):
            concludes[each] = self._known[each] = tuple(sorted(set(self._left(each)) - {value}))
        proved = [self._sentences.pop(each) for each in reversed(refuted) if each in self._sentences]
        return Finding(concludes, proved, clues, known, name)

    def _merged(self, findings: list[Finding]) -> list[Finding]:
        """Findings in a row that each rest on one clue alone are one step."""
        merged, open_to_more = list[Finding](), False
        for finding in findings:
            plain = len(finding.uses) == 1 and finding.uses[0] in self._own and not finding.proved
            if (
                plain
                and open_to_more
                and finding.given.keys() <= merged[-1].concludes.keys() & finding.concludes.keys()
            ):
                parts = [*(merged[-1].parts or merged[-1:]), finding]
                whole = Finding(
                    merged[-1].concludes | finding.concludes, [], merged[-1].uses + finding.uses, {}
                )
                if len((whole := self._spare(whole)).uses) == len(parts):
                    merged[-1] = replace(whole, parts=parts)
                    continue
            merged.append(finding)
            open_to_more = plain and not finding.given
        return merged
