"""The grammar: each form of speech, with the tree that it makes. `parser.py` explains the patterns.

Letter case is folded, and a comma before a joining word is dropped, before the words get here.
A form with a negative weight gives way to another that says the same. Weights settle nothing else.
"""
