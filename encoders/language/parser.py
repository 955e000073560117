"""Every reading of a list of tokens, by a memoising top-down parser.

A token is a set of kinds, since "3" may be a number and a name at once. A `Form` is a sort, a pattern, and
a function that makes a value of what the pattern captures. No sort may start with itself.

    is|are      one of these words
    <person>    a sort, whose value is captured; in capitals, a token of that kind
    [a b]       optional; what it would capture is None
    (a b / c)   one or the other
    x*  x+      repeated
    {a b}       all that this captures, as one tuple

>>> parser = Parser([Form("sum", "{<N> (plus <N>)*}", sum)])
>>> (reading,) = parser.parse((frozenset({"N"}), frozenset({"plus"}), frozenset({"N"})), "sum")
>>> reading.children[0].children
(Leaf(kind='N', position=0), Leaf(kind='N', position=2))
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

from reason_engine.deadline import check_time

MAX_READINGS = 8

Shape: TypeAlias = tuple[frozenset[str], ...]


class Form(NamedTuple):
    """Without `build`, the value is the one thing that is captured."""

    sort: str
    pattern: str
    build: Callable[..., Any] | None = None


class Leaf(NamedTuple):
    kind: str
    position: int


class Derivation(NamedTuple):
    """How a form matched the tokens from `start` to `end`."""

    build: Callable[..., Any]
    children: tuple["Child", ...]
    start: int
    end: int


class Failure(NamedTuple):
    """How far any reading got, and the words or kinds that would have taken it further."""

    position: int
    expected: dict[str, None]


Child: TypeAlias = Derivation | Leaf | None
_State: TypeAlias = tuple[int, tuple[Child, ...]]  # a position, and what has been captured up to it
_Step: TypeAlias = Callable[["_Chart", list[_State]], list[_State]]


class Parser:
    def __init__(self, forms: Iterable[Form]) -> None:
        self._forms = list(forms)
        patterns = " ".join(form.pattern for form in self._forms)
        self.words = set(re.findall(_WORD, re.sub("<.*?>", "", patterns)))
        self.parse = lru_cache(maxsize=50_000)(self._parse)

    @cached_property
    def _sorts(self) -> dict[str, list[_Step]]:
        sorts = defaultdict(list)
        for sort, pattern, build in self._forms:
            step, _ = _choice(re.findall(rf"<\w+>|(?:{_WORD}|\|)+|\S", pattern)[::-1])
            sorts[sort].append(step if build is None else _built(step, build))
        return dict(sorts)

    def _parse(self, shape: Shape, sort: str) -> list[Child] | Failure:
        """Up to one more than `MAX_READINGS` readings."""
        chart = _Chart(self._sorts, shape)
        found = chart.read(sort, 0)
        for end, _ in found:
            chart.miss(end, ".")
        return [child for end, (child,) in found if end == len(shape)] or chart.failure


class _Chart:
    def __init__(self, sorts: dict[str, list[_Step]], shape: Shape) -> None:
        self._sorts, self._memo = sorts, dict[tuple[str, int], list[_State]]()
        self.shape, self.failure = (*shape, frozenset()), Failure(0, {})

    def read(self, sort: str, position: int) -> list[_State]:
        if (sort, position) not in self._memo:
            check_time()
            found: list[_State] = []
            for step in self._sorts[sort]:
                found += step(self, [(position, ())])
            self._memo[sort, position] = _few(found)
        return self._memo[sort, position]

    def miss(self, position: int, expected: str) -> None:
        if position > self.failure.position:
            self.failure = Failure(position, {})
        if position == self.failure.position:
            self.failure.expected[expected] = None


def _few(states: list[_State]) -> list[_State]:
    """No more ways to reach a position than it takes to know that there are too many."""
    if len(states) <= MAX_READINGS:
        return states
    ways, kept = Counter[int](), []
    for state in states:
        ways[state[0]] += 1
        kept += [state] * (ways[state[0]] <= MAX_READINGS + 1)
    return kept


# From a pattern to steps. Each function takes its pieces off the end of a list, and also counts the captures.

_WORD = r"[a-z',:;-]+"


def _choice(pieces: list[str]) -> tuple[_Step, int]:
    runs, captures = [list[_Step]()], 0
    while pieces and (piece := pieces.pop()) not in ")]}":
        if piece == "/":
            runs, captures = [*runs, []], 0
            continue
        step, size = _item(piece, pieces)
        if pieces and pieces[-1] in "*+":
            step = _repeated(step, pieces.pop() == "*")
        runs[-1].append(step)
        captures += size

    def choice(chart: _Chart, starts: list[_State]) -> list[_State]:
        found = []
        for run in runs:
            states = starts
            for step in run:
                if not (states := step(chart, states)):
                    break
            found += states
        return found

    return runs[0][0] if len(runs) == len(runs[0]) == 1 else choice, captures


def _item(piece: str, pieces: list[str]) -> tuple[_Step, int]:
    if piece[0] == "<":
        return _token([piece[1:-1]], True) if piece.isupper() else _sort(piece[1:-1]), 1
    if piece not in "([{":
        return _token(piece.split("|"), False), 0
    inner, captures = _choice(pieces)
    if piece == "[":
        nothing = (None,) * captures

        def optional(chart: _Chart, states: list[_State]) -> list[_State]:
            return inner(chart, states) + [(at, had + nothing) for at, had in states]

        return optional, captures
    return (inner, captures) if piece == "(" else (_built(inner, lambda *items: items), 1)


def _token(options: list[str], captured: bool) -> _Step:
    kinds = frozenset(options)

    def token(chart: _Chart, states: list[_State]) -> list[_State]:
        found: list[_State] = []
        for at, had in states:
            if kinds.isdisjoint(chart.shape[at]):
                chart.miss(at, options[0])
            else:
                found.append((at + 1, (*had, Leaf(options[0], at)) if captured else had))
        return found

    return token


def _sort(name: str) -> _Step:
    def sort(chart: _Chart, states: list[_State]) -> list[_State]:
        found = []
        for at, had in states:
            for end, value in chart.read(name, at):
                found.append((end, had + value))
        return _few(found)

    return sort


def _repeated(inner: _Step, optional: bool) -> _Step:
    def repeated(chart: _Chart, states: list[_State]) -> list[_State]:
        found = states * optional
        while states := inner(chart, states):
            found += states
        return _few(found)

    return repeated


def _built(inner: _Step, build: Callable[..., Any]) -> _Step:
    def built(chart: _Chart, states: list[_State]) -> list[_State]:
        found: list[_State] = []
        for at, had in states:
            for end, captured in inner(chart, [(at, ())]):
                found.append((end, (*had, Derivation(build, captured, at, end))))
        return found

    return built
