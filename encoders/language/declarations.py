"""The declarations of a `.puzzle` file: who there is, and which words it uses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.limits import MAX_ITEMS, Roster
from reason_engine.encoders.language.tokens import (
    RESERVED,
    Refusal,
    fold,
    phrase_key,
    phrase_keys,
    pieces_of,
    unquoted,
)
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Unknown, Vocabulary
from reason_engine.model.seating import Seating
from reason_engine.text.words import NUMBERS

DECLARATION = re.compile(
    r"^[^\S\n]*(?:(?P<people>people)|each\s+has\s+an?\s+(?P<different>different\s+)?(?P<attribute>[^:#.\n]+)"
    r"|(?P<traits>each\s+may\s+be)|unknown\s+(?P<unknown>[^:#.\n]+)|group\s+(?P<group>[^:#.\n]+)"
    r"|(?P<seating>seating))[^\S\n]*[:：]",
    re.IGNORECASE | re.MULTILINE,
)
_RANGE = re.compile(r"(.*?)(\d+)\s+to\s+(.*?)(\d+)", re.IGNORECASE)
_MISPLACED = re.compile(
    r"""[:;!?()\[\]"“”]|(?<!\b\w)(?<!\b[dsjm][rst])(?<!\bmrs)(?<!\bprof)(?<!\bcol)\.\s""", re.I
)


class Item(NamedTuple):
    """One entry of a list. The first spelling is its name."""

    spellings: tuple[str, ...]
    offset: int
    quoted: bool = False
    run: Sequence[str] = ()  # for a range that is not yet spread out, all its names


def items_of(pieces: list[str], offset: int) -> list[Item]:
    """The entries of a list such as `Ann, Seat1 to Seat3 and "I"` or `wolf/werewolf, seer`."""
    return _spread(_entries(pieces, offset))


def _spread(entries: list[Item]) -> list[Item]:
    return [each for entry in entries for each in [Item((n,), entry.offset) for n in entry.run] or [entry]]


def _entries(pieces: list[str], offset: int) -> list[Item]:
    entries: list[tuple[int, list[str]]] = [(offset, [""])]
    for piece in pieces:
        offset += len(piece)
        key = fold(piece.strip())
        if key in (",", "and", "or"):
            entries.append((offset, [""]))
        elif key == "/":
            entries[-1][1].append("")
        else:
            entries[-1][1][-1] += piece
    items, size = [], 0
    for start, texts in entries:
        if texts != [""]:
            items.append(_entry(texts, start + len(texts[0]) - len(texts[0].lstrip())))
            size += len(items[-1].run) or 1
        if size > MAX_ITEMS:
            raise Refusal(f"this list is past the limit of {MAX_ITEMS:,} entries", offset=start)
    if not items:
        raise Refusal("expected a list after the colon", offset=offset)
    return items


def _entry(texts: list[str], offset: int) -> Item:
    spellings, quoted = [], False
    for text in texts:
        exact = unquoted(text.strip()) if len(pieces_of(text)) == 1 else None
        name = " ".join(text.split()) if exact is None else exact
        if not name.strip():
            raise Refusal("a name or word is missing here", offset=offset)
        if exact is None and fold(name) in RESERVED:
            hint = f'Write it in double quotes: "{name}".'
            raise Refusal(f"`{name}` is a word of the grammar", hint, offset)
        if exact is None and _MISPLACED.search(name):
            hint = "Give each declaration a line of its own. Put a name with such marks in double quotes."
            raise Refusal(f"`{name[:60]}` does not look like one name or word", hint, offset)
        spellings.append(name)
        quoted |= exact is not None
    span = _RANGE.fullmatch(spellings[0]) if len(spellings[0]) < 500 and not quoted else None
    if not span:
        return Item(tuple(spellings), offset, quoted)
    prefix, first, other, last = span.groups()
    if fold(prefix) != fold(other) or int(first) > int(last) or len(spellings) > 1:
        raise Refusal("this is not a range", "Count upwards, with one prefix: `Seat1 to Seat12`.", offset)
    if int(last) - int(first) >= MAX_ITEMS:
        raise Refusal(f"this range is past the limit of {MAX_ITEMS:,} entries", offset=offset)
    spell = f"{prefix.replace('%', '%%')}%0{len(first)}d".__mod__
    return Item((), offset, run=list(map(spell, range(int(first), int(last) + 1))))


def people_in(items: list[Item], lexicon: Lexicon) -> tuple[str, ...]:
    """The declared people whom the entries name."""
    found: dict[str, None] = {}
    for item in items:
        token = lexicon.phrase("/".join(item.spellings), item.quoted)
        if "NAME" not in token.means:
            cause, hint = lexicon.stranger(token)
            raise Refusal(cause.removesuffix(" or word"), hint, item.offset)
        if token.means["NAME"] in found:
            raise Refusal(f"{token.means['NAME']} is listed twice", "Remove one.", item.offset)
        found[token.means["NAME"]] = None
    return tuple(found)


class Declarations:
    """Takes the declaration lines in any order. `members` waits until all the people are known."""

    def __init__(self) -> None:
        self.members: dict[str, tuple[int, list[Item]]] = {}  # group -> its line and its entries
        self.groups: dict[str, tuple[str, ...]] = {}
        self._people: list[str] = []
        self._rolls: list[tuple[int, list[Item]]] = []  # each line of people, and its entries
        self._attributes: list[Unknown] = []
        self._unknowns: list[Unknown] = []
        self._spellings: dict[str, tuple[str, ...]] = {}
        self._seating = ""
        self._declared: dict[tuple[object, str], int] = {}  # (namespace, key) -> line
        self._line = 0
        self._roster = Roster()

    def puzzle(self) -> Puzzle:
        declared = Puzzle(people=tuple(self._people), attributes=tuple(self._attributes), format="puzzle")
        vocabulary = Vocabulary(self._spellings, {}, self.groups, self._seating)
        return replace(declared, unknowns=tuple(self._unknowns), vocabulary=vocabulary)

    def add(self, head: re.Match[str], line: int) -> None:
        self._line = line
        pieces = pieces_of(head.string[head.end() :])
        if pieces and fold(pieces[-1].strip()) == ".":
            pieces.pop()
        if head["seating"]:
            return self._seat(" ".join(fold("".join(pieces)).split()), head.end() + 1)
        entries = _entries(pieces, head.end())
        size = sum(len(entry.run) or 1 for entry in entries)
        each = 2 * size if head["traits"] else size if head["attribute"] else 0
        people = size if head["people"] else 0
        self._roster.add(line, people=people, values=each, listed=size - people)
        items = [] if head["people"] else _spread(entries)
        if head["people"]:
            self._enrol(entries)
        elif head["traits"]:
            self._attributes += [Unknown(self._title(item, "word", "attribute")) for item in items]
        elif head["group"]:
            name = self._title(_title_of(head, "group"), "word")
            self.groups[name], self.members[name] = (), (line, items)
        else:
            kind = "attribute" if head["attribute"] else "unknown"
            name = self._title(_title_of(head, kind), kind)
            # Each attribute and unknown has its own numbers. Other values are words of the whole puzzle.
            values = tuple(self._claim(item, "word", (kind, name)) for item in items)
            if kind == "attribute" and values == TRUTH_VALUES:
                raise Refusal("this is a yes/no trait", f"Write `each may be: {name}`.", items[0].offset)
            declared = self._attributes if kind == "attribute" else self._unknowns
            declared.append(Unknown(name, values, bool(head["different"])))

    def _enrol(self, entries: list[Item]) -> None:
        names = list(chain.from_iterable(entry.run or entry.spellings[:1] for entry in entries))
        self._people += names
        self._rolls.append((self._line, entries))
        for entry in entries:
            if len(entry.spellings) > 1:
                raise Refusal("a person has one name", "Put a name with `/` in double quotes.", entry.offset)

    def twins(self) -> Iterator[tuple[Refusal, int]]:
        """The first name on each line that was declared before, and the line. Call this before `puzzle`."""
        if len(set(phrase_keys(self._people))) == len(self._people):
            return
        self._people = list(dict.fromkeys(self._people))
        exact: dict[str, int] = {}  # name -> line
        alike: dict[str, tuple[int, bool]] = {}  # key -> line, quoted
        for line, entries in self._rolls:
            for (name, *_), offset, quoted, _ in _spread(entries):
                twin = alike.get(key := phrase_key(name))
                # People whose names differ only in letter case may be declared, in quotes.
                if twin and (name in exact or not (quoted or twin[1])):
                    yield _twice("name", name, exact.get(name, twin[0]), offset), line
                    break
                exact[name], alike[key] = line, (line, quoted)

    def _title(self, item: Item, *namespaces: str) -> str:
        if item.spellings[0].isdecimal() or "." in item.spellings[0]:
            cause = f"`{item.spellings[0]}` could not be told from a statement's name, such as Ann.2"
            raise Refusal(cause, "Choose a word without a full stop.", item.offset)
        for namespace in namespaces:
            self._claim(item, namespace)
        return item.spellings[0]

    def _claim(self, item: Item, namespace: str, owner: object = None) -> str:
        name, *others = item.spellings
        own = owner and name.isdecimal() and not others
        for spelling in item.spellings:
            if (key := (owner if own else namespace, phrase_key(spelling))) in self._declared:
                raise _twice(namespace, spelling, self._declared[key], item.offset)
            self._declared[key] = self._line
        if others:
            self._spellings[name] = tuple(others)
        return name

    def _seat(self, seating: str, offset: int) -> None:
        if self._seating:
            raise Refusal("the seating is declared twice", "Remove one of them.", offset)
        width = seating.removeprefix("rows of ")
        if width in NUMBERS:
            seating = f"rows of {NUMBERS.index(width)}"
        self._seating = "row"  # so that a fault here is not followed by one for each neighbour
        if not Seating.of(seating, 1):
            cause = "expected `circle`, `row`, or rows with their length, as in `rows of 3`"
            raise Refusal(cause, offset=offset)
        self._seating = seating


def _twice(namespace: str, spelling: str, first_line: int, offset: int) -> Refusal:
    cause = f"the {namespace} `{spelling}` is declared twice (first on line {first_line})"
    return Refusal(cause, "Rename or remove one of them.", offset)


def _title_of(head: re.Match[str], kind: str) -> Item:
    first, *others = items_of(pieces_of(head[kind]), head.start(kind))
    if others:
        raise Refusal("expected one name before the colon", "Give each a line of its own.", others[0].offset)
    return first
