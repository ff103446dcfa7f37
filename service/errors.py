"""Why the service turns a request down or cannot go on, where no rule of a game is at stake."""


class Denied(Exception):
    """Nothing was written. `code` is stable; the message tells a person what to do instead.
    Routes and headers belong in the `hint`, which no page shows."""

    def __init__(self, code: str, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint


class Unidentified(Denied):
    pass


class Forbidden(Denied):
    pass


class NotFound(Denied):
    pass


class Conflict(Denied):
    pass


class Invalid(Denied):
    pass


class Unavailable(Denied):
    pass


class Unconfirmed(Unavailable):
    """A token may have been stored all the same, and cannot be shown later."""

    def __init__(self, code: str, message: str, token: str) -> None:
        super().__init__(code, message)
        self.token = token


class TooMany(Denied):
    def __init__(self, code: str, message: str, retry_after: int = 3600) -> None:
        super().__init__(code, message)
        #: In seconds.
        self.retry_after = retry_after


class CannotHost(Exception):
    """The message tells the operator what to do."""


class Undelivered(Exception):
    """Of a notice. The message goes to the judge, so it names no address."""
