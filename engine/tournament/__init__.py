"""Tournaments: their logs, pairings and standings. Nothing here reads a game's moves."""
