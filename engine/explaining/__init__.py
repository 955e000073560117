"""Why each value is forced: steps that are found by search, checked by the solver, and told in English."""
