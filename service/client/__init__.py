"""The player's side of the API, for the command line. It trusts the service as little as it can."""


class Trouble(Exception):
    """The message tells the player what to do."""

    #: For `--json`, and the exit status.
    code = "failed"
    status = 1

    def as_json(self) -> dict[str, object]:
        return {"code": self.code, "detail": str(self)}
