"""The deductions inside one step, found by propagation on just the clauses that the step cites.

What propagation does not reach is shown in the shorter of two ways: suppose it false and refute that,
or split into cases that each reach it or fail. Only deductions about unknowns and statements are
kept, and only those that the result needs.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from reason_engine.compile.encoding import Origin
from reason_engine.explaining.deduction import Inference
from reason_engine.explaining.theory import Theory
from reason_engine.sat.mus import shrink
from reason_engine.sat.propagation import ASSUMED

MAX_CASES = 40  # in one step; past that the solver's word stands for the rest
_LOOKAHEAD = 60  # names tried for a split
_TRIMMED = range(3, 30)  # premises: fewer are all needed, and more are summed up anyway
_WORDS = ({"statement"}, {"fact"}, {"statement", "fact"})


class Deduction(NamedTuple):
    """A literal of 0 is a contradiction."""

    literal: int
    origins: list[Origin]
    premises: list[int]


class Branch(NamedTuple):
    """What follows from a supposition (0: from nothing), and how that ends."""

    supposed: int
    deductions: list[Deduction]
    cases: list["Branch"]
    end: str  # "fails", "arrives" (at the step's conclusion, in some case) or "cut short"


Proof: TypeAlias = list[list[Deduction] | Branch]


class Prover:
    def __init__(self, theory: Theory) -> None:
        self._theory, self._trail = theory, theory.propagator()
        self._root = len(self._trail.true)
        self._uses: Sequence[int] = ()
        self._goals: Sequence[int] = ()  # a branch may end when these are true; none: only by failing
        self._cases_left = 0
        self._lawless: Theory | None = None

    def prove(self, step: Inference, sentence: int = 0) -> Proof:
        """Runs of direct deductions and branches, which end in the headline or the `sentence`."""
        given = [lit for name, values in step.given.items() for lit in self._literals(name, values)]
        goals = [lit for name in step.headline for lit in self._literals(name, step.concludes[name])]
        proof = self._by_refuting(step, given, goals or [sentence])
        branches = [part for part in proof if isinstance(part, Branch)]
        if len(branches) > 1 or (branches and branches[0].cases):
            self._start(step.uses, given, goals or [sentence])
            other = self._branch(0, None, 0, set())
            self._trail.undo(self._root)
            if _length(other) < sum(map(_length, proof)):
                return [other]
        return proof

    def contradict(self, uses: Sequence[int]) -> Branch:
        """The refutation of a conflict."""
        conflict = self._trail.conflict if self._trail.conflict is not None else self._start(uses, [], [])
        return self._branch(0, conflict, 0, set())

    def _by_refuting(self, step: Inference, given: list[int], goals: list[int]) -> Proof:
        trail, wanted, stages = self._trail, set[int](), list[tuple[int, Branch | None]]()
        self._start(step.uses, given, [])
        while missing := [lit for lit in self._suppositions(step) or goals if lit not in trail.true]:
            easy = (lit for lit in missing[:_LOOKAHEAD] if self._try(-lit)[0])
            goal = missing[0] if len(missing) == 1 else next(easy, missing[0])
            stages.append((len(trail.true), self._suppose(-goal, wanted)))
            trail.extend([goal])
        wanted.update(map(self._plainest, goals))
        parts: Proof = []
        for start, branch in reversed([(0, None), *stages]):
            parts += [self._needed(wanted, start), *([branch] if branch else [])]
            trail.undo(max(start, self._root))
        return [part for part in reversed(parts) if part]

    def _start(self, uses: Sequence[int], given: list[int], goals: list[int]) -> int | None:
        self._uses, self._goals, self._cases_left, self._trail.active = uses, goals, MAX_CASES, {0}
        return self._trail.extend([lit for lit in given if lit not in self._trail.true], uses)

    def _literals(self, name: str, values: Sequence[str]) -> list[int]:
        theory = self._theory
        return [theory.among(name, values)] if len(values) == 1 else theory.denials(name, values)

    def _suppositions(self, step: Inference) -> list[int]:
        """Rule out the other values one by one, unless there are many."""
        goals = []
        for name in step.headline:
            denials = self._theory.denials(name, step.concludes[name])
            many = sum(lit not in self._trail.true for lit in denials) > 2
            goals += self._literals(name, step.concludes[name]) if many else denials
        return goals

    def _arrived(self) -> bool:
        return bool(self._goals) and all(goal in self._trail.true for goal in self._goals)

    def _try(self, lit: int) -> tuple[bool, int]:
        """Whether supposing the literal ends a branch at once, and how much follows from it."""
        size = len(self._trail.true)
        result = self._trail.extend([lit]) is not None or self._arrived(), len(self._trail.true) - size
        self._trail.undo(size)
        return result

    def _suppose(self, lit: int, wanted: set[int]) -> Branch:
        """`wanted` receives the literals from outside the supposition that the branch needs."""
        size = len(self._trail.true)
        branch = self._branch(lit, self._trail.extend([lit]), size, wanted)
        self._trail.undo(size)
        return branch

    def _branch(self, supposed: int, conflict: int | None, start: int, outer: set[int]) -> Branch:
        wanted, cases, ending, end = set[int](), list[Branch](), list[Deduction](), "cut short"
        if conflict is not None:
            ending, end = [self._deduction(0, conflict)], "fails"
            wanted.update(ending[0].premises)
        elif self._arrived():
            wanted, end = set(map(self._plainest, self._goals)), "arrives"
        elif self._cases_left > 0:
            literals = self._split()
            options = [lit for lit in literals if -lit not in self._trail.true]
            self._cases_left -= len(options)
            wanted.update(-lit for lit in literals if lit not in options)
            cases = [self._suppose(lit, wanted) for lit in options]
            end = "arrives" if any(case.end == "arrives" for case in cases) else "fails"
        deductions = self._needed(wanted, start) + ending
        outer |= wanted - {supposed}
        return Branch(supposed, deductions, cases, end)

    def _split(self) -> Sequence[int]:
        """The values of the name that leaves the fewest cases unsettled, and then the fewest cases."""
        theory, true = self._theory, self._trail.true

        def undecided(names: Iterable[str]) -> list[Sequence[int]]:
            found = map(theory.encoding.values, dict.fromkeys(names))
            return [literals for literals in found if true.keys().isdisjoint(literals)][:_LOOKAHEAD]

        def cost(literals: Sequence[int]) -> tuple[int, int, int]:
            results = [self._try(lit) for lit in literals if -lit not in true]
            going_on = [size for ended, size in results if not ended]
            return len(going_on), len(results), -min(going_on, default=0)

        near = undecided(name for switch in self._uses for name in theory.concerned(switch))
        return min(near or undecided(theory.puzzle.domains), key=cost)

    def _needed(self, wanted: set[int], start: int) -> list[Deduction]:
        """The deductions since `start` that lead to wanted literals, which give way to their premises."""
        true, deductions = self._trail.true, []
        for lit in reversed(self._trail.since(start)):
            if lit in wanted and true[lit] != ASSUMED:
                wanted.remove(lit)
                deductions.append(self._deduction(lit, true[lit]))
                wanted.update(deductions[-1].premises)
        return deductions[::-1]

    def _deduction(self, literal: int, reason: int) -> Deduction:
        """Follow a clause back through the gates, to the values that it rests on."""
        theory, true = self._theory, self._trail.true
        origins, premises, reasons, seen = [], [], [reason], {literal}
        for index in reasons:
            if (origin := theory.origins[index]) and origin not in origins:
                origins.append(origin)
            for lit in theory.clauses[index]:
                if -lit in true and -lit not in seen:
                    seen.add(-lit)
                    if abs(lit) in theory.names or true[-lit] == ASSUMED:
                        premises.append(-lit)
                    else:
                        reasons.append(true[-lit])
        if len(premises) in _TRIMMED and {origin.kind for origin in origins} in _WORDS:
            premises = self._trimmed(literal, [origin.name for origin in origins], premises)
        if theory.wide:
            premises = list(dict.fromkeys(self._plainest(lit, literal) for lit in premises))
        return Deduction(literal, origins, premises)

    def _trimmed(self, literal: int, sources: list[str], premises: list[int]) -> list[int]:
        """Gates lean on more values than the words do. The rules stay out, or they would go untold."""
        names = self._theory.names
        if any(abs(lit) not in names for lit in [*premises, literal] if lit):
            return premises
        if self._lawless is None:  # it numbers the unknowns and statements alike
            self._lawless = Theory(replace(self._theory.puzzle, rules=()))
        own = [lit for lit in premises if names[abs(lit)] in sources]
        fixed = [*own, *(self._lawless.switches[name] for name in sources), *[-literal] * bool(literal)]
        others = set(premises).difference(own)
        return own + shrink(self._lawless, fixed, [lit for lit in self._trail.true if lit in others])

    def _plainest(self, lit: int, before: int = 0) -> int:
        """For "it is not Monday", "it is Friday" if that was known `before` another literal."""
        theory, true = self._theory, self._trail.true
        if -lit in theory.wide:
            for value in true.keys() & theory.encoding.values(theory.wide[-lit]):
                if value != before and next(each for each in true if each in (value, before)) == value:
                    return value
        return lit


def _length(part: list[Deduction] | Branch) -> int:
    if not isinstance(part, Branch):
        return len(part)
    return 2 + len(part.deductions) + sum(map(_length, part.cases)) + 1000 * (part.end == "cut short")
