"""Data sets of puzzles: reading their rows and labels, auditing them, and making new ones."""
