"""The table's own rules, and the dispatch of each command to the rule for it."""
