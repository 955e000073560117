"""What the rules can do to a person, whatever the facts are."""

from reason_engine.model.formula import FALSE, TRUE, Formula, Is, names_in
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Fact, Manner, Puzzle, Unknown
from reason_engine.model.rules import Precedence
from reason_engine.queries.inquiry import Inquiry


class Coverage(Precedence):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.rules)
        self._puzzle, self._known = puzzle, dict[object, bool]()
        self._conditions = set(names_in(rule.when for rule in puzzle.rules))
        self._attributes = (
            {name for rule in puzzle.rules for name, _ in rule.being} if self._conditions else ()
        )

    def standing(self, person: str) -> object:
        """The same for people under the same rules, unless a rule's condition speaks of them."""
        return self.indexes(person), any(
            key(person, name) in self._conditions for name in self._attributes
        ) and person

    def can_bind(self, manner: Manner, person: str) -> bool:
        if (case := (manner, self.standing(person))) not in self._known:
            self._known[case] = self.can_hold(self.in_force(manner, person))
        return self._known[case]

    def can_hold(self, formula: Formula) -> bool:
        if formula is TRUE or formula is FALSE or isinstance(formula, Is):
            return formula is not FALSE
        domains = self._puzzle.domains
        unknowns = tuple(Unknown(name, domains.get(name, TRUTH_VALUES)) for name in names_in([formula]))
        with Inquiry(Puzzle(unknowns=unknowns, facts=(Fact(formula),))) as inquiry:
            return inquiry.solve()
