"""The final answer, with a second opinion on the words that lead into it and those that follow it.

The grammar alone says what is claimed. The weights say only whether the writer stands by it. They raise a
doubt that is likely, and lift one only where they are sure.
"""

import re
from collections.abc import Container, Sequence
from typing import TypeAlias

from reason_engine.encoders.datasets.grading.acts import Act, Move
from reason_engine.encoders.datasets.grading.claims import ClaimReader
from reason_engine.encoders.datasets.grading.final import HEDGED, NO_ANSWER, Final, final
from reason_engine.encoders.datasets.grading.layout import OPEN
from reason_engine.encoders.datasets.grading.moves import is_too_long, moves
from reason_engine.encoders.datasets.grading.sentences import LINE, PARAGRAPH, RUN_ON
from reason_engine.encoders.datasets.grading.sheet import UNKNOWN, Sheet
from reason_engine.encoders.datasets.grading.stance import odds_after, odds_before
from reason_engine.encoders.datasets.grading.symbols import Run

_Parts: TypeAlias = Sequence[Run | str]

_LIKELY, _SURE, _CERTAIN = 0.5, 1.0, 3.5  # log odds, either way
_DOUBTS = {Act.PAUSE, Act.HEDGE, Act.SEVERAL, Act.REJECT}
_OUTRIGHT = re.compile(r"[aBC~]|iD|^N=$|^du=X|q=[tRP]\?|>d?=?U")  # a doubt that only certainty lifts
_TURNS = re.compile(r"^[Me]|^,*\||^[;D].*[RY]|M:Y|Y,[YU]")  # to another answer, so that nothing lifts it
# A lead-in stays if it governs the claim, ends in an unknown word, names a speaker or makes a correction.
_GOVERNS = re.compile(r"[!ZnXfBhGHiSu|~aRP][^,;:>]*+[,&]*+$|~.*x|w$|^#?[Nw]?:$|[BCD]")
_CLAIM_START = re.compile(r"(?<![N!])[NOELZnRPTVIW]|(?:^|(?<=[#c:>])|(?<=M=))[YU]")


def standing(parts: _Parts, sheet: Sheet, reader: ClaimReader) -> Final:
    """If there seems to be no whole answer, words that lead into one may have hidden it."""
    found = _weighed(parts, sheet, reader)
    is_unread = not found.fault or (found.fault in (NO_ANSWER, HEDGED) and not found.span)
    if is_unread and not sheet.is_whole(found.claims):
        plain = [_without_lead_in(each, sheet, reader) if isinstance(each, Run) else each for each in parts]
        if plain != parts and sheet.is_whole((second := _weighed(plain, sheet, reader)).claims):
            return second
    return found


def _weighed(parts: _Parts, sheet: Sheet, reader: ClaimReader) -> Final:
    """Remarks may hold a doubt that the grammar missed, or be innocent of one that it saw."""
    said = list(moves(parts, sheet, reader))
    if not (found := final(said, sheet)).span:
        return found
    first, last = found.span[0], found.span[-1]
    ends = {move.at: move.end for move in said if move.end}
    is_open = any(each.values == UNKNOWN for move in said if move.act is Act.CLAIM for each in move.claims)
    if _is_only_shown(parts[: first + 1], ends, sheet, reader, is_open):
        return Final({}, "the words before the answer do not assert it")
    odds = odds_after(remarks := _runs(parts[last + 1 :]), is_open)
    if not found.fault:
        tails = (
            each.cut(ends[at] + 1) for at in found.span if isinstance(each := parts[at], Run) and at in ends
        )
        doubted = odds > _LIKELY or any(odds_after([each], is_open) > _SURE for each in tails if each.text)
        return Final({}, "the words after the answer doubt it or take it back") if doubted else found
    outright = any(_OUTRIGHT.search(each.text) or ("U" in each.text and not is_open) for each in remarks)
    turns = OPEN in parts[last:] or any(_TURNS.search(each.text) for each in remarks)
    if -odds > (_CERTAIN if outright else _SURE) and not turns:
        return final((_as_talk(move) if move.at > last else move for move in said), sheet)
    return found


def _as_talk(move: Move) -> Move:
    """A doubt that offers another value stays one."""
    is_idle = move.act in _DOUBTS and not any(each.values for each in move.claims)
    return Move(Act.OBJECT if move.act is Act.REJECT else Act.TALK) if is_idle else move


def _is_only_shown(
    parts: _Parts, claiming: Container[int], sheet: Sheet, reader: ClaimReader, is_open: bool
) -> bool:
    """Whether what leads into the last sentence's claims, or into the list that it is in, disowns them."""
    for at, sentence in reversed([*enumerate(parts)]):
        if not isinstance(sentence, Run):
            continue
        gaps = parts[at + 1 : at + 3]
        runs_on = gaps[:1] == [RUN_ON] and not (at in claiming and PARAGRAPH in gaps)
        if gaps and not (runs_on or sentence.text.endswith(":")):
            break
        start = _lead_in(sentence, sheet, reader)
        if at in claiming and ">" in sentence.text[start:]:
            break
        if start or at not in claiming:
            words = sentence.cut(0, start or None)
            needed = _SURE * (2 if "N" in words.text else 1)  # talk of people may be working
            return odds_before(words, is_open) > needed
    return False


def _without_lead_in(sentence: Run, sheet: Sheet, reader: ClaimReader) -> Run | str:
    """From its first claim on, if the words before that surely assert it."""
    if not (start := _lead_in(sentence, sheet, reader)):
        return sentence
    if (
        _GOVERNS.search(sentence.text[:start])
        or -odds_before(sentence.cut(0, start), "U" in sentence.text) <= _SURE
    ):
        return sentence
    return sentence.cut(start) if sentence.text[start:] else LINE


def _lead_in(sentence: Run, sheet: Sheet, reader: ClaimReader) -> int:
    """How many symbols lead into a claim. A heading is all lead-in, unless it marks the answer."""
    if is_too_long(sentence, sheet):
        return 0
    text = sentence.text
    for start in (each.start() for each in _CLAIM_START.finditer(text)):
        if (found := reader.read(sentence, start, None)) and text[start : found[1]].strip("N,&"):
            return start if text[:start].strip("#") else 0
    return len(text) if text.endswith(":") and "M" not in text else 0


def _runs(parts: _Parts) -> list[Run]:
    return [each for each in parts if isinstance(each, Run)]
