"""Find forced literals by propagation alone.

A few variables are assumed true, then false, and followed along all the two-literal clauses at once.
If one side ends in a contradiction, the other is forced, with all that follows from it. Where much is
forced, that is most of the formula.
"""

import numpy as np

from reason_engine.thinning.tables import Marks, Table, clash, unsatisfied

PROBES = 6  # variables
ROUNDS = 20  # steps from an assumption; what lies further is left to the solver


def probe(pairs: Table, variables: int) -> Marks:
    """Literals that these clauses force. They may clash, and then there is no model."""
    true, pairs = np.zeros(2 * variables + 1, np.bool_), pairs.astype(np.intp)
    # With no more clauses than variables, an assumption seldom reaches far in a few steps.
    for variable in np.linspace(1, variables, PROBES, dtype=np.intp) if len(pairs[0]) > variables else ():
        sides = variables + variable, variables - variable
        if not true.take(sides).any():
            yes, no = (_following(lit, true, pairs) for lit in sides)
            if clash(yes) or clash(no):
                true = no if clash(yes) else yes
                pairs = unsatisfied(pairs, true)
    return true


def propagate(tables: dict[int, Table], true: Marks) -> dict[int, Table]:
    """Add to `true` what follows from it in clauses of any width. The result is the clauses that are left."""
    size = 0
    for _ in range(ROUNDS):
        if size == (size := int(np.count_nonzero(true))):
            break
        tables = {width: unsatisfied(table, true) for width, table in tables.items()}
        for table in tables.values():
            live = ~true[::-1].take(table)
            true[table[live & (live.sum(axis=0) == 1)]] = True
    return tables


def _following(lit: int, true: Marks, pairs: Table) -> Marks:
    """What is true, this literal, and what follows from them within a few steps."""
    true, size = true.copy(), 0
    true[lit] = True
    for _ in range(ROUNDS):
        for one, other in (pairs, pairs[::-1]):
            true[other.compress(true[::-1].take(one))] = True
        if size == (size := int(np.count_nonzero(true))) or clash(true):
            break
    return true
