"""What reads well but is probably not what the author meant."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import filterfalse, islice

from reason_engine.encoders.language.scene import Scene
from reason_engine.formula import Formula, Not, names_in
from reason_engine.model import (
    TRUTH_VALUES,
    Fact,
    Manner,
    Note,
    Puzzle,
    Rule,
    RuleBook,
    Unknown,
    citable,
    unheard,
)
from reason_engine.queries import Inquiry


def idle_rules(puzzle: Puzzle) -> Iterator[Rule]:
    """The rules that earlier ones leave nobody for, whatever the facts are."""
    book = RuleBook(puzzle.rules)
    special = {name.rpartition(".")[0] for name in names_in(rule.when for rule in puzzle.rules)}
    named = special.union(*(rule.people or () for rule in puzzle.rules))
    everyone = [
        *filter(named.__contains__, puzzle.people if named else ()),
        *islice(filterfalse(named.__contains__, puzzle.people), 1),
    ]
    for index, rule in enumerate(puzzle.rules):
        people = everyone if rule.people is None else sorted(rule.people)
        # People under the same rules are alike, unless a rule's condition speaks of them.
        alike = {(book.indexes(person), person in special and person): person for person in people}
        if alike and all(_shadowed(puzzle, book, index, person) for person in alike.values()):
            yield rule


def _shadowed(puzzle: Puzzle, book: RuleBook, index: int, person: str) -> bool:
    rule = puzzle.rules[index]
    if all(rule.excludes(puzzle.rules[other]) for other in book.indexes(person) if other < index):
        return False
    return not _can_hold(puzzle, book.applies(index, person))


def _can_hold(puzzle: Puzzle, formula: Formula) -> bool:
    unknowns = tuple(Unknown(name, puzzle.domains.get(name, TRUTH_VALUES)) for name in names_in([formula]))
    with Inquiry(Puzzle(unknowns=unknowns, facts=(Fact(formula),))) as inquiry:
        return inquiry.solve()


def warnings_for(puzzle: Puzzle, scene: Scene, described: Mapping[str, Note]) -> tuple[Note, ...]:
    """`described` has the first use of each word that stands for a person."""
    notes = [*_idle_testimony(puzzle), *_loose_descriptions(puzzle, scene, described)]
    for fact in puzzle.facts:
        for manner in (Manner.LIES, Manner.TELLS_TRUTH):
            ending = (f" {manner.value}", " " + manner.value.replace("s", "", 1))
            if fact.text.lower().endswith(ending) and all(rule.manner is not manner for rule in puzzle.rules):
                reason = f"this is read as a fact, not a rule, and no rule says that anyone {manner.value}"
                notes.append(
                    Note(fact.line, fact.text, f"{reason}; a rule reads `Knaves lie.` or `Ann lies.`")
                )
    return tuple(sorted(notes, key=lambda note: note.line))


def _idle_testimony(puzzle: Puzzle) -> Iterator[Note]:
    if any(rule.people is None for rule in puzzle.rules):
        return
    book = RuleBook(puzzle.rules)
    free = {name: each for name, each in puzzle.testimony.items() if not book.indexes(each.speaker)}
    if free:
        formulas = [each.formula for each in citable(puzzle).values()]
        spoken_of = set(names_in([*formulas, *(rule.when for rule in puzzle.rules)]))
        for name, each in free.items():
            if name not in spoken_of:
                reason = f"this constrains nothing: no rule says when {each.speaker} tells the truth or lies"
                yield Note(each.line, each.text, reason)


def _loose_descriptions(puzzle: Puzzle, scene: Scene, described: Mapping[str, Note]) -> Iterator[Note]:
    if described:
        with Inquiry(unheard(puzzle)) as inquiry:
            for word, note in described.items():
                if inquiry.allows(Not(scene.unique(word))):
                    reason = (
                        f"nothing makes `the {word}` exactly one person; where it is not, the clause is false"
                    )
                    yield replace(note, reason=reason)
