"""From the tree of a question to its possible replies, each with the formula that makes it right."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning.claims import candidates_for, onlies
from reason_engine.encoders.language.meaning.context import Context, sentence, test_of
from reason_engine.encoders.language.meaning.numbers import as_value, cases_of
from reason_engine.encoders.language.meaning.people import (
    attribute_of,
    candidates,
    crowd,
    person,
    sense,
    with_verb,
)
from reason_engine.encoders.language.meaning.statements import week
from reason_engine.encoders.language.sentences import ambiguous
from reason_engine.encoders.language.tokens import text_of
from reason_engine.model.formula import FALSE, all_of, exactly, negate
from reason_engine.model.puzzle import TRUTH_VALUES, Question
from reason_engine.text.verbs import MODALS, base, is_past, third_person
from reason_engine.text.words import article, plurals

_VERBS = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("isn't", "aren't"),
    ("doesn't", "don't"),
]


def questions_of(tree: s.Node, context: Context) -> Iterator[Question]:
    """Each has as its text the words that ask it."""
    if isinstance(tree, s.Readings) and isinstance(tree.options[0], s.Questions):
        first, *others = ([*questions_of(option, context)] for option in tree.options)
        if any(other != first for other in others):
            raise ambiguous(context.tokens, tree.options)
        yield from first
        return
    for part in tree.parts if isinstance(tree, s.Questions) else [tree]:
        part = _as_a_choice(part, context)
        asked = _ASKERS.get(type(part), _whether)(part, context)
        unique = [*map(context.scene.unique, dict.fromkeys(context.presumed))]
        options = tuple((reply, all_of([*unique, formula])) for reply, formula in asked.options)
        context.presumed.clear()
        yield replace(asked, options=options, text=context.words(part))


def _as_a_choice(node: s.Node, context: Context) -> s.Node:
    """ "Is Ann a knight or a knave?" asks which, if there is nothing else that she could be."""
    if not (isinstance(node, s.Claim) and isinstance(node.subject, s.Named | s.Described)):
        return node
    if {*node.predicate.qualities[1:]} and all(
        isinstance(each, s.Telling) for each in node.predicate.qualities
    ):
        context.refuse(node, "this asks two things at once", "Ask one, as in `Is Ann lying?`")
    words = [
        each.words[0]
        for each in node.predicate.qualities
        if isinstance(each, s.Words) and len(each.words) == 1
    ]
    if len(words) < 2 or not all(word.name in context.scene.senses or word.built_in for word in words):
        return node
    if any(word.built_in and word.name in (s.LIAR.name, s.HONEST.name) for word in words):
        return node
    senses = [sense(word, node, context) for word in words]
    attribute = attribute_of(senses[0][0], node, context)
    if {(name, value) for name, values in senses for value in values} != {
        (attribute.name, v) for v in attribute.values
    }:
        return node
    asked = s.What(s.Owned(node.subject, attribute.name))
    asked.span = asked.of.span = node.span
    return asked


def _whether(node: s.Node, context: Context) -> Question:
    formula, words = sentence(node, context), text_of(context.tokens).strip()
    if not context.tokens[0].means.get("NAME") and context.tokens[0].key != "i":
        words = words[0].lower() + words[1:]
    words = re.sub(
        r"(?i) does (?!not\b|it\b|always\b)(\w+)", lambda verb: f" {third_person(verb[1])}", words, count=1
    )
    topic = re.sub(r"(?i)^it is (?:true|the case) that ", "", words)
    return Question("whether", (("no", negate(formula)), ("yes", formula)), (topic,))


def _who(node: s.Who, context: Context) -> Question:
    said = node.predicate
    among = dict(candidates(candidates_for(said, node.group, context), context))
    test = test_of(said, context)
    options = {who: all_of([when, test(who)]) for who, when in among.items()}
    if onlies(said):
        alone = exactly(1, options.values())
        options = {who: all_of([formula, alone]) for who, formula in options.items()}
    inside = context.tokens[said.span.start].key in ("which", "where")  # "Which box is the prize in?"
    thing = said.qualities[0].words[0].name if inside and isinstance(said.qualities[0], s.Words) else ""
    topic = (f"has the {thing}", f"have the {thing}") if thing else _agreeing(said, context)
    return Question("who", tuple(options.items()), topic)


def _agreeing(said: s.Predicate, context: Context) -> tuple[str, str]:
    """The words after one name, and after several."""
    first, *rest = context.tokens[said.span.start : said.span.stop]
    verb, *joined = first.raw.lower().split()
    pair = next((each for each in _VERBS if verb in each or (verb, each[0]) == ("'s", "is")), None)
    fixed = is_past(verb) or verb in MODALS or verb in ("always", "never", "didn't", "both", "also")
    one, many = pair or ((verb, verb) if fixed else (third_person(base(verb)), base(verb)))
    ends = [" ".join(["", *joined]) + text_of(rest)] * 2
    noun = said.qualities[0].words[-1] if isinstance(said.qualities[0], s.Words) else None
    if (
        noun
        and one in ("is", "was")
        and len(said.qualities) == 1
        and (found := re.fullmatch(r"(?i)( not)?( an?| the)? ([\w-]+)", ends[0]))
    ):
        denial, lead, word = found[1] or "", (found[2] or "").lower(), found[3]
        if noun.plural:
            word = noun.name if not noun.built_in else word.removesuffix("s")
            ends = [f"{denial} {article(word)} {word}", ends[1]]
        elif lead:
            ends[1] = f"{denial}{lead if lead == ' the' else ''} {plurals(word)[0]}"
    return one + ends[0], many + ends[1]


def _what(node: s.What, context: Context) -> Question:
    term = node.of
    if isinstance(term, s.Named | s.Described | s.Speaker):
        valued = [each.name for each in context.scene.puzzle.attributes if each.values != TRUTH_VALUES]
        names = with_verb(node.verb, context) if node.verb else valued
        term = s.Owned(term, attribute_of(names[0] if len(names) == 1 else None, node, context).name)
    if isinstance(term, s.Owned) and not term.name:
        term = s.Owned(None, week(node, context)[0])
    cases = cases_of(term, context)
    if not isinstance(term, s.Owned):
        return Question(
            "what", tuple((str(value), cases[value]) for value in sorted(cases)), (context.words(term),)
        )
    puzzle = context.scene.puzzle
    values = next(
        each.values
        for each in (puzzle.attributes if term.owner else puzzle.unknowns)
        if each.name == term.name
    )
    options = tuple((value, cases.get(as_value(value), FALSE)) for value in values)
    described = term.owner and not isinstance(person(term.owner, context), str)
    return Question(
        "what", options, (f"{context.words(term.owner)}'s {term.name}" if term.owner and described else "",)
    )


def _how_many(node: s.HowMany, context: Context) -> Question:
    scene, said = context.scene, node.sentence
    if isinstance(said, s.StatementCount):
        owner = said.owner and person(said.owner, context)
        if not isinstance(owner, str | None):
            context.refuse(node, "a description cannot stand here", "Name the person.")
        parts = scene.statements(owner, said.truth)
        topic = f"{'true' if said.truth else 'false'} statements{f' by {owner}' if owner else ''}"
    else:
        group = said.group if isinstance(said, s.ThereAre) else said.subject.group  # type: ignore[union-attr]
        test = test_of(said.predicate, context) if isinstance(said, s.Claim) else None
        whom = (
            candidates_for(said.predicate, group, context)
            if isinstance(said, s.Claim)
            else crowd(group, context)
        )
        parts = scene.parts(whom, test)
        topic = re.sub(r"(?i)^(?:how many.*|of (?:us|them))$", "people", context.words(group)).removeprefix(
            "of "
        )
        topic += f" who {_agreeing(said.predicate, context)[1]}" if isinstance(said, s.Claim) else ""
    options = tuple((str(n), scene.counted(s.Bounds(n, n), lambda _: parts)) for n in range(len(parts) + 1))
    return Question("how many", options, (f"the number of {topic}",))


_ASKERS: dict[type, Callable[[Any, Context], Question]] = {s.Who: _who, s.What: _what, s.HowMany: _how_many}
