"""English for values and formulas."""
