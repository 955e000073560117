"""What is forced and what is open, by the method that suits the puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from reason_engine.bulk import Columns
from reason_engine.errors import InputError, Problem
from reason_engine.model import Puzzle

if TYPE_CHECKING:  # NumPy, networkx and PySAT are imported only by the method that needs them
    from reason_engine.game import Game

Method: TypeAlias = Literal["auto", "sat", "graph", "array"]
Status: TypeAlias = Literal["unique", "open", "impossible"]
Possible: TypeAlias = Mapping[str, tuple[str, ...]]

# Players in all the games of a file. docs/performance.md has the measurements behind these.
SAT_UP_TO = 1_000
GRAPH_UP_TO = 10_000
_LAZY_FROM = 20_000  # names


@dataclass(frozen=True)
class Verdict:
    """`possible` gives, in sorted order, the values that each unknown and statement has in some world.

    It is empty when there is no world.
    """

    status: Status
    possible: Possible
    method: str

    @property
    def forced(self) -> dict[str, str]:
        """The names that have the same value in every world."""
        return {name: values[0] for name, values in self.possible.items() if len(values) == 1}


def solve(
    puzzle: Puzzle, *, method: Method = "auto", solver: str | None = None, verify: bool = False
) -> Verdict:
    """Find every value that is possible. With `verify`, check the result by an independent route."""
    if method not in get_args(Method):
        raise InputError(f"unknown method {method!r}: choose from {', '.join(get_args(Method))}")
    large_game = puzzle.format == "werewolf" and len(puzzle.people) > SAT_UP_TO and solver is None
    if method in ("graph", "array") or (method == "auto" and large_game):
        from reason_engine.game import Game

        if game := Game.of(puzzle):
            return solve_game(game, method=method, verify=verify)
        if method != "auto":
            cause = f"the {method} method covers only the werewolf format, with nothing assumed"
            raise InputError(Problem(cause, hint="Use the method auto or sat."))
    verdict = _by_sat(puzzle, solver)
    if verify:
        from reason_engine.verification import verify_puzzle

        verify_puzzle(puzzle, verdict.possible, verdict.status != "impossible", solver)
    return verdict


def solve_game(game: "Game", *, method: Method, solver: str | None = None, verify: bool = False) -> Verdict:
    """Solve a werewolf game without building a `Puzzle`, unless the method needs one."""
    from reason_engine.game import GameValues

    if method == "auto":
        players = len(game.targets) * game.games
        method = "sat" if players <= SAT_UP_TO or solver else "graph" if players <= GRAPH_UP_TO else "array"
    if method == "sat":
        return solve(game.puzzle(), method="sat", solver=solver, verify=verify)
    values = GameValues(game, game.wolves_by_graph() if method == "graph" else game.wolves_by_array())
    if verify:
        from reason_engine.verification import verify_game

        verify_game(game.targets.tolist(), game.accuses.tolist(), values.wolves.tolist())
    return Verdict("unique" if values.wolf_count == len(game.targets) else "open", values, method)


def _by_sat(puzzle: Puzzle, solver: str | None) -> Verdict:
    from reason_engine.backbone import backbone
    from reason_engine.circuit import TableCircuit
    from reason_engine.compiler import Encoding
    from reason_engine.packing import Rows
    from reason_engine.parts import Cnf
    from reason_engine.sat import DEFAULT_SOLVER, counts_natively

    circuit = TableCircuit(counts_natively(solver or DEFAULT_SOLVER))
    encoding = Encoding(puzzle, circuit, direct=True)
    bounds = circuit.take_bounds()
    wanted = encoding.variables()
    cnf = Cnf(circuit.variables, Rows(circuit.definitions + circuit.clauses, circuit.tables), bounds)
    forced = backbone(cnf, wanted, solver or DEFAULT_SOLVER)
    if forced is None:
        return Verdict("impossible", {}, "sat")
    possible = Columns(lambda: puzzle.domains, encoding.possible(forced))
    status: Status = "unique" if len(forced) == len(wanted) else "open"
    return Verdict(status, possible if len(possible) > _LAZY_FROM else dict(possible), "sat")
