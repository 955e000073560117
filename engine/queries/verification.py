"""Check an answer by a route that shares as little as it can with the one that found it."""

from collections.abc import Mapping, Sequence

from reason_engine.errors import VerificationError
from reason_engine.model.evaluation import is_world
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.naive import NaiveEncoding
from reason_engine.queries.replies import Reply
from reason_engine.sat.solver import Solver


def verify_puzzle(
    puzzle: Puzzle,
    possible: Mapping[str, tuple[str, ...]] | None,
    answers: Sequence[Reply],
    first_solver: str | None,
) -> None:
    """Collect worlds from the naive encoding, on a second solver, until it has no new value to show.

    `possible` is None if the answer was that there is no world. Each world is checked against the puzzle
    itself, not its clauses.
    """
    naive = NaiveEncoding(puzzle)
    options = [
        (answer, option, naive.literal(formula))
        for question, answer in zip(puzzle.questions, answers, strict=True)
        for option, formula in question.options
    ]
    with Solver("glucose4" if first_solver == "minisat22" else "minisat22") as solver:
        solver.declare(naive.variables)
        solver.add(naive.clauses)
        if solver.solve() != (possible is not None):
            raise VerificationError("the two encodings disagree on whether there is a world")
        if possible is None:
            return
        for answer, option, lit in options:
            found = solver.solve([lit]), not solver.solve([-lit])
            if found != (option in answer.possible, option in answer.certain):
                raise VerificationError(f"the two encodings disagree on {answer.question}")
        unseen = {pair: variable for pair, variable in naive.variable.items() if pair[0] in possible}
        for (name, value), variable in list(unseen.items()):
            if (name, value) in unseen and solver.solve([variable]):
                model = solver.model()
                world = dict(pair for pair, each in naive.variable.items() if model[each] > 0)
                if not is_world(puzzle, world):
                    raise VerificationError("a model of the naive encoding breaks the puzzle")
                unseen = {pair: each for pair, each in unseen.items() if model[each] < 0}
                solver.prefer([each for (other, v), each in unseen.items() if v in possible[other]])
            if ((name, value) in unseen) == (value in possible[name]):
                raise VerificationError(f"the two encodings disagree on whether {name} can be {value}")
