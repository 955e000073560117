"""Cut a line into its sentences, and find who speaks each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
_STOPS = _MARKS | set('"“')  # how each token that can end a sentence starts
_SAYS = frozenset(
    "say says said claim claims claimed state states stated read reads reply replies replied "
    "answer answers answered add adds added declare declares declared".split()
)
_DECLARING = "each unknown group list cast people seating let known use show".split()


class _Piece(NamedTuple):
    """The words up to a mark, and how far into the line they start."""

    words: Sequence[Token]
    mark: str
    offset: int

    def refusal(self, cause: str, hint: str = "", index: int = 0) -> Refusal:
        return Refusal(cause, hint, self.offset + offset_of(self.words, index))

    def after(self, count: int) -> "_Piece":
        return _Piece(self.words[count:], self.mark, self.offset + len(text_of(self.words[:count])))


def entries_in(line: str, place: Place, script: Script) -> Iterator[Entry]:
    if line.lstrip().startswith("??"):
        hint = "Reword it without the `??`, or remove it."
        raise Refusal("this sentence of the story is still to be read", hint)
    return _Line(script, place).entries(line)


def _is_quotation(token: Token) -> bool:
    return not token.kinds and unquoted(token.raw.strip()) is not None


def _pieces(tokens: Sequence[Token], offset: int) -> Iterator[_Piece]:
    """A sentence ends at its mark, or after a quotation that has the mark inside it."""
    start = 0
    for index in [n for n, token in enumerate(tokens) if token.key[:1] in _STOPS]:
        key = tokens[index].key
        if key in _MARKS and not (key == ":" and index > 2 and tokens[index - 3].key == "following"):
            yield _Piece(tokens[start:index], key, offset)
        elif _is_quotation(tokens[index]) and key[-2] in ".!?" and index + 1 < len(tokens):
            opens = index == start and not (index and tokens[index - 1].key == ":")  # "...!" says Ann
            if opens or tokens[index + 1].key in (*_MARKS, "to"):
                continue
            yield _Piece(tokens[start : index + 1], "", offset)
        else:
            continue
        if index + 1 == len(tokens) and key != ":":
            return
        offset, start = offset + len(text_of(tokens[start : index + 1])), index + 1
    yield _Piece(tokens[start:], "", offset)


class _Line:
    def __init__(self, script: Script, place: Place) -> None:
        self._script, self._place, self._trees = script, place, script.dialect[place.file]

    def entries(self, line: str) -> Iterator[Entry]:
        """Speakers hold until the next colon or the end of the line. Once they are quoted, they stay so."""
        speakers: Sequence[str] = ()
        quoting, mark = False, ""
        for piece in _pieces(self._script.tokens(line, self._place.file), 0):
            words, after_colon, mark = piece.words, mark == ":", piece.mark
            if mark == ":":
                verb = len(words) > 1 and words[-1].key in _SAYS and not words[-1].means
                speakers, quoting = self._speakers(piece._replace(words=words[:-1]) if verb else piece), False
            elif not words:
                if after_colon:
                    raise piece.refusal(
                        "expected a statement after the colon", "Put it on the speaker's line."
                    )
            elif speakers and len(words) == 1 and _is_quotation(words[0]):
                quoting = True
                yield from self._quotation(piece, speakers)
            elif speakers and not quoting:
                yield self._statement(piece, speakers)
            elif reported := self._reported(piece):
                yield from reported
            elif quoting:
                raise piece.refusal(
                    "it is not clear who says this", "Put it inside the quotes, or on a new line."
                )
            else:
                yield self._entry(piece, (), "question" if mark == "?" else "line")

    def _entry(self, piece: _Piece, speakers: Sequence[str], mood: Mood, reported: bool = False) -> Entry:
        return Entry(self._place.line, piece.words, speakers, mood, reported, piece.offset, self._place.file)

    def _statement(self, piece: _Piece, speakers: Sequence[str], reported: bool = False) -> Entry:
        if piece.mark in ("?", ":"):
            hint = 'Write `Ann answers yes to "..."`, or ask it on a line of its own.' * (piece.mark == "?")
            raise piece.refusal(f"`{piece.mark}` cannot stand in a statement", hint, len(piece.words))
        return self._entry(piece, speakers, "claim", reported)

    def _inside(self, piece: _Piece) -> list[_Piece]:
        """The sentences of the quotation that it starts with."""
        text = piece.words[0].raw.strip()[1:-1].rstrip(", ").replace("#", "%")
        inside = _pieces(
            self._script.tokens(text, self._place.file), piece.offset + offset_of(piece.words, 0) + 1
        )
        if not (found := [each for each in inside if each.words]):
            raise piece.refusal("expected a sentence inside the quotes")
        return found

    def _quotation(self, piece: _Piece, speakers: Sequence[str]) -> list[Entry]:
        return [self._statement(each, speakers) for each in self._inside(piece)]

    def _reported(self, piece: _Piece) -> list[Entry]:
        """What is said, if this is `Ann says "..."`, `Ann said that ...` or `"...," says Ann`."""
        words = piece.words
        verbs = [n for n, token in enumerate(words) if token.key in _SAYS and "NAME" not in token.kinds]
        if not verbs or self._trees.could_be(words) or (piece.mark == "?" and self._trees.asks(words)):
            return []
        if _is_quotation(words[0]):
            who = [token for n, token in enumerate(words) if n not in (0, verbs[-1]) and token.key != ","]
            return self._quotation(piece, self._speakers(piece.after(1)._replace(words=who)))
        verb = verbs[1] if verbs[1:] == [verbs[0] + 1] else verbs[0]  # "Ann's answer reads"
        try:
            speakers = self._speakers(piece._replace(words=words[:verb]))
        except Refusal:
            if _is_quotation(words[-1]):
                raise
            return []
        said = piece.after(verb + 1)
        keys = [token.key.strip('"“”,.!') for token in said.words]
        if keys[:2] in (["yes", "to"], ["no", "to"]):
            return [self._answer(said.after(2), speakers, "yes" if keys[0] == "yes" else "no")]
        said = said.after(any(token.key in (",", "that") for token in said.words[:1]))
        if len(said.words) == 1 and _is_quotation(said.words[0]):
            return self._quotation(said, speakers)
        return [self._statement(said, speakers, reported=True)]

    def _answer(self, piece: _Piece, speakers: Sequence[str], mood: Mood) -> Entry:
        before = [token.key for token in piece.words[:-1] if token.key != ","]
        quoted = before in ([], ["the", "question"]) and any(map(_is_quotation, piece.words[-1:]))
        if not quoted or len(asked := self._inside(piece.after(len(piece.words) - 1))) > 1:
            raise piece.refusal("expected one question, in double quotes")
        return self._entry(asked[0], speakers, mood)

    def _speakers(self, piece: _Piece) -> Sequence[str]:
        tokens = piece.words
        if len(tokens) == 1 and "NAME" in tokens[0].means:
            return (tokens[0].means["NAME"],)
        if len(tokens) == 1 and tokens[0].key in ("everyone", "everybody"):
            return self._script.scene.puzzle.people
        if not tokens:
            raise piece.refusal("expected a speaker")
        try:
            return people_in(items_of(pieces_of(text_of(tokens)), piece.offset), self._trees.lexicon)
        except Refusal:
            if len(tokens) < 200 and self._trees.could_be(tokens, ("speakers",)):  # "The Gold box"
                nodes = syntax.walk(self._trees.tree(tokens, ("speakers",)))
                names = [
                    tokens[each.span.start].means["NAME"] for each in nodes if isinstance(each, syntax.Named)
                ]
                if len(set(names)) == len(names):
                    return names
            if tokens[0].key not in _DECLARING or "NAME" in tokens[0].means:
                raise
        hint = "Start a line with `each has a role:`, `each may be:`, `unknown today:` or `group tall:`."
        raise piece.refusal("this is not a declaration", hint)
