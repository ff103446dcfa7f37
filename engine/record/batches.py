"""The commands of one submission, signed by their player."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.record.canon import Json
from engine.record.signatures import Signer


class Batch(NamedTuple):
    """What each command's signature covers beside the command: the log as its player saw it."""

    game: str
    after: int
    head: str
    id: str

    def statement(self, index: int, command: object) -> Json:
        return {
            "format": "hexlog-command",
            "game": self.game,
            "after": self.after,
            "head": self.head,
            "batch": self.id,
            "index": index,
            "command": command,
        }

    def submission(self, signer: Signer, commands: Sequence[Json]) -> Json:
        signatures = [signer.sign(self.statement(*each)) for each in enumerate(commands)]
        body = {"after": self.after, "commands": list(commands)}
        return body | {"batch": self.id, "signatures": signatures}
