"""A tournament as tables, as a book and as an archive."""
