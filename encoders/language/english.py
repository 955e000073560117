"""Any formula as a sentence of the core grammar."""

import re
from collections.abc import Sequence
from itertools import combinations
from math import comb

from reason_engine.encoders.formats import DECLARATION
from reason_engine.encoders.language.parsing import grammar
from reason_engine.encoders.language.tokens import RESERVED, Lexicon, fold, quote
from reason_engine.errors import LimitError
from reason_engine.formula import Count, Formula, Is, Not, all_of, any_of, negate
from reason_engine.model import TRUTH_VALUES, Puzzle
from reason_engine.wording import NUMBERS, joined, led, ordinal, plurals

_PLAIN = re.compile(r"\w+(?:[-' ]\w+)*")
_LIST = 100  # clauses or names in one list, which keeps a sentence within the reader's limit
_CASES = 200  # ways to meet a count that no single clause can state
_ALWAYS = "there are at least zero people"


class English:
    def __init__(self, puzzle: Puzzle, lexicon: Lexicon) -> None:
        self._puzzle, self._lexicon = puzzle, lexicon
        self._free = {unknown.name for unknown in puzzle.unknowns}
        self._names: dict[str, str] = {}
        self.speaker = ""

    def name(self, person: str) -> str:
        """A person's name, in quotes if it could be taken for anything else."""
        if person not in self._names:
            means = self._lexicon.phrase(person, False).means
            alone = means.get("NAME") == person and means.keys() <= {"NAME", "NUMBER"}
            safe = alone and not any(self._is_keyword(word) for word in person.split())
            exact = self._lexicon.phrase(person.swapcase(), False).means.get("NAME") == person
            plain = (
                safe
                and exact
                and _PLAIN.fullmatch(person)
                and not re.match(f"(?i){DECLARATION}", f"{person}:")
            )
            self._names[person] = person if plain else quote(person)
        return self._names[person]

    @staticmethod
    def _is_keyword(word: str) -> bool:
        return fold(word) in grammar().words and fold(word) not in ("a", "an")

    @staticmethod
    def word(word: str) -> str:
        plain = _PLAIN.fullmatch(word) and RESERVED.isdisjoint(fold(word).split()) and " to " not in word
        return word if plain else quote(word)

    def plural(self, word: str) -> str:
        """ "knights" or "sane people"."""
        plural, noun = plurals(word)[0], self._puzzle.vocabulary.leads.get(word) in ("is a", "is the")
        if noun and self._lexicon.phrase(plural, False).means.get("WORD") == word:
            return self.word(plural)
        return f"{self.word(word)} people"

    def sentence(self, formula: Formula) -> str:
        return self._say(formula)[0]

    def clause(self, formula: Formula) -> str:
        text, closed = self._say(formula)
        return text if closed else f"({text})"

    def _say(self, formula: Formula) -> tuple[str, bool]:
        """The words, and whether they are one clause."""
        if atom := _atom(formula):
            return self._atom(*atom), True
        if isinstance(formula, Not):
            return f"it is not the case that ({self.sentence(formula.part)})", True
        assert isinstance(formula, Count)
        parts, size = formula.parts, len(formula.parts)
        totals = [total for total in range(size + 1) if total in formula.totals]
        if len(totals) in (0, size + 1):
            return _ALWAYS if totals else f"it is not the case that ({_ALWAYS})", True
        if size == 1:
            return self._say(parts[0] if totals == [1] else negate(parts[0]))
        if size > 2 and (counted := self._head_count(parts, totals)):
            return counted
        if totals == [0]:
            return self._chain([negate(part) for part in parts], "and"), False
        if totals == [size]:
            return self._chain(parts, "and"), False
        if totals == [1, 2] and size == 2 and isinstance(parts[0], Not):
            return f"if {self.clause(parts[0].part)} then {self.clause(parts[1])}", False
        if totals == [*range(1, size + 1)]:
            return self._chain(parts, "or"), False
        if totals == [*range(size)]:
            return f"it is not the case that ({self._chain(parts, 'and')})", True
        if size == 2:
            first, second = map(self.clause, parts)
            return f"{first} or {second}, but not both" if totals == [
                1
            ] else f"{first} if and only if {second}", False
        if sum(comb(size, total) for total in totals) > _CASES:
            raise LimitError(f"a count of {size:,} unlike things has no sentence in the language")
        chosen = [picked for total in totals for picked in combinations(range(size), total)]
        return self._say(
            any_of(all_of(p if n in picked else negate(p) for n, p in enumerate(parts)) for picked in chosen)
        )

    def _chain(self, parts: Sequence[Formula], word: str) -> str:
        clauses = [self.clause(part) for part in parts]
        while len(clauses) > _LIST // 2:
            runs = [clauses[start : start + _LIST // 2] for start in range(0, len(clauses), _LIST // 2)]
            clauses = ["(" + f" {word} ".join(run) + ")" for run in runs]
        return f" {word} ".join(clauses)

    def _atom(self, atom: Is, affirmed: bool) -> str:
        person, _, attribute = atom.name.rpartition(".")
        if atom.name in self._free:
            return f"{self.word(atom.name)} is {'not ' * (not affirmed)}{self.word(atom.value)}"
        mine = person == self.speaker
        if atom.name in self._puzzle.testimony:
            which = f"{ordinal(int(attribute))} " if f"{person}.2" in self._puzzle.testimony else ""
            owner = "my" if mine else f"{self.name(person)}'s"
            return f"{owner} {which}statement is {TRUTH_VALUES[affirmed == (atom.value == 'true')]}"
        return (
            f"{'I' if mine else self.name(person)} {self._predicate(atom, affirmed, 'I' if mine else 'one')}"
        )

    def _predicate(self, atom: Is, affirmed: bool, subject: str) -> str:
        word = atom.value
        if self._puzzle.domains[atom.name] == TRUTH_VALUES:
            word, affirmed = atom.name.rpartition(".")[2], affirmed == (atom.value == "true")
        verb, quality = led(self._puzzle.vocabulary.leads.get(word, "is"), self.word(word))
        if subject == "many" and not self.plural(word).endswith(" people"):
            quality = self.plural(word)
        forms = {"one": ("is", "has"), "I": ("am", "have"), "many": ("are", "have")}[subject]
        return f"{forms[verb == 'has']} {'not ' * (not affirmed)}{quality}"

    def _head_count(self, parts: Sequence[Formula], totals: list[int]) -> tuple[str, bool] | None:
        """ "Exactly two people are wolves", if the parts say one thing of different people or statements."""
        atoms = [found for part in parts if (found := _atom(part)) and found[0].name not in self._free]
        names = {atom.name for atom, _ in atoms}
        if len(names) < len(parts) or len({(atom.value, affirmed) for atom, affirmed in atoms}) > 1:
            return None
        (atom, affirmed), size = atoms[0], len(parts)
        if not affirmed:
            totals = [size - total for total in reversed(totals)]
        people = [atom.name.rpartition(".")[0] for atom, _ in atoms]
        spoken = self._puzzle.testimony.keys()
        if names == spoken:
            forms = [f"{{}} statement is {atom.value}", f"{{}} statements are {atom.value}"]
        elif names <= spoken and len(set(people)) == 1 and f"{people[0]}.{size + 1}" not in spoken:
            if f"{people[0]}.{size}" not in names:
                return None
            forms = [
                f"{self.name(people[0])} makes {{}} {atom.value} {noun}"
                for noun in ("statement", "statements")
            ]
        elif atom.name in spoken or len({name.rpartition(".")[2] for name in names}) > 1:
            return None
        elif size == len(self._puzzle.people):
            forms = [
                f"{{}} {noun} {self._predicate(atom, True, n)}"
                for noun, n in (("person", "one"), ("people", "many"))
            ]
        elif size <= 4 * _LIST:
            group = joined([self.name(person) for person in people])
            forms = [f"{{}} of {group} {self._predicate(atom, True, n)}" for n in ("one", "many")]
        else:
            return None
        amounts, word = _amounts(totals, size)
        said = [forms[not amount.endswith(" one")].replace("{}", amount, 1) for amount in amounts]
        text = f" {word} ".join(said).replace("number people", "number of people")
        return text.replace("number statements", "number of statements"), len(said) == 1


def _atom(formula: Formula) -> tuple[Is, bool] | None:
    affirmed = True
    while isinstance(formula, Not):
        formula, affirmed = formula.part, not affirmed
    return (formula, affirmed) if isinstance(formula, Is) else None


def _amounts(totals: list[int], size: int) -> tuple[list[str], str]:
    """Amounts such as "at least two", and the word that joins them."""

    def number(value: int) -> str:
        return NUMBERS[value] if value <= 12 else str(value)

    low, high = totals[0], totals[-1]
    if low == high:
        return ["all" if low == size else f"exactly {number(low)}"], ""
    if totals == [*range(low % 2, size + 1, 2)]:
        return ["an odd number" if low % 2 else "an even number"], ""
    if len(totals) < high - low + 1:
        return [f"exactly {number(total)}" for total in totals], "or"
    return [f"at least {number(low)}"] * (low > 0) + [f"at most {number(high)}"] * (high < size), "and"
