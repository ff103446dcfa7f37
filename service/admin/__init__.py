"""What an operator does to the whole store."""
