"""The table's state, commands and facts, and the types that every title shares."""
