"""Put deductions in the order, and in the groups, in which they are told.

Some are quiet: a given fact, that a knight's statement is true, that nobody else is the thief. They come up
only where something rests on them. The others follow one thread as far as it goes, and those that differ
only in their speakers are told together.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import TypeAlias

from reason_engine.explaining.board import CLASH, Deduction
from reason_engine.explaining.network import BACKGROUND, Network
from reason_engine.model.names import Free, Quality

Passage: TypeAlias = list[Deduction]


class Outline:
    """The `aims` are what it is for. A branch has an `outer` outline, and something `supposed`."""

    def __init__(
        self,
        network: Network,
        deductions: Sequence[Deduction],
        aims: Collection[int] = (),
        outer: "Outline | None" = None,
        supposed: Collection[int] = (),
    ) -> None:
        self._network, self._aims = network, set(aims)
        self._whole = outer is None and CLASH not in aims
        deductions = self._at_their_word(deductions)
        quiet = {each.literal: each for each in deductions if self._is_quiet(each)}
        self.quiet = quiet
        self._own, self._outer = {*supposed, *(each.literal for each in deductions)}, outer
        self.passages = list(self._ordered([each for each in deductions if each.literal not in quiet]))

    def reason(self, lit: int) -> Deduction | None:
        """The quiet deduction of a literal, here or further out."""
        return self._outer.reason(lit) if self._outer and lit not in self._own else self.quiet.get(lit)

    def behind(self, literals: Iterable[int]) -> tuple[list[int], list[Deduction]]:
        """What the literals rest on once the quiet deductions are passed over, and those, premises first."""
        roots, passed = dict[int, None](), dict[int, Deduction]()

        def visit(lit: int) -> None:
            if (deduction := self.reason(lit)) is None:
                roots[lit] = None
            elif lit not in passed:
                for premise in deduction.premises:
                    visit(premise)
                passed[lit] = deduction

        for lit in literals:
            visit(lit)
        return list(roots), list(passed.values())

    def _is_quiet(self, deduction: Deduction) -> bool:
        lit, source, premises, _ = deduction
        network = self._network
        if not lit:
            return False
        if source.kind in BACKGROUND:
            return not network.is_last_left(lit, source) or not premises
        if source.kind == "definition":  # that one holds is said by what rests on it
            return abs(lit) == network.definitions[source] and lit not in self._aims
        if source.kind == "rule":
            heard = sum(network.name_of(each) in network.puzzle.testimony for each in premises)
            return network.name_of(lit) in network.puzzle.testimony and not heard and lit not in self._aims
        return source.kind == "fact" and not premises and lit in network.spelled_out(source.about)

    def _at_their_word(self, deductions: Sequence[Deduction]) -> Sequence[Deduction]:
        """A statement that is judged only to clash with its speaker's rule is better taken at its word."""
        if not deductions or (clash := deductions[-1]).literal or clash.source.kind != "rule":
            return deductions
        heard = [
            lit for lit in clash.premises if self._network.name_of(lit) in self._network.puzzle.testimony
        ]
        judged = [each for each in deductions if [each.literal] == heard and each.source.kind == "statement"]
        if len(judged) != 1 or sum(heard[0] in each.premises for each in deductions) > 1:
            return deductions
        lit, source, premises, _ = judged[0]
        if self._network.name_of(lit) != source.about:
            return deductions
        ruled = Deduction(-lit, clash.source, tuple(each for each in clash.premises if each != lit))
        kept = [each for each in deductions[:-1] if each.literal != lit]
        return [*kept, ruled, Deduction(CLASH, source, (-lit, *premises))]

    def _ordered(self, deductions: list[Deduction]) -> Iterator[Passage]:
        """Each comes right after what it needs, the longest thread first. Those alike come along."""
        by_literal = {each.literal: each for each in deductions}
        needs, depths, alike = (
            dict[int, list[int]](),
            dict[int, int](),
            defaultdict[Hashable, list[int]](list),
        )
        shapes = {lit: self._shape(each) for lit, each in by_literal.items()}
        for lit, each in by_literal.items():
            roots = [root for root in self.behind(each.premises)[0] if root in depths]
            needs[lit] = sorted(roots, key=depths.__getitem__)
            depths[lit] = 1 + max(map(depths.__getitem__, roots), default=0)
            alike[shapes[lit]].append(lit)
        testimony, name_of = self._network.puzzle.testimony, self._network.name_of
        ends = (
            lit for lit in by_literal if lit in self._aims or (name_of(lit) and name_of(lit) not in testimony)
        )
        stack, told = (
            [*reversed(by_literal), *reversed(list(ends if self._whole else list(by_literal)[-1:]))],
            set[int](),
        )
        while stack:
            if missing := [lit for lit in needs[stack[-1]] if lit not in told]:
                stack += missing
            elif (lit := stack.pop()) not in told:
                ready = [
                    each for each in alike[shapes[lit]] if each not in told and told.issuperset(needs[each])
                ]
                told.update(ready)
                yield [by_literal[each] for each in ready]

    def _shape(self, deduction: Deduction) -> Hashable:
        """Deductions of one shape are told at once."""
        lit, source, premises, branches = deduction
        network, kind = self._network, source.kind
        said = network.puzzle.testimony.get(source.about) if kind in ("statement", "knot") else None
        if not lit:
            return CLASH
        if kind == "refuted":
            return branches[0].course, network.names.get(abs(lit)) in network.numbers
        if kind == "value" and isinstance(name := network.puzzle.names.get(network.name_of(lit)), Quality):
            return name.attribute, *sorted(network.left_by(lit))
        if kind in ("rows", "cases", "head count"):
            return source, branches * (kind == "head count")
        if not (said or kind == "rule"):
            return source, frozenset(premises)
        speaker = said.speaker if said else source.about

        def blind(lit: int) -> Hashable:
            """The literal, but for whose it is if it is the speaker's."""
            name = network.puzzle.names.get(spelled := network.name_of(lit))
            if name is None or isinstance(name, Free) or name.owner != speaker:
                return lit
            return name[1] if spelled not in network.puzzle.testimony else "", frozenset(network.left_by(lit))

        if kind == "rule":
            return blind(lit), *map(blind, premises), network.precedence.indexes(speaker)
        words = said.text or source if said else ""
        if kind == "knot":
            pivot = blind(branches[0].supposed[0])
            return (
                words,
                pivot[0] if isinstance(pivot, tuple) else source,
                len(branches),
                *map(blind, premises),
            )
        roots = frozenset(self.behind(premises)[0])
        if network.name_of(lit) == source.about:
            return roots, lit > 0
        is_ruled = len(premises) == 1 and (ruled := self.reason(premises[0])) and ruled.source.kind == "rule"
        return (speaker, roots, premises[0] > 0) if is_ruled else (source.about, roots)
