"""Values in English: "Cal is a wolf", "Pike is not in the dome", "today is Monday or Friday"."""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from functools import lru_cache

from reason_engine.model import TRUTH_VALUES, Puzzle

_UNITS = "one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
NUMBERS = [
    "zero",
    *_UNITS,
    *_TEENS,
    *(ten + unit for ten in _TENS for unit in ["", *(f"-{u}" for u in _UNITS)]),
]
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
    nearest = get_close_matches(key[:60], keys, 1, likeness) or [
        other for other in keys if key in other.split()
    ]
    return f"Did you mean {known[nearest[0]] or nearest[0]}?" if nearest else ""


@lru_cache(maxsize=1024)
def article(word: str) -> str:
    return "an" if re.match(r"(?i)\W*(?!uni|us[eu]|eu|one\b)([aeiou]|hon|hour|heir)", word) else "a"


def plurals(word: str) -> list[str]:
    """The regular plurals that a word may have, the likeliest first.

    >>> [plurals(word)[0] for word in ("spy", "wolf", "madman", "witch", "knight")]
    ['spies', 'wolves', 'madmen', 'witches', 'knights']
    """
    endings = [("(?<![aeiou])y$", "ies"), ("((?<=l)f|(?<=i)fe|(?<=thie)f|(?<=[eo]a)f)$", "ves")]
    endings += [("(?<!hu)(?<!sha)man$", "men"), ("(s|x|z|ch|sh|ero)$", r"\1es"), ("$", "s")]
    endings += [("fe?$", "ves"), ("o$", "oes"), ("person$", "people")]
    return [re.sub(old, new, word, count=1) for old, new in endings if re.search(old, word)]


def ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def led(lead: str, word: str) -> tuple[str, str]:
    """A verb and what follows it: ("is a", "angel") gives ("is", "an angel")."""
    verb, *rest = lead.split()
    return verb, " ".join([*(article(word) if each == "a" else each for each in rest), word])


def phrases(
    puzzle: Puzzle, possible: Mapping[str, Collection[str]], denied: Container[str] = ()
) -> list[str]:
    """Say which values each name has, or for those in `denied` lacks. People who are alike go together."""
    free = {unknown.name for unknown in puzzle.unknowns}
    alike: dict[object, list[str]] = {}
    for name, values in possible.items():
        person, _, part = name.rpartition(".")
        alone = name in free or (name in puzzle.testimony and f"{person}.2" in puzzle.testimony)
        alike.setdefault(name if alone else (part, name in denied, *sorted(values)), []).append(name)
    return [
        _phrase(puzzle, each, possible[each[0]], each[0] in free, each[0] in denied)
        for each in alike.values()
    ]


def _phrase(puzzle: Puzzle, names: list[str], values: Collection[str], free: bool, denied: bool) -> str:
    """Name the values, or deny the others if those are fewer."""
    name, domain, leads = names[0], puzzle.domains[names[0]], puzzle.vocabulary.leads
    kept, others = ([value for value in domain if (value in values) is side] for side in (True, False))
    denied = 0 < len(others) < (4 if denied else 0) or 0 < len(others) < len(kept) or not kept
    words, attribute = others if denied else kept, name.rpartition(".")[2]
    people, many = joined(abridged([each.rpartition(".")[0] for each in names])), len(names) > 1
    if name in puzzle.testimony:
        return (
            f"the statements of {people} are" if many else f"{statement_title(puzzle, name)} is"
        ) + f" {kept[0]}"
    if free:
        subject = "today" if "today" in puzzle.vocabulary.spellings.get(name, ()) else name
        return f"{subject} is {'not ' * denied}{joined(words, 'or')}"
    if domain == TRUTH_VALUES:
        denied, words = kept == ["false"], [attribute]
    elif not all(word in leads for word in words):
        subject = f"the {attribute} of {people}" if many else f"{people}'s {attribute}"
        return f"{subject} is {'not ' * denied}{joined(words, 'or')}"
    verbs, qualities = zip(*(led(leads.get(word, "is"), word) for word in words), strict=True)
    if many:
        nouns = [leads.get(word) == "is a" or (leads.get(word) == "is the" and not denied) for word in words]
        qualities = tuple(
            plurals(w)[0] if noun else q for w, q, noun in zip(words, qualities, nouns, strict=True)
        )
    forms = {"is": ("is", "are", "is not", "are not"), "has": ("has", "have", "does not have", "do not have")}
    return f"{people} {forms[verbs[0]][many + 2 * denied]} {joined(qualities, 'or')}"


def statement_title(puzzle: Puzzle, name: str) -> str:
    person, _, number = name.rpartition(".")
    which = f"{ordinal(int(number))} " if f"{person}.2" in puzzle.testimony else ""
    return f"{person}'s {which}statement"


def abridged(items: Sequence[str], most: int = 12) -> list[str]:
    """The items of a list, or the first few and how many more."""
    return [*items[: most - 2], f"{len(items) - most + 2:,} more"] if len(items) > most else list(items)
