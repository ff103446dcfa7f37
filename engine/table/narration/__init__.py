"""A record in words and figures."""
