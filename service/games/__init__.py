"""The use cases of a game."""
