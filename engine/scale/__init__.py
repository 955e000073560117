"""All that exists only for huge inputs, and all of the engine's NumPy.

There are two ways in. A `Game` is a werewolf game that is solved without becoming a `Puzzle`, and
`excerpt` cuts a puzzle down to the part that proves one sentence.
"""
