"""The excerpt of a plain werewolf game that shows why one player is a wolf, straight from its arrays.

The player's vouching leads, link by link, to an accuser whose target is on the way. Each link is needed.
"""

from dataclasses import replace

import numpy as np

from reason_engine.model.formula import Is, implies
from reason_engine.model.names import fact_key, key
from reason_engine.model.puzzle import Fact, Puzzle, Statement
from reason_engine.scale.excerpt import ENDS, LONG
from reason_engine.scale.game import ROLES, Game


def trail(game: Game, wolf: int) -> tuple[Puzzle, dict[str, list[str]]]:
    """As `excerpt` gives it. Players count from 0, and this one must be forced."""
    targets, accuses, way = game.targets.tolist(), game.accuses.tolist(), [wolf]
    while not accuses[way[-1]]:
        way.append(targets[way[-1]])
    accused, names = way.index(targets[way[-1]]), [str(player + 1) for player in way]
    spans = [(start + ENDS, stop - ENDS) for start, stop in ((0, accused), (accused, len(way) - 1))]
    spans = [(start, stop) for start, stop in spans if stop - start >= LONG]
    edges = [0, *(edge for span in spans for edge in span), len(way)]
    kept = [
        place for start, stop in zip(edges[::2], edges[1::2], strict=True) for place in range(start, stop)
    ]

    def claim(place: int, role: str = ROLES[0]) -> Is:
        return Is(key(names[place], "role"), role)

    def said(place: int) -> Statement:
        about, role = (place + 1, ROLES[0]) if place + 1 < len(way) else (accused, ROLES[1])
        return Statement(names[place], claim(about, role), 0, f"{names[about]} is a {role}")

    part = replace(
        Game(np.zeros(0, np.intp), np.zeros(0, np.bool_)).puzzle(),
        people=tuple(names[place] for place in sorted({*kept, *edges[:-1]})),
        statements=tuple(map(said, kept)),
        facts=tuple(Fact(implies(claim(start), claim(stop))) for start, stop in spans),
    )
    bridged = ([key(name, 1) for name in names[start:stop]] for start, stop in spans)
    return part, {fact_key(number): each for number, each in enumerate(bridged, 1)}
