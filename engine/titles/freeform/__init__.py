"""Any other game: the players keep the board, and hexlog the dice, cups and record."""
