"""The declarations of a `.puzzle` file: who there is, and which words it uses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.limits import Roster
from reason_engine.encoders.language.listing import Item, entries_of, items_of, people_in, spread
from reason_engine.encoders.language.tokens import Place, Refusal, fold, phrase_key, phrase_keys, pieces_of
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Unknown, Vocabulary
from reason_engine.model.seating import Seating
from reason_engine.text.verbs import BE
from reason_engine.text.words import NUMBERS

DECLARATION = re.compile(
    r"^[^\S\n]*(?:(?P<people>people|cast[^\S\n]+of[^\S\n]+(?P<noun>[\w/ -]+))"
    r"|each[^\S\n]+(?!may\s+be\b)(?:person[^\S\n]+)?(?P<verb>[\w/-]+(?:[^\S\n]+\w+){0,2}?)[^\S\n]+an?[^\S\n]+"
    r"(?P<different>different\s+)?(?P<attribute>[^:#.\n]+)"
    r"|(?P<traits>each\s+may\s+be)|unknown\s+(?P<unknown>[^:#.\n]+)|group\s+(?P<group>[^:#.\n]+)"
    r"|list[^\S\n]+(?P<list>[^:#.\n]+)|(?P<seating>seating))[^\S\n]*[:：]",
    re.IGNORECASE | re.MULTILINE,
)
_SPOKEN = re.compile(
    r"(?i)^i\s|\s(?:is|am|are|was|were|did|does|lies|lied|tells|told)(?:n['’]t)?\b|['’][ms]\s"
)


def is_declared(text: str) -> bool:
    """Whether a text is a `.puzzle` file. A story may have a speaker such as `Unknown Caller:`."""
    heads = DECLARATION.finditer(text)
    return any(
        head["people"]
        or head[0].islower()
        or not _SPOKEN.search(text[head.end() : head.end() + 200].strip().partition("\n")[0])
        for head in heads
    ) or bool(re.search(r'(?m)^[^\S\n]*(?:use (?:"|\w+$)|unknown ")', text))


class Declarations:
    """Takes the declaration lines in any order, but for the groups, which `gather` reads at the end."""

    def __init__(self) -> None:
        self.members: dict[str, tuple[Place, list[Item]]] = {}  # group -> its line and its entries
        self.lists: dict[str, tuple[str, ...]] = {}
        self._people: list[str] = []
        self._rolls: list[tuple[Place, list[Item]]] = []  # each line of people, and its entries
        self._attributes: list[Unknown] = []
        self._unknowns: list[Unknown] = []
        self._groups: dict[str, tuple[str, ...]] = {}
        self._families: dict[str, tuple[str, ...]] = {}
        self._spellings: dict[str, tuple[str, ...]] = {}
        self._verbs: dict[str, str] = {}
        self._seating = self._noun = ""
        self._declared: dict[tuple[object, str], Place] = {}  # by namespace and key
        self._line = Place(0)
        self._roster = Roster()
        self._keys = 0, set[str]()  # of so many people

    def puzzle(self) -> Puzzle:
        declared = Puzzle(people=tuple(self._people), attributes=tuple(self._attributes), format="puzzle")
        vocabulary = Vocabulary(self._spellings, {}, self._groups, self._seating)
        vocabulary = replace(vocabulary, noun=self._noun, verbs=self._verbs, families=self._families)
        return replace(declared, unknowns=tuple(self._unknowns), vocabulary=vocabulary)

    def is_speech(self, head: re.Match[str]) -> bool:
        """Whether what looks like a declaration starts with a declared name, as `Unknown Caller:` may."""
        if self._keys[0] != len(self._people) and not (head["people"] and len(self._rolls) > 20):
            self._keys = len(self._people), set(phrase_keys(self._people))
        who, said = re.split(r"(?i),| and | says\b", head[0].strip(" \t:："))[0], head.string[head.end() :]
        if phrase_key(who) not in self._keys[1]:
            return False
        if head["people"] and not _SPOKEN.search(said.strip()):
            hint = f'If {who} speaks, write `"{who}":`. If not, list everyone on one line.'
            raise Refusal("this could be a declaration or a statement", hint)
        return "," not in said.partition("#")[0] or bool(_SPOKEN.search(said.strip()))

    def add(self, head: re.Match[str], line: Place) -> set[str]:
        """Take one line. The result has those of its names and words that look like variables."""
        self._line, people, declared = line, len(self._people), len(self._declared)
        self._add(head, line)
        keys = (key for _, key in islice(reversed(self._declared), len(self._declared) - declared))
        return {each.lower() for each in chain(self._people[people:], keys) if len(each) < 5}

    def _add(self, head: re.Match[str], line: Place) -> None:
        pieces = pieces_of(head.string[head.end() :])
        if pieces and fold(pieces[-1].strip()) == "." and pieces[-2:-1] != ["."]:
            pieces.pop()
        if head["seating"]:
            return self._seat(" ".join(fold("".join(pieces)).split()), head.end() + 1)
        entries = entries_of(pieces, head.end(), bool(head["people"] or head["group"]))
        size = sum(len(entry.run) or 1 for entry in entries)
        each = 2 * size if head["traits"] else size if head["attribute"] else 0
        people = size if head["people"] else 0
        self._roster.add(line.line, people=people, values=each, listed=size - people)
        if head["people"]:
            self._noun = " ".join(fold(head["noun"] or self._noun).split())
            return self._enrol(entries)
        items = spread(entries)
        if head["traits"]:
            self._attributes += [Unknown(self._title(item, "word", "attribute")) for item in items]
        elif head["group"]:
            name = self._title(_title_of(head, "group"), "word")
            self._groups[name], self.members[name] = (), (line, items)
        elif head["list"]:
            name = self._title(_title_of(head, "list"), "list")
            self.lists[name] = tuple(self._claim(item, "entry", ("list", name), True) for item in items)
        else:
            self._add_values(head, items)

    def _add_values(self, head: re.Match[str], items: list[Item]) -> None:
        kind = "attribute" if head["attribute"] else "unknown"
        if kind == "unknown" and len(items) < 3 and head[0].strip()[0].isupper():
            for item in items:
                if not item.quoted and _SPOKEN.search(item.spellings[0]):
                    who = head[0].strip(" \t:：")
                    hint = f"If {who} speaks, add them to `people:`. If not, put each value in double quotes."
                    raise Refusal("this could be a declaration or a statement", hint, item.offset)
        name = self._title(_title_of(head, kind), kind)
        # Each attribute and unknown has its own numbers. Other values are words of the whole puzzle.
        values = tuple(self._claim(item, "word", (kind, name)) for item in items)
        if kind == "attribute" and values == TRUTH_VALUES:
            raise Refusal("this is a yes/no trait", f"Write `each may be: {name}`.", items[0].offset)
        declared = self._attributes if kind == "attribute" else self._unknowns
        declared.append(Unknown(name, values, bool(head["different"])))
        if (verb := fold(head["verb"] or "has").split())[0] not in (*BE, "has", "had"):
            self._verbs[name] = " ".join(verb)

    def gather(self, group: str, lexicon: Lexicon) -> None:
        """A group lists people, or values of one attribute."""
        items = self.members[group][1]
        tokens = [lexicon.phrase("/".join(item.spellings), item.quoted) for item in items]
        if "WORD" not in tokens[0].means or all("NAME" in token.means for token in tokens):
            self._groups[group] = people_in(items, lexicon)
            return
        values = [token.means.get("WORD", "") for token in tokens]
        fitting = [set(each.values) for each in self._attributes]
        for item, value in zip(items, values, strict=True):
            if not (fitting := [each for each in fitting if value in each]):
                cause = f"`{item.spellings[0]}` is not a value of the same attribute as the rest of the group"
                raise Refusal(cause, "A group lists people, or values of one attribute.", item.offset)
        self._families[group] = tuple(dict.fromkeys(values))
        del self._groups[group]

    def _enrol(self, entries: list[Item]) -> None:
        names = list(chain.from_iterable(entry.run or entry.spellings[:1] for entry in entries))
        self._people += names
        self._rolls.append((self._line, entries))
        for entry in entries:
            if len(entry.spellings) > 1:
                raise Refusal("a person has one name", "Put a name with `/` in double quotes.", entry.offset)

    def twins(self) -> Iterator[tuple[Refusal, Place]]:
        """The first name on each line that was declared before, and the line. Call this before `puzzle`."""
        if len(set(phrase_keys(self._people))) == len(self._people):
            return
        self._people = list(dict.fromkeys(self._people))
        exact: dict[str, Place] = {}  # by name
        alike: dict[str, tuple[Place, bool]] = {}  # by key, with whether it is quoted
        for line, entries in self._rolls:
            for (name, *_), offset, quoted, _ in spread(entries):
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

    def _claim(self, item: Item, namespace: str, owner: object = None, own: bool = False) -> str:
        name, *others = item.spellings
        own |= bool(owner) and name.removeprefix("-").isdecimal() and not others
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


def _twice(namespace: str, spelling: str, first: Place, offset: int) -> Refusal:
    cause = f"the {namespace} `{spelling}` is declared twice (first on {first})"
    return Refusal(cause, "Rename or remove one of them.", offset)


def _title_of(head: re.Match[str], kind: str) -> Item:
    first, *others = items_of(pieces_of(head[kind]), head.start(kind))
    if others:
        raise Refusal("expected one name before the colon", "Give each a line of its own.", others[0].offset)
    return first
