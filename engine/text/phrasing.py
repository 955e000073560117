"""English that is only ever read, and so is free to use the author's own phrases.

"Ann is not the poisoner, the spy or the imp" becomes "Ann is good", if the author has defined that.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from reason_engine.model.evaluation import holds
from reason_engine.model.formula import Count, Defined, Formula, Not, names_in
from reason_engine.model.names import Free, Name, Quality
from reason_engine.model.puzzle import Puzzle, citable
from reason_engine.text.english import English
from reason_engine.text.verbs import base, conjugated, verb_key
from reason_engine.text.words import abridged, joined

_CROWD = 12  # people, past which all of them are not named
_SEARCHED = 100  # people, up to which definitions are looked through for words


class Phrasing(English):
    """`pools` are the words that stand for several values of an attribute, the widest first."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.pools: dict[str, dict[str, frozenset[str]]] = defaultdict(dict)
        leads = dict(puzzle.vocabulary.leads)
        for attribute, lead, word, values in sorted(_pools(puzzle), key=lambda each: -len(each[3])):
            if len(values) > 1:
                self.pools[attribute][word] = values
                leads.setdefault(word, lead)
        if self.pools:
            puzzle = replace(puzzle, vocabulary=replace(puzzle.vocabulary, leads=leads))
        super().__init__(puzzle)
        self.most = 40

    def values(self, possible: Mapping[str, Collection[str]], denied: Container[str] = ()) -> list[str]:
        denials = self.puzzle.vocabulary.denials
        phrases = [
            (key, denials[key], "true" in values) for key, values in possible.items() if key in denials
        ]
        rest = {key: values for key, values in possible.items() if key not in denials}
        return super().values(rest, denied) + self.phrases(phrases)

    def value(self, names: Sequence[Name], values: Collection[str], denied: bool = False) -> str:
        if names[0].key in (denials := self.puzzle.vocabulary.denials):
            return names[0].key if "true" in values else denials[names[0].key]
        owners = [name.owner for name in names if not isinstance(name, Free)]
        words, affirmed = self._briefest(names[0], values, denied)
        attribute = names[0].attribute if isinstance(names[0], Quality) else ""
        verb = self.puzzle.vocabulary.verbs.get(attribute)
        if verb and (frame := self.puzzle.vocabulary.leads.get(verb_key(verb))):
            said = [re.sub(r"\ba(?= [aeiou])", "an", frame.format(word, attribute)) for word in words]
            subject = joined(abridged(owners, self.most))
            return f"{subject} {conjugated(verb, len(owners) == 1, affirmed)} {joined(said, 'or')}"
        leads = {self.puzzle.vocabulary.leads.get(word) for word in words}
        has_no_plural = self.pools and min(len(owners), len(words)) > 1 and "is the" in leads
        is_everyone = len(owners) == len(self.puzzle.people) > _CROWD and isinstance(names[0], Quality)
        if (has_no_plural or is_everyone) and self.stands_alone(names[0], words):
            return f"{self.each(owners, affirmed)} {self.predicate(words, 'one')}"
        return super().value(names, values, denied)

    def phrases(self, phrases: Iterable[tuple[str, str, bool]]) -> list[str]:
        """Each comes with its denial and its truth. Those that differ only in their subjects go together."""
        alike: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
        for words, denial, true in phrases:
            owner = max(
                (who for who in self.puzzle.people if words.startswith(f"{who} ")), key=len, default=""
            )
            alike[words.removeprefix(owner), true][owner] = words if true else denial
        return [
            self.each(list(said), true) + rest if len(said) > 1 else min(said.values())
            for (rest, true), said in alike.items()
        ]

    def each(self, owners: Sequence[str], true: bool) -> str:
        """A singular subject for all of several people, or for none of them."""
        if len(owners) == len(self.puzzle.people) > 2 and not self.puzzle.vocabulary.noun:
            return "everyone" if true else "nobody"
        if len(owners) == 2 and not true:
            return f"neither {owners[0]} nor {owners[1]}"
        return f"{'each' if true else 'none'} of {joined(abridged(owners, self.most))}"

    def cover(self, name: Name, needed: Collection[str], allowed: Collection[str] = ()) -> list[str]:
        """Few words for the needed values, which may take in some that are `allowed`."""
        left, pooled = [value for value in self.puzzle.domains[name.key] if value in needed], []
        for word, values in self.pools.get(name.attribute, {}).items() if isinstance(name, Quality) else ():
            if values <= {*needed, *allowed} and len(values.intersection(left)) > 1:
                left = [value for value in left if value not in values]
                pooled.append(word)
        return [*runs(left), *pooled]

    def _briefest(self, name: Name, values: Collection[str], denied: bool = False) -> tuple[list[str], bool]:
        domain = self.puzzle.domains[name.key]
        kept, others = self.cover(name, values), self.cover(name, set(domain).difference(values))
        if len(kept) + len(others) == len(domain):
            return super()._briefest(name, values, denied)
        if len(others) > 1 and 2 * len(values) < len(domain) and not denied:
            return kept, True
        sizes = [sum(1 + 2 * word.startswith("from ") for word in words) for words in (others, kept)]
        return (others, False) if 0 < sizes[0] < sizes[1] + 2 * denied or not kept else (kept, True)


def to_you(text: str) -> str:
    """The text with its verbs put right, outside quotations, for a person who is called You.

    >>> to_you('You is good, so You tells the truth in You\\'s "You is odd"')
    'You are good, so You tell the truth in Your "You is odd"'
    """

    def mended(found: re.Match[str]) -> str:
        verb = {"is": "are", "was": "were"}.get(found[1], found[1] and base(found[1]))
        return found[0] if found[0][0] == '"' else f"You {verb}" if verb else "Your"

    return re.sub(r'"[^"]*"|\bYou\'s|(?<!of )(?<!and )(?<!than )\bYou (?!as\b)([a-z]+s)\b', mended, text)


def runs(values: Sequence[str]) -> Iterator[str]:
    """
    >>> list(runs(["1", "2", "3", "4", "7", "8"]))
    ['from 1 to 4', '7', '8']
    """
    if not all(value.isdecimal() and len(value) < 10 for value in values):
        yield from values
        return
    for _, pairs in groupby(enumerate(values), key=lambda pair: int(pair[1]) - pair[0]):
        run = [value for _, value in pairs]
        yield from [f"from {run[0]} to {run[-1]}"] if len(run) > 3 else run


def _pools(puzzle: Puzzle) -> Iterator[tuple[str, str, str, frozenset[str]]]:
    """Groups of values, and definitions such as "X is evil" that come to the same values for everyone."""
    for word, values in puzzle.vocabulary.families.items():
        yield from (
            (a.name, "is a", word, frozenset(values)) for a in puzzle.attributes if {*values} <= {*a.values}
        )
    if len(puzzle.people) > _SEARCHED:
        return
    holders: dict[tuple[str, str, str, frozenset[str]], set[str]] = defaultdict(set)
    clues = [each.formula for each in citable(puzzle).values()]
    for node in _definitions_in([*clues, *(rule.when for rule in puzzle.rules)]):
        found = re.fullmatch(r"(.+) is( an?)? (\w+)", node.words)
        if not found or len(keys := names_in([node])) != 1:
            continue
        if isinstance(name := puzzle.names[keys[0]], Quality) and name.owner == found[1]:
            chosen = frozenset(v for v in puzzle.domains[name.key] if holds(node, {name.key: v}))
            holders[name.attribute, "is a" if found[2] else "is", found[3], chosen].add(name.owner)
    yield from (pool for pool, people in holders.items() if len(people) == len(puzzle.people))


def _definitions_in(formulas: Iterable[Formula]) -> Iterator[Defined]:
    seen, stack = set[int](), list(formulas)
    while stack:
        if isinstance(node := stack.pop(), Not):
            stack.append(node.part)
        elif isinstance(node, Count) and id(node.parts) not in seen:
            seen.add(id(node.parts))
            stack += node.parts
            if isinstance(node, Defined):
                yield node
