"""Calls to other servers, each with a limit on the whole call."""

from service.errors import Undelivered


class Refused(Undelivered):
    """A mail server or a webhook has answered, and not with a yes."""

    def __init__(self, message: str, code: int, permanent: bool, retry_after: int = 0) -> None:
        super().__init__(message)
        #: Of SMTP or HTTP.
        self.code = code
        self.permanent = permanent
        #: In seconds.
        self.retry_after = retry_after
