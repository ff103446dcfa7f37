"""Two bots play a whole game, as any client would."""
