"""Sentences that are made of sentences."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.book import values_of
from reason_engine.encoders.language.limits import MAX_STEPS
from reason_engine.encoders.language.meaning.context import Context, TooLarge, formula_of, sentence
from reason_engine.encoders.language.meaning.numbers import so_many
from reason_engine.encoders.language.meaning.scene import Parts
from reason_engine.encoders.language.sentences import ambiguous
from reason_engine.model.formula import FALSE, TRUE, Formula, Join, Likeness, all_of, any_of, combined, negate


@formula_of.register
def _joined(node: s.Joined, context: Context) -> Formula:
    if node.join == "one" and len(node.parts) != 2:
        context.refuse(
            node, "`but not both` needs exactly two choices", "Write `exactly one of`, or add brackets."
        )
    last = node.parts[node.join == "or"] if node.trailing else None
    if isinstance(last, s.Joined) and len(last.parts) == 2 and context.tokens[last.span.start - 1].key != "(":
        joiner = context.tokens[last.parts[1].span.start - 1]
        if "COMMA" in joiner.kinds:
            context.refuse(last.parts[1], "this could be part of the condition, or not", "Add brackets.")
    if node.join in ("and", "or") and isinstance(first := node.parts[0], s.Claim):
        _check_day(first, node.parts[1], context)
    join = "one" if node.either and context.scene.story.exclusive else node.join
    if not context.bound:  # each part is expanded, so that a fault in any is found
        parts = [sentence(part, context) for part in node.parts]
        return _folded(join, parts) if context.scene.book.phrases else combined(join, parts)
    lazily = (sentence(part, context) for part in node.parts)
    if join == "if":
        return TRUE if (condition := next(lazily)) is FALSE else _folded(join, [condition, next(lazily)])
    return all_of(lazily) if join == "and" else any_of(lazily) if join == "or" else _folded(join, [*lazily])


def _check_day(first: s.Claim, second: s.Node, context: Context) -> None:
    """ "Yesterday I lied and Ben told the truth"."""
    fronted = (
        isinstance(first.predicate.qualities[0], s.Dated) and first.span.start < first.subject.span.start
    )
    if (
        fronted
        and isinstance(second, s.Claim)
        and isinstance(second.predicate.qualities[0], s.Habit | s.Telling)
    ):
        context.refuse(second, "the day may cover this too, or not", "Give each part its day.")


def _folded(join: Join, parts: list[Formula]) -> Formula:
    first, second = parts[0], parts[-1]
    if join in ("and", "or") or len(parts) > 2 or not any(each is TRUE or each is FALSE for each in parts):
        return combined(join, parts)
    if join == "if":
        return any_of([negate(first), second])
    constant, other = (first, second) if first is TRUE or first is FALSE else (second, first)
    return other if (constant is TRUE) == (join == "iff") else negate(other)


@formula_of.register
def _readings(node: s.Readings, context: Context) -> Formula:
    first, *others = (sentence(option, context) for option in node.options)
    for option, other in zip(node.options[1:], others, strict=True):
        if not Likeness().of(other, first):
            raise ambiguous(context.tokens, [node.options[0], option])
    return first


@formula_of.register
def _denial(node: s.Denial, context: Context) -> Formula:
    return negate(sentence(node.sentence, context))


@formula_of.register
def _sentence_count(node: s.SentenceCount, context: Context) -> Formula:
    found = tuple(sentence(part, context) for part in node.parts)
    return so_many(node.amount, lambda do: found if do else tuple(map(negate, found)), context)


@formula_of.register
def _variable(node: s.Variable, context: Context) -> Formula:
    formula: Formula = context.bound[node.name].value
    return formula


@formula_of.register
def _for(node: s.For, context: Context) -> Formula:
    def each(do: bool) -> Iterable[Formula]:
        for inner in context.each_binding([node.variable]):
            if (condition := sentence(node.condition, inner) if node.condition else TRUE) is not FALSE:
                holds = sentence(node.sentence, inner)
                yield all_of([condition, holds if do else negate(holds)])

    def parts(do: bool) -> Parts:
        return tuple(each(do))

    if node.amount in (s.SOME, s.NONE, s.EVERY):
        some = any_of(each(node.amount != s.EVERY))
        return some if node.amount == s.SOME else negate(some)
    return so_many(node.amount, parts, context)


def for_all(node: s.Node, context: Context) -> Formula:
    """A sentence with free variables holds for every value of them."""
    variables = free_in(node)
    if not context.scene.book.variables:
        return sentence(node, context)
    sizes = (len(values_of(each.sort, context.scene.puzzle)) for each in variables)
    if prod(sizes) * _fewest_steps(node, context) > MAX_STEPS:
        raise TooLarge
    return all_of([sentence(node, each) for each in context.each_binding(variables)])


def _fewest_steps(node: s.Node, context: Context) -> int:
    """Those of the `for`s that it opens with, so that what is plainly too large is refused at once."""
    if not isinstance(node, s.For):
        return 1
    return len(values_of(node.variable.sort, context.scene.puzzle)) * (
        1 if node.condition else _fewest_steps(node.sentence, context)
    )


@lru_cache(maxsize=4096)
def free_in(node: s.Node) -> list[s.Variable]:
    return [*s.free_variables(node).values()]
