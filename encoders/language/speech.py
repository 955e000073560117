"""Cut a line into its sentences, and find who speaks each."""

from collections.abc import Iterator, Sequence

from reason_engine.encoders.language import syntax
from reason_engine.encoders.language.listing import items_of, people_in
from reason_engine.encoders.language.script import Entry, Mood, Script
from reason_engine.encoders.language.tokens import (
    Place,
    Refusal,
    Token,
    offset_of,
    pieces_of,
    text_of,
    unquoted,
)

_MARKS = frozenset(".!:?")
_SAYS = frozenset(
    "say says said claim claims claimed state states stated read reads reply replies replied "
    "answer answers answered add adds added declare declares declared".split()
)
_DECLARING = "each unknown group list cast people seating let known use show".split()


def entries_in(line: str, place: Place, script: Script) -> Iterator[Entry]:
    if line.lstrip().startswith("??"):
        raise Refusal(
            "this sentence of the story is still to be read", "Reword it without the `??`, or remove it."
        )
    return _Cutter(script, place).entries(script.tokens(line, place.file), 0, ())


def _is_quotation(token: Token) -> bool:
    return not token.kinds and unquoted(token.raw.strip()) is not None


class _Cutter:
    def __init__(self, script: Script, place: Place) -> None:
        self._script, self._place, self._trees = script, place, script.dialect[place.file]

    def entries(self, tokens: Sequence[Token], offset: int, quoted: Sequence[str]) -> Iterator[Entry]:
        """Speakers hold until the next colon, the end of their quotation, or the end of the line."""
        speakers, start, closed = quoted, 0, False
        for end in _ends(tokens):
            words, mark = tokens[start:end], tokens[end].key if end < len(tokens) else ""
            mark *= mark in _MARKS
            try:
                if mark == ":" and not quoted:
                    speakers, closed = (
                        self._speakers(
                            words[:-1]
                            if words[1:] and words[-1].key in _SAYS and not words[-1].means
                            else words
                        ),
                        False,
                    )
                elif (
                    words
                    and (speakers or closed)
                    and not quoted
                    and _is_quotation(words[0])
                    and len(words) == 1
                ):
                    yield from self._quotation(words[0], offset, speakers)
                    closed = True
                elif words and (closed or not speakers) and (reported := self._reported(words, offset)):
                    yield from reported
                elif words and closed:
                    raise Refusal(
                        "it is not clear who says this",
                        "Put it inside the quotes, or on a new line.",
                        offset_of(words, 0),
                    )
                elif speakers and mark in ("?", ":"):
                    hint = 'Write `Ann answers yes to "..."`, or ask it on a line of its own.' * (mark == "?")
                    raise Refusal(f"`{mark}` cannot stand in a statement", hint, len(text_of(words)))
                elif words:
                    mood: Mood = "claim" if speakers else "question" if mark == "?" else "line"
                    yield Entry(self._place.line, words, speakers, mood, False, offset, self._place.file)
                elif start and tokens[start - 1].key == ":":
                    raise Refusal("expected a statement after the colon", "Put it on the speaker's line.")
            except Refusal as refusal:
                refusal.offset += offset * (not quoted)
                raise
            offset += len(text_of(tokens[start : end + bool(mark)])) if end < len(tokens) else 0
            start = end + bool(mark)

    def _inside(self, quotation: Token) -> tuple[list[Token], int]:
        """Its tokens, and their offset in it."""
        text = quotation.raw.strip()[1:-1].rstrip(", ").replace("#", "%")
        return self._script.tokens(text, self._place.file), offset_of([quotation], 0) + 1

    def _quotation(self, quotation: Token, offset: int, speakers: Sequence[str]) -> list[Entry]:
        tokens, start = self._inside(quotation)
        if not (entries := list(self.entries(tokens, offset + start, speakers))):
            raise Refusal("expected a statement inside the quotes", offset=start)
        return entries

    def _reported(self, words: Sequence[Token], offset: int) -> list[Entry]:
        """What is said, if this is `Ann says "..."`, `Ann said that ...` or `Ann answers yes to "..."`."""
        verbs = [n for n, token in enumerate(words) if token.key in _SAYS and "NAME" not in token.kinds]
        if not verbs or self._trees.could_be(words):
            return []
        if _is_quotation(words[0]):  # "...," says Ann
            who = [token for n, token in enumerate(words) if n and n != verbs[-1] and token.key != ","]
            return self._quotation(words[0], offset, self._speakers(who))
        verb = verbs[1] if verbs[1:] == [verbs[0] + 1] else verbs[0]  # "Ann's answer reads"
        try:
            speakers = self._speakers(words[:verb])
        except Refusal:
            if _is_quotation(words[-1]):
                raise
            return []
        keys = [token.key.strip('"“”,.!') for token in words[verb + 1 : verb + 3]]
        start = verb + 1 + ((words[verb + 1 : verb + 2] and words[verb + 1].key in (",", "that")) or 0)
        line, _, file = self._place
        if keys in (["yes", "to"], ["no", "to"]):
            if not _is_quotation(words[-1]) or [
                each.key for each in words[verb + 3 : -1] if each.key != ","
            ] not in ([], ["the", "question"]):
                raise Refusal("expected one question, in double quotes", offset=offset_of(words, verb + 3))
            tokens, inside = self._inside(words[-1])
            tokens = tokens[:-1] if tokens and tokens[-1].key == "?" else tokens
            mood: Mood = "yes" if keys[0] == "yes" else "no"
            return [
                Entry(line, tokens, speakers, mood, False, offset + len(text_of(words[:-1])) + inside, file)
            ]
        offset += len(text_of(words[:start]))
        if len(words) == start + 1 and _is_quotation(words[start]):
            return self._quotation(words[start], offset, speakers)
        return [Entry(line, words[start:], speakers, "claim", True, offset, file)]

    def _speakers(self, tokens: Sequence[Token]) -> Sequence[str]:
        if len(tokens) == 1 and "NAME" in tokens[0].means:
            return (tokens[0].means["NAME"],)
        if len(tokens) == 1 and tokens[0].key in ("everyone", "everybody"):
            return self._script.scene.puzzle.people
        if not tokens:
            raise Refusal("expected a speaker before the colon")
        try:
            return people_in(items_of(pieces_of(text_of(tokens)), 0), self._trees.lexicon)
        except Refusal:
            if len(tokens) < 200 and self._trees.could_be(tokens, ("speakers",)):
                named = (
                    n
                    for n in syntax.walk(self._trees.tree(tokens, ("speakers",)))
                    if isinstance(n, syntax.Named)
                )
                if len(set(names := [tokens[each.span.start].means["NAME"] for each in named])) == len(names):
                    return names
            if tokens[0].key not in _DECLARING or "NAME" in tokens[0].means:
                raise
        hint = "Start a line with `each has a role:`, `each may be:`, `unknown today:` or `group tall:`."
        raise Refusal("this is not a declaration", hint, offset_of(tokens, 0))


def _ends(tokens: Sequence[Token]) -> list[int]:
    """Where each sentence stops: at its mark, or after a quotation that ends it."""
    ends = []
    for index in [n for n, token in enumerate(tokens) if token.key in _MARKS or not token.kinds]:
        key, following = tokens[index].key, [each.key for each in tokens[index + 1 : index + 4]]
        if key in _MARKS:
            ends += [index] * (key != ":" or index < 3 or tokens[index - 3].key != "following")
        elif _is_quotation(tokens[index]) and following and following[0] not in _MARKS and key[-2] in ".!?":
            opens = (ends or [-1])[-1] == index - 1 and (not index or tokens[index - 1].key != ":")
            ends += [index + 1] * (not opens and following[0] != "to")
    return [*ends, len(tokens)]
