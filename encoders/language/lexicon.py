"""One puzzle's names and words: from the pieces of a line to tokens that know all that they could be."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from itertools import chain

from reason_engine.encoders.language.tokens import (
    RESERVED,
    Token,
    fold,
    phrase_key,
    phrase_keys,
    quote,
    text_of,
    unquoted,
)
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle
from reason_engine.text.words import NUMBERS, ORDINALS, did_you_mean, plurals

_AFTER_IDLE_COMMA = frozenset(["and", "or", "but", "nor", "then", "if", "when"])
_NUMBERS = {word: str(number) for number, word in enumerate(NUMBERS)}
_ORDINALS = {word: str(number) for number, word in enumerate(ORDINALS, 1)}


class Lexicon(dict[str, Token]):
    """The tokens of one puzzle, by their raw text. `keywords` are the grammar's words."""

    def __init__(
        self,
        puzzle: Puzzle,
        keywords: Container[str] = (),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self._keywords = keywords
        self._people = set(puzzle.people)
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
        for key in [key for key in chain(self._names, self._terms) if " " in key]:
            first = key.partition(" ")[0]
            self._longest[first] = max(self._longest.get(first, 0), key.count(" ") + 1)

    def __missing__(self, raw: str) -> Token:
        token = self[raw] = self._token(raw, fold(raw.strip()))
        return token

    def _token(self, raw: str, key: str) -> Token:
        written = raw.strip()
        if (exact := unquoted(written)) is not None:
            means = {"NAME": exact} if exact in self._people else {**self._terms.get(phrase_key(exact), {})}
            kinds = frozenset(means)
        else:
            means = {} if key in RESERVED else {**self._terms.get(key, {})}
            person = written if written in self._people else self._names.get(key)
            if person and key not in RESERVED:
                means["NAME"] = person
            if key in _NUMBERS or key.isdecimal():
                means["NUMBER"] = _NUMBERS.get(key, key)
            elif key in _ORDINALS or (key[:-2].isdecimal() and key[-2:] in ("st", "nd", "rd", "th")):
                means["ORDINAL"] = _ORDINALS.get(key, key[:-2])
            kinds = frozenset([*means, key] if key in self._keywords else means)
        kinds -= {"PLURAL"}
        kinds = self._kinds.setdefault(kinds, kinds)
        return Token(raw, key, kinds, means, kinds if "NAME" in kinds else key if exact is None else written)

    def phrase(self, text: str, quoted: bool) -> Token:
        """The whole text as one token."""
        return self[quote(text)] if quoted else self._token(text, phrase_key(text))

    def tokens(self, pieces: list[str]) -> list[Token]:
        tokens = list(map(self.__getitem__, pieces))
        if self._longest:
            tokens = self._join_phrases(tokens)
        if "," not in fold("".join(pieces)):
            return tokens
        keys = [token.key for token in tokens]
        for index in range(len(tokens) - 2, -1, -1):
            if keys[index] == "," and (
                keys[index + 1] in _AFTER_IDLE_COMMA or keys[index + 1 : index + 3] == ["only", "if"]
            ):
                comma, after = tokens[index : index + 2]
                tokens[index : index + 2] = [replace(after, raw=comma.raw + after.raw)]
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
