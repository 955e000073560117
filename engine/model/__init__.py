"""What a puzzle is, and what it means in a world."""
