"""Who the players are, and where their notices go."""
