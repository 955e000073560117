"""Shrink a large formula with NumPy, before its clauses go to a solver one at a time."""
