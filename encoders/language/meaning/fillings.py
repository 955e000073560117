"""The author's phrases, with their slots filled. Each filling is expanded once, when it is first used."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning.context import (
    Context,
    Filler,
    Quantity,
    TooLarge,
    formula_of,
    quantity_of,
    sentence,
    test_of,
)
from reason_engine.encoders.language.meaning.numbers import bounds_of, cases_of, merged, range_of, spread
from reason_engine.encoders.language.meaning.people import candidates, crowd, person
from reason_engine.encoders.language.meaning.scene import Crowd, Test
from reason_engine.encoders.language.phrases import Phrase
from reason_engine.encoders.language.tokens import Refusal, Sort, offset_of
from reason_engine.model.formula import FALSE, TRUE, Defined, Formula, Is, all_of, any_of, negate
from reason_engine.text.words import abridged, article

_Way = tuple[tuple[Any, ...], Formula]  # what fills the slots, and when it does


def ways(node: s.Use, context: Context) -> list[_Way]:
    """A description or an unknown number in a slot gives several."""
    slots, variables = _slots(node, context.scene.book.phrases[node.phrase])
    if variables is not None:
        return [(tuple([context.bound[name] for name in variables]), TRUE)]
    options = [_options(each, sort, context) for each, sort in slots]
    if all(len(each) == 1 and each[0][1] is TRUE for each in options):
        return [(tuple([each[0][0] for each in options]), TRUE)]
    context.spend(prod(map(len, options)))
    return [(tuple(value for value, _ in way), all_of(when for _, when in way)) for way in product(*options)]


@lru_cache(maxsize=4096)
def _slots(node: s.Use, phrase: Phrase) -> tuple[list[tuple[s.Node, Sort]], list[str] | None]:
    """Each filler with the sort of its slot, and their names if all are variables that fit as they are."""
    sorts = [*phrase.slots.values()]
    slots = [*zip(node.fillers, sorts[len(sorts) - len(node.fillers) :], strict=True)]
    names = [each.name for each, sort in slots if isinstance(each, s.Variable) and _fits(each, sort)]
    return slots, names if len(names) == len(slots) else None


def _fits(variable: s.Variable, sort: Sort) -> bool:
    return variable.sort is sort or sort.values is None


def _options(node: s.Node, sort: Sort, context: Context) -> Sequence[tuple[Any, Formula]]:
    if isinstance(node, s.Variable) and _fits(node, sort):
        return [(context.bound[node.name], TRUE)]
    if sort.kind == "person":
        return [*candidates(person(node, context), context)]
    context.scene.unpaid += len(node.span) // 2  # for its words
    if sort.kind == "sentence":
        return [(Filler(sentence(node, context), f"({context.words(node)})"), TRUE)]
    if isinstance(node, s.Predicate):
        return [(Filler(test_of(node, context), context.words(node)), TRUE)]
    if isinstance(node, s.Stated):
        if isinstance(node.amount, s.Variable):
            return [(context.bound[node.amount.name], TRUE)]
        return [(Filler(each, context.words(node)), when) for each, when in bounds_of(node.amount, context)]
    if isinstance(node, s.Group):
        return [(Filler(crowd(node, context), context.words(node)), TRUE)]
    _check_sort(node, sort, context)
    return [*cases_of(node, context).items()]


def _check_sort(node: s.Node, sort: Sort, context: Context) -> None:
    """What is written out must be in the slot's range, and a variable or an attribute must meet it."""
    if (node, sort) in context.scene.memory:
        return
    values = range_of(node, context)
    if values is not None and (
        any(isinstance(each, str) for each in values)
        if sort.values is None
        else set(sort.values).isdisjoint(values)
    ):
        name = sort.name or "number"
        hint = f"Its values are {', '.join(abridged([*map(str, sort.values)], 16))}." if sort.values else ""
        context.refuse(node, f"`{context.words(node)[:60]}` is not {article(name)} {name}", hint)
    context.scene.memory[node, sort] = True


def _filled(node: s.Use, values: tuple[Any, ...], context: Context) -> Any:
    """A formula, or for a number its quantity and what that presumes."""
    scene = context.scene
    key = node.phrase, *[_identity(each) if type(each) is Filler else each for each in values]
    if (found := scene.fillings.get(key)) is None:
        context.spend(4)
        try:
            found = scene.fillings[key] = _expanded(node.phrase, values, context), values
        except TooLarge:
            raise
        except Refusal as refusal:
            refusal.within.append((scene.book.phrases[node.phrase].place, refusal.offset))
            refusal.offset = offset_of(context.tokens, node.span.start)
            raise
    return found[0]


def _identity(filler: Filler) -> object:
    return filler.value if isinstance(filler.value, Crowd | s.Bounds) else id(filler.value)


def _expanded(
    number: int, values: tuple[Any, ...], context: Context
) -> Formula | tuple[Quantity, list[Crowd]]:
    scene = context.scene
    phrase = scene.book.phrases[number]
    if phrase.kind == "known":
        return TRUE if (number, *values) in scene.book.known else FALSE
    if phrase.kind == "unknown":
        name = phrase.filled([*map(str, values)])[0]
        return Is(name) if name in scene.puzzle.vocabulary.denials else FALSE
    assert phrase.tree
    inner = Context(scene, phrase.body, None, {"": None, **dict(zip(phrase.slots, values, strict=True))})
    if phrase.is_number:
        return quantity_of(phrase.tree, inner), inner.presumed
    if (formula := sentence(phrase.tree, inner)) is TRUE or formula is FALSE:
        return formula
    return Defined(
        (formula,), range(1, 2), *phrase.filled([str(getattr(each, "words", each)) for each in values])
    )


def _any_way(node: s.Use, first: tuple[str, ...], options: Iterable[_Way], context: Context) -> Formula:
    return any_of([all_of([when, _filled(node, first + values, context)]) for values, when in options])


@formula_of.register
def _clause(node: s.Use, context: Context) -> Formula:
    return _any_way(node, (), ways(node, context), context)


@formula_of.register
def _denied(node: s.Denied, context: Context) -> Formula:
    return negate(formula_of(node.use, context))


@test_of.register
def _quality(node: s.Use, context: Context) -> Test:
    options = ways(node, context)
    if len(options) != 1 or options[0][1] is not TRUE:
        return lambda who: _any_way(node, (who,), options, context)
    values = options[0][0]
    key = "test", node.phrase, *[_identity(each) if type(each) is Filler else each for each in values]
    tests: dict[object, Test] = context.scene.memory  # type: ignore[assignment]
    return tests.setdefault(key, lambda who: _filled(node, (who, *values), context))


@test_of.register
def _given(node: s.Variable, context: Context) -> Test:
    test: Test = context.bound[node.name].value
    return test


@quantity_of.register
def _number(node: s.Use, context: Context) -> Quantity:
    found: list[tuple[Quantity, Formula]] = []
    for values, when in ways(node, context):
        quantity, presumed = _filled(node, values, context)
        found.append((quantity, when))
        context.presumed += presumed
    if len(found) == 1 and found[0][1] is TRUE:
        return found[0][0]
    cases = (
        (value, all_of([when, case]))
        for quantity, when in found
        for value, case in spread(quantity, context).items()
    )
    return Quantity(merged(cases))


def events(tree: s.Node, context: Context) -> set[tuple[object, ...]]:
    """The fillings of a `known` phrase that a fact states outright."""
    scene, those = context.scene, [tuple[str, ...]()]
    tree = tree.options[0] if isinstance(tree, s.Readings) else tree
    if isinstance(tree, s.Claim) and scene.book.phrases:
        subject, said = tree.subject, tree.predicate
        people = subject.people if isinstance(subject, s.People) and subject.join == "and" else [subject]
        named = all(isinstance(each, s.Named) for each in people)
        if not (named and said.verb.affirmed and len(said.qualities) == 1):
            return set()
        those, tree = [(str(person(each, context)),) for each in people], said.qualities[0]
        if isinstance(tree, s.Words) and len(tree.words) == 1 and tree.words[0].name in scene.defined_words:
            tree = s.Use(scene.defined_words[tree.words[0].name], ())
    if not (isinstance(tree, s.Use) and scene.book.phrases[tree.phrase].kind == "known"):
        return set()
    if not all(isinstance(each, s.Use | s.Named | s.Constant | s.Sum) for each in s.walk(tree)):
        return set()
    return {
        (tree.phrase, *who, *values) for values, when in ways(tree, context) for who in those if when is TRUE
    }
