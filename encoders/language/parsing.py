"""Every reading of a list of tokens, by Lark's Earley parser.

Only the kinds of the tokens matter, so sentences of one shape are parsed once. A bracket is one
token, whose inside is parsed on its own.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice, product
from typing import Any, NamedTuple

from lark import Lark, UnexpectedEOF, UnexpectedToken
from lark.lexer import Lexer
from lark.parsers.earley_forest import TokenNode

from reason_engine.encoders.language.tokens import Refusal, Token, offset_of, text_of
from reason_engine.wording import joined

MAX_WORDS = 1_000  # in a sentence, with each bracket counted as one
MAX_DEPTH = 40  # of brackets, and of "that"
MAX_READINGS = 8
_MAX_TANGLE = 120  # the number of open-ended "that"s times the number of words that could end them

Shape = tuple[frozenset[str], ...]

_BRACKET, _SCOPE = frozenset(["BRACKET"]), frozenset(["SCOPE"])
_JOINERS = frozenset(["and", "or", "but", "if", ","])
_PLAINLY = {
    "NAME": "a name",
    "WORD": "a declared word",
    "ATTRIBUTE": "an attribute",
    "UNKNOWN": "an unknown",
    "VALUE": "a value of an unknown",
    "NUMBER": "a number",
    "ORDINAL": "`first`",
    "BRACKET": "a bracket",
    "SCOPE": "a bracket",
}


class Node(NamedTuple):
    """A piece of a reading. A child that is a number is the position of a token."""

    name: str
    origin: str  # the grammar's rule, of which `name` is one alternative
    children: tuple["Node | int", ...]
    start: int
    end: int


class _Failure(NamedTuple):
    position: int
    expected: frozenset[str]


class _Positions(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, shape: Shape) -> Iterator[Any]:  # type: ignore[override]
        return enumerate(shape)


class Grammar:
    def __init__(self, text: str, starts: Sequence[str]) -> None:
        self._lark = Lark(text, parser="earley", lexer=_Positions, ambiguity="forest", start=list(starts))
        earley: Any = self._lark.parser.parser
        earley.term_matcher = lambda terminal, token: terminal.name in token[1]
        self.words: dict[str, frozenset[str]] = {}
        self._shown = dict(_PLAINLY)
        for terminal in self._lark.terminals:  # each is a choice of plain words
            words = re.sub(r"\(\?:|(?<!\\)\)|\\", "", terminal.pattern.to_regexp()).split("|")
            words.sort(key=lambda word: text.index(f'"{word}"'))
            self._shown[terminal.name] = f"`{'is' if 'is' in words else words[0]}`"
            for word in words:
                self.words[word] = self.kinds(word) | {terminal.name}
        self._parse = lru_cache(maxsize=50_000)(self._parse_shape)

    def kinds(self, word: str) -> frozenset[str]:
        return self.words.get(word, frozenset())

    def readings(self, tokens: Sequence[Token], start: str) -> list[Node]:
        """Up to one more than `MAX_READINGS` of them."""
        if len(tokens) > 20:
            _check_size(tokens)
        found = self._parse(tuple([token.kinds for token in tokens]), start)
        if isinstance(found, list):
            return found
        options = sorted({self._shown[name] for name in found.expected}, key=lambda w: (w[0] == "`", w))
        wanted = joined(options if len(options) < 9 else [*options[:7], "another word"], "or")
        if found.position == 0 or len(options) > 16:
            wanted = "the start of a sentence, such as a name, `the`, `exactly`, `there` or `if`"
        met = text_of(tokens[found.position : found.position + 1]).strip()[:40]
        cause = f"expected {wanted or 'a full stop'}, " + (
            f"found `{met}`" if met else "but the sentence ends"
        )
        raise Refusal(cause, offset=offset_of(tokens, found.position))

    def _parse_shape(self, shape: Shape, start: str) -> list[Node] | _Failure:
        try:
            forest = self._lark.parse(shape, start)
        except UnexpectedToken as error:
            position: Any = error.token[0]
            return _Failure(position, frozenset(error.expected))
        except UnexpectedEOF as error:
            return _Failure(len(shape), frozenset(error.expected))
        return [reading.parts[0] for reading in _unfold(forest)]


@cache
def grammar() -> Grammar:
    return Grammar(grammar_text(), ["line", "sentence"])


def grammar_text() -> str:
    return files(__package__).joinpath("grammar.lark").read_text("utf-8")


def _check_size(tokens: Sequence[Token]) -> None:
    if len(tokens) > MAX_WORDS:
        hint = "Split it, declare a group, or put parts of it in brackets."
        raise Refusal(f"this is past the limit of {MAX_WORDS:,} words", hint, offset_of(tokens, MAX_WORDS))
    thats = [n for n, token in enumerate(tokens[:-1]) if token.key == "that" and not tokens[n + 1].inner]
    if len(thats) > MAX_DEPTH:
        raise Refusal(f"`that` is nested past the limit of {MAX_DEPTH}", "", offset_of(tokens, thats[-1]))
    if thats and len(thats) * sum(token.key in _JOINERS for token in tokens[thats[0] :]) > _MAX_TANGLE:
        hint = "Put brackets after each `that`, around what it covers."
        raise Refusal("this sentence can be read in too many ways", hint, offset_of(tokens, thats[0]))


def nest(tokens: Sequence[Token]) -> list[Token]:
    """The tokens, with each outermost bracket made into one."""
    levels: list[list[Token]] = [[]]
    opened = []
    for index, token in enumerate(tokens):
        if token.key == "(":
            if len(levels) > MAX_DEPTH:
                cause = f"brackets are nested past the limit of {MAX_DEPTH}"
                raise Refusal(cause, offset=offset_of(tokens, index))
            levels.append([token])
            opened.append(index)
        elif token.key != ")":
            levels[-1].append(token)
        elif opened:
            opened.pop()
            inner, outer = levels.pop(), levels[-1]
            kinds = _SCOPE if outer and outer[-1].key == "that" else _BRACKET
            outer.append(Token(text_of(inner) + token.raw, "()", kinds, {}, inner))
        else:
            raise Refusal("this bracket closes nothing", "Remove it, or add `(`.", offset_of(tokens, index))
    if opened:
        raise Refusal("this bracket is never closed", "Add `)`.", offset_of(tokens, opened[-1]))
    return levels[0]


class _Run(NamedTuple):
    """One way to read a stretch of tokens."""

    parts: tuple[Any, ...]
    start: int
    end: int


def _unfold(root: Any) -> list[_Run]:
    """The first few trees of a shared forest, with Lark's conventions for `_rule`, `?rule` and `_TOKEN`."""
    done: dict[int, list[_Run]] = {}
    stack = [root]
    while stack:
        node = stack[-1]
        ways = node.children
        below = [
            c for way in ways for c in way.children if not isinstance(c, TokenNode) and id(c) not in done
        ]
        if below:
            stack += below
        elif id(stack.pop()) not in done:
            runs = (run for way in ways for run in _runs(node, way, done))
            done[id(node)] = list(islice(runs, MAX_READINGS + 1))
    return done[id(root)]


def _runs(node: Any, way: Any, done: dict[int, list[_Run]]) -> Iterator[_Run]:
    rule = way.rule
    if isinstance(way.right, TokenNode):
        symbol = rule.expansion[node.s[1] - 1 if node.is_intermediate else -1]
        position = way.right.token[0]
        rights = [_Run(() if symbol.filter_out else (position,), position, position + 1)]
    else:
        rights = done[id(way.right)]
    lefts = [_Run((), rights[0].start, 0)] if way.left is None else done[id(way.left)]
    origin = str(rule.origin.name)
    for left, right in product(lefts, rights):
        parts = left.parts + right.parts
        passes = rule.options.expand1 and not rule.alias and len(parts) == 1
        if not (node.is_intermediate or origin.startswith("_") or passes):
            parts = (Node(str(rule.alias or origin), origin, parts, left.start, right.end),)
        yield _Run(parts, left.start, right.end)
