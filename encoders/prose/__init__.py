"""The `prose` format: published liar puzzles, in which each person always tells the truth or always lies."""
