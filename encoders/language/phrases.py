"""An author's phrase: its slots, the forms that read it, and its words once the slots are filled."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.forms.claims import denied, doing
from reason_engine.encoders.language.forms.core import IS, IS_NOT
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.tokens import (
    Place,
    Refusal,
    Sort,
    Token,
    Undeclared,
    offset_of,
    pieces_of,
)
from reason_engine.text.verbs import BE, MODALS, base, forms, is_past
from reason_engine.text.words import ordinal, plurals

_WEIGHT = 10  # for each of its own words, so that a phrase wins over the grammar
_SLOTS = {
    "person": "<person>",
    "number": "(<sum> / <rank>)",
    "value": "(<bare_choice> / <owned>)",
    "group": "<members>",
    "amount": "<stated>",
    "predicate": "(<predicate> / <several> / !who|that|which <modifier>)",
    "sentence": "(<BRACKET> / <SCOPE> / <sentence_variable>)",
}
_LAST_SENTENCE = "(<BRACKET> / <SCOPE> / !BRACKET <sentence> &END|then)"
_FIRST_NUMBER = "<plain_number>"  # a number cannot start with itself
_ARTICLES = ("a", "an", "the")
_NTH = re.compile(r"(\s*[B-HJ-Z]\d*)(th)")


@dataclass(frozen=True)
class _Use:
    """Builds a use of a phrase. It is a value, so that the same phrases give equal forms."""

    number: int
    is_number: bool
    steps: tuple[Callable[[Any], Any], ...]

    def __call__(self, *fillers: syntax.Node) -> Any:
        node = syntax.Use(self.number, fillers, self.is_number)
        for step in self.steps:
            node = step(node)
        return node


@dataclass(eq=False)
class Phrase:
    """`parts` are its tokens, and each of `others` has the spellings that follow one after a slash.

    Each of `optional` is a run of parts that stands in square brackets, and each of `ranks` is a slot
    such as `Nth`. A definition has the tokens of its `body`, which start at `place`, and their `tree`.
    """

    text: str
    kind: Literal["means", "known", "unknown"]
    place: Place
    parts: list[Token] = field(default_factory=list)
    others: dict[int, list[str]] = field(default_factory=dict)
    optional: list[range] = field(default_factory=list)
    ranks: set[int] = field(default_factory=set)
    body: Sequence[Token] = ()
    tree: syntax.Node | None = None
    is_number: bool = False
    slots: dict[str, Sort] = field(default_factory=dict)

    def read(self, lexicon: Lexicon, offset: int) -> None:
        tokens = lexicon.tokens([each for piece in pieces_of(self.text) for each in _split(piece, lexicon)])
        opened: int | None = None
        for index, token in enumerate(tokens):
            at = offset + offset_of(tokens, index)
            if token.key == "[" and opened is None and self.kind == "means":
                opened = len(self.parts)
            elif token.key == "]" and opened not in (None, len(self.parts)):
                self.optional.append(range(opened or 0, len(self.parts)))
                opened = None
            elif token.key in "[]" or (opened is not None and (token.sort or index == len(tokens) - 1)):
                raise Refusal(
                    "square brackets go round words that a definition's phrase may do without", offset=at
                )
            elif token.raw == "th" and index and tokens[index - 1].sort:
                self.ranks.add(len(self.parts) - 1)
            elif index and tokens[index - 1].key == "[" and token.key != "/":
                self.parts.append(replace(token, raw=" " + token.raw.lstrip()))
            elif index and tokens[index - 1].key == "/":
                self.others.setdefault(len(self.parts) - 1, []).append(token.key)
            elif token.key != "/":
                self.parts.append(token)
            if token.key in "().:!?;":
                raise Refusal(f"a phrase cannot have `{token.key}` in it", offset=at)
            if token.sort and token.key.upper() in self.slots:
                hint = "Give each slot a variable of its own."
                raise Refusal(f"{token.key.upper()} stands twice in this phrase", hint, at)
            if (
                token.sort
                and token.sort.values is None
                and token.sort.kind != "person"
                and self.kind != "means"
            ):
                hint = "Let it run over a list, as in `list score: 0 to 9` and `let N be a score`."
                raise Refusal(f"only a definition may have a slot for any {token.sort.kind}", hint, at)
            if token.sort:
                self.slots[token.key.upper()] = token.sort
            elif token.raw.strip().isupper() and token.key[1:].strip("0123456789") == "" and not token.kinds:
                hint = f"Add a line such as `let {token.key.upper()} be a person`."
                raise Undeclared(f"{token.key.upper()} is not a variable of this file", hint, at)
        if not self._own_words():
            raise Refusal("a phrase needs a word of its own", offset=offset)
        if self.verb and self._is_optional(1):
            raise Refusal(
                "the verb must come straight after the first slot, and cannot be left out", offset=offset
            )

    def _is_optional(self, index: int) -> bool:
        return any(index in each for each in self.optional)

    def _own_words(self) -> int:
        return len(self.ranks) + sum(
            not (part.sort or part.key in BE or self._is_optional(n)) for n, part in enumerate(self.parts)
        )

    @property
    def verb(self) -> str:
        """What follows a person's slot at its start, if that makes it a predicate."""
        first, second, *_ = *self.parts, None
        if not (first and first.sort and first.sort.kind == "person" and second and not second.sort):
            return ""
        return "" if self.is_number or second.key in ("'s", "'", "and", "or", ",") else second.key

    @property
    def word(self) -> str:
        """The word that it makes, as "X is evil" and "X is a spy" do."""
        rest = self.parts[2 + (len(self.parts) == 4 and self.parts[2].key in _ARTICLES) :]
        return (
            rest[0].raw.strip()
            if self.verb in BE and len(rest) == 1 and not (rest[0].sort or self.optional)
            else ""
        )

    def spellings(self, index: int) -> frozenset[str]:
        """All that may be written for one of its own words."""
        written = [self.parts[index].key, *self.others.get(index, ())]
        if index and self.parts[index - 1].key in BE:  # "is left of" has nothing to do with leaving
            return frozenset([*written, *plurals(written[0])])
        if len(written[0]) < 3 and index != 1:
            return frozenset(written)
        return frozenset(each for word in written for each in (*forms(word), *plurals(word)))

    def forms(self, number: int, kinds: dict[frozenset[str], str]) -> Iterator[Form]:
        """`kinds` gets a kind of token for each set of spellings that is new."""
        pattern = [self._pattern(index, kinds) for index in range(len(self.parts))]
        if self.verb and pattern[2:3] == ["a|an"]:  # "are friends of Ann", "have hats"
            pattern[2] = "[a|an]"
        for index, part in enumerate(self.parts[1:]):
            if part.key == "'s" and pattern[index] == "<person>":  # so that "my" will do
                pattern[index : index + 2] = "<owner>", ""
        for run in self.optional:
            if pattern[run[0] : run.stop] != ["[a|an]"]:
                pattern[run[0]] = "[" + pattern[run[0]]
                pattern[run[-1]] += "]"
        weight = _WEIGHT * self._own_words()

        def use(*steps: Callable[[Any], Any]) -> _Use:
            return _Use(number, self.is_number, steps)

        if self.word:
            return
        if self.verb in BE:
            rest = " ".join(pattern[2:])
            yield from (Form(sort, rest, use(), weight) for sort in ("quality", "phrase_modifier"))
        elif self.verb in MODALS:
            rest, modal = " ".join(pattern[2:]), pattern[1]
            lacking = f"({modal} not / cannot|can't)" if self.verb in ("can", "could") else f"{modal} not"
            yield Form("predicate", f"{modal} {rest}", use(doing), weight)
            yield Form("predicate", f"{lacking} {rest}", use(doing, denied), weight)
        elif self.verb:
            yield Form("doing", " ".join(pattern[1:]), use(doing), weight)
        else:
            yield Form("factor" if self.is_number else "clause", " ".join(pattern), use(), weight)
            if IS in pattern and not self.is_number:
                pattern[pattern.index(IS)] = f"({IS} not / {IS_NOT})"
                yield Form("clause", " ".join(pattern), use(syntax.Denied), weight)

    def _pattern(self, index: int, kinds: dict[frozenset[str], str]) -> str:
        part, following = self.parts[index], self.parts[index + 1 : index + 2]
        if index in self.ranks:
            return "<rank>"
        if part.sort:
            if part.sort.kind == "sentence" and not following:
                return f"[that] {_LAST_SENTENCE}"
            return (
                _FIRST_NUMBER
                if (part.sort.kind, index, self.is_number) == ("number", 0, True)
                else _SLOTS[part.sort.kind]
            )
        if part.key in BE - {"'s"}:
            return IS
        if part.key in _ARTICLES and following and index not in self.others:
            before_a_value = following[0].sort and following[0].sort.kind == "value"
            return "a|an|the" if before_a_value else "the" if part.key == "the" else "a|an"
        return kinds.setdefault(self.spellings(index), f"_{len(kinds)}")

    def filled(self, fillers: Sequence[str]) -> tuple[str, str]:
        """Its words, and those of its denial."""
        given = iter(fillers)
        words = [
            part.raw[: -len(part.raw.lstrip())] + next(given) if part.sort else part.raw
            for part in self.parts
        ]
        for index in self.ranks:
            number = words[index].lstrip()
            words[index] = words[index].replace(number, ordinal(int(number)) if int(number) else "0th")
        for index, (slot, noun) in enumerate(pairwise(self.parts[1:]), 1):  # "1 fail", not "1 fails"
            counts = slot.sort and slot.sort.kind in ("number", "amount") and not slot.sort.values
            plural = noun.key.endswith("s") and noun.key not in (*noun.kinds, "its") and not noun.sort
            if counts and plural and words[index].lower().endswith((" 1", " one")):
                words[index + 1] = base(noun.raw)
        for index in (index for run in self.optional for index in run):
            words[index] = ""
        said, verb = "".join(words).strip(), self.verb
        at = next((n for n, part in enumerate(self.parts) if part.key in BE - {"'s"}), 0)
        if verb in MODALS:
            words[1] += "not" if verb == "can" else " not"
        elif verb and verb not in BE:
            words[1] = f" {'did' if is_past(verb) else 'does'} not {base(self.others.get(1, [verb])[0])}"
        elif at:
            words[at] += " not"
        else:
            return said, f"it is false that {said}"
        return said, "".join(words).strip()


def _split(piece: str, lexicon: Lexicon) -> Sequence[str]:
    """`Nth` as two pieces, if N is a variable for a number."""
    nth = _NTH.fullmatch(piece)
    sort = nth and lexicon[nth[1]].sort
    return nth.groups() if nth and sort and sort.kind == "number" else [piece]
