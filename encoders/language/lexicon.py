"""One puzzle's names and words: from the pieces of a line to tokens that know all that they could be."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from copy import copy
from dataclasses import replace
from itertools import chain

from reason_engine.encoders.language.terms import DECLARED, roles_of, terms_of
from reason_engine.encoders.language.tokens import (
    RESERVED,
    Sort,
    Token,
    fold,
    phrase_key,
    phrase_keys,
    quote,
    text_of,
    unquoted,
    whole_number,
)
from reason_engine.model.puzzle import Puzzle
from reason_engine.text.words import NUMBERS, ORDINALS, did_you_mean

_AFTER_IDLE_COMMA = frozenset(["and", "or", "but", "nor", "then", "if", "when"])
_NUMBERS = {word: str(number) for number, word in enumerate(NUMBERS)}
_ORDINALS = {word: str(number) for number, word in enumerate(ORDINALS, 1)}


class Lexicon(dict[str, Token]):
    """The tokens of one puzzle, by their raw text.

    `keywords` are the grammar's words, and `more` has other terms, each after its kind.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        keywords: Container[str] = (),
        aliases: Mapping[str, str] | None = None,
        more: Iterable[tuple[str, str]] = (),
    ) -> None:
        self._keywords = keywords
        self._people = set(puzzle.people)
        keys = phrase_keys(puzzle.people)
        self._names = dict(zip(keys, puzzle.people, strict=True))  # "" if several differ only in letter case
        if len(self._names) < len(keys):
            self._names |= {key: "" for key, people in Counter(keys).items() if people > 1}
        self._names |= {phrase_key(alias): person for alias, person in (aliases or {}).items()}
        self._terms, self._roles = terms_of(puzzle, more), roles_of(puzzle)
        self._variables: Mapping[str, Sort] = {}
        self._kinds: dict[frozenset[str], frozenset[str]] = {}
        self._longest: dict[str, int] = {}  # pieces in the longest name or word that starts with this one
        for key in [key for key in chain(self._names, self._terms) if " " in key]:
            first = key.partition(" ")[0]
            self._longest[first] = max(self._longest.get(first, 0), key.count(" ") + 1)

    def with_variables(self, variables: Mapping[str, Sort]) -> "Lexicon":
        """The same words, for a file with these variables."""
        other = copy(self)
        other.clear()
        other._variables = variables
        return other

    def with_literals(self, kinds: Mapping[str, Iterable[str]]) -> "Lexicon":
        """The same words, and more kinds for those that the author's phrases have."""
        other = self.with_variables(self._variables)
        other._roles = {
            key: {*self._roles.get(key, ()), *kinds.get(key, ())} for key in {*kinds, *self._roles}
        }
        return other

    def __missing__(self, raw: str) -> Token:
        token = self[raw] = self._token(raw, fold(raw.strip()))
        return token

    def _token(self, raw: str, key: str) -> Token:
        written = raw.strip()
        if (exact := unquoted(written)) is not None:
            means = {"NAME": exact} if exact in self._people else {**self._terms.get(phrase_key(exact), {})}
            kinds = frozenset(means)
        else:
            means = self._meanings(written, key)
            kinds = frozenset([*means, key] if key in self._keywords else means)
            if key in self._roles:  # a declared word is no synonym of the grammar's
                free = DECLARED.isdisjoint(means)
                kinds |= {role for role in self._roles[key] if free or not role.islower()}
            if self._variables and (sort := self._variables.get(written if kinds else written.upper())):
                return Token(raw, key, frozenset([f"{sort.kind.upper()}_VARIABLE"]), {}, key.upper(), sort)
        kinds = self._kinds.setdefault(kinds, kinds)
        return Token(raw, key, kinds, means, kinds if "NAME" in kinds else key if exact is None else written)

    def _meanings(self, written: str, key: str) -> dict[str, str]:
        if key in RESERVED:
            return {}
        means = {**self._terms.get(key, {})}
        if person := written if written in self._people else self._names.get(key):
            means["NAME"] = person
        if key in _NUMBERS or key.isdecimal():
            means["NUMBER"] = _NUMBERS.get(key, key)
        elif key in _ORDINALS or (key[:-2].isdecimal() and key[-2:] in ("st", "nd", "rd", "th")):
            means["ORDINAL"] = _ORDINALS.get(key, key[:-2])
        elif key[:1] in "-−" and (number := whole_number(key)) is not None:
            means["NEGATIVE"] = str(number)
        return means

    def phrase(self, text: str, quoted: bool) -> Token:
        """The whole text as one token."""
        return self[quote(text)] if quoted else self._token(text, phrase_key(text))

    def tokens(self, pieces: list[str]) -> list[Token]:
        tokens = list(map(self.__getitem__, pieces))
        if self._longest:
            tokens = self._join_phrases(tokens)
        if "," not in (text := "".join(pieces)) and (text.isascii() or "," not in fold(text)):
            return tokens
        keys = [token.key for token in tokens]
        for index in range(len(tokens) - 2, -1, -1):
            if keys[index] == "," and (
                keys[index + 1] in _AFTER_IDLE_COMMA or keys[index + 1 : index + 3] == ["only", "if"]
            ):
                comma, after = tokens[index : index + 2]
                tokens[index : index + 2] = [_after_comma(comma, after)]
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
        terms = {key: means[kind] for key, means in self._terms.items() for kind in means if kind in DECLARED}
        known = self._names | terms
        hint = did_you_mean(key, known, 0.72) or did_you_mean(key, {word: word for word in keywords}, 0.86)
        if len(key) == 1 and key.isalpha() and key not in "ai":
            hint = f"If it is a variable, add a line such as `let {key.upper()} be a person`."
        if quoted is not None and key.count(" ") > 1:
            hint = "Double quotes are for names, or go around all that a speaker says."
        return f"`{written[:60]}` is not a declared name or word", hint

    def words(self) -> list[str]:
        """The declared names and words, each once."""
        declared = (means[kind] for means in self._terms.values() for kind in means if kind in DECLARED)
        return list(dict.fromkeys(filter(None, chain(self._names.values(), declared))))


def _after_comma(comma: Token, token: Token) -> Token:
    return replace(
        token, raw=comma.raw + token.raw, kinds=token.kinds | {"COMMA"}, wording=(",", token.wording)
    )
