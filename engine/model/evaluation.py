"""What is true in one world, straight from the definitions.

>>> holds(Not(Is("Ann.role", "wolf")), {"Ann.role": "villager"})
True
"""

from itertools import pairwise

from reason_engine.model.formula import Formula, Is, Not, World
from reason_engine.model.names import key
from reason_engine.model.puzzle import Manner, Puzzle, by_speaker
from reason_engine.model.rules import Precedence


def holds(formula: Formula, world: World, tallies: dict[int, int] | None = None) -> bool:
    """Pass one `tallies` dict for one world to add up each shared count once."""
    if isinstance(formula, Is):
        return world[formula.name] == formula.value
    if isinstance(formula, Not):
        return not holds(formula.part, world, tallies)
    if tallies is None:
        tallies = {}
    if id(formula.parts) not in tallies:
        tallies[id(formula.parts)] = sum([holds(part, world, tallies) for part in formula.parts])
    return tallies[id(formula.parts)] in formula.totals


def is_world(puzzle: Puzzle, world: World) -> bool:
    """Whether these values obey the declarations, the facts, the statements' words and the rules."""
    tallies: dict[int, int] = {}
    for attribute in puzzle.attributes:
        taken = {world[key(person, attribute.name)] for person in puzzle.people}
        if attribute.distinct and len(taken) < len(puzzle.people):
            return False
    truth = {name: holds(each.formula, world, tallies) for name, each in puzzle.testimony.items()}
    if any(true != (world[name] == "true") for name, true in truth.items()):
        return False
    precedence = Precedence(puzzle.rules)
    for speaker, names in by_speaker(puzzle).items():
        said = [truth[name] for name in names]
        rules = (puzzle.rules[index] for index in precedence.indexes(speaker))
        obeyed = {
            Manner.TELLS_TRUTH: all(said),
            Manner.LIES: not any(said),
            Manner.ALTERNATES: all(a != b for a, b in pairwise(said)),
            Manner.MAY_LIE: True,
        }
        if not next((obeyed[rule.manner] for rule in rules if holds(rule.covers(speaker), world)), True):
            return False
    return all(holds(fact.formula, world, tallies) for fact in puzzle.facts)
