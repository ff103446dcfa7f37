"""Orders as text, one to a line."""
