"""Text to `Puzzle`, and back."""
