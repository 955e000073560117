"""What reads well but is probably not what the author meant."""

from collections.abc import Iterator
from itertools import filterfalse, islice

from reason_engine.encoders.language.scene import Crowd, Scene
from reason_engine.encoders.language.syntax import Described, Node, Parsed, walk
from reason_engine.model.formula import Formula, Not, names_in
from reason_engine.model.names import Quality, Turn
from reason_engine.model.puzzle import (
    TRUTH_VALUES,
    Fact,
    Manner,
    Note,
    Puzzle,
    Rule,
    Statement,
    Unknown,
    citable,
    unheard,
)
from reason_engine.model.rules import Precedence
from reason_engine.queries.inquiry import Inquiry


def idle_rules(puzzle: Puzzle) -> Iterator[Rule]:
    """The rules that earlier ones leave nobody for, whatever the facts are."""
    precedence = Precedence(puzzle.rules)
    conditions = (puzzle.names.get(name) for name in names_in(rule.when for rule in puzzle.rules))
    special = {name.owner for name in conditions if isinstance(name, Quality | Turn)}
    named = special.union(*(rule.people or () for rule in puzzle.rules))
    stand_in = islice(filterfalse(named.__contains__, puzzle.people), 1)
    everyone = [*filter(named.__contains__, puzzle.people), *stand_in]
    for index, rule in enumerate(puzzle.rules):
        people = everyone if rule.people is None else sorted(rule.people)
        # People under the same rules are alike, unless a rule's condition speaks of them.
        alike = {(precedence.indexes(person), person in special and person): person for person in people}
        if alike and all(_shadowed(puzzle, precedence, index, person) for person in alike.values()):
            yield rule


def _shadowed(puzzle: Puzzle, precedence: Precedence, index: int, person: str) -> bool:
    return bool(precedence.rivals(index, person)) and not _can_hold(puzzle, precedence.applies(index, person))


def _can_hold(puzzle: Puzzle, formula: Formula) -> bool:
    unknowns = tuple(Unknown(name, puzzle.domains.get(name, TRUTH_VALUES)) for name in names_in([formula]))
    with Inquiry(Puzzle(unknowns=unknowns, facts=(Fact(formula),))) as inquiry:
        return inquiry.solve()


def warnings_for(puzzle: Puzzle, scene: Scene) -> tuple[Note, ...]:
    notes = [*_idle_testimony(puzzle), *_loose_descriptions(puzzle, scene)]
    for fact in puzzle.facts:
        for manner in (Manner.LIES, Manner.TELLS_TRUTH):
            ending = (f" {manner.value}", " " + manner.value.replace("s", "", 1))
            if fact.text.lower().endswith(ending) and all(rule.manner is not manner for rule in puzzle.rules):
                reason = f"this is read as a fact, not a rule, and no rule says that anyone {manner.value}"
                advice = f"{reason}; a rule reads `Knaves lie.` or `Ann lies.`"
                notes.append(Note(fact.line, fact.text, advice))
    return tuple(sorted(notes, key=lambda note: note.line))


def _idle_testimony(puzzle: Puzzle) -> Iterator[Note]:
    if any(rule.people is None for rule in puzzle.rules):
        return
    precedence = Precedence(puzzle.rules)
    free = {name: each for name, each in puzzle.testimony.items() if not precedence.indexes(each.speaker)}
    if free:
        formulas = [each.formula for each in citable(puzzle).values()]
        spoken_of = set(names_in([*formulas, *(rule.when for rule in puzzle.rules)]))
        for name, each in free.items():
            if name not in spoken_of:
                reason = f"this constrains nothing: no rule says when {each.speaker} tells the truth or lies"
                yield Note(each.line, each.text, reason)


def _loose_descriptions(puzzle: Puzzle, scene: Scene) -> Iterator[Note]:
    trees: dict[Node, Rule | Fact | Statement] = {}  # and where each is first used
    conditions = [(rule._words.syntax, rule) for rule in puzzle.rules if rule._words]
    for parsed, source in [*conditions, *((each._syntax, each) for each in citable(puzzle).values())]:
        if isinstance(parsed, Parsed):
            trees.setdefault(parsed.tree, source)
    nodes = ((node, trees[tree]) for tree in reversed(trees) for node in walk(tree))
    described = {node.word: source for node, source in nodes if isinstance(node, Described)}
    if described:
        with Inquiry(unheard(puzzle)) as inquiry:
            for word, source in described.items():
                if inquiry.allows(Not(scene.unique(Crowd((scene.being(word),))))):
                    reason = f"nothing makes `the {word}` exactly one person; if not, the clause is false"
                    yield Note(source.line, source.text, reason)
