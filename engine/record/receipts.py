"""The service's signed word on what a log held at one entry."""

from msgspec import Struct

from engine.record.canon import Json
from engine.record.signatures import Signer, holds


class Receipt(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    seq: int
    hash: str
    signature: str

    @classmethod
    def issue(cls, signer: Signer, game: str, seq: int, hash: str) -> "Receipt":
        return cls(game, seq, hash, signer.sign(_message(game, seq, hash)))

    def signed_by(self, key: str) -> bool:
        return holds(key, self.signature, _message(self.game, self.seq, self.hash))


def _message(game: str, seq: int, hash: str) -> Json:
    return {"format": "hexlog-receipt", "game": game, "seq": seq, "hash": hash}
