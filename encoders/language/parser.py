"""Every reading of a list of tokens, by a memoising top-down parser.

A token is a set of kinds, since "3" may be a number and a name at once. A `Form` is a sort, a pattern, and
a function that makes a value of what the pattern captures. No sort may be empty, or start with itself.

    is|are      one of these words
    <person>    a sort, whose value is captured; in capitals, a token of that kind
    [a b]       optional; what it would capture is None
    (a b / c)   one or the other
    x*  x+      repeated
    {a b}       all that this captures, as one tuple
    ~           nothing, which captures None
    &a  !a      the next token is, or is not, this word or kind; END follows the last

>>> parser = Parser([Form("sum", "{<N> (plus <N>)*}", sum)])
>>> (reading,) = parser.parse((frozenset({"N"}), frozenset({"plus"}), frozenset({"N"})), ("sum",)).readings
>>> reading.children[0].children
(Leaf(kind='N', position=0), Leaf(kind='N', position=2))
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

from reason_engine.deadline import check_time

MAX_READINGS = 8

Shape: TypeAlias = tuple[frozenset[str], ...]


class Form(NamedTuple):
    """Without `build`, the value is the one thing that is captured.

    Of the readings of the same words as the same sort, only those whose forms weigh most in all are kept.
    """

    sort: str
    pattern: str
    build: Callable[..., Any] | None = None
    weight: int = 0


class Leaf(NamedTuple):
    kind: str
    position: int


class Derivation(NamedTuple):
    """How a form matched the tokens from `start` to `end`."""

    build: Callable[..., Any]
    children: tuple["Child", ...]
    start: int
    end: int


Child: TypeAlias = Derivation | Leaf | None


class Outcome(NamedTuple):
    """With no readings: how far any got, and the words, kinds or `<sorts>` that would have gone further."""

    readings: list[Child]
    weight: int = 0
    position: int = 0
    expected: tuple[str, ...] = ()


_State: TypeAlias = tuple[int, tuple[Child, ...], int]  # a position, and the captures and weight up to it
_Step: TypeAlias = Callable[["_Chart", list[_State]], list[_State]]


class _Piece(NamedTuple):
    """A compiled pattern. `opening` has what can start it: words, kinds, `<sorts>`, or "" for nothing."""

    step: _Step
    captures: int
    opening: tuple[str, ...]


class Tangled(Exception):
    """The parser's patience ran out."""


class Parser:
    """`patience` is how many partial readings it may follow for one list of tokens."""

    def __init__(self, forms: Iterable[Form], patience: float = math.inf) -> None:
        self.patience = patience
        self._forms: dict[str, list[Form]] = defaultdict(list)
        for form in forms:
            self._forms[form.sort].append(form)
        self._firsts: dict[str, dict[str, None]] = {}
        self._starts: dict[str, list[tuple[dict[str, None], _Step]]] = {}
        self._viable: dict[tuple[str, frozenset[str]], list[_Step]] = {}
        self.parse = lru_cache(maxsize=50_000)(self._parse)

    @cached_property
    def words(self) -> frozenset[str]:
        patterns = " ".join(form.pattern for forms in self._forms.values() for form in forms)
        return frozenset(re.findall(r"[a-z',:;-]+", re.sub("<.*?>", "", patterns)))

    def firsts(self, symbol: str) -> dict[str, None]:
        """The words and kinds that it can start with."""
        if symbol not in self._firsts:
            starts = self._starts_of(symbol[1:-1]) if symbol[0] == "<" else [({symbol: None}, None)]
            self._firsts[symbol] = {first: None for firsts, _ in starts for first in firsts}
        return self._firsts[symbol]

    def viable(self, sort: str, kinds: frozenset[str]) -> list[_Step]:
        """The forms of a sort that can start with such a token."""
        steps = self._viable.get((sort, kinds))
        if steps is None:
            steps = [step for can, step in self._starts_of(sort) if not can.keys().isdisjoint(kinds)]
            self._viable[sort, kinds] = steps
        return steps

    def _starts_of(self, sort: str) -> list[tuple[dict[str, None], _Step]]:
        if sort not in self._starts:
            pieces = map(_compiled, self._forms[sort])
            self._starts[sort] = [(self._opened_by(piece.opening), piece.step) for piece in pieces]
        return self._starts[sort]

    def _opened_by(self, opening: Iterable[str]) -> dict[str, None]:
        return {first: None for symbol in opening for first in self.firsts(symbol)}

    def _parse(self, shape: Shape, sorts: tuple[str, ...]) -> Outcome:
        """Up to one more than `MAX_READINGS` readings, as the first of the sorts that has any."""
        chart = _Chart(self, shape)
        for sort in sorts:
            found = chart.read(sort, 0)
            if whole := [state for state in found if state[0] == len(shape)]:
                return Outcome([child for _, (child,), _ in whole], whole[0][2])
            for end, _, _ in found:
                chart.miss(end, ".")
        return Outcome([], 0, chart.furthest, tuple(chart.expected))


class _Chart:
    def __init__(self, parser: Parser, shape: Shape) -> None:
        self._parser, self._memo = parser, dict[tuple[str, int], list[_State]]()
        self._patience = parser.patience
        self.shape, self.furthest, self.expected = (*shape, frozenset(["END"])), 0, dict[str, None]()

    def read(self, sort: str, position: int) -> list[_State]:
        found = self._memo.get((sort, position))
        if found is None:
            found = []
            if position >= self.furthest:
                check_time()
                self.miss(position, f"<{sort}>")
            for step in self._parser.viable(sort, self.shape[position]):
                found += step(self, [(position, (), 0)])
            found = self._memo[sort, position] = _few(found)
        self._patience -= len(found)
        if self._patience < 0:
            raise Tangled
        return found

    def miss(self, position: int, expected: str) -> None:
        if position > self.furthest:
            self.furthest, self.expected = position, {}
        if position == self.furthest:
            self.expected[expected] = None


def _few(states: list[_State]) -> list[_State]:
    """The weightiest ways to reach each position, up to one more than is allowed."""
    if len(states) < 2:
        return states
    best: dict[int, int] = {}
    for at, _, weight in states:
        best[at] = max(weight, best.get(at, weight))
    if len(best) == len(states):
        return states
    ways, kept = Counter[int](), []
    for state in states:
        if state[2] == best[state[0]] and ways[state[0]] <= MAX_READINGS:
            ways[state[0]] += 1
            kept.append(state)
    return kept


# From a pattern to steps. Each function takes its pieces off the end of a list.


@lru_cache(maxsize=5_000)
def _compiled(form: Form) -> _Piece:
    piece = _choice(re.findall(r"<\w+>|[&!]?[\w',:;|-]+|\S", form.pattern)[::-1])
    return piece if form.build is None else piece._replace(step=_built(piece.step, form.build, form.weight))


def _choice(pieces: list[str]) -> _Piece:
    runs = [list[_Piece]()]
    while pieces and (text := pieces.pop()) not in ")]}":
        if text == "/":
            runs.append([])
            continue
        item = _item(text, pieces)
        runs[-1].append(_repeated(item, pieces.pop() == "*") if pieces and pieces[-1] in "*+" else item)
    if len(runs) == len(runs[0]) == 1:
        return runs[0][0]
    steps = [[item.step for item in run] for run in runs]

    def choice(chart: _Chart, starts: list[_State]) -> list[_State]:
        found: list[_State] = []
        for run in steps:
            states = starts
            for step in run:
                if not (states := step(chart, states)):
                    break
            found += states
        return found

    opening = tuple(first for run in runs for first in _opening(run))
    return _Piece(choice, sum(item.captures for item in runs[-1]), opening)


def _opening(run: list[_Piece]) -> list[str]:
    found: list[str] = []
    for item in run:
        found += filter(None, item.opening)
        if "" not in item.opening:
            return found
    return [*found, ""]


def _item(text: str, pieces: list[str]) -> _Piece:
    if text[0] == "<":
        return _token([text[1:-1]], True) if text.isupper() else _Piece(_sort(text[1:-1]), 1, (text,))
    if text == "~":
        return _Piece(lambda _, states: [(at, (*had, None), weight) for at, had, weight in states], 1, ("",))
    if text[0] in "&!":
        return _ahead(frozenset(text[1:].split("|")), text[0] == "&")
    if text not in "([{":
        return _token(text.split("|"), False)
    inner, captures, opening = _choice(pieces)
    if text == "[":
        nothing = (None,) * captures

        def optional(chart: _Chart, states: list[_State]) -> list[_State]:
            return inner(chart, states) + [(at, had + nothing, weight) for at, had, weight in states]

        return _Piece(optional, captures, (*opening, ""))
    return _Piece(inner, captures, opening) if text == "(" else _Piece(_built(inner, _tuple, 0), 1, opening)


def _tuple(*items: object) -> tuple[object, ...]:
    return items


def _token(options: list[str], captured: bool) -> _Piece:
    kinds = frozenset(options)

    def token(chart: _Chart, states: list[_State]) -> list[_State]:
        found: list[_State] = []
        for at, had, weight in states:
            if not kinds.isdisjoint(chart.shape[at]):
                found.append((at + 1, (*had, Leaf(options[0], at)) if captured else had, weight))
            elif at >= chart.furthest:
                chart.miss(at, options[0])
        return found

    return _Piece(token, captured, tuple(options))


def _ahead(kinds: frozenset[str], wanted: bool) -> _Piece:
    def ahead(chart: _Chart, states: list[_State]) -> list[_State]:
        return [state for state in states if kinds.isdisjoint(chart.shape[state[0]]) != wanted]

    return _Piece(ahead, 0, ("",))


def _sort(name: str) -> _Step:
    def sort(chart: _Chart, states: list[_State]) -> list[_State]:
        found = []
        for at, had, weight in states:
            for end, value, more in chart.read(name, at):
                found.append((end, had + value, weight + more))
        return _few(found) if len(states) > 1 else found

    return sort


def _repeated(item: _Piece, optional: bool) -> _Piece:
    inner = item.step

    def repeated(chart: _Chart, states: list[_State]) -> list[_State]:
        found = states * optional
        while states := inner(chart, states):
            found += states
        return _few(found)

    return _Piece(repeated, item.captures, item.opening + ("",) * optional)


def _built(inner: _Step, build: Callable[..., Any], own: int) -> _Step:
    def built(chart: _Chart, states: list[_State]) -> list[_State]:
        found: list[_State] = []
        for at, had, weight in states:
            for end, captured, more in inner(chart, [(at, (), 0)]):
                found.append((end, (*had, Derivation(build, captured, at, end)), weight + more + own))
        return found

    return built
