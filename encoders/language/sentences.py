"""From the tokens of a sentence to its tree, or to a refusal that says where reading stopped."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from reason_engine.encoders.language.grammar import CORE, MORE
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.parser import MAX_READINGS, Child, Failure, Leaf, Parser
from reason_engine.encoders.language.syntax import Mixed, Node, Readings, RuleLine, Sentence, children, walk
from reason_engine.encoders.language.tokens import Refusal, Token, offset_of, text_of
from reason_engine.text.words import joined

MAX_WORDS = 1_000  # in a sentence, with each bracket counted as one
MAX_DEPTH = 40  # of brackets, and of "that"
_MAX_TANGLE = 120  # the number of open-ended "that"s times the number of words that could end them
_SUGGESTIONS = 50  # for one file: the search for the nearest name is slow

_CORE, _WHOLE = Parser(CORE), Parser(CORE + MORE)
KEYWORDS = frozenset(_WHOLE.words)
_NEW_WORDS = KEYWORDS - _CORE.words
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
    ".": "a full stop",
}

Line: TypeAlias = Sentence | RuleLine


class Trees:
    """The trees of one puzzle's sentences. Those that differ only in their names get the same one."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self._strangers = lexicon, 0
        self._known: dict[tuple[object, ...], Any] = {}

    def sentence(self, tokens: Sequence[Token]) -> Sentence:
        tree: Sentence = self._tree(tokens, "sentence")
        return tree

    def line(self, tokens: Sequence[Token]) -> Line:
        """Words with no speaker are a rule if they can be."""
        tree: Line = self._tree(tokens, "line")
        return tree

    def _tree(self, tokens: Sequence[Token], sort: str) -> Any:
        wording = sort, *[token.wording for token in tokens]
        tree = self._known.get(wording)
        if tree is None:
            self._check_words(tokens)
            builder = _Builder(tokens)
            tree = builder.read(0, len(tokens), sort, 0)
            if builder.for_any_names:
                self._known[wording] = tree
        return tree

    def _check_words(self, tokens: Sequence[Token]) -> None:
        for index, token in enumerate(tokens):
            if not token.kinds and token.key not in "()":
                self._strangers += 1
                if len(token.key) == 1 and not token.key.isalnum():
                    cause, hint = f"`{token.key}` has no meaning here", "End each sentence with a full stop."
                elif self._strangers > _SUGGESTIONS:
                    cause, hint = f"`{token.raw.strip()[:60]}` is not a declared name or word", ""
                else:
                    cause, hint = self.lexicon.stranger(token, KEYWORDS)
                raise Refusal(cause, hint, offset_of(tokens, index))


class _Builder:
    """Builds one sentence's tree. The parser sees a bracket as one token, and then its inside on its own."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._closers, self._brackets = tokens, _closers(tokens), dict[int, Any]()
        self.for_any_names = True  # until a token that may be a name is read as a number or a word

    def read(self, start: int, end: int, sort: str, depth: int) -> Any:
        places = [start]  # where each of the parser's tokens starts, and where the last one ends
        while places[-1] < end:
            places.append(self._closers.get(places[-1], places[-1]) + 1)
        readings = [self._build(each, places, depth) for each in self._parse(places, sort)]
        rules = [tree for tree in readings if isinstance(tree, RuleLine)]
        if rules:
            return self._one_rule(rules)
        self._check_readings(readings)
        return readings[0] if len(readings) == 1 else _placed(Readings(tuple(readings)), range(start, end))

    def _one_rule(self, rules: list[RuleLine]) -> RuleLine:
        """Only a rule's condition can be read in several ways that mean the same."""
        first, conditions = rules[0], [rule.when for rule in rules if rule.when]
        if len({(rule.manner, type(rule.who), rule.when and rule.when.span) for rule in rules}) > 1:
            raise ambiguous(self._tokens, rules)
        self._check_readings(conditions)
        if len(conditions) > 1:
            first.when = _placed(Readings(tuple(conditions)), conditions[0].span)
        return first

    def _check_readings(self, readings: Sequence[Node]) -> None:
        if len(readings) > MAX_READINGS or any(isinstance(n, Mixed) for each in readings for n in walk(each)):
            raise ambiguous(self._tokens, readings[:2])

    def _parse(self, places: list[int], sort: str) -> list[Child]:
        """The core forms have the first turn. Then a declared name or word wins over a newer form's."""
        tokens, top = self._tokens, [self._tokens[place] for place in places[:-1]]
        if len(top) > 20:
            self._check_size(places)
        shape = tuple(
            token.kinds if token.key != "(" else _SCOPE if n and top[n - 1].key == "that" else _BRACKET
            for n, token in enumerate(top)
        )
        if isinstance(found := _CORE.parse(shape, sort), Failure):
            declared = (kinds - _NEW_WORDS if t.means else kinds for t, kinds in zip(top, shape, strict=True))
            if isinstance(found := _WHOLE.parse(tuple(declared), sort), Failure):
                found = _WHOLE.parse(shape, sort)
        if not isinstance(found, Failure):
            return found
        plain = dict.fromkeys(_PLAINLY.get(each, f"`{each}`") for each in found.expected)
        options = sorted(plain, key=lambda option: option[0] == "`")
        wanted = joined(options if len(options) < 9 else [*options[:7], "another word"], "or")
        if found.position == 0 or {"there", "NAME"} <= found.expected.keys():
            wanted = "the start of a sentence, such as a name, `the`, `exactly`, `there` or `if`"
        stop = tokens[slice(*places[found.position :][:2])]
        met = text_of(stop).strip() if found.position < len(top) else ""
        cause = f"expected {wanted}, " + (f"found `{met[:40]}`" if met else "but the sentence ends")
        raise Refusal(cause, offset=offset_of(tokens, places[found.position]))

    def _check_size(self, places: list[int]) -> None:
        tokens, keys = self._tokens, [self._tokens[place].key for place in places[:-1]]
        if len(keys) > MAX_WORDS:
            hint = "Split it, declare a group, or put parts of it in brackets."
            cause = f"this is past the limit of {MAX_WORDS:,} words"
            raise Refusal(cause, hint, offset_of(tokens, places[MAX_WORDS]))
        thats = [n for n, (key, after) in enumerate(pairwise(keys)) if key == "that" and after != "("]
        if len(thats) > MAX_DEPTH:
            cause = f"`that` is nested past the limit of {MAX_DEPTH}"
            raise Refusal(cause, "", offset_of(tokens, places[thats[-1]]))
        if thats and len(thats) * sum(key in _JOINERS for key in keys[thats[0] :]) > _MAX_TANGLE:
            hint = "Put brackets after each `that`, around what it covers."
            cause = "this sentence can be read in too many ways"
            raise Refusal(cause, hint, offset_of(tokens, places[thats[0]]))

    def _build(self, child: Child, places: list[int], depth: int) -> Any:
        if child is None:
            return None
        if not isinstance(child, Leaf):
            value = child.build(*[self._build(each, places, depth) for each in child.children])
            span = range(places[child.start], places[child.end])
            return _placed(value, span) if isinstance(value, Node) else value
        place = places[child.position]
        if place not in self._closers:
            self.for_any_names &= child.kind == "NAME" or "NAME" not in self._tokens[place].kinds
            return self._tokens[place]
        if place not in self._brackets:  # read once, however many readings the words around it have
            # Each "that" outside the bracket may be one more level around it.
            depth += max(1, sum(self._tokens[each].key == "that" for each in places[: child.position]))
            if depth > MAX_DEPTH:
                cause = f"this is nested past the limit of {MAX_DEPTH} levels"
                raise Refusal(cause, offset=offset_of(self._tokens, place))
            self._brackets[place] = self.read(place + 1, self._closers[place], "sentence", depth)
        return self._brackets[place]


def _placed(node: Any, span: range) -> Any:
    """The node, with this span given to it and to the new nodes below it."""
    if not node.span:
        node.span = span
        for child in children(node):
            _placed(child, span)
    return node


def _closers(tokens: Sequence[Token]) -> dict[int, int]:
    """Where the bracket that opens at each position closes."""
    closers, opened = {}, []
    for index, token in enumerate(tokens):
        if token.key == "(":
            opened.append(index)
        elif token.key == ")" and opened:
            closers[opened.pop()] = index
        elif token.key == ")":
            raise Refusal("this bracket closes nothing", "Remove it, or add `(`.", offset_of(tokens, index))
    if opened:
        raise Refusal("this bracket is never closed", "Add `)`.", offset_of(tokens, opened[-1]))
    return closers


def ambiguous(tokens: Sequence[Token], readings: Sequence[Node]) -> Refusal:
    """Show one or two readings, each with brackets around the parts that the other does not have."""
    whole = readings[0].span
    spans = [
        {n.span for n in walk(tree) if isinstance(n, Sentence | Mixed)} - {whole} for tree in readings[:2]
    ]
    mixed = {node.span for node in walk(readings[0]) if isinstance(node, Mixed)}
    common, lines = spans[0] & spans[1] if len(spans) == 2 else spans[0] - mixed, []
    for own in spans:
        words = [token.raw for token in tokens]
        for span in own - common:
            word = words[span.start].lstrip()
            words[span.start] = words[span.start].removesuffix(word) + "(" + word
            words[span.stop - 1] += ")"
        lines.append("  " + "".join(words[whole.start : whole.stop]).strip()[:400])
    offset = offset_of(tokens, whole.start)
    if len(lines) == 1:
        return Refusal("`and` and `or` are mixed without brackets", f"Add them, as in:\n{lines[0]}", offset)
    hint = "\n".join(["Write the one that you mean:", *lines])
    if lines[0] == lines[1]:
        hint = "One of its words has two uses. Put a name in double quotes, or declare another word."
    return Refusal("this sentence has more than one reading", hint, offset)
