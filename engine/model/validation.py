"""The one check that a puzzle's parts fit together. Code that comes after it takes that for granted."""

from collections.abc import Iterable
from weakref import WeakValueDictionary

from reason_engine.errors import InputError
from reason_engine.model.formula import Formula, Is, Not
from reason_engine.model.puzzle import Puzzle

_PASSED = WeakValueDictionary[int, Puzzle]()  # by id, as hashing a puzzle would cost what checking it does


def validate(puzzle: Puzzle, *sentences: Formula) -> None:
    """Raise `InputError` unless the puzzle, and these formulas about it, are sound. It is checked once."""
    if id(puzzle) not in _PASSED:
        _check_declarations(puzzle)
        _check_atoms(puzzle, [each.formula for part in (puzzle.facts, puzzle.statements) for each in part])
        _check_atoms(puzzle, [formula for each in puzzle.questions for _, formula in each.options])
        if puzzle.statements:  # or else the rules bear on nothing
            _check_atoms(puzzle, [rule.covers(puzzle.statements[0].speaker) for rule in puzzle.rules])
        _PASSED[id(puzzle)] = puzzle
    if any(isinstance(each, str) for each in sentences):
        raise TypeError("expected a formula: make one from text with parse_sentence(puzzle, text)")
    _check_atoms(puzzle, sentences)


def _check_declarations(puzzle: Puzzle) -> None:
    for unknown in (*puzzle.attributes, *puzzle.unknowns):
        if not unknown.values:
            raise InputError(f"{unknown.name} has no values")
        if len(set(unknown.values)) < len(unknown.values):
            raise InputError(f"{unknown.name} has the same value twice")
    people = set(puzzle.people)
    size = len(people) * len(puzzle.attributes) + len(puzzle.unknowns) + len(puzzle.statements)
    if len(people) < len(puzzle.people) or len(puzzle.domains) < size:
        raise InputError("two people, unknowns or statements of the puzzle have the same name")
    for statement in puzzle.statements:
        if statement.speaker not in people:
            raise InputError(f"the speaker {statement.speaker!r} is not one of the puzzle's people")


def _check_atoms(puzzle: Puzzle, formulas: Iterable[Formula]) -> None:
    domains, nodes, seen = puzzle.domains, list(formulas), set[int]()
    for node in nodes:  # the list grows
        if isinstance(node, Is):
            if node.value not in domains.get(node.name, ()):
                raise InputError(f"the puzzle has no {node.name!r} that can be {node.value!r}")
        elif isinstance(node, Not):
            nodes.append(node.part)
        elif (parts := id(node.parts)) not in seen:
            seen.add(parts)
            nodes += node.parts
