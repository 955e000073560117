"""Which rule applies to whom."""

from reason_engine.model.formula import TRUE, Formula, all_of, any_of, negate
from reason_engine.model.puzzle import Manner, Puzzle, Rule


class Precedence:
    """Finds the rules for a person without going through the rules that name others."""

    def __init__(self, rules: tuple[Rule, ...]) -> None:
        self._rules = rules
        self._general = tuple(index for index, rule in enumerate(rules) if rule.people is None)
        self._personal: dict[str, tuple[int, ...]] = {}
        for index, rule in enumerate(rules):
            for person in rule.people or ():
                self._personal[person] = tuple(sorted((*self.indexes(person), index)))

    def indexes(self, person: str) -> tuple[int, ...]:
        """The positions of the rules that may cover this person."""
        return self._personal.get(person, self._general)

    def rivals(self, index: int, person: str) -> list[Rule]:
        """The earlier rules that may take the person away from this one."""
        earlier = [self._rules[each] for each in self.indexes(person) if each < index]
        return [other for other in earlier if not other.excludes(self._rules[index])]

    def applies(self, index: int, person: str) -> Formula:
        """That this rule is the first to cover the person."""
        others = [negate(other.covers(person)) for other in self.rivals(index, person)]
        return all_of([self._rules[index].covers(person), *others])

    def in_force(self, manner: Manner, person: str) -> Formula:
        """That the rule which applies to the person has this manner."""
        indexes = self.indexes(person)
        return any_of(self.applies(i, person) for i in indexes if self._rules[i].manner is manner)


def honesty(puzzle: Puzzle) -> tuple[str, str] | None:
    """An attribute and a value, if by the rules all who have it tell the truth and all others lie."""
    rules = puzzle.rules
    pairs = {pair for rule in rules for pair in rule.being}
    if any(rule.people is not None or rule.when is not TRUE for rule in rules):
        return None
    for attribute in puzzle.attributes:
        sides = [(attribute.name, value) for value in attribute.values]
        if len(sides) == 2 and pairs.issubset(sides):
            manners = [next((r.manner for r in rules if {side}.issuperset(r.being)), None) for side in sides]
            if set(manners) == {Manner.TELLS_TRUTH, Manner.LIES}:
                return sides[manners.index(Manner.TELLS_TRUTH)]
    return None
