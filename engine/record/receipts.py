"""The service's signed word on what a log held at one entry."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from engine.record.canon import canon


class Receipt(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    seq: int
    hash: str
    signature: str

    def signed_by(self, key: str) -> bool:
        try:
            signature = bytes.fromhex(self.signature)
            public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
            public.verify(signature, _message(self.game, self.seq, self.hash))
        except (InvalidSignature, ValueError):
            return False
        return signature.hex() == self.signature


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(private_key)
        self.key = self._private.public_key().public_bytes_raw().hex()

    def receipt(self, game: str, seq: int, hash: str) -> Receipt:
        return Receipt(game, seq, hash, self._private.sign(_message(game, seq, hash)).hex())


def _message(game: str, seq: int, hash: str) -> bytes:
    return canon({"format": "hexlog-receipt", "game": game, "seq": seq, "hash": hash})


def fingerprint(key: str) -> str:
    """A key made short enough to read out over the telephone."""
    short = sha256(bytes.fromhex(key)).hexdigest()[:20]
    return " ".join(short[i : i + 4] for i in range(0, 20, 4))
