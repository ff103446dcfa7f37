"""Run Redis, gunicorn and the workers on one machine."""


class CannotHost(Exception):
    """The message tells the operator what to do."""
