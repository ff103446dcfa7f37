"""Tell a player that the game wants them, by mail or by webhook."""


class Undelivered(Exception):
    """The message goes to the judge, so it names no address."""
