"""Numbers and other values: what they are, how they compare, and how many people there are."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning.context import (
    Context,
    Quantity,
    affirmed,
    formula_of,
    quantity_of,
    sentence,
    test_of,
)
from reason_engine.encoders.language.meaning.people import candidates, crowd, need_seats, person, sense
from reason_engine.encoders.language.meaning.scene import Parts, Test
from reason_engine.encoders.language.syntax import Bounds
from reason_engine.encoders.language.tokens import whole_number
from reason_engine.model.formula import FALSE, TRUE, Formula, Is, all_of, any_of, negate

Cases = Mapping[int | str, Formula]
_SIGNS = {"plus": operator.add, "minus": operator.sub, "times": operator.mul}


def merged(cases: Iterable[tuple[int | str, Formula]]) -> Cases:
    ways: dict[int | str, list[Formula]] = defaultdict(list)
    for value, formula in cases:
        if formula is not FALSE:
            ways[value].append(formula)
    return {value: any_of(formulas) for value, formulas in ways.items()}


def cases_of(node: s.Node, context: Context) -> Cases:
    return spread(quantity_of(node, context), context)


def spread(quantity: Quantity, context: Context) -> Cases:
    """Each value that it can have, with the formula that it does."""
    cases, parts = quantity
    if not parts:
        return cases
    context.spend(len(cases) * len(parts))
    totals = [context.scene.counted(Bounds(n, n), lambda _: parts) for n in range(len(parts) + 1)]
    return merged(
        (int(value) + n, all_of([when, total]))
        for value, when in cases.items()
        for n, total in enumerate(totals)
    )


def numeric(node: s.Node, context: Context) -> Quantity:
    quantity = quantity_of(node, context)
    if any(isinstance(value, str) for value in quantity.cases):
        context.refuse(node, f"`{context.words(node)[:60]}` is not a number")
    return quantity


def as_value(written: str) -> int | str:
    return written if (number := whole_number(written)) is None else number


@quantity_of.register
def _constant(node: s.Constant, context: Context) -> Quantity:
    if node.value in context.scene.puzzle.vocabulary.families:
        context.refuse(node, f"{node.value} is a group of values, where one value is needed")
    return Quantity({as_value(node.value) if isinstance(node.value, str) else node.value: TRUE})


@quantity_of.register
def _variable(node: s.Variable, context: Context) -> Quantity:
    return Quantity({context.bound[node.name]: TRUE})


@quantity_of.register
def _owned(node: s.Owned, context: Context) -> Quantity:
    scene = context.scene
    if node.owner is None:
        return Quantity({as_value(value): Is(node.name, value) for value in scene.puzzle.domains[node.name]})
    who = person(node.owner, context)
    if (known := scene.memory.get((who, node.name))) is None:
        values = next(each.values for each in scene.puzzle.attributes if each.name == node.name)
        cases = {as_value(value): scene.about(who, scene.having(node.name, value)) for value in values}
        known = scene.memory[who, node.name] = Quantity(cases)
    assert isinstance(known, Quantity)
    return known


@quantity_of.register
def _seat(node: s.Seat, context: Context) -> Quantity:
    need_seats(node, context)
    scene = context.scene
    if node.measure != "seat" and scene.seating and not scene.seating.width:
        context.refuse(
            node, f"a circle has no {node.measure}s", "Write `seat`, or declare `seating: rows of 3`."
        )
    if isinstance(owner := person(node.owner, context), str):
        return Quantity({scene.place(owner, node.measure): TRUE})
    options = candidates(owner, context)
    return Quantity(merged((scene.place(who, node.measure), formula) for who, formula in options))


def _of_parts(parts: Parts, context: Context) -> Quantity:
    sure, unsure = context.scene.settled(parts)
    return Quantity({sure: TRUE}, unsure)


@quantity_of.register
def _size(node: s.Size, context: Context) -> Quantity:
    return _of_parts(context.scene.parts(crowd(node.group, context), None), context)


@quantity_of.register
def _tallied(node: s.Tallied, context: Context) -> Quantity:
    return _of_parts(
        tuple(sentence(node.sentence, each) for each in context.each_binding([node.variable])), context
    )


@quantity_of.register
def _sum(node: s.Sum, context: Context) -> Quantity:
    products, signs = [numeric(node.terms[0], context)], []
    for sign, term in zip(node.signs, node.terms[1:], strict=True):
        if sign == "times":
            products[-1] = _worked(products[-1], sign, numeric(term, context), context)
        else:
            products.append(numeric(term, context))
            signs.append(sign)
    total = products[0]
    for sign, product in zip(signs, products[1:], strict=True):
        total = _worked(total, sign, product, context)
    return total


def _worked(left: Quantity, sign: str, right: Quantity, context: Context) -> Quantity:
    if sign == "times":
        left, right = Quantity(spread(left, context)), Quantity(spread(right, context))
    context.spend(len(left.cases) * len(right.cases) + len(left.parts + right.parts) // 8)
    # To take away those that hold is to add those that do not, and take away them all.
    parts, shift = (
        (tuple(map(negate, right.parts)), -len(right.parts)) if sign == "minus" else (right.parts, 0)
    )
    work = _SIGNS[sign]
    cases = (
        (work(a, b) + shift, all_of([x, y])) for a, x in left.cases.items() for b, y in right.cases.items()
    )
    return Quantity(merged(cases), left.parts + parts if parts else left.parts)


def _shifted(bounds: Bounds, number: int) -> Bounds:
    return bounds._replace(low=bounds.low + number, high=bounds.high + number)


@formula_of.register
def _compare(node: s.Compare, context: Context) -> Formula:
    return affirmed(any_of([_compared(node, other, context) for other in node.others]), node.affirmed)


def _compared(node: s.Compare, other: s.Term, context: Context) -> Formula:
    scene, bounds, equality = context.scene, node.bounds, node.bounds == Bounds(0, 0)
    if family := isinstance(other, s.Constant) and scene.puzzle.vocabulary.families.get(str(other.value)):
        cases = cases_of(node.term, context)
        return any_of([cases.get(as_value(value), FALSE) for value in family])
    left, right = ((quantity_of if equality else numeric)(each, context) for each in (node.term, other))
    if left.parts or right.parts:
        cases, parts = _worked(numeric(node.term, context), "minus", numeric(other, context), context)
        totals = ((when, _shifted(bounds, -int(value))) for value, when in cases.items())
        return any_of([all_of([when, scene.counted(within, lambda _: parts)]) for when, within in totals])
    if equality:
        _check_comparable(node.term, other, context)
        shared = [
            value
            for value in min(left.cases, right.cases, key=len)
            if value in left.cases and value in right.cases
        ]
        context.spend(len(shared))
        return any_of([all_of([left.cases[value], right.cases[value]]) for value in shared])
    context.spend(len(left.cases) * len(right.cases) // 8 + 1)
    within = range(bounds.low, bounds.high + 1, bounds.step)
    return any_of(
        all_of([x, any_of([y for b, y in right.cases.items() if int(a) - int(b) in within])])
        for a, x in left.cases.items()
    )


def _check_comparable(first: s.Term, second: s.Term, context: Context) -> None:
    """A sentence that could never be true, such as "Ann's pet is 3", is a slip."""
    if (first, second) not in context.scene.memory:
        ranges = [range_of(each, context) for each in (first, second)]
        numbers = [each is None or any(isinstance(value, int) for value in each) for each in ranges]
        if not all(numbers) and set(ranges[0] or ()).isdisjoint(ranges[1] or ()):
            words = [f"`{context.words(each)[:40]}`" for each in (first, second)]
            context.refuse(
                second, f"{words[0]} can never be {words[1]}", "They are values of different things."
            )
        context.scene.memory[first, second] = True


def range_of(node: s.Node, context: Context) -> Iterable[int | str] | None:
    """All that a term can be, or None for any number."""
    if isinstance(node, s.Variable):
        return node.sort.values
    return quantity_of(node, context).cases if isinstance(node, s.Owned | s.Constant) else None


@test_of.register
def _having(node: s.Having, context: Context) -> Test:
    scene, cases, name = context.scene, cases_of(node.term, context), node.attribute
    attributes = {each.name: each.values for each in scene.puzzle.attributes}
    if not name and isinstance(node.term, s.Variable) and node.term.sort.name in attributes:
        name = node.term.sort.name
    if not name:
        name = sense(s.Word(str(next(iter(cases)))), node, context)[0]
    context.scene.unpaid += len(attributes[name]) // 4
    tests = [(cases.get(as_value(value), FALSE), value) for value in attributes[name]]
    options = [(when, scene.having(name, value)) for when, value in tests if when is not FALSE]
    if len(options) == 1 and options[0][0] is TRUE:
        return options[0][1]
    return lambda who: any_of([all_of([when, test(who)]) for when, test in options])


# Amounts


def _meant(amount: s.Amount, context: Context) -> Bounds | s.Bare | s.Measured:
    return context.bound[amount.name].value if isinstance(amount, s.Variable) else amount


def bounds_of(amount: Bounds | s.Bare | s.Measured, context: Context) -> list[tuple[Bounds, Formula]]:
    """Each thing that it may come to, with the formula that it does. A bare number is taken as exact."""
    if isinstance(amount, s.Measured):
        cases = spread(numeric(amount.number, context), context)
        return [(_shifted(amount.bounds, int(number)), when) for number, when in cases.items()]
    return [(amount if isinstance(amount, Bounds) else Bounds(amount.number, amount.number), TRUE)]


def so_many(amount: s.Amount, parts: Callable[[bool], Parts], context: Context) -> Formula:
    """`parts` gives a formula for each who does, or for each who does not."""
    scene, amount = context.scene, _meant(amount, context)
    if isinstance(amount, Bounds):
        return scene.counted(amount, parts)
    if isinstance(amount, s.Bare):
        if context.tokens[amount.span.start].key in ("a", "an"):
            context.refuse(amount, "this could be said of one of them, or of all", "Write `some` or `every`.")
        if context.turn or not scene.story.told:
            number = context.tokens[amount.span.start].key[:20]
            hint = f"Write `exactly {number}` or `at least {number}`."
            context.refuse(amount, "a bare number can be read in two ways", hint)
        return scene.counted(Bounds(amount.number, amount.number), parts)
    found, counts = parts(True), bounds_of(amount, context)
    return any_of([all_of([when, scene.counted(bounds, lambda _: found)]) for bounds, when in counts])


@formula_of.register
def _there_are(node: s.ThereAre, context: Context) -> Formula:
    if isinstance(amount := _meant(node.amount, context), Bounds) and amount.of != "do":
        context.refuse(node, "`there are` needs a number", "Write `all of us are ...`.")
    group = crowd(node.group, context)
    return so_many(node.amount, lambda _: context.scene.parts(group, None), context)


@formula_of.register
def _more(node: s.More, context: Context) -> Formula:
    """In "more knaves than knights in the hall", both are in the hall."""
    first, second = sorted([node.larger, node.smaller], key=lambda each: each.span.start)
    crowds = {each: crowd(each, context) for each in (first, second)}
    if second.such and second.words and not (first.such or first.listed or first.beside):
        if any(
            each.key in ("who", "that", "which", "with")
            for each in context.tokens[second.span.start : second.span.stop]
        ):
            hint = "Say it after each group, or put the group that it is about first."
            context.refuse(second.such[0], "this could be said of both groups, or of the second", hint)
        crowds[first] = crowd(replace(first, such=second.such), context)
    return context.scene.more(crowds[node.larger], crowds[node.smaller], node.bounds)
