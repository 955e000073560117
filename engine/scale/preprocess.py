"""The backbone of very many two-literal clauses, which a solver sees only once their chains are cut out."""

import numpy as np

from reason_engine.sat.backbone import backbone
from reason_engine.sat.cnf import Cnf
from reason_engine.sat.solver import DEFAULT_SOLVER
from reason_engine.scale.chains import Literals, Pairs, contract, links_in


def backbone_of_pairs(clauses: Pairs, size: int, solver: str | None) -> Literals:
    """The forced literals of a formula that has a model, and has the variables 1 to `size`."""
    pairs = clauses + size
    links = links_in(pairs, np.zeros(2 * size + 1, np.bool_))
    pairs, _, starts = contract(pairs, links)
    kept = np.flatnonzero(~links[size + 1 :])
    number = np.zeros(2 * size + 1, np.intp)  # each literal's number in what is left, or 0 if it has none
    number[size + 1 + kept] = np.arange(1, len(kept) + 1)
    number -= number[::-1].copy()
    rest = Cnf(len(kept), list(zip(*number.take(pairs).tolist(), strict=True)), [])
    forced = backbone(rest, range(1, len(kept) + 1), solver or DEFAULT_SOLVER)
    assert forced is not None
    return np.flatnonzero(np.isin(number.take(starts), np.array(forced, np.intp), kind="table")) - size
