"""From the tokens of a sentence to its tree, or to a refusal that says where reading stopped."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.grammar import KEYWORDS, Grammar
from reason_engine.encoders.language.hints import HOW_TO_DECLARE, expectation, nearest_form
from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.parser import MAX_READINGS, Child, Leaf
from reason_engine.encoders.language.syntax import Mixed, Node, Readings, RuleLine, Sentence, children, walk
from reason_engine.encoders.language.tokens import Refusal, Token, Undeclared, offset_of, text_of
from reason_engine.text.verbs import BE, MODALS

MAX_WORDS = 1_000  # in a sentence, with each bracket counted as one
MAX_DEPTH = 40  # of brackets, and of "that"
_MAX_TANGLE = 120  # the number of open-ended "that"s times the number of words that could end them
_MAX_SUBJECT = 24  # words, in a question that is answered by yes or no
_SUGGESTIONS = 50  # for one file: the search for the nearest name or form is slow

SENTENCE, LINE, NUMBER = ("sentence",), ("rule", "sentence"), ("sum",)
_BRACKET, _SCOPE, _SUM = (frozenset([kind]) for kind in ("BRACKET", "SCOPE", "SUM"))
_JOINERS = frozenset(["and", "or", "but", "if", ",", "unless", "when", "whenever"])
_SAYS = frozenset(["says", "said", "answers", "answered", "claims", "claimed"])
_AUXILIARIES = BE | MODALS | {"do", "does", "did", "has", "have", "had"}


class _Unread(Refusal):
    """No form fits."""


class _Strange(_Unread, Undeclared):
    pass


class Trees:
    """The trees of one file's sentences. Those that differ only in their names get the same one."""

    def __init__(self, lexicon: Lexicon, grammar: Grammar) -> None:
        self.lexicon, self._grammar, self._refused = lexicon, grammar, 0
        self._known: dict[tuple[object, ...], Any] = {}

    def tree(self, tokens: Sequence[Token], sorts: tuple[str, ...] = SENTENCE) -> Any:
        """The words as the first of the sorts that they can be."""
        wording = sorts, *[token.wording for token in tokens]
        tree = self._known.get(wording)
        if tree is None:
            builder = _Builder(tokens, self._grammar)
            try:
                self._check_words(tokens)
                tree = builder.read(0, len(tokens), sorts, 0)
            except _Unread as refusal:
                self._refused += 1
                if not refusal.hint and self._refused <= _SUGGESTIONS:
                    refusal.hint = nearest_form(self._grammar, tokens, sorts == ("question",))
                    if isinstance(refusal, _Strange) and not self._grammar.story:
                        refusal.hint = f"{HOW_TO_DECLARE}\n{refusal.hint}"
                raise
            if builder.for_any_names:
                self._known[wording] = tree
        return tree

    def could_be(self, tokens: Sequence[Token], sorts: tuple[str, ...] = LINE) -> bool:
        """Whether a form fits, whatever is in the brackets."""
        try:
            return _Builder(tokens, self._grammar).could_be(sorts)
        except Refusal:
            return False

    def is_number(self, tokens: Sequence[Token]) -> bool:
        try:
            return self.could_be(tokens, NUMBER) and _is_term(self.tree(tokens, NUMBER))
        except Refusal:
            return False

    def asks(self, tokens: Sequence[Token]) -> bool:
        """Whether the words start as a question does."""
        return bool(tokens) and (
            tokens[0].key in _AUXILIARIES or tokens[0].key in ("who", "which", "what", "where", "how", "in")
        )

    def question(self, tokens: Sequence[Token]) -> syntax.Parsed:
        """One that asks for yes or no is read with its first word put after the longest subject there is."""
        if not tokens or tokens[0].key not in _AUXILIARIES or "NAME" in tokens[0].kinds:
            return syntax.Parsed(self.tree(tokens, ("question",)), tokens)
        self._check_words(tokens)
        verb, subject = replace(tokens[0], raw=" " + tokens[0].key), tokens[1:2]
        subject = [replace(each, raw=tokens[0].raw[: -len(verb.key)] + each.raw.lstrip()) for each in subject]
        ends = range(2, next((n + 1 for n, each in enumerate(tokens) if each.key == "("), len(tokens)))
        turns = [[*subject, *tokens[2:end], verb, *tokens[end:]] for end in ends[:_MAX_SUBJECT]]
        for turned in reversed(turns):
            if _Builder(turned, self._grammar).could_be(SENTENCE):
                tree = self.tree(turned)
                at = next(index for index, token in enumerate(turned) if token is verb)
                if not any(isinstance(node, syntax.Gap) and at in node.span for node in walk(tree)):
                    return syntax.Parsed(tree, turned)
        return syntax.Parsed(
            self.tree(turns[0] if turns else tokens, ("question",) * (not turns) or SENTENCE), tokens
        )

    def _check_words(self, tokens: Sequence[Token]) -> None:
        for index, token in enumerate(tokens):
            if not token.kinds and token.key not in "()":
                if len(token.key) == 1 and not token.key.isalnum():
                    cause, hint = f"`{token.key}` has no meaning here", "End each sentence with a full stop."
                elif token.key in _SAYS:
                    break  # the parser stops there, with a better hint
                elif self._refused > _SUGGESTIONS:
                    cause, hint = f"`{token.raw.strip()[:60]}` is not a declared name or word", ""
                else:
                    cause, hint = self.lexicon.stranger(token, [*KEYWORDS, *self._grammar.literals])
                raise _Strange(cause, hint, offset_of(tokens, index))


class _Builder:
    """Builds one sentence's tree. The parser sees the inside of a bracket first, and then it as one token."""

    def __init__(self, tokens: Sequence[Token], grammar: Grammar) -> None:
        self._tokens, self._grammar = tokens, grammar
        self._closers, self._brackets = _closers(tokens), dict[int, Any]()
        self.for_any_names = True  # until a token that may be a name is read as a number or a word

    def could_be(self, sorts: tuple[str, ...]) -> bool:
        """Whatever is in its brackets."""
        top = [self._tokens[place] for place in self._places(0, len(self._tokens))[:-1]]
        shape = tuple(_BRACKET | _SCOPE | _SUM if token.key == "(" else token.kinds for token in top)
        return bool(self._grammar.parse(shape, sorts).readings)

    def read(self, start: int, end: int, sorts: tuple[str, ...], depth: int) -> Any:
        places = self._places(start, end)
        readings = [self._build(each, places) for each in self._parse(places, sorts, depth)]
        if isinstance(readings[0], RuleLine):
            return self._one_rule(readings)
        self._check_readings(readings)
        return readings[0] if len(readings) == 1 else _placed(Readings(tuple(readings)), range(start, end))

    def _places(self, start: int, end: int) -> list[int]:
        """Where each of the parser's tokens starts, and where the last one ends."""
        places = [start]
        while places[-1] < end:
            places.append(self._closers.get(places[-1], places[-1]) + 1)
        if len(places) > 20:
            self._check_size(places)
        return places

    def _one_rule(self, rules: list[RuleLine]) -> RuleLine:
        """Only a rule's condition can be read in several ways that mean the same."""
        if not all(isinstance(rule, RuleLine) for rule in rules) or len(set(map(_outline, rules))) > 1:
            raise ambiguous(self._tokens, rules)
        first, conditions = rules[0], [rule.when for rule in rules if rule.when]
        self._check_readings(conditions)
        if len(conditions) > 1:
            first.when = _placed(Readings(tuple(conditions)), conditions[0].span)
        return first

    def _check_readings(self, readings: Sequence[Node]) -> None:
        if len(readings) > MAX_READINGS or any(isinstance(n, Mixed) for each in readings for n in walk(each)):
            raise ambiguous(self._tokens, readings[:2])

    def _parse(self, places: list[int], sorts: tuple[str, ...], depth: int) -> list[Child]:
        tokens, shape, thats = self._tokens, [], 0
        for place in places[:-1]:
            opens = place > 0 and tokens[place - 1].key == "that" and tokens[place - 2].key != "such"
            thats += opens  # each "that" outside a bracket may be one more level around it
            if place in self._closers:
                inside = self._brackets[place] = self._bracket(place, depth + max(1, thats))
                shape.append(_SUM if _is_term(inside) else _SCOPE if opens else _BRACKET)
            else:
                shape.append(tokens[place].kinds)
        found = self._grammar.parse(tuple(shape), sorts)
        if found.readings:
            return found.readings
        stop = tokens[slice(*places[found.position :][:2])] if found.position < len(shape) else ()
        offset = offset_of(tokens, places[found.position])
        if stop and stop[0].key in _SAYS and not stop[0].means:
            hint = "Give that speaker a line of their own, or write `would say that`."
            raise _Unread(f"`{stop[0].key}` cannot stand inside a sentence", hint, offset)
        word = f"`{text_of(stop).strip(', ')[:40] or ','}`"
        if expected := expectation(self._grammar, found):
            raise _Unread(
                f"expected {expected}, {f'found {word}' if stop else 'but the sentence ends'}", "", offset
            )
        raise _Unread(
            f"no form of sentence goes on with {word}" if stop else "the sentence ends too soon", "", offset
        )

    def _bracket(self, place: int, depth: int) -> Any:
        if depth > MAX_DEPTH:
            cause = f"this is nested past the limit of {MAX_DEPTH} levels"
            raise Refusal(cause, offset=offset_of(self._tokens, place))
        return self.read(place + 1, self._closers[place], (*SENTENCE, *NUMBER), depth)

    def _check_size(self, places: list[int]) -> None:
        tokens, keys = self._tokens, [self._tokens[place].key for place in places[:-1]]
        if len(keys) > MAX_WORDS:
            hint = "Split it, declare a group, or put parts of it in brackets."
            cause = f"this is past the limit of {MAX_WORDS:,} words"
            raise Refusal(cause, hint, offset_of(tokens, places[MAX_WORDS]))
        thats = [n for n, (key, after) in enumerate(pairwise(keys)) if key == "that" and after != "("]
        thats = [n for n in thats if keys[n - 1] != "such"]
        if len(thats) > MAX_DEPTH:
            cause = f"`that` is nested past the limit of {MAX_DEPTH}"
            raise Refusal(cause, "", offset_of(tokens, places[thats[-1]]))
        if thats and len(thats) * sum(key in _JOINERS for key in keys[thats[0] :]) > _MAX_TANGLE:
            hint = "Put brackets after each `that`, around what it covers."
            cause = "this sentence can be read in too many ways"
            raise Refusal(cause, hint, offset_of(tokens, places[thats[0]]))

    def _build(self, child: Child, places: list[int]) -> Any:
        if child is None:
            return None
        if not isinstance(child, Leaf):
            value = child.build(*[self._build(each, places) for each in child.children])
            span = range(places[child.start], places[child.end])
            return _placed(value, span) if isinstance(value, Node) else value
        place = places[child.position]
        if place not in self._closers:
            self.for_any_names &= child.kind == "NAME" or "NAME" not in self._tokens[place].kinds
            return self._tokens[place]
        return self._brackets[place]


def _outline(rule: RuleLine) -> object:
    return rule.manner, type(rule.who), rule.who and rule.who.span, rule.when and rule.when.span


def _is_term(node: Node) -> bool:
    if isinstance(node, Readings):
        return _is_term(node.options[0])
    if isinstance(node, syntax.Variable | syntax.Use):
        return node.is_number if isinstance(node, syntax.Use) else node.sort.kind != "sentence"
    return isinstance(node, syntax.Term)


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
