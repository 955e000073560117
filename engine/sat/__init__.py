"""Search on clauses. Nothing here knows of puzzles."""
