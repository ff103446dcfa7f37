"""Visegrad. Rule numbers are those of the published rulebook."""
