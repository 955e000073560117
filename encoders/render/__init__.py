"""Results as text, JSON, pictures and pages. Nothing here reads or writes a file of the user's."""
