"""What goes into a picture: who speaks of whom, what is forced, and the cycle that decides."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

import networkx as nx

from reason_engine.explaining.chain import Explanation, explain, has_chain
from reason_engine.model.formula import Formula, Is, Not
from reason_engine.model.names import Free
from reason_engine.model.names import key as spelled
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import Possible, Verdict
from reason_engine.text.english import English
from reason_engine.text.words import counted

MAX_PEOPLE = 30  # a larger puzzle is drawn in part
_PART = 14
_SUBJECTS = 4  # a statement about more than this many gets one arrow, to "many"

Key = tuple[str, str]  # the kind of node, and its name
_MANY, _REST = ("group", "many people"), ("group", "the rest")


@dataclass
class Node:
    """`tone` numbers the forced role, if there is one."""

    title: str
    lines: list[str] = field(default_factory=list)
    tone: int | None = None


@dataclass
class Arrow:
    statements: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    decisive: bool = False


@dataclass
class Sketch:
    nodes: dict[Key, Node]
    arrows: dict[tuple[Key, Key], Arrow]
    notes: list[str]


def key_steps(puzzle: Puzzle, verdict: Verdict) -> Explanation:
    """As much of an explanation as a picture needs."""
    if verdict.status == "impossible" or (
        len(puzzle.people) <= MAX_PEOPLE and has_chain(puzzle, verdict.possible)
    ):
        return explain(puzzle)
    forced = (Is(name, values[0]) for name, values in verdict.possible.items() if len(values) == 1)
    return next((explain(puzzle, value) for value in forced), Explanation(verdict.status))


def sketch(puzzle: Puzzle, possible: Possible, explanation: Explanation) -> Sketch:
    arrows: dict[tuple[Key, Key], Arrow] = defaultdict(Arrow)
    ends: dict[str, list[tuple[Key, Key]]] = {}
    for name, statement in puzzle.testimony.items():
        names = list(_subjects(statement.formula))
        targets = dict.fromkeys(key_of(puzzle, each) for each in names if each)
        heads = [_MANY] if "" in names or len(targets) > _SUBJECTS else targets
        ends[name] = [(("person", statement.speaker), head) for head in heads]
        for pair in ends[name]:
            arrows[pair].statements.append(name)
            arrows[pair].labels += filter(None, [_label(puzzle, statement.formula)])

    cited: set[tuple[Key, Key]] = set()
    openings = [step.uses for step in explanation.steps if not step.given and ends.keys() >= set(step.uses)]
    for uses in [explanation.conflict, *openings]:
        graph = nx.DiGraph([pair for name in uses for pair in ends.get(name, ())])
        cycle = {node: n for n, part in enumerate(nx.strongly_connected_components(graph)) for node in part}
        for source, target in graph.edges:
            arrows[source, target].decisive |= cycle[source] == cycle[target]
        cited.update(graph.edges)

    keys: list[Key] = [("person", person) for person in puzzle.people]
    notes = []
    if len(keys) > MAX_PEOPLE:
        keys = _part_that_matters(arrows, cited, keys[0])
        shown = sum(kind == "person" for kind, _ in keys)
        why = " around the deciding statements" * bool(cited)
        notes.append(f"Showing {shown} of {len(puzzle.people):,} people{why}.")
        arrows = _cut(arrows, set(keys), cited)
    elif not puzzle.vocabulary.seating:
        graph = nx.DiGraph(sorted(arrows, key=lambda pair: not arrows[pair].decisive))
        keys = list(dict.fromkeys([*nx.dfs_preorder_nodes(graph.to_undirected()), *keys]))
    keys = list(dict.fromkeys([*keys, *(key for pair in arrows for key in pair)]))
    if any(arrow.decisive for arrow in arrows.values()):
        notes.append("Thick arrows mark the decisive cycle.")
    if explanation.status == "impossible":
        notes.append("There is no world: the puzzle contradicts itself.")
    nodes = {key: _node(puzzle, possible, *key) for key in keys}
    if _REST in nodes:
        nodes[_REST].title = counted(len(puzzle.people) - shown, "other")
    return Sketch(nodes, dict(arrows), notes)


def key_of(puzzle: Puzzle, text: str) -> Key:
    name = puzzle.names[text]
    return ("unknown", name.key) if isinstance(name, Free) else ("person", name.owner)


def _subjects(formula: Formula) -> Iterator[str]:
    """The names that a formula speaks of, with "" for a count of many."""
    if isinstance(formula, Is):
        yield formula.name
    elif isinstance(formula, Not):
        yield from _subjects(formula.part)
    elif len(formula.parts) > 2 * _SUBJECTS:
        yield ""
    else:
        for part in formula.parts:
            yield from _subjects(part)


def _label(puzzle: Puzzle, formula: Formula) -> str:
    """What a plain claim says, such as "not guilty"."""
    atom = formula.part if isinstance(formula, Not) else formula
    if not isinstance(atom, Is):
        return ""
    values = puzzle.domains[atom.name]
    return English(puzzle).label(atom.name, [v for v in values if (v == atom.value) == (atom is formula)])


def _node(puzzle: Puzzle, possible: Possible, kind: str, title: str) -> Node:
    attributes = [attribute.name for attribute in puzzle.attributes]
    names = {"person": [spelled(title, each) for each in attributes], "unknown": [title]}.get(kind, [])
    if not (possible and names):
        return Node(title)
    narrowed = [name for name in names if len(possible[name]) < len(puzzle.domains[name])]
    node = Node(title, [English(puzzle).label(name, possible[name]) for name in narrowed] or ["open"])
    if kind == "person":
        role = spelled(title, next((rule.being[0][0] for rule in puzzle.rules if rule.being), attributes[0]))
        node.tone = puzzle.domains[role].index(possible[role][0]) if len(possible[role]) == 1 else None
    return node


def _part_that_matters(
    arrows: dict[tuple[Key, Key], Arrow], cited: set[tuple[Key, Key]], first: Key
) -> list[Key]:
    """Spread from the most unusual decisive claim, along decisive arrows first and cited ones next."""
    rank = {pair: 0 if arrow.decisive else 1 if pair in cited else 2 for pair, arrow in arrows.items()}
    usual = Counter(tuple(arrows[pair].labels) for pair in cited)
    start = min(arrows, key=lambda pair: (rank[pair], usual[tuple(arrows[pair].labels)]), default=(first,))[0]
    touching = defaultdict(list)
    for pair in arrows:
        for key in pair:
            touching[key].append(pair)
    kept, order, waiting = dict[Key, None](), count(), [(0, -1, start)]
    while waiting and len(kept) < _PART:
        key = heappop(waiting)[2]
        for pair in touching[key] if key not in kept else ():
            heappush(waiting, (rank[pair], next(order), pair[pair[0] == key]))
        kept[key] = None
    inside = (pair for key in kept for pair in touching[key] if kept.keys() >= set(pair))
    graph = nx.Graph(sorted(inside, key=rank.__getitem__))
    graph.add_nodes_from(kept)
    return list(nx.dfs_preorder_nodes(graph, min(kept, key=graph.degree)))


def _cut(
    arrows: dict[tuple[Key, Key], Arrow], kept: set[Key], cited: set[tuple[Key, Key]]
) -> dict[tuple[Key, Key], Arrow]:
    """The arrows among the kept. A cited one that leaves or enters them goes to a node for the rest."""
    cut = {}
    for (source, target), arrow in arrows.items():
        inside = (source in kept) + (target in kept)
        if inside == 2 or (inside and (source, target) in cited):
            cut[source if source in kept else _REST, target if target in kept else _REST] = arrow
    return cut
