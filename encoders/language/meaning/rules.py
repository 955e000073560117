"""From the tree of a rule to the rules of the model, which know no phrases and no variables."""

from collections.abc import Iterator

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning.context import Context, sentence
from reason_engine.encoders.language.meaning.logic import free_in
from reason_engine.encoders.language.meaning.people import candidates, crowd, named, presume, sense
from reason_engine.encoders.language.tokens import text_of
from reason_engine.model.formula import FALSE, TRUE, Formula, all_of, any_of
from reason_engine.model.puzzle import Rule


def rules_of(line: s.RuleLine, context: Context) -> Iterator[Rule]:
    """One rule, or one for each person where words alone cannot say whom it covers."""
    who, scene = line.who, context.scene
    if isinstance(who, s.Group) and not free_in(who):
        words = context.tokens[who.span.start - bool(who.span.start) : who.span.stop]
        keys = [each.key for each in words]
        plural = any(each.plural for each in who.words) or any(
            "people" in each.kinds or each.key == "ones" for each in words
        )
        if "the" in keys[:2] and not plural:
            said = text_of(words[keys.index("the") :]).strip()
            presume(crowd(who, context), said, "the rule covers all who are", context)
            context.presumed.clear()
    if isinstance(who, s.Named):
        yield Rule(line.manner, people=frozenset([named(who, context)]), when=_when(line, context))
    elif who is None or (isinstance(who, s.Group) and _is_plain(who, context)):
        groups, named_by = scene.puzzle.vocabulary.groups, who.words if who else ()
        known = [frozenset(groups[word.name]) for word in named_by if word.name in groups]
        if who and (who.listed or who.but):
            known.append(
                frozenset(
                    each
                    for each, _ in candidates(
                        crowd(s.Group(listed=who.listed, but=who.but), context), context
                    )
                )
            )
        senses = [sense(word, line, context) for word in named_by if word.name not in groups]
        being = tuple((attribute, values[0]) for attribute, values in senses)
        yield Rule(
            line.manner, being, frozenset.intersection(*known) if known else None, _when(line, context)
        )
    else:
        for person in scene.puzzle.people:
            inner = context.binding({who.name: person}) if isinstance(who, s.Variable) else context
            if (when := _when(line, inner, person)) is not FALSE:
                yield Rule(line.manner, people=frozenset([person]), when=when)


def _is_plain(group: s.Group, context: Context) -> bool:
    scene = context.scene
    taught = {*scene.defined_words, *scene.puzzle.vocabulary.families, s.LIAR.name, s.HONEST.name} - {
        *scene.senses
    }
    taught |= {*scene.puzzle.vocabulary.families}
    return (
        not (group.such or group.beside or group.variable or group.size)
        and all(word.name not in taught - {*scene.puzzle.vocabulary.groups} for word in group.words)
        and all(isinstance(each, s.Named) for each in (*group.listed, *group.but))
    )


def _when(line: s.RuleLine, context: Context, person: str = "") -> Formula:
    """The rule holds for every value of a free variable, so it covers someone if any value fits."""
    ways = []
    for inner in context.each_binding([each for each in free_in(line) if each.name not in context.bound]):
        parts = [sentence(line.when, inner) if line.when else TRUE]
        if person and isinstance(line.who, s.Group):
            group = crowd(line.who, inner)
            parts += [context.scene.member(group)(person), *map(context.scene.unique, inner.presumed)]
            inner.presumed.clear()
        ways.append(all_of(parts))
    return any_of(ways)
