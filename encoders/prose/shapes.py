"""A sentence as a row of tags, and patterns over such rows.

A word's tag is the word in lower case, until it is recognised. Then the tag says what it is:

    Q  a quotation         X  a tagged span or braces       READ  words that have been dealt with
    P  a person            C  a name of someone or something else
    R  a kind of person    D  the deed's verb and object    G  a word for who did it
    T, L, M, A  tells the truth, lies, may lie, alternates  E  one or the other, always

Five tags leave the word itself open to patterns too: N (a number), SAY, FOLK, KIND and AT (a preposition).
Brackets, dashes and semicolons are all tagged as commas.

In a pattern, `a|b` is a choice of words and `( a b / c )` a choice of phrases, `[ ]` is optional, `*` and `+`
repeat a bracket, `_` is anything, `~` a plain word, `~ly` one with that ending, `<name ...>` a named part,
`!( )` and `&( )` look ahead, and `^` and `$` are the ends.

>>> found = Shape.of("Oh, Ann said nothing.").search("<who _> SAY nothing|little $")
>>> found.text("who")
'Ann'
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from reason_engine.encoders.prose.layout import OPAQUE
from reason_engine.encoders.prose.words import COMMON, FOLK, PREPOSITIONS, SAYING, SORTS, TITLES
from reason_engine.text.words import NUMBERS

_TOKEN = re.compile(rf"{OPAQUE}|<[^<>]{{1,40}}>|\d+(?:\.\d+)+|\w+(?:-\w+)*(?:'(?!s\b)\w+)?|'s\b|--+|[^\s.!?]")
_NUMBERS = {word: str(number) for number, word in enumerate(NUMBERS)}
_SYNTAX = {"(": "(?:", "[": "(?:", "]": ")?", "/": "|", ">": ")", "!(": "(?!", "&(": "(?=", "_": r"\S+ "}
_PIECE = re.compile(r"<\w+|[!&]\(|(?:\\/|[\w'~,:|-])+|\S")
_WORDS = re.compile(r"(?!_)[\w',:|-]+")
_CLASSES = {"SAY": SAYING, "FOLK": FOLK, "KIND": SORTS, "AT": PREPOSITIONS}
_CLASS_OF = {word: tag for tag, words in _CLASSES.items() for word in words}
_OPEN = frozenset(["N", *_CLASSES])

Phrases: TypeAlias = Mapping[tuple[str, ...], tuple[str, str]]  # words in lower case -> tag and value


class Word(NamedTuple):
    tag: str
    key: str  # in lower case
    start: int
    end: int
    value: str = ""

    @property
    def is_plain(self) -> bool:
        return self.tag == self.key or self.tag in _OPEN


def _either(ways: Sequence[str]) -> str:
    return f"(?:{'|'.join(ways)})" if ways[1:] else ways[0]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    def translated(piece: str) -> str:
        if piece[0] == "<":
            return f"(?P{piece}>"
        if piece in _SYNTAX or piece in ")*+^$?":
            return _SYNTAX.get(piece, piece)
        choices = piece.replace("\\/", "/").split("|")
        ways = [rf"{each[0]}\S+" for each in choices if each in _OPEN]
        ways += [rf"[^! ]\S\S+{each[1:]}" for each in choices if each[0] == "~"]
        if words := [each for each in choices if each not in _OPEN and each[0] != "~"]:
            ways.append(rf"\S{_either(words)}")
        return f"{_either(ways)} "

    return re.compile("(?<![^ ])(?:" + "".join(map(translated, _PIECE.findall(pattern))) + ")")


@cache
def _needs(pattern: str) -> list[list[frozenset[str]]]:
    """For each way through it, some choices of words that it cannot do without.

    Most patterns cannot fit a given story, and this shows so far sooner than they can be compiled.
    """
    pieces = _PIECE.findall(pattern)[::-1]

    def ways() -> list[list[frozenset[str]]]:
        found: list[list[frozenset[str]]] = [[]]
        while pieces and (piece := pieces.pop()) not in (")", "]", ">"):
            if piece[0] == "<" or piece in ("(", "[", "!(", "&("):
                inner = ways()
                if piece not in ("[", "!(") and pieces[-1:] not in (["*"], ["?"]) and all(inner):
                    rarest = (min(way, key=lambda words: len(words & COMMON)) for way in inner)
                    found[-1] += [frozenset().union(*rarest)] if inner[1:] else inner[0]
            elif piece == "/":
                found.append([])
            elif _WORDS.fullmatch(piece):
                found[-1].append(frozenset(piece.split("|")))
        return found

    return ways()


@dataclass(frozen=True)
class Shape:
    """Some words of `source`."""

    source: str
    words: tuple[Word, ...]

    @classmethod
    def of(cls, text: str) -> "Shape":
        return cls(text, tuple(_word(found) for found in _TOKEN.finditer(text)))

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Shape":
        return Shape(self.source, self.words[part])

    @cached_property
    def tags(self) -> list[str]:
        return [word.tag for word in self.words]

    @cached_property
    def _row(self) -> str:
        """Each word after a mark: the first letter of an open tag, `.` if it is plain, and else `!`."""
        return "".join(
            [
                f"{w.tag[0]}{w.key} " if w.tag in _OPEN else f"{'.' if w.tag == w.key else '!'}{w.tag} "
                for w in self.words
            ]
        )

    @property
    def text(self) -> str:
        """As written, with a bracket that closes and without a comma at either end."""
        text = self.source[self.words[0].start : self.words[-1].end] if self.words else ""
        return text.strip(",;:—– ").removeprefix("- ").removesuffix(" -")

    @cached_property
    def keys(self) -> list[str]:
        """The words that have not been recognised as anything."""
        return [word.key for word in self.words if word.is_plain]

    def written(self, word: Word) -> str:
        return self.source[word.start : word.end]

    def values(self, tag: str) -> list[str]:
        return [word.value for word in self.words if word.tag == tag]

    def has(self, tags: Iterable[str]) -> bool:
        return not set(self.tags).isdisjoint(tags)

    def mentions(self, keys: Container[str]) -> str:
        """The first of these among the plain words."""
        return next((key for key in self.keys if key in keys), "")

    @cached_property
    def _present(self) -> set[str]:
        return {*self.tags, *self.keys}

    def _may_fit(self, pattern: str) -> bool:
        lacks = self._present.isdisjoint
        return any(not any(map(lacks, way)) for way in _needs(pattern))

    def search(self, pattern: str) -> "Found | None":
        found = self._may_fit(pattern) and _compiled(pattern).search(self._row)
        return Found(self, found) if found else None

    def fits(self, pattern: str) -> "Found | None":
        found = self._may_fit(pattern) and _compiled(pattern).fullmatch(self._row)
        return Found(self, found) if found else None

    def each(self, pattern: str, overlapping: bool = False) -> Iterator["Found"]:
        if not self._may_fit(pattern):
            return
        start = 0
        while found := _compiled(pattern).search(self._row, start):
            start = found.start() + 1 if overlapping or not found[0] else found.end()
            if start > len(self._row):
                return
            if found[0]:
                yield Found(self, found)

    def merged(self, spans: Iterable[tuple[range, str, str]]) -> "Shape":
        """With each span, in rising order, made one word with the given tag and value."""
        words: list[Word] = []
        done = 0
        for span, tag, value in spans:
            part = self.words[span.start : span.stop]
            if part and span.start >= done:
                key = " ".join(word.key for word in part)
                words += [*self.words[done : span.start], Word(tag, key, part[0].start, part[-1].end, value)]
                done = span.stop
        return Shape(self.source, (*words, *self.words[done:])) if done else self

    def tagged(self, pattern: str, tag: str = "READ") -> "Shape":
        """With one word in place of each match, or of its part `it`."""
        part = "it" if "<it " in pattern else 0
        return self.merged((found.span(part), tag, "") for found in self.each(pattern))

    def without(self, *spans: range) -> "Shape":
        gone = {index for span in spans for index in span}
        return Shape(self.source, tuple(word for index, word in enumerate(self.words) if index not in gone))

    def dropping(self, *patterns: str) -> "Shape":
        """Without the matches of each pattern in turn, or their parts `it`."""
        shape = self
        for pattern in patterns:
            spans = [found.span("it" if "<it " in pattern else 0) for found in shape.each(pattern)]
            shape = shape.without(*spans) if spans else shape
        return shape

    def recognising(self, phrases: Phrases, longest: int = 8) -> "Shape":
        """With one word in place of each of the phrases, the longest first."""
        keys = [word.key if word.is_plain else "" for word in self.words]
        return self.merged(
            (range(start, end), *phrases[phrase])
            for start in range(len(keys))
            for end in range(min(len(keys), start + longest), start, -1)
            if (phrase := tuple(keys[start:end])) in phrases
        )

    def split(self, tags: Sequence[str]) -> list["Shape"]:
        """The runs of words between those with these tags."""
        cuts = [-1, *(index for index, tag in enumerate(self.tags) if tag in tags), len(self)]
        return [self[a + 1 : b] for a, b in pairwise(cuts) if b > a + 1]


class Found(NamedTuple):
    shape: Shape
    match: re.Match[str]

    def span(self, part: str | int = 0) -> range:
        """Empty, if the pattern has no such part."""
        start, end = self.match.span(part) if not part or part in self.match.re.groupindex else (0, 0)
        first = self.match.string.count(" ", 0, max(start, 0))
        return range(first, first + self.match.string.count(" ", max(start, 0), max(end, 0)))

    def part(self, part: str | int = 0) -> Shape:
        span = self.span(part)
        return self.shape[span.start : span.stop]

    def text(self, part: str | int = 0) -> str:
        return self.part(part).text

    @property
    def before(self) -> Shape:
        return self.shape[: self.span().start]

    @property
    def after(self) -> Shape:
        return self.shape[self.span().stop :]


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in Shape.of(text).words)


def _word(found: re.Match[str]) -> Word:
    text, (start, end) = found[0], found.span()
    key = text.lower()
    if len(text) > 1 and text[0] in '"<{':
        return Word("Q" if text[0] == '"' else "X", "", start, end, text[1:-1].strip())
    if key in _NUMBERS or (key.isdecimal() and len(key) < 10):
        return Word("N", key, start, end, _NUMBERS.get(key) or str(int(key)))
    if key == "=":
        return Word(":", key, start, end)
    if key[0] in "()[];-–—":
        return Word(",", key, start, end)
    stop = key in TITLES and len(key) < 5 and found.string[end : end + 1] == "."
    return Word(_CLASS_OF.get(key, key), key, start, end + stop)
