"""Find the fewest facts and statements that clash.

Shrinking a core gives a good answer. Then look for a smaller one, as far as a budget allows: guess a set;
if it has a model, every later guess must take something that this model breaks (implicit hitting sets).
"""

from reason_engine.explaining.theory import Theory
from reason_engine.sat.mus import shrink
from reason_engine.sat.solver import Solver

_EFFORT = 40_000  # guesses times the size of the puzzle
_GUESSES = 600


def fewest(theory: Theory) -> list[int]:
    """The switches of a conflict, in a puzzle that has no world."""
    switches = list(theory.items)  # variable n of the guesser chooses switch n - 1
    budget = min(_GUESSES, _EFFORT // (1 + len(switches) + len(theory.puzzle.domains)))
    theory.prefer(switches)
    best, lessons = shrink(theory, [], switches), list[list[int]]()
    for size in range(len(best) if budget else 0):
        with Solver() as guesser:
            guesser.declare(len(switches))
            guesser.add(lessons, [(range(1, len(switches) + 1), size)])
            while (found := guesser.attempt((), 2_000)) and len(lessons) < budget:
                chosen = [switches[lit - 1] for lit in guesser.model() if lit > 0]
                if not theory.solve(chosen):
                    return chosen
                model = theory.model()
                lessons.append([n for n, switch in enumerate(switches, 1) if model[switch] < 0])
                guesser.add(lessons[-1:])
        if found is not False:
            break
    return best
