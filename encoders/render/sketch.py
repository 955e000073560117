"""What goes into a picture: who says what about whom, and what is known of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias

from reason_engine.encoders.render.setting import words_of
from reason_engine.explaining.chain import Explanation
from reason_engine.model.formula import Defined, Formula, Is, Not
from reason_engine.model.names import Free, key
from reason_engine.model.puzzle import Puzzle
from reason_engine.text.phrasing import Phrasing
from reason_engine.text.words import counted

MAX_PEOPLE = 30  # a larger puzzle is drawn in part
_PART = 14
_SUBJECTS = 4  # a statement about more than this many has no arrows
_REMARKS = 60  # on one card

Key: TypeAlias = tuple[str, str]  # the kind of card, and its name
Pair: TypeAlias = tuple[Key, Key]
History: TypeAlias = Callable[[str], Sequence[tuple[int, tuple[str, ...]]]]  # a name's values, by stage
_REST = ("group", "the rest")


class Look(NamedTuple):
    """What is known from a stage on. `tone` numbers the role, once that is."""

    stage: int
    text: str
    tone: int | None = None


class Remark(NamedTuple):
    """A statement. `about` says of each card that it speaks of whether that arrow is decisive."""

    name: str
    text: str
    about: Mapping[Key, bool]
    truth: Look | None


@dataclass
class Card:
    title: str
    names: list[str]  # the unknowns that it shows
    looks: list[Look]
    remarks: list[Remark] = field(default_factory=list)


@dataclass
class Sketch:
    cards: dict[Key, Card]
    notes: list[str]


def sketch(puzzle: Puzzle, history: History, explanation: Explanation, cycles: bool = False) -> Sketch:
    """With `cycles`, arrows are decisive if they form one in a step that builds on no other."""
    ends = {
        name: [(("person", each.speaker), target) for target in _subjects(puzzle, each.formula)]
        for name, each in puzzle.testimony.items()
    }
    openings = [step.uses for step in explanation.steps if not step.given and ends.keys() >= set(step.uses)]
    openings.append(explanation.conflict)
    cited = {name for uses in openings for name in uses if name in ends}
    decisive = {name for uses in openings for name in _in_cycles(uses, ends)} if cycles else set()

    keys: list[Key] = [("person", person) for person in puzzle.people]
    notes, others = [], 0
    if len(keys) > MAX_PEOPLE:
        keys = _part_that_matters(puzzle, ends, cited) or keys[:_PART]
        others = len(puzzle.people) - sum(kind == "person" for kind, _ in keys)
        why = " around the deciding statements" * bool(cited)
        notes.append(f"Showing {len(puzzle.people) - others} of {len(puzzle.people):,} people{why}.")
    else:
        spoken_of = {target for pairs in ends.values() for _, target in pairs}
        free = [("unknown", each.name) for each in puzzle.unknowns]
        keys += (each for each in free if each in spoken_of or len(free) <= _SUBJECTS)
    english = Phrasing(puzzle)
    cards = {each: _card(english, history, *each) for each in keys}
    rest = Card(counted(others, "other"), [], [Look(0, "")])
    for name, said in puzzle.testimony.items():
        card, about = cards.get(("person", said.speaker), rest), dict[Key, bool]()
        for pair in ends[name] if card is not rest or name in cited else ():
            if pair[1] in cards or card is not rest:
                about[pair[1] if pair[1] in cards else _REST] = (name, pair) in decisive
        if (card is not rest or about) and len(card.remarks) < _REMARKS:
            text = f"{said.speaker}: " * (card is rest) + words_of(puzzle, said)
            truths = [Look(stage, values[0]) for stage, values in history(name) if len(values) == 1]
            card.remarks.append(Remark(name, text, about, truths[0] if truths else None))
    if any(len(card.remarks) == _REMARKS for card in cards.values()):
        notes.append(f"No more than {_REMARKS} of anyone's statements are shown.")
    return Sketch(cards | ({_REST: rest} if others else {}), notes)


def _subjects(puzzle: Puzzle, formula: Formula) -> list[Key]:
    """The cards that a formula speaks of, if they are few."""
    if isinstance(formula, Defined) and len(puzzle.people) <= MAX_PEOPLE:  # its meaning may bring in anyone
        named = [who for who in puzzle.people if f" {who} " in f"{formula.words} ".replace(",", " ")]
        return [("person", who) for who in named] if len(named) <= _SUBJECTS else []
    found, seen, stack = dict[Key, None](), set[int](), [formula]
    while stack and len(found) <= _SUBJECTS:
        if isinstance(node := stack.pop(), Is):
            name = puzzle.names[node.name]
            found[("unknown", name.key) if isinstance(name, Free) else ("person", name.owner)] = None
        elif isinstance(node, Not):
            stack.append(node.part)
        elif len(node.parts) > MAX_PEOPLE * _SUBJECTS:
            return []
        elif id(node.parts) not in seen:
            seen.add(id(node.parts))
            stack += node.parts[::-1]
    return list(found) if len(found) <= _SUBJECTS else []


def _in_cycles(uses: Collection[str], ends: Mapping[str, list[Pair]]) -> Iterator[tuple[str, Pair]]:
    import networkx as nx

    arrows = [(name, pair) for name in uses for pair in ends.get(name, ())]
    parts = nx.strongly_connected_components(nx.DiGraph([pair for _, pair in arrows]))
    cycle = {node: number for number, part in enumerate(parts) for node in part}
    return ((name, pair) for name, pair in arrows if cycle[pair[0]] == cycle[pair[1]])


def _card(english: Phrasing, history: History, kind: str, title: str) -> Card:
    puzzle, looks = english.puzzle, []
    topics = (
        {key(title, each.name): each.name for each in puzzle.attributes} if kind == "person" else {title: ""}
    )
    role = next((key(title, rule.being[0][0]) for rule in puzzle.rules if rule.being), "")
    role = role if role in topics else next(iter(topics), "")
    for stage in sorted({0, *(stage for name in topics for stage, _ in history(name))}):
        known = {name: values for name in topics for start, values in history(name) if start <= stage}
        narrowed = [name for name, values in known.items() if len(values) < len(puzzle.domains[name])]
        words = [english.label(name, known[name]) for name in narrowed]
        words += (f"{topics[name]} open" for name in known if name not in narrowed)
        tone = puzzle.domains[role].index(known[role][0]) if len(known.get(role, ())) == 1 else None
        looks.append(Look(stage, "; ".join(words) if narrowed else "open" * bool(known), tone))
    return Card(title, list(topics), looks)


def _part_that_matters(puzzle: Puzzle, ends: Mapping[str, list[Pair]], cited: set[str]) -> list[Key]:
    """Spread from the most unusual of the cited claims, along cited arrows first. Chains stay in order."""

    def value(name: str) -> str:
        return getattr(puzzle.testimony[name].formula, "value", "")

    usual, touching = Counter(map(value, cited)), defaultdict(list)
    for name, pairs in ends.items():
        for source, target in pairs:
            touching[source].append((name not in cited, target, 1))
            touching[target].append((name not in cited, source, -1))
    if not touching:
        return []
    first = min(
        (name for name in ends if ends[name]), key=lambda name: (name not in cited, usual[value(name)])
    )
    places, order = dict[Key, int](), count()
    waiting = [(False, -1, ends[first][0][0], 0)]
    while waiting and len(places) < _PART:
        *_, card, place = heappop(waiting)
        for uncited, other, way in touching[card] if card not in places else ():
            heappush(waiting, (uncited, next(order), other, place + way))
        places.setdefault(card, place)
    return sorted(places, key=places.__getitem__)
