"""Check a whole record, and come to a verdict."""
