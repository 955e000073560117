"""From a puzzle to clauses."""
