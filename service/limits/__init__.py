"""How much one caller may send, store and log."""
