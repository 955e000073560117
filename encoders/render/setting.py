"""A puzzle in words, for a reader who does not have its file."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from reason_engine.encoders.language.book import book_of
from reason_engine.encoders.language.tokens import text_of
from reason_engine.errors import LimitError
from reason_engine.model.formula import TRUE, Formula
from reason_engine.model.names import Free
from reason_engine.model.puzzle import TRUTH_VALUES, Fact, Puzzle, Rule, Statement, Unknown, numbered_facts
from reason_engine.model.seating import Seating
from reason_engine.text.english import English, numeral
from reason_engine.text.formulas import sentence
from reason_engine.text.words import abridged, article, capital, joined

_LISTED = 60  # names or values


def setting(puzzle: Puzzle) -> list[str]:
    """Sentences for who there is, what is unknown, and who may lie."""
    english, hidden = English(puzzle), puzzle.vocabulary.denials
    said = [*_cast(puzzle), *(_attribute(english, each) for each in puzzle.attributes)]
    said += abridged(
        [_unknown(english, each) for each in puzzle.unknowns if each.name not in hidden], _LISTED
    )
    said += _taught(puzzle)
    for title, members in [*puzzle.vocabulary.groups.items(), *puzzle.vocabulary.families.items()]:
        said.append(f"{capital(title)}: {_listed(members)}")
    said += abridged(list(dict.fromkeys(_rule(english, rule) for rule in puzzle.rules)), _LISTED)
    if puzzle.statements and not _covers_everyone(puzzle):
        said.append(f"{'Any other' if puzzle.rules else 'A'} statement may be true or false")
    return list(map(stopped, said))


def sought_in(puzzle: Puzzle) -> set[str]:
    """What a solver fills in: what is shown, or else the unknowns, or with none the statements."""
    return set(puzzle.shown) or puzzle.domains.keys() - puzzle.testimony.keys() or set(puzzle.testimony)


def facts_of(puzzle: Puzzle) -> dict[str, Fact]:
    """The puzzle's own, by key: not those of a rulebook."""
    return {name: fact for name, fact in numbered_facts(puzzle).items() if not fact.file}


def words_of(puzzle: Puzzle, clue: Fact | Statement) -> str:
    return stopped(clue.text or capital(_sentence(English(puzzle), clue.formula)))


def stopped(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _sentence(english: English, formula: Formula) -> str:
    try:
        return sentence(english, formula)
    except LimitError:
        return "(a count that has no words)"


def _listed(items: tuple[str, ...], word: str = "and") -> str:
    return joined(abridged(items, _LISTED), word)


def _cast(puzzle: Puzzle) -> Iterator[str]:
    people, seats = puzzle.people, Seating.of(puzzle.vocabulary.seating, len(puzzle.people))
    if len(people) > 1:
        number = numeral(len(people)) if len(people) < 1000 else f"{len(people):,}"
        yield f"There are {number} {puzzle.vocabulary.noun or 'people'}: {_listed(people)}"
    elif people:
        yield f"There is just one: {people[0]}"
    if seats and seats.width in (0, seats.size):
        yield f"They are in a {'row' if seats.width else 'circle'}, in that order"
    elif seats:
        rows = [", ".join(people[n : n + seats.width]) for n in range(0, len(people), seats.width)]
        yield f"They are in rows ({' / '.join(abridged(rows))}), and diagonals count as neighbours"


def _taught(puzzle: Puzzle) -> Iterator[str]:
    """The rulebooks by name, and the author's own variables and definitions in full."""
    book, letters = book_of(puzzle), defaultdict(list)
    if rulebooks := list(dict.fromkeys(place.file for place, _ in book.lines if place.file)):
        yield f"The rules and phrases of {joined([f'“{name}”' for name in rulebooks])} apply"
    for letter, sort in book.variables.get("", {}).items():
        span = (
            f" from {sort.values[0]} to {sort.values[-1]}" if sort.name in book.lists and sort.values else ""
        )
        letters[(sort.name or sort.kind) + span].append(letter)
    yield from (f"{joined(each)} may be any {sort}" for sort, each in letters.items())
    for phrase in book.phrases:
        if phrase.kind == "means" and not phrase.place.file:
            yield f"“{phrase.text}” means {text_of(phrase.body)}"


def _attribute(english: English, attribute: Unknown) -> str:
    name, values = attribute.name, attribute.values
    if values == TRUTH_VALUES:
        verb, words = english.quality([name], "one")
        return f"Each may or may not {'be' if verb == 'is' else 'have'} {words}"
    leads = english.puzzle.vocabulary.leads
    if not attribute.distinct and {leads.get(value) for value in values} <= {"is a", "is"}:
        return f"Each {english.predicate(values, 'one')}"
    return (
        f"Each has {'a different' if attribute.distinct else article(name)} {name}: {_listed(values, 'or')}"
    )


def _unknown(english: English, unknown: Unknown) -> str:
    if len(unknown.values) > _LISTED:
        return f"{capital(unknown.name)} is {_listed(unknown.values, 'or')}"
    return capital(english.value([Free(unknown.name)], unknown.values))


def _covers_everyone(puzzle: Puzzle) -> bool:
    """Whether the rules plainly leave nobody out, whatever they turn out to be."""
    rules = [set(rule.being) for rule in puzzle.rules if rule.when is TRUE and rule.people is None]
    named = {name for being in rules for name, _ in being}
    kinds = product(*([(a.name, value) for value in a.values] for a in puzzle.attributes if a.name in named))
    return all(any(being.issubset(kind) for being in rules) for kind in islice(kinds, 10_000))


def _rule(english: English, rule: Rule) -> str:
    if rule.text:
        return capital(rule.text)
    who = "anyone" if rule.people is None else _listed(tuple(sorted(rule.people)), "or")
    being = joined([f"whose {name} is {value}" for name, value in rule.being])
    when = "" if rule.when is TRUE else f"when {_sentence(english, rule.when)}"
    lead = "otherwise" * (rule is not english.puzzle.rules[0] and not being and rule.people is None)
    return capital(" ".join(filter(None, [lead, who, being, rule.manner.value, when])))
