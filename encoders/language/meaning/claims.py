"""What is said of a subject, and of how many."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning import people
from reason_engine.encoders.language.meaning.context import Context, affirmed, formula_of, test_of
from reason_engine.encoders.language.meaning.numbers import so_many
from reason_engine.encoders.language.meaning.people import attribute_of, crowd, person, sense, with_verb, word
from reason_engine.encoders.language.meaning.scene import Crowd, Someone, Test
from reason_engine.encoders.language.meaning.statements import check_voices
from reason_engine.model.formula import Formula, Is, all_of, any_of, combined, exactly, negate
from reason_engine.model.names import key
from reason_engine.text.verbs import base


@formula_of.register
def _claim(node: s.Claim, context: Context) -> Formula:
    scene, subject = context.scene, node.subject
    inputs = _inputs(node)
    wording = (node, *[context.bound[name] for name in inputs]) if inputs else node
    if plain := scene.plain.get(wording):
        return plain(str(person(subject, context)))
    _check_together(node, context)
    test = test_of(node.predicate, context)
    if inputs is not None:
        scene.plain[wording] = test  # such claims are most of a large file, and of a rulebook's expansion
    if isinstance(subject, s.SoMany | s.Except) or getattr(subject, "each", False):
        _check_only(node, context)
        return _of_many(node, test, context)
    listed = subject if isinstance(subject, s.People) else s.People("and", (subject,))
    those = [person(each, context) for each in listed.people]
    check_voices(node, those, context)
    parts = [scene.about(each, test) for each in those]
    if only := _check_only(node, context):
        parts.append(_nobody_else(those, scene.member(crowd(only.group, context)), context))
    if listed.join == "nor":
        return scene.counted(s.NONE, lambda _: tuple(parts)) if context.bound else exactly(0, parts)
    return combined("one" if listed.either and scene.story.exclusive else listed.join, parts)


@lru_cache(maxsize=4096)
def _inputs(node: s.Claim) -> tuple[str, ...] | None:
    """The variables that its test depends on, if it is said of one person and depends on nothing else."""
    nodes = [*s.walk(node.predicate)]
    if not isinstance(node.subject, s.Named | s.Variable) or not all(map(_is_plain, nodes)):
        return None
    return tuple(each.name for each in nodes if isinstance(each, s.Variable))


def _is_plain(node: s.Node) -> bool:
    match node:
        case s.Words():
            return not any(each.built_in for each in node.words)
        case s.Use():
            return not node.is_number
        case s.Variable():
            return node.sort.kind in ("person", "number", "value")
    return type(node) in (s.Predicate, s.Having, s.Same, s.Constant, s.Sum)


def _of_many(node: s.Claim, test: Test, context: Context) -> Formula:
    scene, subject = context.scene, node.subject
    every = isinstance(subject, s.SoMany) and subject.amount == s.EVERY
    if not node.predicate.plain and (every or (isinstance(subject, s.Except) and not subject.these)):
        hint = "Write `no ...` if it holds of none of them, or `not all ...` if it fails for some."
        context.refuse(node, "`all`, `every` or `everyone` with `not` can be read in two ways", hint)
    if isinstance(subject, s.Except):
        those = [person(each, context) for each in subject.people]
        check_voices(node, those, context)
        test = test if subject.these else scene.negated(test)
        aside = [*those, *(person(each, context) for each in _compared(node.predicate))]
        return all_of([*(scene.about(each, test) for each in those), _nobody_else(aside, test, context)])
    assert isinstance(subject, s.SoMany | s.Described)
    group = candidates_for(node.predicate, subject.group, context)
    check_voices(node, group.members or () if subject.group.listed else (), context)
    amount = subject.amount if isinstance(subject, s.SoMany) else s.EVERY
    return so_many(amount, lambda do: scene.parts(group, test if do else scene.negated(test)), context)


def _compared(said: s.Predicate) -> list[s.Person]:
    return [each.person for each in said.qualities if isinstance(each, s.Like)]


def candidates_for(said: s.Predicate, group: s.Group, context: Context) -> Crowd:
    """The group, less Ann if they are said to be "in the same room as Ann"."""
    scene, whole = context.scene, crowd(group, context)
    others = (scene.negated(scene.same(person(each, context))) for each in _compared(said))
    return whole._replace(tests=(*whole.tests, *others))


def _nobody_else(those: Sequence[Someone], test: Test, context: Context) -> Formula:
    scene = context.scene
    return scene.so_many(s.NONE, Crowd(tuple(scene.negated(scene.same(each)) for each in those)), test)


@lru_cache(maxsize=4096)
def onlies(said: s.Predicate) -> list[s.Member]:
    return [each for each in s.walk(said) if isinstance(each, s.Member) and each.only]


def _check_only(node: s.Claim, context: Context) -> s.Member | None:
    """The "only knight" of the claim, if it has one."""
    if not (found := onlies(node.predicate)):
        return None
    said, subject = node.predicate, node.subject
    if found[0].group.but:
        context.refuse(found[0], "it is not clear who is left out", "Write `only Ann and Ben are knights`.")
    if not said.verb.affirmed:
        hint = "Write `Ann is a knight and so is someone else`, or start with `it is false that`."
        context.refuse(found[0], "`not the only` can be read in two ways", hint)
    one_party = isinstance(subject, s.Person) and not getattr(subject, "each", False)
    if said.qualities != (found[0],) or not (one_party or getattr(subject, "join", "") == "and"):
        context.refuse(found[0], "`the only` needs a claim of its own", "Write `Ann is the only knight`.")
    return found[0]


def _check_together(node: s.Claim, context: Context) -> None:
    """*Both* and *all* must fit their subject."""
    subject, together = node.subject, node.predicate.together
    if isinstance(subject, s.People) and subject.both and len(subject.people) != 2:
        context.refuse(
            subject, f"`both` needs two people, and this is {len(subject.people)}", "Leave it out."
        )
    if not together:
        return
    size: int | None = 1
    if isinstance(subject, s.SoMany):
        size = len(context.scene.puzzle.people) if subject.we else None
    elif isinstance(subject, s.People):
        size = len(subject.people) if subject.join == "and" else None
    elif isinstance(subject, s.Described) and subject.each:
        group = crowd(subject.group, context)
        sure = not (subject.group.words or subject.group.such)
        size = len(context.scene.parts(group, None)) if sure else 2
    if size is None and together.startswith("not"):
        hint = "Name the people, as in `Ann and Ben are not both knaves`, or start with `not all`."
        context.refuse(node, f"`{together}` can be read in two ways here", hint)
    if isinstance(subject, s.People) and subject.join in ("or", "one"):
        hint = f"Write `and` if it holds of each, or leave out `{together}` if one is enough."
        context.refuse(node, f"`or` with `{together}` can be read in two ways", hint)
    if subject.borrowed and size == 1:
        context.refuse(
            node, f"`{together}` needs several people, and only one was named", "Say who they are."
        )
    if together.endswith("both") and size not in (2, None):
        context.refuse(
            node, f"`both` needs two people, and this is {size:,}", "Write `all`, or name the two."
        )


@formula_of.register
def _identity(node: s.Identity, context: Context) -> Formula:
    scene, described = context.scene, person(node.described, context)
    those = [scene.about(person(each, context), scene.same(described)) for each in node.people]
    return affirmed(any_of(those), node.affirmed)


@formula_of.register
def _setting(node: s.Setting, context: Context) -> Formula:
    scene, puzzle = context.scene, context.scene.puzzle
    values = [each for value in node.values for each in puzzle.vocabulary.families.get(value, [value])]
    declared = puzzle.attributes if node.owner else puzzle.unknowns
    fitting = [
        each for each in declared if (each.name == node.name if node.name else values[0] in each.values)
    ]
    if len(fitting) > 1:
        context.refuse(
            node, f"{values[0]} is a value of {' and '.join(u.name for u in fitting)}", "Say which."
        )
    name, domain = fitting[0].name, fitting[0].values
    for value in values:
        if value not in domain:
            context.refuse(
                node, f"{value} is not a value of {name}", f"Its values are {', '.join(domain[:20])}."
            )
    if node.owner is None:
        return affirmed(any_of([Is(name, value) for value in values]), node.affirmed)
    said = scene.about(
        person(node.owner, context), lambda who: any_of([Is(key(who, name), v) for v in values])
    )
    return affirmed(said, node.affirmed)


@formula_of.register
def _alike(node: s.Alike, context: Context) -> Formula:
    scene, subject = context.scene, node.subject
    if isinstance(subject, s.People) and subject.join == "and":
        group = crowd(s.Group(listed=subject.people), context)
    elif getattr(subject, "amount", None) == s.EVERY or getattr(subject, "each", False):
        group = crowd(subject.group, context)  # type: ignore[union-attr]
    else:
        context.refuse(
            node, "it is not said who is compared with whom", "Write `Ann is the same kind as Ben`."
        )
    attribute, same = attribute_of(node.attribute, node, context), node.same
    if node.span.start and " a different " in context.words(node):
        context.refuse(
            node, "they may differ from each other, or from someone before", "Add `from` and a name."
        )
    size = len(scene.parts(group, None))
    if node.together == "both" and size != 2:
        context.refuse(
            node, f"`both` needs two people, and this is {size:,}", "Write `all`, or name the two."
        )
    if size > 2 and not node.together and not (node.affirmed and (same or len(attribute.values) >= size)):
        hint = "Write `not all the same`, or `all different`."
        context.refuse(node, "of more than two people, this can be read in two ways", hint)
    tests = [scene.having(attribute.name, value) for value in attribute.values]
    if same:
        return affirmed(any_of([scene.so_many(s.EVERY, group, test) for test in tests]), node.affirmed)
    return affirmed(all_of([scene.so_many(s.Bounds(0, 1), group, test) for test in tests]), node.affirmed)


# Qualities


@lru_cache(maxsize=4096)
def _is_reflexive(said: s.Predicate) -> bool:
    return any(isinstance(each, s.Oneself) for each in s.walk(said))


@test_of.register
def _predicate(node: s.Predicate, context: Context) -> Test:
    def test_in(context: Context) -> Test:
        own = with_verb(node.verb.root, context) if node.verb.root not in ("is", "has", "does") else None
        tests = (
            test_of(each, context) if own is None else _of_verb(each, own, context) for each in node.qualities
        )
        test = context.scene.any_of(tuple(tests))
        return test if node.verb.affirmed else context.scene.negated(test)

    if _is_reflexive(node) and people.ONESELF not in context.bound:
        return cache(lambda who: test_in(context.binding({people.ONESELF: who}))(who))
    return test_in(context)


def _of_verb(node: s.Quality, attributes: list[str], context: Context) -> Test:
    """What follows "owns" or "lives in" must be a value of what was declared with it."""
    if not attributes:
        verbs = ", ".join(f"`{verb}`" for verb in context.scene.puzzle.vocabulary.verbs.values())
        context.refuse(node, "nothing was declared with this verb", f"The verbs are {verbs}.")
    if isinstance(node, s.Words) and len(node.words) == 1 and not node.words[0].built_in:
        return _valued(
            node.words[0],
            [each for each in attributes if node.attribute in ("", each)] or attributes,
            node,
            context,
        )
    if isinstance(node, s.Like | s.Having) and (node.attribute or attributes[0]) in attributes:
        return test_of(node, context)
    context.refuse(node, f"expected a value of {' or '.join(attributes)}")


def _valued(said: s.Word, attributes: list[str], node: s.Words, context: Context) -> Test:
    attribute, values = sense(said, node, context, attributes)
    if node.attribute not in ("", attribute):
        context.refuse(node, f"{said.name} is not a value of {node.attribute}")
    return context.scene.any_of(tuple(context.scene.having(attribute, value) for value in values))


@test_of.register
def _words(node: s.Words, context: Context) -> Test:
    loose = node.words[:-1] if node.attribute else node.words
    tests = [word(each, node, context) for each in loose]
    tests += [_valued(each, [node.attribute], node, context) for each in node.words[len(loose) :]]
    return context.scene.joined(all_of, tuple(tests))


@test_of.register
def _several(node: s.Several, context: Context) -> Test:
    senses, (opening, *later) = context.scene.senses, node.predicates
    for each in later if context.tokens and not opening.verb.affirmed and opening.verb.root != "is" else ():
        joiner, verb = context.tokens[each.span.start - 1 : each.span.start + 1]
        if (
            each.verb.affirmed
            and each.verb.root != "is"
            and joiner.key != "but"
            and base(verb.key) == verb.key
        ):
            context.refuse(
                each, "the `not` before may cover this too, or not", "Say each in a clause of its own."
            )
    for first, second in combinations(node.predicates, 2) if node.join == "and" else ():
        words = [
            each.qualities[0].words[-1].name
            for each in (first, second)
            if each.verb.affirmed and isinstance(each.qualities[0], s.Words)
        ]
        if len(set(words)) == 2 and any(
            len(values) == 1 == len(senses.get(words[1], {}).get(attribute, ()))
            for attribute, values in senses.get(words[0], {}).items()
        ):
            context.refuse(
                node, f"nobody is both {words[0]} and {words[1]}", "Say who is which, or write `or`."
            )
    tests = tuple(test_of(each, context) for each in node.predicates)
    return context.scene.joined(any_of if node.join == "or" else all_of, tests)


@test_of.register
def _next_to(node: s.NextTo, context: Context) -> Test:
    people.need_seats(node, context)
    return context.scene.next_to(person(node.person, context))


@test_of.register
def _like(node: s.Like, context: Context) -> Test:
    test = context.scene.like(person(node.person, context), attribute_of(node.attribute, node, context))
    return test if node.same else lambda who: negate(test(who))


@test_of.register
def _member(node: s.Member, context: Context) -> Test:
    return context.scene.member(crowd(node.group, context))


@test_of.register
def _same(node: s.Same, context: Context) -> Test:
    return context.scene.same(person(node.person, context))
