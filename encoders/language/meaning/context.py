"""Where a sentence is being expanded, and the three things that a node can come to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, singledispatch
from itertools import product
from typing import Any, NamedTuple, NoReturn

from reason_engine.deadline import check_time
from reason_engine.encoders.language.book import values_of
from reason_engine.encoders.language.limits import MAX_STEPS
from reason_engine.encoders.language.meaning.scene import Crowd, Parts, Scene, Test
from reason_engine.encoders.language.syntax import (
    Bounds,
    Group,
    Node,
    Sentence,
    Term,
    Use,
    Variable,
    children,
)
from reason_engine.encoders.language.tokens import Refusal, Token, offset_of
from reason_engine.model.formula import Formula, all_of, negate
from reason_engine.model.names import Turn


class TooLarge(Refusal):
    def __init__(self) -> None:
        hint = "Give it fewer variables or shorter lists, or split it with a definition."
        super().__init__(f"this sentence takes the expansion past the limit of {MAX_STEPS:,} steps", hint)


class Quantity(NamedTuple):
    """The value whose formula holds (no two do), plus the number of `parts` that hold."""

    cases: Mapping[int | str, Formula]
    parts: Parts = ()


class Filler(NamedTuple):
    """A group, sentence, amount or predicate in a slot."""

    value: Crowd | Formula | Bounds | Test
    words: str


@dataclass(slots=True)
class Context:
    """`turn` is the statement that the sentence is, if it is one. `bound` has each variable's value.

    `presumed` gathers what the current clause needs to be just one person.
    """

    scene: Scene
    tokens: Sequence[Token]
    turn: Turn | None = None
    bound: Mapping[str, Any] = field(default_factory=dict)
    presumed: list[Crowd] = field(default_factory=list)

    def refuse(self, node: Node, cause: str, hint: str = "") -> NoReturn:
        raise Refusal(cause, hint, offset_of(self.tokens, node.span.start))

    def binding(self, values: Mapping[str, Any]) -> "Context":
        return Context(self.scene, self.tokens, self.turn, {**self.bound, **values}, self.presumed)

    def each_binding(self, variables: Sequence[Variable]) -> Iterator["Context"]:
        names = [each.name for each in variables]
        for values in product(*(values_of(each.sort, self.scene.puzzle) for each in variables)):
            yield self.binding(dict(zip(names, values, strict=True)))

    def spend(self, steps: int) -> None:
        """A step is about what it costs to expand one short clause."""
        scene = self.scene
        scene.steps += steps
        if scene.steps > MAX_STEPS:
            raise TooLarge
        if scene.steps % 256 < steps:
            check_time()

    def words(self, node: Node) -> str:
        """The node's own words, with what its variables stand for."""
        raws = []
        for token in self.tokens[node.span.start : node.span.stop]:
            value = self.bound.get(token.key.upper()) if token.sort else None
            own = token.raw.lower() if token.key == "the" else token.raw
            raws.append(own if value is None else f" {getattr(value, 'words', value)}")
        return "".join(raws).strip(", \t")


def sentence(node: Node, context: Context) -> Formula:
    """A clause is false unless each description in it fits one person."""
    presumed = context.presumed
    outer, formula = len(presumed), _meaning(type(node))(node, context)
    if context.bound:
        context.spend(1 + _cost(node) + context.scene.unpaid)
    context.scene.unpaid = 0
    if len(presumed) > outer:
        formula = all_of([*map(context.scene.unique, dict.fromkeys(presumed[outer:])), formula])
        del presumed[outer:]
    return formula


@lru_cache(maxsize=4096)
def _cost(node: Node) -> int:
    """The steps that its own groups and numbers take. The sentences in it pay for theirs."""
    parts = [each for each in children(node) if isinstance(each, Use) or not isinstance(each, Sentence)]
    own = 15 if isinstance(node, Group) else isinstance(node, Term) and not isinstance(node, Use)
    return own + sum(map(_cost, parts))


@singledispatch
def formula_of(node: Node, context: Context) -> Formula:
    raise NotImplementedError(type(node))


_meaning: Callable[[type], Callable[[Node, Context], Formula]] = cache(formula_of.dispatch)


@singledispatch
def test_of(node: Node, context: Context) -> Test:
    raise NotImplementedError(type(node))


@singledispatch
def quantity_of(node: Node, context: Context) -> Quantity:
    raise NotImplementedError(type(node))


def affirmed(formula: Formula, is_affirmed: bool) -> Formula:
    return formula if is_affirmed else negate(formula)
