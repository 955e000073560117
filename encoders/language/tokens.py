"""The pieces of a line, the tokens that they become, and the refusals that point at them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from unicodedata import normalize

from reason_engine.text.words import NUMBERS, visible

# These join or stand for people, so as a name or a word they need double quotes.
RESERVED = frozenset(
    "i me my we us everyone everybody someone somebody nobody and or but nor not if then".split()
)

_LETTER = r"""[^\s,.:;!?()\[\]/#"“”'’‘，。．：；！？（）—]"""
_CLITIC = r"(?i:s|m|re)\b"
PIECE = re.compile(
    rf"""\s*+(?:{_LETTER}++(?:['’‘](?!{_CLITIC}){_LETTER}++)*+|['’‘]{_CLITIC}"""
    r"""|"(?:[^"\\]|\\.)*"|“[^“”]*”|\S)"""
)
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|.)")
_PLAIN = str.maketrans("’‘。‐‑", "''.--")


class Refusal(Exception):
    """A fault in a line, `offset` characters into the tokens that were being read.

    If those are of a definition, `within` has it, and then each one whose use led there.
    """

    def __init__(self, cause: str, hint: str = "", offset: int = 0) -> None:
        self.cause, self.hint, self.offset = cause, hint, offset
        self.within: list[tuple[Place, int]] = []  # each with the offset of the fault, or of the use


class Undeclared(Refusal):
    """It is a word that is not understood, so a bad declaration may be the real fault."""


class Place(NamedTuple):
    """Where some words start. `file` is empty for the puzzle itself."""

    line: int
    offset: int = 0
    file: str = ""

    def __str__(self) -> str:
        return f"line {self.line}" + f" of {self.file}" * bool(self.file)


class Sort(NamedTuple):
    """What a variable stands for. `values` is None unless it runs over an attribute, unknown or list."""

    kind: Literal["person", "number", "value", "group", "sentence", "amount", "predicate"]
    name: str = ""  # of the attribute, unknown or list
    values: tuple[str | int, ...] | None = None


@dataclass(slots=True)
class Token:
    """`raw` is the text as written, with the space before it. `means` has a declared name for each kind.

    `kinds` are all that it could be: a word of the grammar, or in capitals a name, a word or a number.
    A variable has a `sort`. Tokens have the same `wording` if they differ only in which name they are.
    """

    raw: str
    key: str
    kinds: frozenset[str]
    means: dict[str, str]
    wording: object
    sort: Sort | None = None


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


def words_of(tokens: Sequence[Token], span: range) -> str:
    return text_of(tokens[span.start : span.stop]).strip(", \t")


def whole_number(text: str) -> int | None:
    """The number that a value or a word is, if it is one."""
    key = text.lower().replace("−", "-")
    return int(key) if re.fullmatch(r"-?\d{1,18}", key) else NUMBERS.index(key) if key in NUMBERS else None
