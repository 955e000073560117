"""What reads well but is probably not what the author meant."""

from collections.abc import Iterator
from itertools import groupby

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.meaning.coverage import Coverage
from reason_engine.encoders.language.meaning.scene import Crowd, Scene
from reason_engine.model.formula import FALSE, TRUE, Not, all_of, names_in, negate
from reason_engine.model.puzzle import (
    Manner,
    Note,
    Puzzle,
    Rule,
    citable,
    unheard,
)
from reason_engine.queries.inquiry import Inquiry


def _cases(puzzle: Puzzle, coverage: Coverage) -> Iterator[tuple[int, Rule, list[str]]]:
    """Each rule, with one person of each standing whom it may cover."""
    everyone = (
        [*{coverage.standing(person): person for person in puzzle.people}.values()]
        if puzzle.rules[1:]
        else []
    )
    for index, rule in enumerate(puzzle.rules):
        alike = {coverage.standing(person): person for person in sorted(rule.people or ())}
        yield index, rule, everyone if rule.people is None else [*alike.values()]


def idle_rules(puzzle: Puzzle) -> Iterator[Rule]:
    """The rules that earlier ones leave nobody for, whatever the facts are."""
    coverage = Coverage(puzzle)
    for _, written in groupby(_cases(puzzle, coverage), lambda case: id(case[1]._words)):
        cases = [(index, person) for index, _, people in written for person in people]
        if cases and all(_shadowed(coverage, *case) for case in cases):
            yield puzzle.rules[cases[0][0]]


def _shadowed(coverage: Coverage, index: int, person: str) -> bool:
    return bool(coverage.rivals(index, person)) and not coverage.can_hold(coverage.applies(index, person))


def warnings_for(puzzle: Puzzle, scene: Scene) -> tuple[Note, ...]:
    notes = [
        *_idle_testimony(puzzle),
        *_loose_descriptions(puzzle, scene),
        *_hidden_rules(puzzle),
        *scene.notes,
    ]
    for fact in (each for each in puzzle.facts if not each.file):
        for manner in _habits(fact._syntax.tree) if isinstance(fact._syntax, syntax.Parsed) else ():
            if all(rule.manner is not manner for rule in puzzle.rules):
                reason = f"this is read as a fact, not a rule, and no rule says that anyone {manner.value}"
                notes.append(
                    Note(fact.line, fact.text, f"{reason}; a rule reads `Knaves lie.` or `Ann lies.`")
                )
                break
        if fact.formula is FALSE and any(each.kind == "known" for each in scene.book.phrases):
            reason = (
                "this can never hold; a `known` phrase is logged only by a sentence that says nothing else"
            )
            notes.append(Note(fact.line, fact.text, reason))
    return tuple(sorted(dict.fromkeys(notes), key=lambda note: note.line))


def _habits(tree: syntax.Node) -> list[Manner]:
    """The manners that a sentence gives to people, if that is all that it does."""
    if isinstance(tree, syntax.Readings):
        return _habits(tree.options[0])
    if isinstance(tree, syntax.Joined) and tree.join == "and":
        return (
            [each for part in tree.parts for each in _habits(part)] if all(map(_habits, tree.parts)) else []
        )
    qualities = tree.predicate.qualities if isinstance(tree, syntax.Claim) else ()
    words = {word.name for each in qualities for word in getattr(each, "words", ()) if word.built_in}
    named = [manner for word, manner in syntax.MANNERS.items() if word in words]
    return named + [each.manner for each in qualities if isinstance(each, syntax.Habit)]


def _hidden_rules(puzzle: Puzzle) -> Iterator[Note]:
    """An exception before its general rule is as it should be, and so is anything before `otherwise`."""
    coverage, told = Coverage(puzzle), set[tuple[int, int]]()
    for index, rule, people in _cases(puzzle, coverage):
        for person in people if rule.being or rule.when is not TRUE or rule.people else ():
            for rival in coverage.rivals(index, person):
                if rival.manner is rule.manner or rule.file or (pair := (rival.line, rule.line)) in told:
                    continue
                mine, theirs = rule.covers(person), rival.covers(person)
                wider = rival.people is None and rule.people is not None
                wider |= bool(rival.people and rule.people and not rival.people <= rule.people)
                if (wider or coverage.can_hold(all_of([theirs, negate(mine)]))) and coverage.can_hold(
                    all_of([theirs, mine])
                ):
                    told.add(pair)
                    with Inquiry(unheard(puzzle)) as inquiry:
                        if inquiry.allows(all_of([theirs, mine])):
                            reason = (
                                f"`{rival.text[:80]}` comes first, and wins where both rules cover someone"
                            )
                            yield Note(rule.line, rule.text, reason)


def _idle_testimony(puzzle: Puzzle) -> Iterator[Note]:
    if any(rule.people is None for rule in puzzle.rules):
        return
    coverage = Coverage(puzzle)
    free = {name: each for name, each in puzzle.testimony.items() if not coverage.indexes(each.speaker)}
    if free:
        formulas = [each.formula for each in citable(puzzle).values()]
        spoken_of = set(names_in([*formulas, *(rule.when for rule in puzzle.rules)]))
        for name, each in free.items():
            if name not in spoken_of:
                reason = f"this constrains nothing: no rule says when {each.speaker} tells the truth or lies"
                yield Note(each.line, each.text, reason)


def _loose_descriptions(puzzle: Puzzle, scene: Scene) -> Iterator[Note]:
    dealt_out = (
        each for each in puzzle.attributes if each.distinct and len(each.values) == len(puzzle.people)
    )
    sure = (
        {Crowd((scene.having(each.name, value),)) for each in dealt_out for value in each.values}
        if scene.described
        else ()
    )
    if unsure := {who: note for who, note in scene.described.items() if who not in sure}:
        with Inquiry(unheard(puzzle)) as inquiry:
            yield from (note for who, note in unsure.items() if inquiry.allows(Not(scene.unique(who))))
