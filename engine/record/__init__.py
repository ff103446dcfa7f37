"""The record format: entries, chain, dice, receipts and the file."""
