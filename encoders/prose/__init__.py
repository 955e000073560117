"""The `prose` format: a puzzle told as a story. `reader.py` has the order of work."""
