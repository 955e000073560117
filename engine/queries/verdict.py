"""What is forced and what is open, by the method that suits the puzzle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from reason_engine.deadline import time_limit
from reason_engine.errors import InputError, Problem
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.replies import Reply, reply
from reason_engine.queries.selection import selected

if TYPE_CHECKING:  # NumPy, networkx and PySAT are imported only by the method that needs them
    from reason_engine.scale.game import Game

Method: TypeAlias = Literal["auto", "sat", "graph", "array"]
Status: TypeAlias = Literal["unique", "open", "impossible"]
Case: TypeAlias = "Puzzle | Game"  # what a file holds: a werewolf game stays in its compact form
Possible: TypeAlias = Mapping[str, tuple[str, ...]]

# Players in all the games of a file. docs/performance.md has the measurements behind these.
SAT_UP_TO = 1_000
GRAPH_UP_TO = 10_000
_DICT_UP_TO = 10_000  # players; so far, callers of the SAT method can count on a plain dict


@dataclass(frozen=True)
class Verdict:
    """`possible` gives, in sorted order, the values that each unknown and statement has in some world.

    It is empty when there is no world. `answers` has a reply to each of the puzzle's questions.
    """

    status: Status
    possible: Possible
    method: str
    answers: tuple[Reply, ...] = field(default=(), kw_only=True)

    @property
    def forced(self) -> dict[str, str]:
        """The names that have the same value in every world."""
        return {name: values[0] for name, values in self.possible.items() if len(values) == 1}


def solve(
    puzzle: Puzzle,
    *,
    method: Method = "auto",
    solver: str | None = None,
    verify: bool = False,
    over: Iterable[str] | None = None,
    timeout: float | None = None,
) -> Verdict:
    """Find every value that is possible. With `verify`, check the result by an independent route.

    With `over`, or else the puzzle's `show`, the verdict is about those attributes and unknowns alone.
    """
    if method not in get_args(Method):
        raise InputError(f"unknown method {method!r}: choose from {', '.join(get_args(Method))}")
    with time_limit(timeout):
        games_only = method in ("graph", "array")
        if over is None and (games_only or (puzzle.format == "werewolf" and len(puzzle.people) > SAT_UP_TO)):
            from reason_engine.scale.game import Game

            if game := Game.of(puzzle):
                return solve_case(game, method, solver, verify)
        if games_only:
            cause = f"the {method} method covers only the werewolf format, with nothing assumed or left out"
            raise InputError(Problem(cause, hint="Use the method auto or sat."))
        return _by_sat(
            puzzle, solver, verify, selected(puzzle, over) if over is not None or puzzle.shown else None
        )


def solve_case(case: Case, method: Method, solver: str | None, verify: bool) -> Verdict:
    """As `solve`. Only a small game becomes a `Puzzle`."""
    if isinstance(case, Puzzle):
        return solve(case, method=method, solver=solver, verify=verify)
    from reason_engine.scale.methods import solved

    if method == "auto":
        players = len(case.targets) * case.games
        method = "sat" if players <= SAT_UP_TO or solver else "graph" if players <= GRAPH_UP_TO else "array"
    if method == "sat" and len(case.targets) <= SAT_UP_TO:
        return _by_sat(case.puzzle(), solver, verify)
    values = solved(case, method, solver, verify)
    status: Status = "unique" if values.wolf_count == len(case.targets) else "open"
    small = method == "sat" and len(case.targets) <= _DICT_UP_TO
    return Verdict(status, values.as_dict() if small else values, method)


def _by_sat(puzzle: Puzzle, solver: str | None, verify: bool, names: list[str] | None = None) -> Verdict:
    from reason_engine.compile.circuit import Circuit
    from reason_engine.compile.passes import encode, quickest
    from reason_engine.sat.backbone import backbone
    from reason_engine.sat.cnf import Cnf
    from reason_engine.sat.solver import DEFAULT_SOLVER, counts_natively

    circuit = Circuit(counts_natively(solver or DEFAULT_SOLVER))
    encoding = encode(puzzle, circuit, quickest(puzzle))
    options = [[encoding.literal(formula) for _, formula in each.options] for each in puzzle.questions]
    shown = encoding.variables(names)
    wanted = sorted({*shown, *(abs(lit) for lits in options for lit in lits)})
    bounds = circuit.take_bounds()  # first, as this may add clauses
    cnf = Cnf(circuit.variables, circuit.definitions + circuit.clauses, bounds, circuit.sums)
    forced = backbone(cnf, wanted, solver or DEFAULT_SOLVER)
    possible = None if forced is None else encoding.possible(forced)
    if possible and names is not None:
        possible = {name: possible[name] for name in names}
    truths = {sign * lit: sign > 0 for lit in (forced if options else None) or () for sign in (1, -1)}
    answers = tuple(
        reply(puzzle, question, None if forced is None else [truths.get(lit) for lit in lits])
        for question, lits in zip(puzzle.questions, options, strict=True)
    )
    if verify:
        from reason_engine.queries.verification import verify_puzzle

        verify_puzzle(puzzle, possible, answers, solver)
    settled = forced is not None and (len(forced) == len(wanted) or {*map(abs, forced)}.issuperset(shown))
    status: Status = "impossible" if forced is None else "unique" if settled else "open"
    return Verdict(status, possible or {}, "sat", answers=answers)
