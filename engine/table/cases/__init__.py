"""A position, orders and dice as a small file, played by today's rules."""
