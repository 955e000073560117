"""From a line to tokens, each of which knows everything that it could be."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, count
from operator import itemgetter
from unicodedata import normalize

from reason_engine.model import TRUTH_VALUES, Puzzle
from reason_engine.wording import NUMBERS, ORDINALS, did_you_mean, plurals, visible

# These join or stand for people, so as a name or a word they need double quotes.
RESERVED = frozenset(
    "i me my we us everyone everybody someone somebody nobody and or but nor not if then".split()
)
_AFTER_IDLE_COMMA = frozenset(["and", "or", "but", "nor", "then", "if", "only", "when"])

_LETTER = r"""[^\s,.:;!?()\[\]/#"“”'’‘，。．：；！？（）—]"""
PIECE = re.compile(
    rf"""\s*(?:{_LETTER}+(?:['’‘](?!(?:s|m|re)\b){_LETTER}+)*|['’‘](?:s|m|re)\b"""
    r"""|"(?:[^"\\]|\\.)*"|“[^“”]*”|\S)""",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|.)")
_PLAIN = str.maketrans("’‘。‐‑", "''.--")


class Refusal(Exception):
    """A fault in a line, `offset` characters into the tokens that were being read."""

    def __init__(self, cause: str, hint: str = "", offset: int = 0) -> None:
        self.cause, self.hint, self.offset = cause, hint, offset


@dataclass(slots=True)
class Token:
    """`raw` is the text as written, with the space before it. `means` has a declared name for each kind."""

    raw: str
    key: str
    kinds: frozenset[str]
    means: dict[str, str]
    inner: Sequence["Token"] = ()  # of a bracket, with the opening bracket first


def fold(text: str) -> str:
    return text.lower() if text.isascii() else normalize("NFKC", text).casefold().translate(_PLAIN)


def phrase_key(text: str) -> str:
    """The same for all ways to type one name or word."""
    return fold(text) if text.isalnum() else " ".join(fold(piece.strip()) for piece in PIECE.findall(text))


def phrase_keys(texts: Sequence[str]) -> list[str]:
    whole = "".join(texts)
    return list(map(str.lower if whole.isascii() and whole.encode().isalnum() else phrase_key, texts))


def pieces_of(line: str) -> list[str]:
    """The words and marks of a line, up to its comment."""
    pieces: list[str] = PIECE.findall(line.rstrip())
    for index, piece in enumerate(pieces) if "#" in line else ():
        if piece.lstrip() == "#":
            return pieces[:index]
    return pieces


def unquoted(text: str) -> str | None:
    """What stands between double quotes, if that is what the text is."""
    if len(text) < 2 or text[0] not in '"“':
        return None
    return _ESCAPE.sub(_unescape, text[1:-1]) if text[0] == '"' else text[1:-1]


def _unescape(found: re.Match[str]) -> str:
    return found[1] if len(found[1]) == 1 else chr(int(found[1][1:], 16))


def quote(text: str) -> str:
    return '"' + visible(re.sub(r'(["\\])', r"\\\1", text)).replace("\n", "\\x0a") + '"'


def text_of(tokens: Iterable[Token]) -> str:
    return "".join([token.raw for token in tokens])


def offset_of(tokens: Sequence[Token], index: int) -> int:
    """Where a token's own text starts; past the last, where the text ends."""
    raw = text_of(tokens[index : index + 1])
    return len(text_of(tokens[:index])) + len(raw) - len(raw.lstrip(", \t") or raw.lstrip())


class Lexicon(dict[str, Token]):
    """The tokens of one puzzle, by their raw text. `keywords` gives a word's kinds in the grammar."""

    def __init__(
        self,
        puzzle: Puzzle,
        keywords: Callable[[str], frozenset[str]],
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self._keywords = keywords
        self.seats = dict(zip(puzzle.people, count()))
        keys = phrase_keys(puzzle.people)
        self._names = dict(zip(keys, puzzle.people, strict=True))  # "" if several differ only in letter case
        if len(self._names) < len(keys):
            self._names |= {key: "" for key, people in Counter(keys).items() if people > 1}
        self._terms: dict[str, dict[str, str]] = {}
        self._kinds: dict[frozenset[str], frozenset[str]] = {}
        self._names |= {phrase_key(alias): person for alias, person in (aliases or {}).items()}
        terms = [("WORD", group) for group in puzzle.vocabulary.groups]
        for attribute in puzzle.attributes:
            if attribute.values == TRUTH_VALUES:
                terms.append(("WORD", attribute.name))
            else:
                terms += [("ATTRIBUTE", attribute.name), *(("WORD", value) for value in attribute.values)]
        for unknown in puzzle.unknowns:
            terms += [("UNKNOWN", unknown.name), *(("VALUE", value) for value in unknown.values)]
        others = puzzle.vocabulary.spellings
        spellings = [(kind, name, each) for kind, name in terms for each in (name, *others.get(name, ()))]
        for kind, name, spelling in spellings:
            self._terms.setdefault(phrase_key(spelling), {})[kind] = name
        for kind, name, spelling in spellings:  # second, so that a spelling wins over another's plural
            for plural in plurals(fold(spelling)):
                if kind not in (means := self._terms.setdefault(phrase_key(plural), {})):
                    means |= {kind: name, "PLURAL": name}
        self._longest: dict[str, int] = {}  # pieces in the longest name or word that starts with this one
        self._phrases = [key for key in chain(self._names, self._terms) if " " in key]
        for key in self._phrases:
            first = key.partition(" ")[0]
            self._longest[first] = max(self._longest.get(first, 0), key.count(" ") + 1)

    def __missing__(self, raw: str) -> Token:
        token = self[raw] = self._token(raw, fold(raw.strip()))
        return token

    def _token(self, raw: str, key: str) -> Token:
        written = raw.strip()
        if (exact := unquoted(written)) is not None:
            means = {"NAME": exact} if exact in self.seats else {**self._terms.get(phrase_key(exact), {})}
            kinds = frozenset(means)
        else:
            means = {} if key in RESERVED else {**self._terms.get(key, {})}
            person = written if written in self.seats else self._names.get(key)
            if person and key not in RESERVED:
                means["NAME"] = person
            if key in NUMBERS or key.isdecimal():
                means["NUMBER"] = str(NUMBERS.index(key)) if key in NUMBERS else key
            elif key in ORDINALS or (key[:-2].isdecimal() and key[-2:] in ("st", "nd", "rd", "th")):
                means["ORDINAL"] = str(ORDINALS.index(key) + 1) if key in ORDINALS else key[:-2]
            kinds = self._keywords(key).union(means)
        kinds -= {"PLURAL"}
        return Token(raw, key, self._kinds.setdefault(kinds, kinds), means)

    def plain_names(self, keywords: Iterable[str]) -> dict[str, int]:
        """The seats of those whose names are one word and nothing else, or failing that, one number."""
        taken = {*keywords, *self._terms, *RESERVED, *NUMBERS, *ORDINALS, *" ".join(self._phrases).split()}
        free = self._names.copy()
        for key in taken:
            free.pop(key, None)
        for kind in (map(str.isalpha, map(itemgetter(0), free)), map(str.isdecimal, free)):
            if names := list(filter(str.isalnum, compress(free.values(), kind))):
                return self.seats if len(names) == len(self.seats) else {n: self.seats[n] for n in names}
        return {}

    def phrase(self, text: str, quoted: bool) -> Token:
        """The whole text as one token."""
        return self[quote(text)] if quoted else self._token(text, phrase_key(text))

    def tokens(self, pieces: list[str]) -> list[Token]:
        tokens = [self[piece] for piece in pieces]
        if self._longest:
            tokens = self._join_phrases(tokens)
        if "," in [token.key for token in tokens]:
            for index in range(len(tokens) - 2, -1, -1):
                comma, after = tokens[index : index + 2]
                if comma.key == "," and after.key in _AFTER_IDLE_COMMA:
                    tokens[index] = replace(comma, raw="", key="")
                    tokens[index + 1] = replace(after, raw=comma.raw + after.raw)
            tokens = [token for token in tokens if token.key]
        return tokens

    def _join_phrases(self, tokens: list[Token]) -> list[Token]:
        joined, start = [], 0
        while start < len(tokens):
            token, size = tokens[start], 1
            for length in range(min(self._longest.get(token.key, 0), len(tokens) - start), 1, -1):
                key = " ".join([each.key for each in tokens[start : start + length]])
                if key in self._names or key in self._terms:
                    token, size = self._token(text_of(tokens[start : start + length]), key), length
                    break
            joined.append(token)
            start += size
        return joined

    def stranger(self, token: Token, keywords: Iterable[str] = ()) -> tuple[str, str]:
        """The cause and the hint for a token that was meant to be a name or a word."""
        written = token.raw.strip()
        quoted = unquoted(written)
        key = token.key if quoted is None else phrase_key(quoted)
        if quoted is None and key in self._names:
            return f"`{written}` does not name one person", "Put the name, as declared, in double quotes."
        known = self._names | {key: next(iter(means.values())) for key, means in self._terms.items()}
        hint = did_you_mean(key, known) or did_you_mean(key, {word: word for word in keywords}, 0.75)
        hint = hint or "Declare it, or check its spelling."
        if quoted is not None and key.count(" ") > 1:
            hint = "Double quotes are for names. Write a statement without them."
        return f"`{written[:60]}` is not a declared name or word", hint
