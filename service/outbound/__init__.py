"""Calls to other servers, each with a limit on the whole call."""
