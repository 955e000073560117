"""Cut a plan into steps, and have the solver confirm each from just what it cites."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from reason_engine.explaining.board import Deduction, clues_in, leading_to
from reason_engine.explaining.moves import weight
from reason_engine.explaining.narration import Narrator
from reason_engine.explaining.network import BACKGROUND, Network
from reason_engine.explaining.passages import Outline, Passage
from reason_engine.explaining.plans import Plan, Planner
from reason_engine.explaining.theory import Theory
from reason_engine.explaining.wording import Bridges, Wording
from reason_engine.sat.mus import shrink

_COMPARED = 12  # plans that are put into words


@dataclass(frozen=True)
class Step:
    """`concludes` follows from the facts and statements in `uses` and the values in `given`, all needed.

    `claim` is what it finds, in one sentence, and `text` is why.
    """

    concludes: Mapping[str, tuple[str, ...]]
    uses: tuple[str, ...]
    given: Mapping[str, tuple[str, ...]]
    text: str
    claim: str = field(default="", kw_only=True)


class Draft:
    """A plan in steps. Each has `passages`, the `quiet` goals that it reaches, and `results` that last."""

    def __init__(self, network: Network, plan: Plan, goals: Collection[int]) -> None:
        self.network, self.plan, self.goals = network, plan, set(goals)
        outline = self.outline = Outline(network, plan, goals)
        self.passages = list(self._cut(outline.passages))
        at = {each.literal: n for n in range(len(self.passages)) for each in self.loud(n)}
        lasting = set(goals)
        for n in range(len(self.passages)):
            roots, passed = self.behind(n)
            lasting.update(roots)
            at |= {each.literal: n for each in passed if not each.premises and each.literal not in at}
        self.quiet: dict[int, list[Deduction]] = defaultdict(list)
        for lit, each in outline.quiet.items():
            last = max(0, len(self.passages) - 1)
            at.setdefault(lit, max((at.get(premise, 0) for premise in each.premises), default=last))
            if lit in self.goals:
                self.quiet[at[lit]].append(each)
                lasting.update(root for root in outline.behind([lit])[0] if at.get(root) != at[lit])
        self.passages += [[]] * bool(self.quiet and not self.passages)
        self.results = [
            [each.literal for each in [*self.loud(n), *self.quiet[n]] if each.literal in lasting]
            for n in range(len(self.passages))
        ]

    def loud(self, step: int) -> list[Deduction]:
        return [each for passage in self.passages[step] for each in passage]

    def behind(self, step: int) -> tuple[list[int], list[Deduction]]:
        """What a step takes from earlier ones, and the quiet deductions on the way."""
        own = {each.literal for each in self.loud(step)}
        roots, passed = self.outline.behind(lit for each in self.loud(step) for lit in each.premises)
        return [lit for lit in roots if lit not in own], passed

    def texts(self, bridges: Bridges) -> Iterator[str]:
        narrator = Narrator(self.network, self.outline, bridges)
        return (narrator.step(passages, self.quiet[n]) for n, passages in enumerate(self.passages))

    def _cut(self, passages: list[Passage]) -> Iterator[list[Passage]]:
        """A step ends once it has found something about an unknown, and what is left by elimination."""
        network, step, found = self.network, list[Passage](), False
        for passage in passages:
            if found and passage[0].source.kind not in BACKGROUND:
                yield step
                step, found = [], False
            step.append(passage)
            for lit in (each.literal for each in passage):
                name = network.name_of(lit)
                found |= lit in self.goals or bool(name and name not in network.puzzle.testimony)
        yield from [step] * bool(step)


def briefest(network: Network, plans: Sequence[Plan], goals: Collection[int]) -> Draft:
    drafts = [Draft(network, plan, goals) for plan in plans[:_COMPARED]]
    if len(drafts) == 1:
        return drafts[0]
    return min(drafts, key=lambda draft: sum(1 + len(text.split()) for text in draft.texts({})))


def tightened(draft: Draft, theory: Theory, planner: Planner) -> Draft:
    """Where a step quotes a clue that it could do without, look for a way that does."""
    network, deductions, changed = draft.network, dict[int, Deduction](), False
    places = {each.literal: place for place, each in enumerate(draft.plan)}
    for n, results in enumerate(draft.results):
        roots, passed = draft.behind(n)
        way = sorted([*passed, *draft.loud(n)], key=lambda each: places[each.literal])
        results = [lit for lit in results if lit not in draft.outline.quiet]
        if len(clues := clues_in(way)) > 1 and all(each.source.kind != "rows" for each in way):
            fixed = [*_literals(theory, network, roots), _denial(theory, network, results)]
            needed = [theory.items[x] for x in shrink(theory, fixed, [theory.switches[c] for c in clues])]
            if len(needed) < len(clues):
                other = planner.plans(results, roots, needed)[0]
                if weight(other) <= 1.3 * weight(way) + 10:
                    way, changed = list(other), True
        for each in way:
            deductions.setdefault(each.literal, each)
    if not changed:
        return draft
    for each in draft.plan:
        deductions.setdefault(each.literal, each)
    return Draft(network, leading_to(draft.goals, reversed(deductions.values())), draft.goals)


def confirmed(draft: Draft, theory: Theory, start: Collection[int] = ()) -> list[Step]:
    """The steps, from the literals that are known at the `start`.

    If the solver finds that later steps could do without one that their words lean on, it joins the next.
    One that only says which value is left joins the one before.
    """
    parts = list(zip(draft.results, draft.texts({}), strict=True))
    while True:
        steps = list(_cited(draft, theory, start, parts))
        wanted = {pair for step in steps for pair in step.given.items()}
        kept, waiting = list[tuple[list[int], str]](), ""
        for step, (results, text) in zip(steps, parts, strict=True):
            if (
                step is not steps[-1]
                and draft.goals.isdisjoint(results)
                and wanted.isdisjoint(step.concludes.items())
            ):
                waiting += f"{text}\n"
                continue
            if kept and not step.concludes and all(map(draft.network.name_of, results)):
                results, waiting = kept[-1][0] + results, f"{kept.pop()[1]}\n{waiting}"
            kept.append((results, waiting + text))
            waiting = ""
        if len(kept) == len(parts):
            return steps
        parts = kept


def _cited(
    draft: Draft, theory: Theory, start: Collection[int], parts: Sequence[tuple[list[int], str]]
) -> Iterator[Step]:
    network, reasons = draft.network, {each.literal: each for each in draft.plan}
    known, words = narrowed(network, {}, start), Wording(network, {})
    for results, text in parts:
        concludes = narrowed(network, known, results)
        concludes = {name: values for name, values in concludes.items() if values != known.get(name)}
        asked = [lit for lit in results if lit in draft.goals and not network.name_of(lit)]
        names, clues = dict.fromkeys(name for name in concludes if name in known), dict[str, None]()
        reached, seen = list(results), set(results)
        for lit in reached:
            name = network.name_of(lit)
            if name in known and network.left_by(lit).issuperset(known[name]):
                names[name] = None
                continue
            clues |= dict.fromkeys(clues_in([reasons[lit]]))
            reached += (fresh := [each for each in reasons[lit].premises if each not in seen])
            seen.update(fresh)
        proved = [theory.among(*pair) for pair in concludes.items()] or _literals(theory, network, asked)
        denial = theory.circuit.any_of(-lit for lit in proved)
        premises = {theory.among(name, known[name]): name for name in names}
        uses = shrink(theory, [denial, *premises], [theory.switches[clue] for clue in clues])
        given = {
            premises[lit]: known[premises[lit]] for lit in shrink(theory, [denial, *uses], list(premises))
        }
        cited = tuple(theory.items[switch] for switch in sorted(uses))
        yield Step(concludes, cited, given, text, claim=words.claim(concludes, asked))
        known |= concludes


def narrowed(
    network: Network, known: Mapping[str, tuple[str, ...]], literals: Iterable[int]
) -> dict[str, tuple[str, ...]]:
    """The values that are left to each name that the literals speak of."""
    left: dict[str, tuple[str, ...]] = {}
    for lit in literals:
        if name := network.name_of(lit):
            before = left.get(name) or known.get(name) or network.domains[name]
            left[name] = tuple(sorted(network.left_by(lit).intersection(before)))
    return left


def _literals(theory: Theory, network: Network, literals: Iterable[int]) -> list[int]:
    return [theory.encoding.literal(network.formula(lit)) for lit in literals]


def _denial(theory: Theory, network: Network, literals: Iterable[int]) -> int:
    return theory.circuit.any_of(-lit for lit in _literals(theory, network, literals))
