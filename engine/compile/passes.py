"""The compiler: a list of named passes for each use.

A pass adds to an `Encoding`. After each piece of work, it yields the origin of the clauses that it asserted.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from reason_engine.compile.circuit import Circuit
from reason_engine.compile.distribution import equivalence
from reason_engine.compile.encoding import Encoding, Origin
from reason_engine.deadline import check_time
from reason_engine.model.formula import TRUE, Count
from reason_engine.model.names import key
from reason_engine.model.puzzle import Manner, Puzzle, Rule, by_speaker, numbered_facts
from reason_engine.model.rules import Precedence, honesty
from reason_engine.model.validation import validate

Pass: TypeAlias = Callable[[Encoding], Iterable[Origin]]


def encode(puzzle: Puzzle, circuit: Circuit, passes: Sequence[Pass]) -> Encoding:
    validate(puzzle)
    encoding = Encoding(puzzle, circuit)
    origins = encoding.origins
    for each in passes:
        for origin in each(encoding):
            origins += [origin] * (len(circuit.clauses) - len(origins))
            check_time()
    return encoding


def number_unknowns(encoding: Encoding) -> Iterable[Origin]:
    """The unknowns get the first variables, attribute by attribute."""
    puzzle = encoding.puzzle
    columns = [([key(who, each.name) for who in puzzle.people], each) for each in puzzle.attributes]
    for names, unknown in [*columns, *(([each.name], each) for each in puzzle.unknowns)]:
        width = 1 if len(unknown.values) == 2 else len(unknown.values)
        encoding.first.update(zip(names, encoding.circuit.block(width * len(names))[::width], strict=True))
    return ()


def restrict_values(encoding: Encoding) -> Iterator[Origin]:
    """Each unknown has one value, and a distinct attribute gives none to two people."""
    puzzle, circuit = encoding.puzzle, encoding.circuit
    for name, values in puzzle.domains.items():
        if len(values) != 2:
            circuit.declare(encoding.values(name), range(1, 2))
            circuit.families.add_unknown(encoding.values(name))
            yield Origin("one value", name)
    for attribute in puzzle.attributes:
        # Solvers are slow to find the pigeonhole principle, so its consequences are stated.
        spare = len(attribute.values) - len(puzzle.people)
        totals = range(0) if spare < 0 else range(1, 2) if spare == 0 else range(2)
        for value in attribute.values if attribute.distinct else ():
            holders = [encoding.value(key(person, attribute.name), value) for person in puzzle.people]
            circuit.declare(holders, totals)
            yield Origin("distinct", attribute.name)


def number_statements(encoding: Encoding) -> Iterable[Origin]:
    """Each statement gets a variable of its own, so that its truth can be cut loose from its words."""
    testimony = encoding.puzzle.testimony
    encoding.first.update(zip(testimony, encoding.circuit.block(len(testimony)), strict=True))
    return ()


def equate_statements_with_speakers(encoding: Encoding) -> Iterable[Origin]:
    """Among knights and knaves a statement is its speaker's own literal, which replaces the rules."""
    honest = honesty(encoding.puzzle)
    assert honest
    for name, statement in encoding.puzzle.testimony.items():
        encoding.first[name] = encoding.value(key(statement.speaker, honest[0]), honest[1])
    return ()


def assert_facts(encoding: Encoding) -> Iterator[Origin]:
    """A conjunction is asserted part by part. One that an earlier fact has too is not opened again."""
    circuit, opened = encoding.circuit, dict[int, str]()  # by the id of the parts, the fact that did
    for name, fact in numbered_facts(encoding.puzzle).items():
        stack = [fact.formula]
        while stack:
            if not isinstance(formula := stack.pop(), Count):
                circuit.clauses.append([encoding.literal(formula)])
            elif formula.totals != range(len(formula.parts), len(formula.parts) + 1):
                circuit.require(encoding.view(formula.parts), formula.totals)
            elif id(formula.parts) not in opened:
                opened[id(formula.parts)] = name
                stack += formula.parts[::-1]
            elif opened[id(formula.parts)] != name:
                circuit.clauses.append([encoding.literal(formula)])
        yield Origin("fact", name)


def bind_statements(encoding: Encoding) -> Iterator[Origin]:
    """A statement is the literal of its words. If it has a variable already, two clauses tie them."""
    for name, statement in encoding.puzzle.testimony.items():
        meaning = encoding.literal(statement.formula)
        if (truth := encoding.first.setdefault(name, meaning)) != meaning:
            encoding.circuit.clauses += (-truth, meaning), (truth, -meaning)
        yield Origin("statement", name)


def distribute_statements(encoding: Encoding) -> Iterator[Origin]:
    """Tie each statement's literal to its words without gates, which takes a third of the time to search."""
    for name, statement in encoding.puzzle.testimony.items():
        encoding.circuit.clauses += equivalence(encoding.first[name], statement.formula, encoding.literal)
        yield Origin("statement", name)


def apply_rules(encoding: Encoding) -> Iterator[Origin]:
    """One clause for each demand of a rule: it is met, or the rule does not apply to the speaker."""
    puzzle, circuit = encoding.puzzle, encoding.circuit
    precedence, covered = Precedence(puzzle.rules), [list[tuple[str, list[str]]]() for _ in puzzle.rules]
    for speaker, said in by_speaker(puzzle).items():
        for index in precedence.indexes(speaker):
            covered[index].append((speaker, said))

    def misses(rule: Rule, person: str) -> list[int]:
        literals = [-encoding.value(key(person, name), value) for name, value in rule.being]
        return literals if rule.when is TRUE else [*literals, -encoding.literal(rule.when)]

    for index, rule in enumerate(puzzle.rules):
        for speaker, said in covered[index] if rule.manner is not Manner.MAY_LIE else ():
            escapes = misses(rule, speaker)
            for rival in precedence.rivals(index, speaker) if index else ():
                if rival.manner is not rule.manner:
                    escapes.append(-circuit.any_of(misses(rival, speaker)))
            for name, demand in _demands(rule.manner, said, encoding.first):
                circuit.clauses.append((*escapes, *demand))
                yield Origin("rule", name, rule)


def _demands(manner: Manner, said: list[str], truth: dict[str, int]) -> list[tuple[str, tuple[int, ...]]]:
    """What a manner asks of one person's statements, as clauses, each with the statement that it is for."""
    if manner is Manner.ALTERNATES:
        return [(b, (sign * truth[a], sign * truth[b])) for sign in (1, -1) for a, b in pairwise(said)]
    return [(name, (-truth[name] if manner is Manner.LIES else truth[name],)) for name in said]


_DECLARATIONS: list[Pass] = [number_unknowns, restrict_values]
PLAIN: list[Pass] = [*_DECLARATIONS, assert_facts, bind_statements, apply_rules]
SEPARATE: list[Pass] = [*_DECLARATIONS, number_statements, assert_facts, bind_statements, apply_rules]
DIRECT: list[Pass] = [*_DECLARATIONS, equate_statements_with_speakers, assert_facts, distribute_statements]


def quickest(puzzle: Puzzle) -> list[Pass]:
    """The passes for a use that only searches, and does not read the clauses."""
    return DIRECT if honesty(puzzle) else PLAIN
