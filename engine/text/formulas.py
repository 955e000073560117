"""Any formula as a sentence of the core grammar."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from reason_engine.errors import LimitError
from reason_engine.model.formula import Count, Formula, Is, Join, Not, all_of, any_of, negate
from reason_engine.model.names import Quality, Turn
from reason_engine.model.puzzle import TRUTH_VALUES
from reason_engine.text.english import English, Number, connected, denied, numeral
from reason_engine.text.words import joined

_CLAUSES = 50  # in one list, which keeps a sentence within the reader's limit
_NAMES = 400  # the same
_CASES = 200  # ways to meet a count that no single clause can state
_ALWAYS = "there are at least zero people"


def sentence(english: English, formula: Formula) -> str:
    return _say(english, formula)[0]


def clause(english: English, formula: Formula) -> str:
    """The sentence, in brackets if it has several clauses."""
    text, closed = _say(english, formula)
    return text if closed else f"({text})"


def amounts(totals: Sequence[int], size: int) -> tuple[list[str], Join]:
    """Amounts that allow just these totals out of `size`, and how they are joined.

    >>> amounts([2, 3], 5)
    (['at least two', 'at most three'], 'and')
    """
    low, high = totals[0], totals[-1]
    if low == high:
        return ["all" if low == size else f"exactly {numeral(low)}"], "and"
    if list(totals) == [*range(low % 2, size + 1, 2)]:
        return ["an odd number of" if low % 2 else "an even number of"], "and"
    if len(totals) < high - low + 1:
        return [f"exactly {numeral(total)}" for total in totals], "or"
    return [f"at least {numeral(low)}"] * (low > 0) + [f"at most {numeral(high)}"] * (high < size), "and"


def _say(english: English, formula: Formula) -> tuple[str, bool]:
    """The words, and whether they are one clause."""
    if found := _atom(formula):
        atom, affirmed = found
        values = [each for each in english.puzzle.domains[atom.name] if (each == atom.value) == affirmed]
        return english.value([english.puzzle.names[atom.name]], values, denied=not affirmed), True
    if isinstance(formula, Not):
        return denied(sentence(english, formula.part)), True
    assert isinstance(formula, Count)
    parts, size = formula.parts, len(formula.parts)
    totals = [total for total in range(size + 1) if total in formula.totals]
    if len(totals) in (0, size + 1):
        return _ALWAYS if totals else denied(_ALWAYS), True
    if size == 1:
        return _say(english, parts[0] if totals == [1] else negate(parts[0]))
    if size > 2 and (counted := _head_count(english, parts, totals)):
        return counted
    if totals == [0]:
        return _chain(english, "and", [negate(part) for part in parts]), False
    if totals == [size]:
        return _chain(english, "and", parts), False
    if totals == [1, 2] and size == 2 and isinstance(parts[0], Not):
        return _chain(english, "if", [parts[0].part, parts[1]]), False
    if totals == [*range(1, size + 1)]:
        return _chain(english, "or", parts), False
    if totals == [*range(size)]:
        return denied(_chain(english, "and", parts)), True
    if size == 2:
        return _chain(english, "one" if totals == [1] else "iff", parts), False
    if sum(comb(size, total) for total in totals) > _CASES:
        raise LimitError(f"a count of {size:,} unlike things has no sentence in the language")
    chosen = [picked for total in totals for picked in combinations(range(size), total)]
    cases = (all_of(p if n in picked else negate(p) for n, p in enumerate(parts)) for picked in chosen)
    return _say(english, any_of(cases))


def _chain(english: English, join: Join, parts: Sequence[Formula]) -> str:
    clauses = [clause(english, part) for part in parts]
    while len(clauses) > _CLAUSES:
        starts = range(0, len(clauses), _CLAUSES)
        clauses = [f"({connected(join, clauses[n : n + _CLAUSES])})" for n in starts]
    return connected(join, clauses)


def _head_count(english: English, parts: Sequence[Formula], totals: list[int]) -> tuple[str, bool] | None:
    """ "Exactly two people are wolves", if the parts say one thing of different people or statements."""
    puzzle, size = english.puzzle, len(parts)
    atoms = [found for part in parts if (found := _atom(part))]
    names = dict.fromkeys(puzzle.names[atom.name] for atom, _ in atoms)
    if len(names) < size or len({(atom.value, affirmed) for atom, affirmed in atoms}) > 1:
        return None
    turns = [name for name in names if isinstance(name, Turn)]
    qualities = [name for name in names if isinstance(name, Quality)]
    (atom, affirmed), numbers = atoms[0], list[Number](["one", "many"])
    if len(turns) == size == len(puzzle.statements):
        forms = [f"{{}} statement is {atom.value}", f"{{}} statements are {atom.value}"]
    elif len(turns) == size and {*turns} == {Turn(turns[0].owner, n + 1) for n in range(size)}:
        if Turn(turns[0].owner, size + 1).key in puzzle.testimony:
            return None
        forms = [f"{english.name(turns[0].owner)} makes {{}} {atom.value} statement{s}" for s in ("", "s")]
    elif len(qualities) == size and len({name.attribute for name in qualities}) == 1:
        trait = puzzle.domains[atom.name] == TRUTH_VALUES
        word, being = (qualities[0].attribute, atom.value == "true") if trait else (atom.value, True)
        affirmed, everyone = affirmed == being, size == len(puzzle.people)
        if size > _NAMES and not everyone:
            return None
        listed = "" if everyone else f"of {joined([english.name(name.owner) for name in qualities])}"
        groups = {n: listed or english.people([], n == "many") for n in numbers}
        forms = [f"{{}} {group} {english.predicate([word], n)}" for n, group in groups.items()]
    else:
        return None
    words, join = amounts(totals if affirmed else [size - total for total in reversed(totals)], size)
    filled = (forms[not each.endswith(" one")].replace("{}", each, 1) for each in words)
    said = [each.replace(" of of ", " of ", 1) for each in filled]
    return connected(join, said), len(said) == 1


def _atom(formula: Formula) -> tuple[Is, bool] | None:
    affirmed = True
    while isinstance(formula, Not):
        formula, affirmed = formula.part, not affirmed
    return (formula, affirmed) if isinstance(formula, Is) else None
