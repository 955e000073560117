"""The three ways to find who is a wolf in every world of a game. docs/werewolf.md proves the graph rule."""

import numpy as np

from reason_engine.deadline import check_time
from reason_engine.errors import VerificationError
from reason_engine.scale.game import Flags, Game, GameValues, Players


def solved(game: Game, method: str, solver: str | None, verify: bool) -> GameValues:
    if method != "array":
        game.check_size()
    by_rule = _by_array if method == "array" else _by_graph
    wolves = _by_sat(game, solver) if method == "sat" else by_rule(game)
    if verify and _by_walk(game.targets.tolist(), game.accuses.tolist()) != wolves.tolist():
        raise VerificationError(f"the {method} method and a direct search find different wolves")
    check_time()
    return GameValues(game, wolves)


def _by_sat(game: Game, solver: str | None) -> Flags:
    """Variable i says that player i is a wolf. Each is a wolf, or what they say is true."""
    from reason_engine.scale.preprocess import backbone_of_pairs

    players = np.arange(1, len(game.targets) + 1)
    claims = np.where(game.accuses, game.targets + 1, -game.targets - 1)
    forced = backbone_of_pairs(np.array([players, claims]), len(players), solver)
    return np.isin(players, forced, kind="table")


def _by_graph(game: Game) -> Flags:
    """From the strongly connected components."""
    import networkx as nx

    targets, accuses = game.targets.tolist(), game.accuses.tolist()
    graph: nx.DiGraph[int] = nx.DiGraph()
    for player, target in enumerate(targets):
        check_time()
        graph.add_edge(player, target)
    wolves = []
    for component in nx.strongly_connected_components(graph):
        check_time()
        accused = [targets[player] for player in component if accuses[player]]
        if len(accused) == 1 and accused[0] in component:
            wolves.append(accused[0])
    for wolf in wolves:  # the list grows; each player vouches at most once, so is met at most once
        wolves += [player for player in graph.predecessors(wolf) if not accuses[player]]
    flags = np.zeros(len(targets), np.bool_)
    flags[wolves] = True
    return flags


def _by_array(game: Game) -> Flags:
    """By pointer jumping along the chains of vouching."""
    accusers = np.flatnonzero(game.accuses)
    accused = game.targets.take(accusers)
    flags = np.zeros(len(game.targets), np.bool_)
    ends = _follow(game.targets, game.accuses)
    caught = accused.compress(ends.take(accused) == accusers)
    if not len(caught):
        return flags
    flags[caught] = True
    if not (flags.take(game.targets) & ~game.accuses).any():
        return flags
    return flags.take(_follow(game.targets, game.accuses | flags))


def _follow(targets: Players, stops: Flags) -> Players:
    """For each player, the first one who `stops` on the way along `targets`, if there is any."""
    ends, stoppers = targets.copy(), np.flatnonzero(stops)
    ends[stoppers] = stoppers
    spare = np.empty_like(ends)
    arrived, jumps = len(stoppers), 0
    while 0 < arrived < len(ends):
        for _ in range(3):  # each jump doubles the distance; look up only now and then
            ends.take(ends, out=spare, mode="wrap")
            ends, spare = spare, ends
        before, arrived, jumps = arrived, int(np.count_nonzero(stops.take(ends))), jumps + 3
        if arrived == before or 1 << jumps >= len(ends):  # the rest go round in circles
            break
    return ends


def _by_walk(targets: list[int], accuses: list[bool]) -> list[bool]:
    """For `verify`: try each player as a villager, from the rules of the game and without looking for cycles.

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
    return found
