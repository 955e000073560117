"""What a puzzle asks for, and what an answer leaves unsaid because it goes without saying."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from reason_engine.model.formula import Is, Not, exactly, names_in
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle, Question
from reason_engine.model.rules import honesty
from reason_engine.queries.inquiry import Inquiry
from reason_engine.queries.verdict import Verdict

Values: TypeAlias = frozenset[str]
Claims: TypeAlias = dict[str, Values]  # the values that each name is said to be among

UNKNOWN: Values = frozenset()  # in claims: that the puzzle does not settle it
NO_WORLD = ""  # in claims: the name of the claim that the puzzle has no solution


class Sheet:
    """A question that is not about one unknown, such as "Who is lying?", gets unknowns of its own."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.honest = puzzle, honesty(puzzle)
        self.attributes = {each.name: frozenset(each.values) for each in puzzle.attributes}
        self.domains = {
            name: frozenset(values) for name, values in puzzle.domains.items() if name not in puzzle.testimony
        }
        shown = puzzle.shown or tuple(self.domains)
        self.options = [dict(self._options(each, n)) for n, each in enumerate(puzzle.questions, 1)]
        self.asked = list(puzzle.asked)  # what a bare list of yes and no answers
        self.sought: list[tuple[str, str]] = []  # the attribute and the value of each "who"
        for question, options in zip(puzzle.questions, self.options, strict=True):
            if question.kind == "whether" and not puzzle.asked:
                self.asked.append(options["yes"])
            elif question.kind == "who":
                self.sought += {
                    (attribute, atom.value)
                    for person, atom in options.items()
                    for attribute in self.attributes
                    if atom.name == key(person, attribute)
                }
        self.asks_truth = {each.value for each in self.asked} == {self.honest and self.honest[1]}
        # For each name, the values of which an answer must say whether it has them.
        self.wanted: Claims = {}
        for atom in puzzle.asked or [atom for options in self.options for atom in options.values()]:
            self.wanted[atom.name] = self.wanted.get(atom.name, UNKNOWN) | {atom.value}
        self.wanted = self.wanted or {name: self.domains[name] for name in shown if name in self.domains}

    def _options(self, question: Question, number: int) -> Iterator[tuple[str, Is]]:
        own, shown = f"question {number}", self.puzzle.shown or self.domains
        formulas = dict(question.options)
        for option, formula in formulas.items():
            if question.kind == "whether" and option == "no":
                continue
            if isinstance(formula, Not) and isinstance(part := formula.part, Is):
                others = self.domains.get(part.name, UNKNOWN) - {part.value}
                formula = Is(part.name, *others) if len(others) == 1 else formula
            if isinstance(formula, Is) and formula.name in shown:
                yield option, formula
            elif question.kind == "who":
                self.attributes[own] = self.domains[key(option, own)] = frozenset(TRUTH_VALUES)
                yield option, Is(key(option, own))
            else:
                self.domains[own] = frozenset(TRUTH_VALUES if question.kind == "whether" else formulas)
                yield option, Is(own, "true" if question.kind == "whether" else option)

    def possible(self, verdict: Verdict) -> Claims:
        found = {name: frozenset(values) for name, values in verdict.possible.items()}
        for options, reply in zip(self.options, verdict.answers, strict=False):
            for option, atom in options.items():
                if atom.name not in verdict.possible:
                    values = found.get(atom.name, self.domains[atom.name])
                    values &= {atom.value} if option in reply.certain else values
                    found[atom.name] = values if option in reply.possible else values - {atom.value}
        return found

    @cached_property
    def head_counts(self) -> list[tuple[list[str], str, int]]:
        """Names, a value, and how many of them have it, as far as the puzzle says so outright."""
        puzzle, found = self.puzzle, []
        facts = tuple(f for f in puzzle.facts if len(names_in([f.formula])) >= len(puzzle.people))
        if not facts and not any(each.distinct for each in puzzle.attributes):
            return []
        facts = tuple(f for f in facts if puzzle.testimony.keys().isdisjoint(names_in([f.formula])))
        with Inquiry(replace(puzzle, facts=facts, statements=(), rules=(), questions=())) as inquiry:
            world = inquiry.world() if inquiry.solve() else {}
            for attribute in puzzle.attributes if world else ():
                names = [key(person, attribute.name) for person in puzzle.people]
                for value in attribute.values:
                    count = sum(world[name] == value for name in names)
                    if attribute.distinct:  # a search would be the pigeonhole problem
                        fixed = len(attribute.values) == len(names)
                    else:
                        fixed = not inquiry.allows(Not(exactly(count, (Is(name, value) for name in names))))
                    if fixed:
                        found.append((names, value, count))
        return found

    def counted_out(self, claims: Claims) -> Claims:
        """The claims, and what the head counts add: to name the one wolf is to clear the others."""
        claims, before = dict(claims), None
        while claims != before and claims and self.head_counts:
            before = dict(claims)
            for names, value, count in self.head_counts:
                left = {name: claims.get(name, self.domains[name]) for name in names}
                maybe = [name for name, values in left.items() if value in values and len(values) > 1]
                sure = sum(values == {value} for values in left.values())
                if sure >= count:
                    claims |= {name: left[name] - {value} for name in maybe}
                elif sure + len(maybe) == count and UNKNOWN not in left.values():
                    claims |= dict.fromkeys(maybe, frozenset([value]))
        return claims

    def closed(self, claims: Claims) -> Claims:
        """The same for a final answer, in which those who are named for a lone "who" are all of them."""
        claims = self.counted_out(claims)
        for attribute, value in self.sought:
            names = [name for person in self.puzzle.people if (name := key(person, attribute)) in self.wanted]
            if any(claims.get(name) == frozenset([value]) == self.wanted[name] for name in names):
                claims |= {name: self.domains[name] - {value} for name in names if name not in claims}
        return claims

    def settles(self, claims: Mapping[str, Values], name: str) -> bool:
        return name in claims and (len(claims[name]) < 2 or claims[name].isdisjoint(self.wanted[name]))

    def is_whole(self, claims: Claims) -> bool:
        claims = self.counted_out(claims)
        return NO_WORLD in claims or all(self.settles(claims, name) for name in self.wanted)


def merged(old: Claims, new: Claims) -> Claims | None:
    """All that both say, or None if they disagree."""
    both = old | new
    for name in old.keys() & new.keys():
        both[name] = old[name] & new[name]
        if not both[name] and any(len(each[name]) == 1 for each in (old, new)):
            return None
    return None if NO_WORLD in both and len(both) > 1 else both
