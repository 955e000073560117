"""The lists of a declaration, and of the speakers before a colon: names, spellings and ranges."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.limits import MAX_ITEMS
from reason_engine.encoders.language.tokens import RESERVED, Refusal, Undeclared, fold, pieces_of, unquoted

_DOTS = r"(?:\.\s?){2,}|…"
_UP_TO = re.compile(rf"\s+(?:to|through)\s+|\s*(?:{_DOTS})\s*", re.IGNORECASE)
_DASH = re.compile(r"(?<=\w)\s*[-–—]\s*")
_NUMBERED = re.compile(r"(.*?)(\d+)")
_RANGE_HINT = (
    "Count upwards, with one prefix: `Seat1 to Seat12`. Put a name that only looks so in double quotes."
)
_MISPLACED = re.compile(
    r"""[:;!?()\[\]"“”]|(?<!\b\w)(?<!\b[dsjm][rst])(?<!\b(?:mrs|col|rev|sgt|gen))(?<!\b(?:prof|capt))\.\s""",
    re.I,
)


class Item(NamedTuple):
    """One entry of a list. The first spelling is its name."""

    spellings: tuple[str, ...]
    offset: int
    quoted: bool = False
    run: Sequence[str] = ()  # for a range that is not yet spread out, all its names


def items_of(pieces: list[str], offset: int) -> list[Item]:
    """The entries of a list such as `Ann, Seat1 to Seat3 and "I"` or `wolf/werewolf, seer`."""
    return spread(entries_of(pieces, offset, True))


def spread(entries: list[Item]) -> list[Item]:
    return [each for entry in entries for each in [Item((n,), entry.offset) for n in entry.run] or [entry]]


def entries_of(pieces: list[str], offset: int, of_people: bool) -> list[Item]:
    """A dash makes a range among people, and elsewhere only alone: `0-17, 18-64` are two values."""
    entries: list[tuple[int, list[str]]] = [(offset, [""])]
    for piece in pieces:
        offset += len(piece)
        key = fold(piece.strip())
        if key in (",", "and", "or"):
            entries.append((offset, [""]))
        elif key == "/":
            entries[-1][1].append("")
        else:
            entries[-1][1][-1] += piece
    items, size = list[Item](), 0
    entries = _with_dots_joined([entry for entry in entries if entry[1] != [""]])
    for start, texts in entries:
        item = _entry(texts, start + len(texts[0]) - len(texts[0].lstrip()), of_people or len(entries) == 1)
        if item.run and items and re.search(_DOTS, texts[0]) and not _leads_into(items[-1], item.run[0]):
            raise Refusal("it is not clear what the dots stand for", _RANGE_HINT, item.offset)
        items.append(item)
        size += len(item.run) or 1
        if size > MAX_ITEMS:
            raise Refusal(f"this list is past the limit of {MAX_ITEMS:,} entries", offset=start)
    if not items:
        raise Refusal("expected a list after the colon", offset=offset)
    return items


def _with_dots_joined(entries: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """ "P2", "..." and "P9" as one entry."""
    joined: list[tuple[int, list[str]]] = []
    for start, texts in entries:
        if joined and (
            texts[0].lstrip().startswith(("..", ". .", "…")) or joined[-1][1][-1].endswith(("..", ". .", "…"))
        ):
            joined[-1][1][-1] += "/".join(texts)
        else:
            joined.append((start, texts))
    return joined


def _leads_into(before: Item, first: str) -> bool:
    """False for a step of more than one, as in "P1, P3, ..., P9"."""
    last, following = (_NUMBERED.fullmatch(each) for each in ([*before.run, *before.spellings][-1], first))
    return not (last and following and last[1] == following[1] and int(following[2]) - int(last[2]) != 1)


def _entry(texts: list[str], offset: int, dashes: bool) -> Item:
    if (
        len(texts[0]) < 500
        and '"' not in texts[0]
        and (run := _range(" ".join(texts[0].split()), offset, dashes))
    ):
        if len(texts) > 1:
            raise Refusal("this is not a range", _RANGE_HINT, offset)
        return Item((), offset, run=run)
    spellings, quoted = [], False
    for text in texts:
        exact = unquoted(text.strip()) if len(pieces_of(text)) == 1 else None
        name = " ".join(text.split()) if exact is None else exact
        if not name.strip():
            raise Refusal("a name or word is missing here", offset=offset)
        if exact is None and fold(name) in RESERVED:
            hint = f'Write it in double quotes: "{name}".'
            raise Refusal(f"`{name}` is a word of the grammar", hint, offset)
        if exact is None and _MISPLACED.search(name):
            hint = "Give each declaration a line of its own. Put a name with such marks in double quotes."
            raise Refusal(f"`{name[:60]}` does not look like one name or word", hint, offset)
        spellings.append(name)
        quoted |= exact is not None
    return Item(tuple(spellings), offset, quoted)


def _range(text: str, offset: int, dashes: bool) -> list[str]:
    """All that the entry stands for, or nothing if it is one name."""
    if text.isalnum() and text.lower() != "etc":
        return []
    dashed = not _UP_TO.search(text)
    ends = (_DASH if dashed and dashes else _UP_TO).split(text)
    first, last = _NUMBERED.fullmatch(ends[0]), _NUMBERED.fullmatch(ends[-1])
    if len(ends) == 2 and first and last:
        prefix, low, high = first[1], int(first[2]), int(last[2])
        if dashed and not (low < high and fold(last[1]) in ("", fold(prefix))):
            return []
        if prefix == "-" and last[1] in "-" and (low > high or not last[1]):
            prefix, low, high = "", -low, int(ends[1])
        elif fold(prefix) != fold(last[1]) or low > high:
            raise Refusal("this is not a range", _RANGE_HINT, offset)
        if high - low >= MAX_ITEMS:
            raise Refusal(f"this range is past the limit of {MAX_ITEMS:,} entries", offset=offset)
        width = len(first[2]) if low >= 0 else 1
        return list(map(f"{prefix.replace('%', '%%')}%0{width}d".__mod__, range(low, high + 1)))
    if len(ends) == 2 and (letters := re.fullmatch(r"(|.* )([A-Z])\n\1([A-Z])", "\n".join(ends))):
        prefix, start, end = letters.groups()
        if start < end and (start == "A" or not dashed):
            return [prefix + chr(code) for code in range(ord(start), ord(end) + 1)]
    if re.search(rf"{_DOTS}|^(?i:etc\.?|so on)$", text):
        raise Refusal("it is not clear who or what is left out here", f"List them all. {_RANGE_HINT}", offset)
    return []


def people_in(items: list[Item], lexicon: Lexicon) -> tuple[str, ...]:
    """The declared people whom the entries name."""
    found: dict[str, None] = {}
    for item in items:
        token = lexicon.phrase("/".join(item.spellings), item.quoted)
        if "NAME" not in token.means:
            cause, hint = lexicon.stranger(token)
            raise Undeclared(
                cause.removesuffix(" or word"), hint or "Declare it, or check its spelling.", item.offset
            )
        if token.means["NAME"] in found:
            raise Refusal(f"{token.means['NAME']} is listed twice", "Remove one.", item.offset)
        found[token.means["NAME"]] = None
    return tuple(found)
