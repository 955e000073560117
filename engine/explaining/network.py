"""A puzzle as a network of tallies, which is the form in which a person reasons about it.

Clauses would split one count into many gates. A tally keeps it whole: its gate is true exactly when the
number of its literals that are true is allowed. A literal is *told* if there are words for it: a value, a
statement's truth, a definition, someone's manner, or a number that several clues speak of. Any other is a
gate inside one source, and is never mentioned.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, product
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from reason_engine.deadline import check_time
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import FALSE, Count, Defined, Formula, Is, Not, names_in
from reason_engine.model.names import Quality, key
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Puzzle, by_speaker, citable, numbered_facts
from reason_engine.model.rules import Precedence
from reason_engine.text.phrasing import Phrasing

ALWAYS = 1  # the literal that is true from the start
_NUMBERED = range(3, 25)  # how many things a number may count, to be reasoned about as an unknown
_TABLE = 512  # assignments, to compare two manners

Kind: TypeAlias = Literal[
    "value", "distinct", "unique", "fact", "statement", "rule", "definition", "number", "question",  # tallies
    "known", "supposed", "refuted", "cases", "knot", "rows", "head count", "parity", "pigeonhole",
    "solver",  # moves
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Source:
    """Why something follows. `about` is a speaker, an attribute or a name, and `words` its cost to tell."""

    kind: Kind
    clues: tuple[str, ...] = ()
    about: str = ""
    words: int = 0
    rests_on: set["Source"] = field(default_factory=set)  # the definitions and numbers that it mentions


class Tally(NamedTuple):
    """Bit n of `allowed` says whether the gate is true when n of the literals are."""

    gate: int
    literals: tuple[int, ...]
    allowed: int
    source: Source


VALUE = Source("value")
BACKGROUND = ("value", "distinct", "unique")  # the kinds that go without saying


class Network:
    """`domains` has the puzzle's names, and one more for each of `numbers`."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.domains = puzzle, dict(puzzle.domains)
        self.tallies: list[Tally] = []
        self.watchers: dict[int, list[Tally]] = defaultdict(list)  # by variable
        self.values: dict[str, tuple[int, ...]] = {}  # a name's literals, in the order of its domain
        self.names: dict[int, str] = {}  # by variable
        self.formulas: dict[int, Formula] = {}  # of the told variables that are no value of the puzzle's
        self.manners: dict[int, tuple[str, Manner]] = {}  # those of them that are someone's manner
        self.pooled: dict[int, tuple[str, tuple[str, ...]]] = {}  # or give a name one of several values
        self.numbers: dict[str, tuple[int, ...]] = {}  # what each counts
        self.recounts: set[Source] = set()  # what statements say of a number, without naming it
        self.told: set[int] = set()  # variables
        self.asked: dict[int, str] = {}  # those of them that stand for a sentence, and what it is called
        self.two_sided: set[int] = set()  # the manners whose denial is a manner too
        self.sources: dict[str, list[Source]] = defaultdict(list)  # by clue
        self.rules: dict[str, Source] = {}  # by speaker
        self.truthful: dict[str, int] = {}  # by speaker
        self.precedence = Precedence(puzzle.rules)
        self._variables, self._clues, self._spelled = ALWAYS, citable(puzzle), dict[str, set[int]]()
        self.definitions: dict[Source, int] = {}  # the gate of each
        self._pools: dict[tuple[str, tuple[str, ...]], int] = {}
        self._defined: dict[int, tuple[int, Source]] = {}
        self._only: dict[int, tuple[str | None, Formula]] = {}  # holds on to the formula, for its id

        for name, values in puzzle.domains.items():
            self._declare(name, len(values))
        for attribute in puzzle.attributes:
            source, full = Source("distinct", (), attribute.name), len(attribute.values) == len(puzzle.people)
            for value in attribute.values if attribute.distinct else ():
                holders = [self.value(key(person, attribute.name), value) for person in puzzle.people]
                self._add(ALWAYS, holders, [1] if full else [0, 1], source)
        for name, fact in numbered_facts(puzzle).items():
            self._require(fact.formula, self._source("fact", name, fact.text))
        for name, statement in puzzle.testimony.items():
            self._define(self.value(name), statement.formula, self._source("statement", name, statement.text))
        self._add_rules()
        self._add_numbers()

    def value(self, name: str, value: str = "true") -> int:
        return self.values[name][self.domains[name].index(value)]

    def left_by(self, lit: int) -> set[str]:
        """The values that a literal leaves to its name."""
        pairs = list(zip(self.values[name := self.names[abs(lit)]], self.domains[name], strict=True))
        return {value for each, value in pairs if each == lit} or {v for each, v in pairs if each != -lit}

    def literals(self, name: str, values: Collection[str]) -> list[int]:
        """Those that say that the name has one of these values."""
        pairs = list(zip(self.values[name], self.domains[name], strict=True))
        if len(values) == 1 < len(pairs):
            return [lit for lit, value in pairs if value in values]
        return [-lit for lit, value in pairs if value not in values]

    def spelled_out(self, clue: str) -> set[int]:
        """The told literals that a clue says in so many words."""
        if clue not in self._spelled:
            source = self._clues[clue]  # a rule that events have decided is not its own consequence
            is_rule = getattr(source, "file", "") or re.search(r"(?i)\bif\b", source.text)
            self._spelled[clue] = set() if is_rule else set(self._conjuncts(source.formula, 1))
        return self._spelled[clue]

    def _conjuncts(self, formula: Formula, sign: int) -> Iterator[int]:
        if isinstance(formula, Is):
            yield sign * self.value(formula.name, formula.value)
        elif isinstance(formula, Not):
            yield from self._conjuncts(formula.part, -sign)
        elif id(formula) in self._defined:
            yield sign * self._defined[id(formula)][0]
        else:
            size = len(formula.parts)
            totals = [n for n in range(size + 1) if (n in formula.totals) == (sign > 0)]
            for part in formula.parts if totals in ([0], [size]) else ():
                yield from self._conjuncts(part, 1 if totals == [size] else -1)

    def excludes(self, lit: int, other: int) -> bool:
        """Whether the background alone leads from a literal to the denial of another."""
        near = (each for each in self.watchers[abs(lit)] if each.source.kind in BACKGROUND)
        return lit != other and any(lit in each.literals and other in each.literals for each in near)

    def is_last_left(self, lit: int, source: Source) -> bool:
        """Whether a tally of the background gives the literal because all its others are ruled out."""
        near = (each for each in self.watchers[abs(lit)] if each.source is source)
        return any(lit in each.literals and (lit > 0 or each.gate == ALWAYS) for each in near)

    def name_of(self, lit: int) -> str:
        """The puzzle's unknown or statement that a literal is about, if any."""
        name = self.names.get(abs(lit), "")
        return "" if name in self.numbers else name

    def formula(self, lit: int) -> Formula:
        """What a told literal means."""
        if name := self.name_of(lit):
            values = self.values[name]
            side = lit if lit in values else -lit
            atom = Is(name, self.domains[name][values.index(side)])
            return atom if side == lit else Not(atom)
        return self.formulas[lit] if lit > 0 else Not(self.formulas[-lit])

    def ask(self, formula: Formula, title: str = "") -> int:
        """A told literal for a sentence."""
        if isinstance(formula.part if isinstance(formula, Not) else formula, Is | Defined):
            return self._literal(formula, Source("question"))
        if isinstance(formula, Not):
            return -self.ask(formula.part, title)
        assert isinstance(formula, Count)
        if not title and len(totals := _totals(formula)) == 1 and (lit := self._number(formula, totals[0])):
            return lit
        self._define(gate := self._told(formula), formula, Source("question", words=1))
        self.asked[gate] = title
        return gate

    def _number(self, count: Count, total: int) -> int:
        """The literal for that value of a number, if the count is of the same things as one."""
        parts = {self.value(each.name, each.value) for each in count.parts if isinstance(each, Is)}
        for name, literals in self.numbers.items() if len(parts) == len(count.parts) else ():
            if parts in (set(literals), {-lit for lit in literals}):
                return self.values[name][total if literals[0] in parts else len(parts) - total]
        return 0

    def cone(self, clue: str) -> set[Source]:
        """What it takes to think about one clue alone."""
        said = self.puzzle.testimony.get(clue)
        reached = [*self.sources[clue], *([self.rules[said.speaker]] if said else [])]
        cone = set(reached)
        for source in reached:
            reached += (fresh := source.rests_on - cone)
            cone |= fresh
        return cone | self.background

    @cached_property
    def is_a_game(self) -> bool:
        """Whether it has rules of its author's making: definitions, or a rulebook's facts."""
        return bool(self._defined) or any(fact.file for fact in self.puzzle.facts)

    @cached_property
    def english(self) -> Phrasing:
        """With "the thief" for "a thief" where there is just one."""
        puzzle, leads = self.puzzle, dict(self.puzzle.vocabulary.leads)
        for tally in self.tallies:
            if tally.source.kind in ("unique", "distinct") and tally.allowed == 0b10:
                atom = self.formula(tally.literals[0])
                if isinstance(atom, Is) and isinstance(name := puzzle.names[atom.name], Quality):
                    word = name.attribute if puzzle.domains[atom.name] == TRUTH_VALUES else atom.value
                    leads |= {word: "is the"} if leads.get(word) == "is a" and atom.value != "false" else {}
        return Phrasing(replace(puzzle, vocabulary=replace(puzzle.vocabulary, leads=leads)))

    @cached_property
    def background(self) -> set[Source]:
        """What goes without saying: one value to a name, and one holder of what is unique."""
        return {VALUE} | {each.source for each in self.tallies if each.source.kind in BACKGROUND}

    @cached_property
    def pivots(self) -> dict[str, list[str]]:
        """For each clue, the names that it meets twice, which its tallies alone may not see through."""
        found, distinct = {}, {each.name for each in self.puzzle.attributes if each.distinct}
        by_source = defaultdict(list)
        for tally in self.tallies:
            by_source[tally.source].append(tally)
        for clue in citable(self.puzzle):
            met, shared = Counter[str](), defaultdict[str, list[str]](list)
            for source in self.cone(clue) - self.background:
                tallies = by_source[source] if source.kind != "number" else []
                names = [n for each in tallies for n in {self.name_of(lit) for lit in each.literals} if n]
                met.update(set(names) if source.kind == "rule" else names)
            for name in met:
                if isinstance(quality := self.puzzle.names[name], Quality) and quality.attribute in distinct:
                    shared[quality.attribute].append(name)
            met.update(name for names in shared.values() if len(names) > 1 for name in names)
            said = self.puzzle.testimony.get(clue)
            if said and clue in met and clue not in names_in([said.formula]):
                del met[clue]
            own = {
                name for name in met if said and getattr(self.puzzle.names[name], "owner", "") == said.speaker
            }
            if names := sorted((n for n in met if met[n] > 1), key=lambda n: (n not in own, self.values[n])):
                found[clue] = names
        return found

    @cached_property
    def counts(self) -> list[Tally]:
        """The facts that count like things."""
        facts = (each for each in self.tallies if each.gate == ALWAYS and each.source.clues)
        named = (t for t in facts if len(t.literals) > 2 and all(map(self.name_of, t.literals)))
        return [tally for tally in named if _alike([self.formula(lit) for lit in tally.literals])]

    def among(self, name: str, values: Iterable[str]) -> int:
        """A told literal that says that the name has one of these values."""
        chosen = set(values)
        sides = [tuple(v for v in self.domains[name] if (v in chosen) is side) for side in (True, False)]
        for sign, side in zip((1, -1), sides, strict=True):
            if len(side) == 1 or (name, side) in self._pools:
                return sign * (self._pools.get((name, side)) or self.value(name, side[0]))
        formula = Count(tuple(Is(name, value) for value in sides[0]), range(1, 2))
        self._define(gate := self._told(formula), formula, VALUE)
        self.pooled[gate], self._pools[name, sides[0]] = (name, sides[0]), gate
        return gate

    def _source(self, kind: Kind, clue: str, text: str) -> Source:
        self.sources[clue].append(source := Source(kind, (clue,), clue, len(text.split()) + 4))
        return source

    def _fresh(self) -> int:
        self._variables += 1
        return self._variables

    def _told(self, formula: Formula) -> int:
        self.formulas[gate := self._fresh()] = formula
        self.told.add(gate)
        return gate

    def _declare(self, name: str, size: int) -> None:
        variables = [self._fresh() for _ in range(1 if size == 2 else size)]
        self.values[name] = (-variables[0], variables[0]) if size == 2 else tuple(variables)
        self.names |= dict.fromkeys(variables, name)
        self.told.update(variables)
        if size != 2:
            self._add(ALWAYS, variables, [1], VALUE)

    def _add(self, gate: int, literals: Sequence[int], totals: Iterable[int], source: Source) -> None:
        self.tallies.append(tally := Tally(gate, tuple(literals), sum(1 << n for n in totals), source))
        for variable in {abs(gate), *map(abs, literals)}:
            self.watchers[variable].append(tally)

    def _require(self, formula: Formula, source: Source) -> None:
        check_time()
        if type(formula) is not Count or self.only_name(formula):
            return self._define(ALWAYS, formula, source)
        totals, parts = _totals(formula), formula.parts
        if totals == [len(parts)]:
            for part in parts:
                self._require(part, source)
        elif totals in ([1], [0, 1]) and len(parts) >= len(self.puzzle.people) and _alike(parts):
            self.sources[source.about].append(unique := Source("unique", source.clues, source.about))
            self._define(ALWAYS, formula, unique)
        else:
            self._define(ALWAYS, formula, source)

    def _literal(self, formula: Formula, source: Source) -> int:
        if isinstance(formula, Is):
            return self.value(formula.name, formula.value)
        if isinstance(formula, Not):
            return -self._literal(formula.part, source)
        if not isinstance(formula, Defined):
            self._define(gate := self._fresh(), formula, source)
            return gate
        if id(formula) not in self._defined and (name := self.only_name(formula)):
            values = [value for value in self.domains[name] if holds(formula, {name: value})]
            if 0 < len(values) < len(self.domains[name]):  # just a word for some values
                self._defined[id(formula)] = self.among(name, values), VALUE
        if id(formula) not in self._defined:
            gate, own = self._defined[id(formula)] = self._told(formula), Source("definition", words=3)
            self._define(gate, Count(formula.parts, formula.totals), own)
            self.definitions[own] = gate
        gate, own = self._defined[id(formula)]
        source.rests_on.update({own} - {VALUE})
        return gate

    def _define(self, gate: int, formula: Formula, source: Source) -> None:
        if isinstance(formula, Not):
            self._define(-gate, formula.part, source)
        elif type(formula) is not Count:
            self._add(gate, [self._literal(formula, source)], [1], source)
        elif name := self.only_name(formula):
            self._one_of(gate, name, [holds(formula, {name: value}) for value in self.domains[name]], source)
        else:
            self._add(gate, [self._literal(part, source) for part in formula.parts], _totals(formula), source)

    def _one_of(self, gate: int, name: str, chosen: Sequence[bool], source: Source) -> None:
        """The gate is true if a chosen value is, and false if another is. One tally holds both ways."""
        sides = [
            [lit for lit, c in zip(self.values[name], chosen, strict=True) if c is s] for s in (True, False)
        ]
        if not all(sides):
            self._add(gate, [], [0] * bool(sides[0]), source)
        elif len(chosen) == 2:
            self._add(gate, sides[0], [1], source)
        else:
            self._add(gate, sides[0], range(1, len(sides[0]) + 1), source)
            self._add(-gate, [-lit for lit in sides[1]], range(len(sides[1])), source)

    def only_name(self, formula: Formula) -> str | None:
        """The one name that a formula speaks of, "" if it has none, or None if it has several."""
        if isinstance(formula, Is):
            return formula.name
        if isinstance(formula, Not):
            return self.only_name(formula.part)
        if id(formula) not in self._only:
            found: str | None = ""
            for name in map(self.only_name, formula.parts):
                if name is None or (name and found and name != found):
                    found = None
                    break
                found = found or name
            self._only[id(formula)] = found, formula
        return self._only[id(formula)][0]

    def _add_rules(self) -> None:
        for speaker, said in by_speaker(self.puzzle).items():
            check_time()
            source = self.rules[speaker] = Source("rule", (), speaker)
            truths, gates = [self.value(name) for name in said], list[tuple[Formula, int]]()
            for manner in (Manner.TELLS_TRUTH, Manner.LIES, Manner.ALTERNATES):
                if (formula := self.precedence.in_force(manner, speaker)) is FALSE:
                    continue
                gate = next((-gate for other, gate in gates if self._opposite(formula, other)), 0)
                self.two_sided |= {abs(gate)} - {0, ALWAYS}
                gates.append((formula, gate := gate or self._manner(formula, speaker, manner)))
                if manner is Manner.TELLS_TRUTH:
                    self.truthful[speaker] = gate
                for demand in _demands(manner, truths):
                    self._add(ALWAYS, [-gate, *demand], range(1, len(demand) + 2), source)

    def _manner(self, formula: Formula, speaker: str, manner: Manner) -> int:
        if self.only_name(formula) == "":
            return ALWAYS if holds(formula, {}) else -ALWAYS
        name = self.only_name(formula) or ""
        if name and isinstance(formula, Defined):
            return self._literal(formula, self.rules[speaker])
        for side in (True, False) if name else ():
            values = [value for value in self.domains[name] if holds(formula, {name: value}) is side]
            if len(values) == 1:
                return self.value(name, values[0]) * (1 if side else -1)
        self.manners[gate := self._told(formula)] = speaker, manner
        self._define(gate, formula, self.rules[speaker])
        return gate

    def _opposite(self, first: Formula, second: Formula) -> bool:
        domains = {name: self.domains[name] for name in names_in([first, second])}
        if prod(map(len, domains.values())) > _TABLE:
            return False
        worlds = (dict(zip(domains, values, strict=True)) for values in product(*domains.values()))
        return all(holds(first, world) != holds(second, world) for world in worlds)

    def _add_numbers(self) -> None:
        """Where several clues count the same things, how many there are is an unknown of its own."""
        counting: dict[frozenset[int], list[Tally]] = defaultdict(list)
        for tally in self.tallies:
            variables = frozenset(map(abs, tally.literals))
            if len(variables) == len(tally.literals) in _NUMBERED and variables <= self.names.keys():
                counting[variables] += [tally] * (tally.source.kind in ("fact", "unique", "statement"))
        for tallies in counting.values():
            literals = tallies[0].literals if tallies else ()
            sides = [set(literals), {-lit for lit in literals}]
            tallies = [each for each in tallies if set(each.literals) in sides]
            parts, size = tuple(map(self.formula, literals)), len(literals)
            if len({each.source for each in tallies}) < 2 or not _alike(parts):
                continue
            name = f"\0{len(self.numbers)}"  # no name of the puzzle's is spelled so
            self.numbers[name], self.domains[name] = literals, tuple(map(str, range(size + 1)))
            self._declare(name, size + 1)
            source = Source("number", (), name, 6)
            for total, lit in enumerate(self.values[name]):
                self.formulas[lit] = Count(parts, range(total, total + 1))
                self._add(lit, literals, [total], source)
            for gate, counted, allowed, owner in tallies:
                chosen = [bool(allowed >> total & 1) for total in range(size + 1)]
                self._one_of(gate, name, chosen if set(counted) == sides[0] else chosen[::-1], owner)
            for tally in tallies:
                if tally.source.kind == "statement":
                    self._set_apart(tally)

    def _set_apart(self, tally: Tally) -> None:
        """Give a tally a source of its own, so that its statement can be judged by the number alone."""
        twin = tally._replace(source=replace(tally.source))
        self.sources[twin.source.about].append(twin.source)
        self.recounts.add(twin.source)
        for tallies in (self.tallies, *(self.watchers[abs(lit)] for lit in (tally.gate, *tally.literals))):
            tallies[:] = [twin if each is tally else each for each in tallies]


def _totals(count: Count) -> list[int]:
    return [total for total in range(len(count.parts) + 1) if total in count.totals]


def _alike(parts: Sequence[Formula]) -> bool:
    """Whether the parts give one value to different names."""
    atoms = [part for part in parts if isinstance(part, Is)]
    return len({atom.name for atom in atoms}) == len(parts) > 1 == len({atom.value for atom in atoms})


def _demands(manner: Manner, truths: list[int]) -> Iterator[list[int]]:
    if manner is Manner.ALTERNATES:
        yield from ([sign * a, sign * b] for a, b in pairwise(truths) for sign in (1, -1))
    else:
        yield from ([-truth if manner is Manner.LIES else truth] for truth in truths)
