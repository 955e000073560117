"""Single words and lists of them: numbers, articles, plurals, and text that is safe to show."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

_UNITS = "one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SUFFIXES = ["", *(f"-{unit}" for unit in _UNITS)]
NUMBERS = ["zero", *_UNITS, *_TEENS, *(ten + suffix for ten in _TENS for suffix in _SUFFIXES)]
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
ORDINALS += [f"{teen}th" for teen in _TEENS[3:]] + ["twentieth"]
_HIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """The text with control characters spelled out, so that a terminal or a page only shows it."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text)


def joined(items: Sequence[str], word: str = "and") -> str:
    """
    >>> joined(["Ann", "Ben", "Cy"], "or")
    'Ann, Ben or Cy'
    """
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def did_you_mean(key: str, known: Mapping[str, str], likeness: float = 0.55) -> str:
    """A hint that offers the known name whose key is nearest, or nothing."""
    from difflib import get_close_matches

    keys = list(known) if len(known) < 2000 else [other for other in known if other[-2:] == key[-2:]][:2000]
    wholes = [other for other in keys if key in other.split()]
    slips = [
        each
        for each in keys
        if len(each) == len(key) == 3 and each[0] == key[0] and len({*each} - {*key}) < 2
    ]
    nearest = get_close_matches(key[:60], keys, 1, likeness) or wholes or slips * (likeness < 0.8)
    return f"Did you mean {known[nearest[0]] or nearest[0]}?" if nearest else ""


@lru_cache(maxsize=1024)
def article(word: str) -> str:
    return "an" if re.match(r"(?i)\W*(?!uni|us[eu]|eu|one\b)([aeiou]|hon|hour|heir)", word) else "a"


@lru_cache(maxsize=1024)
def plurals(word: str) -> tuple[str, ...]:
    """The regular plurals that a word may have, the likeliest first.

    >>> [plurals(word)[0] for word in ("spy", "wolf", "madman", "witch", "knight")]
    ['spies', 'wolves', 'madmen', 'witches', 'knights']
    """
    endings = [("(?<![aeiou])y$", "ies"), ("((?<=l)f|(?<=i)fe|(?<=thie)f|(?<=[eo]a)f)$", "ves")]
    endings += [("(?<!hu)(?<!sha)man$", "men"), ("(s|x|z|ch|sh|ero)$", r"\1es"), ("$", "s")]
    endings += [("fe?$", "ves"), ("o$", "oes"), ("person$", "people")]
    return tuple(re.sub(old, new, word, count=1) for old, new in endings if re.search(old, word))


def ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def abridged(items: Sequence[str], most: int = 12) -> list[str]:
    """The items of a list, or the first few and how many more."""
    return [*items[: most - 2], f"{len(items) - most + 2:,} more"] if len(items) > most else list(items)


def capital(text: str) -> str:
    """The text as the start of a sentence, which may open with brackets."""
    start = len(text) - len(text.lstrip("("))
    first = text[start : start + 1]
    return text[:start] + (first.upper() if first.isascii() else first) + text[start + 1 :]


def numbered(texts: Sequence[str]) -> str:
    """Texts of several lines each, as a numbered list."""
    labels = [f"{number}. " for number in range(1, len(texts) + 1)]
    return "\n".join(
        label + text.replace("\n", "\n" + " " * len(label)) for label, text in zip(labels, texts, strict=True)
    )
