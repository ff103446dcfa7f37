"""What a title must offer the table, and what its rules are written with."""
