"""The two ends of witnessing: asking another service for shares, and giving them."""
