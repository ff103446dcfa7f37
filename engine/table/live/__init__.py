"""Play a game on: check commands, roll dice and write new entries."""
