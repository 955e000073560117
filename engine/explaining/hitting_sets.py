"""Find the fewest facts and statements that, with what is known, prove any one of some literals.

Shrinking a few cores gives a good answer. Then look for a smaller one, as far as a budget allows:
guess a set and a goal; if a model has the set but not the goal, every later guess must take
something that this model breaks, or a goal that it has (implicit hitting sets).
"""

from collections.abc import Sequence

from reason_engine.explaining.theory import Theory
from reason_engine.sat.mus import core, shrink
from reason_engine.sat.solver import Solver

_SHRUNK = 4  # cores
_EFFORT = 40_000  # guesses times the size of the puzzle
_GUESSES = 600


def fewest(theory: Theory, known: Sequence[int], goals: Sequence[int]) -> tuple[int, list[int]]:
    """A goal, and the switches that prove it. Each goal must follow when all of them are on."""
    switches = list(theory.items)
    budget = min(_GUESSES, _EFFORT // (1 + len(switches) + len(theory.puzzle.domains)))
    theory.prefer(switches)
    cores = [(goal, core(theory, [*known, -goal], switches) or []) for goal in goals[: 4 * budget + 1]]
    cores.sort(key=lambda pair: len(pair[1]))
    shrunk = [(goal, shrink(theory, [*known, -goal], found)) for goal, found in cores[:_SHRUNK]]
    best = min(shrunk, key=lambda pair: len(pair[1]))

    choices = [*switches, *goals]  # variable n of the guesser chooses item n - 1 of these
    lessons = [list(range(len(switches) + 1, len(choices) + 1))]
    for size in range(len(best[1]) if budget else 0):
        with Solver() as guesser:
            guesser.declare(len(choices))
            guesser.add(lessons, [(range(1, len(switches) + 1), size), (lessons[0], 1)])
            while (found := guesser.attempt((), 2_000)) and len(lessons) <= budget:
                *chosen, goal = [choices[lit - 1] for lit in guesser.model() if lit > 0]
                if not theory.solve([*known, -goal, *chosen]):
                    return goal, chosen
                model = theory.model()
                numbered = enumerate(choices, 1)
                lessons.append([n for n, lit in numbered if (model[abs(lit)] == lit) == (n > len(switches))])
                guesser.add(lessons[-1:])
        if found is not False:
            break
    return best
