"""What is said of truth and lies: of statements, of those who make them, and of the rules that bind them."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.meaning.context import Context, affirmed, formula_of, sentence, test_of
from reason_engine.encoders.language.meaning.numbers import so_many
from reason_engine.encoders.language.meaning.people import person, sense
from reason_engine.encoders.language.meaning.scene import Parts, Someone, Test
from reason_engine.encoders.language.tokens import fold
from reason_engine.model.formula import FALSE, TRUE, Count, Formula, Is, Not, all_of, any_of, iff, negate
from reason_engine.model.names import Turn
from reason_engine.model.puzzle import TRUTH_VALUES, Manner
from reason_engine.model.rules import honesty
from reason_engine.text.words import counted, ordinal

_WEEK = "monday tuesday wednesday thursday friday saturday sunday".split()


def _outside_rules(node: s.Node, context: Context) -> None:
    if context.scene.precedence is None:
        cause = "a rule's `when` cannot speak of who lies, or of what someone would say"
        context.refuse(node, cause, "Name the condition itself, such as `when Ann is a knave`.")


def _behaving(node: s.Node, manner: Manner, context: Context) -> Test:
    _outside_rules(node, context)
    return context.scene.behaving(manner)


@test_of.register
def _habit(node: s.Habit, context: Context) -> Test:
    """Of someone whom no rule can make lie, "lies" is about what they said."""
    _outside_rules(node, context)
    scene = context.scene
    return (
        scene.behaving(node.manner)
        if scene.story.by_kind or "day" in context.bound
        else scene.inclined(node.manner)
    )


@test_of.register
def _telling(node: s.Telling, context: Context) -> Test:
    if context.scene.story.by_kind:
        return _behaving(node, Manner.TELLS_TRUTH if node.truth else Manner.LIES, context)
    _outside_rules(node, context)
    return context.scene.telling(node.truth)


@test_of.register
def _making(node: s.Making, context: Context) -> Test:
    scene, amount = context.scene, node.amount
    if isinstance(amount, s.Measured | s.Variable):
        return lambda who: so_many(amount, lambda do: scene.statements(who, node.truth == do), context)
    return scene.making(
        s.Bounds(amount.number, amount.number) if isinstance(amount, s.Bare) else amount, node.truth
    )


@lru_cache(maxsize=4096)
def _voices(said: s.Predicate) -> list[Manner | None]:
    """The manner of each habit that it speaks of, and None for what is about statements."""
    found: list[Manner | None] = []
    for each in said.qualities:
        if isinstance(each, s.Several):
            found += (voice for part in each.predicates for voice in _voices(part))
        elif isinstance(each, s.Habit | s.Telling):
            found.append(getattr(each, "manner", None))
        elif isinstance(each, s.Words):
            manners = {s.LIAR.name: Manner.LIES, s.HONEST.name: Manner.TELLS_TRUTH}
            found += (manners[word.name] for word in each.words if word.built_in and word.name in manners)
    return found


def check_voices(node: s.Claim, those: Sequence[Someone], context: Context) -> None:
    """Someone who is named and says nothing is neither lying nor telling the truth."""
    scene = context.scene
    for manner in _voices(node.predicate) if not (scene.story.by_kind or context.bound) else ():
        for who in those:
            if isinstance(who, str) and not scene.said[who] and not (manner and scene.can_bind(manner, who)):
                hint = f"For the rule in force, write `{who} lies` or `{who} tells the truth`."
                hint = f"And no rule says that {who} {manner.value}." if manner else hint
                context.refuse(node, f"{who} says nothing, so is neither lying nor telling the truth", hint)


@formula_of.register
def _would_say(node: s.WouldSay, context: Context) -> Formula:
    scene, who, said = context.scene, person(node.person, context), sentence(node.sentence, context)
    honest, liar = (scene.about(who, _behaving(node, m, context)) for m in (Manner.TELLS_TRUTH, Manner.LIES))
    free = [] if honesty(scene.puzzle) and scene.story.by_kind else [all_of([negate(honest), negate(liar)])]
    return any_of([*free, iff(honest, said)])


@formula_of.register
def _only_would_say(node: s.OnlyWouldSay, context: Context) -> Formula:
    honest, (attribute, values) = honesty(context.scene.puzzle), sense(s.Word(node.word), node, context)
    if not honest or attribute != honest[0]:
        context.refuse(node, "`only ... would say` needs two kinds, honest and lying")
    return affirmed(sentence(node.sentence, context), values == honest[1:])


# Statements


@formula_of.register
def _statement_count(node: s.StatementCount, context: Context) -> Formula:
    scene, turn = context.scene, context.turn
    if node.which and not turn:
        context.refuse(
            node, "which statements these are depends on who speaks", "Start the line as in `Ann:`."
        )

    def of(owner: str | None) -> Formula:
        def parts(do: bool) -> Parts:
            found = scene.statements(owner, node.truth == do)
            if node.which and turn:
                places, here, value = scene.places, scene.places[turn], TRUTH_VALUES[node.truth == do]
                kept = {"other": here.__ne__, "before": here.__gt__, "after": here.__lt__}[node.which]
                context.spend(len(places) // 8)
                return tuple(
                    Is(each.key, value)
                    for each in places
                    if kept(places[each]) and owner in (None, each.owner)
                )
            return found

        if node.size not in (None, len(parts(True))):
            context.refuse(node, f"it counts {node.size} statements, but there are {len(parts(True)):,}")
        return so_many(node.amount, parts, context)

    return scene.about(person(node.owner, context), of) if node.owner else of(None)


@formula_of.register
def _statement_is(node: s.StatementIs, context: Context) -> Formula:
    which, value = node.which, TRUTH_VALUES[node.truth == node.affirmed]
    if which.owner is None:
        return Is(_in_the_file(which, context).key, value)
    return context.scene.about(
        person(which.owner, context), lambda who: Is(_of_owner(which, who, context).key, value)
    )


def _in_the_file(node: s.Which, context: Context) -> Turn:
    turns, number = context.scene.turns, node.number or 0
    if node.near and not context.turn:
        context.refuse(node, f"`{context.words(node)}` needs a speaker", "Start the line as in `Ann:`.")
    if node.near and context.turn and not number:
        return context.turn
    if node.near and context.turn:
        number += context.scene.places[context.turn] + 1
    elif number < 0:
        number += len(turns) + 1
    if not 1 <= number <= len(turns):
        context.refuse(
            node, "there is no such statement", f"The file has {counted(len(turns), 'statement')}."
        )
    if node.near == "that" and context.turn and turns[number - 1].owner == context.turn.owner:
        hint = "Say which statement, as in `Ann's first statement`."
        context.refuse(node, "`that` must be the statement of another speaker, just before", hint)
    return turns[number - 1]


def _of_owner(node: s.Which, owner: str, context: Context) -> Turn:
    made, number = context.scene.said[owner], 1 if node.number is None else node.number
    if node.near:
        if not context.turn or context.turn.owner != owner:
            context.refuse(
                node, "it is not clear which statement this is", f"Count it: `{owner}'s first statement`."
            )
        number += context.turn.number
    elif number < 0:
        number += made + 1
    if not 1 <= number <= made:
        lacks = f"{ordinal(number)} statement" if made and number else "such statement"
        context.refuse(node, f"{owner} has no {lacks}", f"{owner} makes {counted(made, 'statement')}.")
    if node.number is None and made > 1:
        context.refuse(
            node, f"{owner} makes {made:,} statements", f"Say which, as in `{owner}'s first statement`."
        )
    return Turn(owner, number)


# Other days


def week(node: s.Node, context: Context) -> tuple[str, list[str]]:
    """The unknown that is today, and its values from Monday on."""
    puzzle = context.scene.puzzle
    for each in puzzle.unknowns:
        if "today" in map(fold, (each.name, *puzzle.vocabulary.spellings.get(each.name, ()))):
            days = [
                value
                for day in _WEEK
                for value in each.values
                if len(value) > 1 and day.startswith(fold(value))
            ]
            if len(days) == len(each.values) == 7:
                return each.name, days
    hint = f"Add the line `unknown today: {', '.join(map(str.capitalize, _WEEK))}`."
    context.refuse(node, "other days need an unknown `today`, with all seven weekdays", hint)


@formula_of.register
def _day_is(node: s.DayIs, context: Context) -> Formula:
    today, days = week(node, context)
    for value in set(node.values) - set(days):
        context.refuse(node, f"{value} is not a day")
    return affirmed(
        any_of([Is(today, days[(days.index(each) - node.days) % 7]) for each in node.values]), node.affirmed
    )


@test_of.register
def _dated(node: s.Dated, context: Context) -> Test:
    test, (today, days) = test_of(node.predicate, context.binding({"day": node.days})), week(node, context)
    if isinstance(shift := node.days, int):
        return cache(
            lambda who: _with_today(
                test(who), today, lambda day: Is(today, days[(days.index(day) - shift) % 7])
            )
        )
    for value in set(shift) - set(days):
        context.refuse(node, f"{value} is not a day")

    def on(who: str, day: str) -> Formula:
        return _with_today(test(who), today, lambda other: TRUE if other == day else FALSE)

    return lambda who: all_of([on(who, day) for day in shift])


def _with_today(formula: Formula, today: str, instead: Callable[[str], Formula]) -> Formula:
    done: dict[int, Formula] = {}

    def changed(node: Formula) -> Formula:
        if isinstance(node, Is):
            return instead(node.value) if node.name == today else node
        if isinstance(node, Not):
            return negate(changed(node.part))
        if id(node) not in done:
            done[id(node)] = Count(tuple(map(changed, node.parts)), node.totals) if node.parts else node
        return done[id(node)]

    return changed(formula)
