"""Check an answer by a route that shares as little as it can with the one that found it."""

from itertools import pairwise

from reason_engine.circuit import Circuit
from reason_engine.compiler import Encoding
from reason_engine.errors import VerificationError
from reason_engine.formula import World, holds
from reason_engine.model import Manner, Puzzle, RuleBook, by_speaker
from reason_engine.sat import CircuitSolver
from reason_engine.solving import Possible


def verify_puzzle(puzzle: Puzzle, possible: Possible, has_world: bool, first_solver: str | None) -> None:
    """Collect worlds from a second solver, on plain clauses, until it has no new value to show.

    Each world is checked against the puzzle itself, not its clauses.
    """
    encoding = Encoding(puzzle, Circuit())
    unseen = {(name, value) for name, values in puzzle.domains.items() for value in values}
    with CircuitSolver(
        encoding.circuit, "glucose4" if first_solver == "minisat22" else "minisat22"
    ) as solver:
        _expect(solver.solve() == has_world, "the solvers disagree on whether there is a world")
        for name, values in puzzle.domains.items() if has_world else ():
            for value in values:
                if (name, value) in unseen and solver.solve([encoding.value(name, value)]):
                    world = encoding.world(solver.model())
                    _expect(is_world(puzzle, world), "a model of the clauses breaks the puzzle")
                    unseen -= world.items()
                    solver.prefer([encoding.value(each, v) for each, v in unseen if v in possible[each]])
                agreed = ((name, value) not in unseen) == (value in possible[name])
                _expect(agreed, f"the solvers disagree on whether {name} can be {value}")


def is_world(puzzle: Puzzle, world: World) -> bool:
    """Whether these values obey the declarations, the facts, the statements' words and the rules."""
    tallies: dict[int, int] = {}
    for attribute in puzzle.attributes:
        taken = {world[f"{person}.{attribute.name}"] for person in puzzle.people}
        if attribute.distinct and len(taken) < len(puzzle.people):
            return False
    truth = {name: holds(each.formula, world, tallies) for name, each in puzzle.testimony.items()}
    if any(true != (world[name] == "true") for name, true in truth.items()):
        return False
    book = RuleBook(puzzle.rules)
    for speaker, names in by_speaker(puzzle).items():
        said = [truth[name] for name in names]
        rules = (puzzle.rules[index] for index in book.indexes(speaker))
        obeyed = {
            Manner.TELLS_TRUTH: all(said),
            Manner.LIES: not any(said),
            Manner.ALTERNATES: all(a != b for a, b in pairwise(said)),
            Manner.MAY_LIE: True,
        }
        if not next((obeyed[rule.manner] for rule in rules if holds(rule.covers(speaker), world)), True):
            return False
    return all(holds(fact.formula, world, tallies) for fact in puzzle.facts)


def verify_game(targets: list[int], accuses: list[bool], wolves: list[bool]) -> None:
    """Try each player as a villager, from the rules of the game and without looking for cycles.

    A villager makes villagers of everyone down the chain of vouching, as far as an accuser. That
    fails exactly when the accused is on the chain. So walk back from each accuser, and carry along
    whether the accused has been passed.
    """
    backers: dict[int, list[int]] = {}
    for player, target in enumerate(targets):
        if not accuses[player]:
            backers.setdefault(target, []).append(player)
    found = [False] * len(targets)
    stack = [(player, targets[player], False) for player in range(len(targets)) if accuses[player]]
    while stack:
        player, accused, passed = stack.pop()
        found[player] = passed = passed or player == accused
        stack += [(backer, accused, passed) for backer in backers.get(player, ())]
    _expect(found == wolves, "the graph rule and a direct search find different wolves")


def _expect(condition: bool, otherwise: str) -> None:
    if not condition:
        raise VerificationError(f"verification failed: {otherwise}. Please report this, with the input")
