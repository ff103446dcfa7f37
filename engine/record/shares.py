"""A witness's shares of the dice, and the host's requests for them."""

from msgspec import Struct

from engine.record.canon import Json
from engine.record.signatures import Signer, holds


class Terms(Struct, frozen=True):
    #: The host's.
    key: str
    game: str
    n: int
    hash: str

    def request(self, host: Signer) -> "ShareRequest":
        signature = host.sign(self._message("hexlog-share-request"))
        return ShareRequest(self.key, self.game, self.n, self.hash, signature)

    def share(self, witness: Signer) -> str:
        return witness.sign(self._message("hexlog-share"))

    def answered_by(self, witness: str, share: str) -> bool:
        return holds(witness, share, self._message("hexlog-share"))

    def _message(self, format: str) -> Json:
        terms = {"key": self.key, "game": self.game, "n": self.n, "hash": self.hash}
        return terms | {"format": format}


class ShareRequest(Terms, frozen=True):
    signature: str

    @property
    def genuine(self) -> bool:
        return holds(self.key, self.signature, self._message("hexlog-share-request"))


class LastShare(Struct):
    """What a witness last gave for a game; `n` is 0 if it has given nothing."""

    n: int
    request: ShareRequest | None
    share: str | None

    def proves(self, host: str, game: str, witness: str) -> ShareRequest | None:
        """The request, if that host did make it and that witness did answer it."""
        asked = self.request
        if asked and (asked.key, asked.game) == (host, game) and asked.genuine:
            return asked if asked.answered_by(witness, self.share or "") else None
        return None
