"""From a line of text to symbols: those of `phrases.py`, and these of the puzzle's own.

N a person   R a role   P a role in the plural   T an unknown that is nobody's   V its value   Y yes or no
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

from reason_engine.encoders.datasets.grading import phrases
from reason_engine.encoders.datasets.grading.sheet import Sheet, Values
from reason_engine.model.puzzle import TRUTH_VALUES
from reason_engine.text.words import NUMBERS, plurals

_PIECE = re.compile(r"(?<=\w)'s\b|[^\W_]+|[^\s_]")
_INNER_HYPHEN = re.compile(r"-(?<=\w-)(?=\w)")
_CONTRACTION = re.compile(r"(?i)\b(?:can'?t|cannot|won't)\b|n't\b|'(?:d|m|re|ll|ve)\b")
_IN_FULL = {"can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
_IN_FULL |= {"'d": " would", "'m": " am", "'re": " are", "'ll": " will", "'ve": " have"}
_MARKS = {
    ",": ",",
    ".": ".",
    "!": ".",
    "。": ".",
    "?": "?",
    "(": "(",
    ")": ")",
    "|": ",",
    "•": ",",
    "·": ",",
    "\t": ",",
}
_TITLES = [title + stop for title in ("mr", "mrs", "ms", "miss", "dr") for stop in ("", " .")]
_TYPOGRAPHY = str.maketrans("‘’“”„«»", '\'\'"""""', "\u200b\u200c\u200d\ufeff\u00ad\ufe0f")

Meaning: TypeAlias = tuple[str, Any]  # a symbol, and whom or what it stands for
_Table: TypeAlias = dict[str, Meaning | None]  # None for the start of a longer phrase


class Role(NamedTuple):
    """`of` is an attribute, or for V an unknown."""

    of: str
    values: Values


class Run(NamedTuple):
    """Symbols, and what each stands for."""

    text: str
    means: list[Any]

    def cut(self, start: int, end: int | None = None) -> "Run":
        return Run(self.text[start:end], self.means[start:end])

    def of(self, symbols: str) -> list[Any]:
        return [each for symbol, each in zip(self.text, self.means, strict=True) if symbol in symbols]


def joined(*parts: Run | str) -> Run:
    runs = [Run(part, [None] * len(part)) if isinstance(part, str) else part for part in parts]
    return Run("".join(run.text for run in runs), [each for run in runs for each in run.means])


def plain(text: str) -> str:
    return text if text.isascii() else normalize("NFKC", text).translate(_TYPOGRAPHY)


def _pieces(text: str) -> list[str]:
    if "'" in text or "can" in text or "Can" in text or "CAN" in text:
        text = _CONTRACTION.sub(lambda found: _IN_FULL.get(found[0].lower(), " "), text)
    return _PIECE.findall(_INNER_HYPHEN.sub(" ", text))


def _spelled_out(listing: str) -> Iterator[list[str]]:
    for phrase in listing.split(","):
        choices = [part.split("|") for part in re.split(r"[()]", phrase.replace("COMMA", ","))]
        yield from (" ".join(parts).split() for parts in product(*choices))


def _enter(table: _Table, words: list[str], meaning: Meaning) -> None:
    for size in range(1, len(words)):
        table.setdefault(" ".join(words[:size]), None)
    table[" ".join(words)] = meaning


@cache
def _english() -> _Table:
    table: _Table = {mark: (symbol, None) for mark, symbol in _MARKS.items()}
    listings: list[tuple[str, Meaning]] = [
        *((each, (symbol, None)) for symbol, each in phrases.PHRASES.items()),
        *((each, meaning) for meaning, each in phrases.SENSES.items()),
        *((phrases.TALLY.format(word), ("c", n)) for n, word in enumerate(NUMBERS[1:13], 1)),
        (phrases.YES, ("Y", True)),
        (phrases.NO, ("Y", False)),
        (phrases.HONEST, ("t", True)),
        (phrases.LYING, ("t", False)),
    ]
    for listing, (symbol, what) in listings:
        for words in _spelled_out(listing):
            # A phrase with no other meaning stands for its words. Among replies, None is "unknown".
            is_bare = what is None and symbol != "U"
            _enter(table, words, (symbol, " ".join(words) if is_bare else what))
    return table


class Speller:
    """The symbols of one puzzle. A name that is also a word, such as A or May, needs its capital."""

    def __init__(self, sheet: Sheet) -> None:
        self._own: _Table = {}
        self._cased: set[str] = set()
        self._honest: dict[bool, Role] = {}
        puzzle, spellings = sheet.puzzle, sheet.puzzle.vocabulary.spellings
        self.asks_truth = sheet.asks_truth
        if sheet.honest:
            attribute, value = sheet.honest
            sides = (True, frozenset([value])), (False, sheet.attributes[attribute] - {value})
            self._honest = {side: Role(attribute, values) for side, values in sides}
            for word in ("liars", "truth tellers", "truthtellers"):
                self._add(word, "P", self._honest[word != "liars"])
        if sheet.attributes.get("guilty") == frozenset(TRUTH_VALUES):
            for listing, value in ((phrases.GUILTY, "true"), (phrases.INNOCENT, "false")):
                for words in _spelled_out(listing):
                    self._add(" ".join(words), "R", Role("guilty", frozenset([value])), noun=True)
        for symbol, unknowns in (("R", puzzle.attributes), ("V", puzzle.unknowns)):
            for each in unknowns:
                trait = each.values == TRUTH_VALUES
                titles = [] if trait else [each.name, *spellings.get(each.name, ())]
                for title in [*titles, *["day", "day of the week"] * ("today" in titles)]:
                    _enter(self._own, _pieces(title.lower()), ("A" if symbol == "R" else "T", each.name))
                for word, value in (
                    [(each.name, "true")] if trait else zip(each.values, each.values, strict=True)
                ):
                    for spelling in (word, *spellings.get(word, ()), *["werewolf"] * (word == "wolf")):
                        self._add(spelling, symbol, Role(each.name, frozenset([value])), noun=symbol == "R")
        for size in NUMBERS[len(puzzle.people) :][:1]:
            for n, word in enumerate(NUMBERS[1 : len(puzzle.people)], 1):
                for words in _spelled_out(phrases.SHARE.format(word, size)):
                    _enter(self._own, words, ("c", n))
        self._add_questions(sheet)
        self._add_people(puzzle.people)

    def _add_questions(self, sheet: Sheet) -> None:
        """The words of a question are roles too: "broke the window"."""
        sought = iter(sheet.sought)
        for question, options in zip(sheet.puzzle.questions, sheet.options, strict=True):
            if question.kind == "who" and (pair := next(sought, None)):
                for words in question.topic:
                    words = re.sub(r"^(is|are) (an? |the )?", "", words)
                    if self.run(words).text not in ("R", "P"):
                        self._add(words, "R", Role(pair[0], frozenset([pair[1]])))
            elif question.kind in ("what", "how many"):
                for option, atom in options.items():
                    if atom.name not in sheet.puzzle.domains:
                        for word in (option, *NUMBERS[int(option) :][:1]) if option.isdecimal() else [option]:
                            self._add(word, "V", Role(atom.name, frozenset([option])))

    def _add_people(self, people: tuple[str, ...]) -> None:
        """Each goes by their name, and by any word of it that could be nothing else."""
        names = {person: _pieces(plain(person).lower()) for person in people}
        owners: dict[str, list[str]] = {}
        for person, words in names.items():
            for word in words if len(words) > 1 else ():
                owners.setdefault(word, []).append(person)
        for word, (person, *others) in owners.items():
            if not others and len(word) > 2 and not self._own.get(word) and not _english().get(word):
                _enter(self._own, [word], ("N", person))
            for title in () if others else _TITLES:  # "Ms. Knight"
                _enter(self._own, [*title.split(), word], ("N", person))
        for person, words in names.items():
            key = " ".join(words)
            if len(words) == 1 and (self._own.get(key) or _english().get(key)) and not person.islower():
                self._cased.add(person)
            else:
                _enter(self._own, words, ("N", person))

    def _add(self, spelling: str, symbol: str, role: Role, noun: bool = False) -> None:
        """A word may be a value of several attributes."""
        word = plain(spelling).lower()
        for each, kind in [*((plural, "P") for plural in plurals(word) if noun), (word, symbol)]:
            words = _pieces(each)
            old = self._own.get(" ".join(words))
            roles = old[1] if old and old[0] in "RPV" else {}
            _enter(self._own, words, (kind, roles | {role.of: (kind, role)}))

    def is_honest(self, role: Role) -> bool | None:
        return next((side for side, each in self._honest.items() if each == role), None)

    def run(self, line: str) -> Run:
        pieces = _pieces(line)
        words = [piece.lower() for piece in pieces]
        english, own, cased = _english(), self._own, self._cased
        symbols, means, position, size, title = list[str](), list[Any](), 0, len(words), ""
        while position < size:
            phrase, found, end = words[position], None, position + 1
            reach = end
            while phrase in own or phrase in english:
                if meaning := own.get(phrase) or english.get(phrase):
                    found, end = meaning, reach
                if reach == size:
                    break
                phrase, reach = f"{phrase} {words[reach]}", reach + 1
            if pieces[position] in cased and (end == position + 1 or pieces[position] != "I"):
                found, end = ("N", pieces[position]), position + 1
            what: Any
            symbol, what = found or ("w" * words[position][0].isalpha(), pieces[position])
            position = end
            if symbol == "t" and what in self._honest:
                symbol, what = "R", self._honest[what]
            elif symbol in ("R", "P", "V"):
                symbol, what = next(iter(what.values())) if len(what) == 1 else what.get(title, ("w", None))
            elif symbol in ("A", "T"):
                symbol, title = symbol.strip("A"), what
            if symbol:
                symbols.append(symbol)
                means.append(what)
        return Run("".join(symbols), means)
