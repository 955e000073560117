"""Who is meant: a person, a group, and the words that narrow one."""

from collections.abc import Iterable

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning.context import Context, test_of
from reason_engine.encoders.language.meaning.scene import Crowd, Someone, Test
from reason_engine.model.formula import FALSE, TRUE, Formula, all_of
from reason_engine.model.puzzle import Note, Unknown
from reason_engine.text.words import joined

ONESELF = "oneself"  # the variable that "herself" stands for


def person(node: s.Node, context: Context) -> Someone:
    if isinstance(node, s.Variable):
        name: str = context.bound[node.name]
        return name
    if isinstance(node, s.Named):
        return node.name or context.tokens[node.span.start].means["NAME"]
    if isinstance(node, s.Described):
        if node.each:
            context.refuse(node, "this is several people, where one is needed", "Name them one by one.")
        group = crowd(node.group, context)
        if not group.tests and group.members and len(group.members) == 1:
            return group.members[0]
        context.presumed.append(group)
        if not any(each.plural for each in node.group.words):
            presume(group, context.words(node), "if not, the clause is false", context)
        elif context.scene.reading:  # as stored files have it
            reason = (
                f"`{context.words(node)}` is read as exactly one person; for several, start with `all`,"
                " `no` or `some`"
            )
            context.scene.notes[Note(*context.scene.reading, reason)] = None
        return group
    if isinstance(node, s.Oneself):
        if ONESELF not in context.bound:
            context.refuse(node, "it is not clear who this is", "Name the person.")
        return str(context.bound[ONESELF])
    if not context.turn:
        hint = "Name the person, or start the line with the speaker, as in `Ann: I am a knight.`"
        context.refuse(node, "nobody speaks here, so `I`, `me` and `my` mean no one", hint)
    return context.turn.owner


def presume(group: Crowd, words: str, otherwise: str, context: Context) -> None:
    """Note that the author takes the group to be one person."""
    if context.scene.reading and not context.bound and group not in context.scene.described:
        reason = f"nothing makes `{words[0].lower()}{words[1:]}` exactly one person; {otherwise}"
        context.scene.described[group] = Note(*context.scene.reading, reason)


def named(node: s.Node, context: Context) -> str:
    if not isinstance(who := person(node, context), str):
        context.refuse(node, "a description cannot stand here", "Name the person.")
    return who


def candidates(who: Someone, context: Context) -> Iterable[tuple[str, Formula]]:
    """Each person that it may be, with the formula that it is."""
    if isinstance(who, str):
        return [(who, TRUE)]
    members = context.scene.puzzle.people if who.members is None else who.members
    found = ((each, all_of(test(each) for test in who.tests)) for each in members)
    return [(each, formula) for each, formula in found if formula is not FALSE]


def crowd(node: s.Group, context: Context) -> Crowd:
    scene = context.scene
    tests, members = context.bound[node.variable.name].value if node.variable else Crowd()
    listed, beside = (
        [person(each, context) for each in node.listed],
        node.beside and person(node.beside, context),
    )
    if listed and all(isinstance(each, str) for each in listed):
        members = tuple(dict.fromkeys(map(str, listed)))
    elif listed:
        tests += (scene.any_of(tuple(map(scene.same, listed))),)
    if beside:
        need_seats(node, context)
        members, tests = (
            (scene.neighbours(beside), tests)
            if isinstance(beside, str)
            else (members, (scene.next_to(beside),))
        )
    left_out = [person(each, context) for each in node.but]
    if (
        left_out[1:]
        and not context.bound
        and len({*left_out}) == len(scene.puzzle.people)
        and all(isinstance(each, str) for each in left_out)
    ):
        context.refuse(node, "everyone has been named, so there are no others", "Say who is meant.")
    for other in left_out:
        if isinstance(other, str) and (members or node.size is not None):
            members = tuple(each for each in members or scene.puzzle.people if each != other)
        else:
            tests += (scene.negated(scene.same(other)),)
    tests += tuple(word(each, node, context) for each in node.words)
    tests += tuple(test_of(each, context) for each in node.such)
    if node.doubtful and scene.reading:
        reason = "the others are everyone but the speaker; to leave out someone named, say it in one sentence"
        scene.notes[Note(*scene.reading, reason)] = None
    if node.size is not None:
        _check_size(node, Crowd(tests, members), context)
    return Crowd(tests, members)


def _check_size(node: s.Group, group: Crowd, context: Context) -> None:
    """Of "the two knights" it cannot be told, and is refused."""
    scene, unsure = context.scene, sum(isinstance(each, s.Described) for each in node.but)
    if (unsure and unsure == len(group.tests)) or (node.listed and not group.members):
        size = len(node.listed) or len(group.members or scene.puzzle.people) - unsure
    elif all(part is TRUE for part in scene.parts(group, None)):
        size = len(scene.parts(group, None))
    else:
        context.refuse(node, "this takes for granted how many they are", "Say so in a sentence of its own.")
    if node.size != size:
        context.refuse(
            node, f"it counts {node.size} {'person' if node.size == 1 else 'people'}, but there are {size}"
        )


def word(said: s.Word, node: s.Node, context: Context) -> Test:
    scene = context.scene
    if said.built_in and said.name in s.MANNERS:
        habit = s.Habit(s.MANNERS[said.name])
        habit.span = node.span
        return test_of(habit, context)
    if not said.built_in and (number := scene.defined_words.get(said.name)) is not None:
        use = s.Use(number, ())
        use.span = node.span
        return test_of(use, context)
    if said.name in scene.puzzle.vocabulary.groups and not said.built_in:
        return scene.among(scene.puzzle.vocabulary.groups[said.name])
    attribute, values = sense(said, node, context)
    return scene.any_of(tuple(scene.having(attribute, value) for value in values))


def sense(
    said: s.Word, node: s.Node, context: Context, among: Iterable[str] | None = None
) -> tuple[str, tuple[str, ...]]:
    """The attribute that the word is about, which is one of `among`, and the values that it stands for."""
    scene = context.scene
    if said.built_in:
        if not scene.guilt:
            context.refuse(node, "nothing says what was done", "Add the line `each may be: guilty`.")
        return scene.guilt, ("true" if said.name == s.CULPRIT.name else "false",)
    senses = scene.senses.get(said.name, {})
    if not (fitting := [each for each in senses if among is None or each in among]):
        context.refuse(node, f"{said.name} is not a value of {joined([*(among or ['an attribute'])], 'or')}")
    if len(fitting) > 1:
        hint = f"Say which, as in `Ann's {fitting[0]} is {said.name}`."
        context.refuse(node, f"{said.name} is a value of {joined(fitting)}", hint)
    return fitting[0], senses[fitting[0]]


def attribute_of(name: str | None, node: s.Node, context: Context) -> Unknown:
    found = [each for each in context.scene.puzzle.attributes if name in (each.name, None)]
    if len(found) != 1:
        context.refuse(
            node, "it is not said which attribute is meant", "Name it, as in `the same kind` or `Ann's kind`."
        )
    return found[0]


def with_verb(root: str, context: Context) -> list[str]:
    """The attributes that were declared with this verb. Its particles may be left out."""
    verbs = context.scene.puzzle.vocabulary.verbs
    return [name for name, verb in verbs.items() if root in (verb, verb.split()[0])]


def need_seats(node: s.Node, context: Context) -> None:
    if not context.scene.seating:
        hint = "Add a line such as `seating: circle`, `seating: row` or `seating: rows of 3`."
        context.refuse(node, "nobody has neighbours until the seating is declared", hint)
