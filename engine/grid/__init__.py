"""Hexes, distance, lines and paths."""
