"""Rules and records. No Redis, Flask, clock or entropy of its own."""
