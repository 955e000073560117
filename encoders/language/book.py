"""What an author has taught the language: lists, variables and phrases, from the puzzle and its rulebooks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Any

from reason_engine.encoders.language.limits import MAX_FILLINGS
from reason_engine.encoders.language.listing import items_of
from reason_engine.encoders.language.phrases import Phrase
from reason_engine.encoders.language.tokens import (
    Place,
    Refusal,
    Sort,
    Undeclared,
    phrase_key,
    pieces_of,
    whole_number,
)
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Unknown
from reason_engine.text.words import did_you_mean, plurals

_QUOTED = r"""["“][^"“”\n]*["”]"""
_SEVERAL = rf"{_QUOTED}(?:\s*(?:,|and|or|,\s*and|,\s*or)\s*{_QUOTED})*"
TEACHING = re.compile(
    rf"[^\S\n]*(?:let\s+(?P<let>[^:#]+?)\s+be\s+(?:an?\s+)?(?P<sort>[^:#]+?)|show\s+(?P<show>[^:#]+?)"
    rf"|(?P<kind>known|unknown)\s+(?P<phrases>{_SEVERAL}))[.\s]*(?:#.*)?$"
    rf"|[^\S\n]*(?P<defined>{_SEVERAL})\s*means?\b:?",
    re.IGNORECASE,
)
_ANY = {name: Sort(name) for name in ("number", "group", "sentence", "amount", "predicate")}


@dataclass(eq=False)
class Book:
    """`variables` are by file. `lines` and `entries` are all that was read, so that it can be read again."""

    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    variables: dict[str, dict[str, Sort]] = field(default_factory=dict)
    phrases: list[Phrase] = field(default_factory=list)
    known: set[tuple[object, ...]] = field(default_factory=set)  # each a phrase's number, and its fillers
    lines: Sequence[tuple[Place, str]] = ()
    entries: Sequence[Any] = ()

    def let(self, head: re.Match[str], file: str, puzzle: Puzzle, own_names: set[str]) -> None:
        sort, variables = (
            self._sort(head["sort"], puzzle, head.start("sort")),
            self.variables.setdefault(file, {}),
        )
        for piece in re.finditer(r"[^\s,]+", head["let"]):
            name, offset = piece[0].upper(), head.start("let") + piece.start()
            if name == "AND":
                continue
            if not re.fullmatch(r"[B-HJ-Z]\d*", name):
                hint = "A variable is a capital letter other than A and I, perhaps with digits: X, T, P2."
                raise Refusal(f"`{piece[0][:40]}` cannot be a variable", hint, offset)
            if name in variables or name.lower() in own_names:
                what = "declared twice" if name in variables else "a name or word of this file"
                raise Refusal(f"{name} is {what}", "Choose another letter.", offset)
            variables[name] = sort

    def _sort(self, written: str, puzzle: Puzzle, offset: int) -> Sort:
        sorts = {**_ANY, "person": Sort("person"), "people": Sort("person")}
        for noun in filter(None, puzzle.vocabulary.noun.split("/")):
            sorts |= dict.fromkeys([noun, noun[:-1], noun[:-2]], Sort("person"))
        ranges = {each.name: each.values for each in (*puzzle.unknowns, *puzzle.attributes)} | {**self.lists}
        for name, values in ranges.items():
            spellings = map(phrase_key, (name, *puzzle.vocabulary.spellings.get(name, ())))
            sorts |= dict.fromkeys(spellings, ranging(name, values)) if values != TRUTH_VALUES else {}
        sorts = {plural: sort for name, sort in sorts.items() for plural in plurals(name)} | sorts
        if (wanted := phrase_key(written.strip('"“”'))) not in sorts:
            hint = did_you_mean(wanted, {name: name for name in sorts}, 0.75)
            hint = hint or f"The puzzle must declare it, as in `list {wanted.removesuffix('s')}: 1 to 3`."
            raise Undeclared(f"`{written[:40]}` is not a list, an attribute or an unknown", hint, offset)
        return sorts[wanted]

    def with_unknowns(self, puzzle: Puzzle, phrase: Phrase) -> Puzzle:
        """The puzzle with an unknown for each way to fill the phrase."""
        ranges = [values_of(sort, puzzle) for sort in phrase.slots.values()]
        if prod(map(len, ranges)) + len(puzzle.vocabulary.denials) > MAX_FILLINGS:
            raise Refusal(f"this takes the unknown phrases past the limit of {MAX_FILLINGS:,} fillings")
        denials = dict(phrase.filled([*map(str, each)]) for each in product(*ranges))
        if twice := denials.keys() & puzzle.domains.keys():
            raise Refusal(f"`{min(twice)}` is declared twice", "Reword one of them.")
        phrases = {**puzzle.vocabulary.phrases, phrase.text: tuple(denials)}
        vocabulary = replace(
            puzzle.vocabulary, phrases=phrases, denials={**puzzle.vocabulary.denials, **denials}
        )
        return replace(puzzle, unknowns=(*puzzle.unknowns, *map(Unknown, denials)), vocabulary=vocabulary)


def book_of(puzzle: Puzzle) -> Book:
    return book if isinstance(book := puzzle.vocabulary._book, Book) else Book()


def ranging(name: str, values: Sequence[str]) -> Sort:
    numbers = tuple(number for value in values if (number := whole_number(value)) is not None)
    return (
        Sort("number", name, numbers) if len(numbers) == len(values) else Sort("value", name, tuple(values))
    )


def values_of(sort: Sort, puzzle: Puzzle) -> Sequence[str | int]:
    return puzzle.people if sort.values is None else sort.values


def phrases_in(head: re.Match[str], place: Place) -> Iterator[tuple[Phrase, int]]:
    """The phrases that a line declares, not yet read, each with the offset of its text."""
    group = "defined" if head["defined"] else "phrases"
    for quoted in re.finditer(_QUOTED, head[group]):
        text, offset = " ".join(quoted[0][1:-1].split()), head.start(group) + quoted.start() + 1
        kind = "means" if head["defined"] else "known" if head["kind"].lower() == "known" else "unknown"
        yield Phrase(text, kind, place._replace(offset=head.end() if kind == "means" else offset)), offset  # type: ignore[arg-type]


def shown_by(head: re.Match[str], puzzle: Puzzle) -> Iterator[str]:
    """The keys that a `show` line stands for."""
    vocabulary = puzzle.vocabulary
    keys: dict[str, Sequence[str]]
    keys = {each.name: [key(person, each.name) for person in puzzle.people] for each in puzzle.attributes}
    keys |= {each.name: [each.name] for each in puzzle.unknowns}
    keys |= vocabulary.phrases
    names = {phrase_key(each): name for name in keys for each in (name, *vocabulary.spellings.get(name, ()))}
    names = {plural: name for each, name in names.items() for plural in plurals(each)} | names
    for item in items_of(pieces_of(head["show"]), head.start("show")):
        if (wanted := phrase_key("/".join(item.spellings))) not in names:
            hint = (
                did_you_mean(wanted, names, 0.72)
                or "Write an `unknown` phrase as declared, in double quotes."
            )
            raise Undeclared(
                f"`{item.spellings[0][:60]}` is not an attribute or an unknown", hint, item.offset
            )
        yield from keys[names[wanted]]
