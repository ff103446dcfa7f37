"""Dice that are fixed before play and that anyone can check."""

import hmac
from collections.abc import Callable, Mapping
from hashlib import sha256

from msgspec import Struct

from engine.record.canon import digest
from engine.record.entries import Commitment

#: Gives that many random bytes. The engine is always handed one.
Entropy = Callable[[int], bytes]

CHAIN_LENGTH = 65_536
#: For the first chain of a tournament's game: a round makes up to 128 in one request.
SHORT_CHAIN = 16_384
_STRIDE = 256


class DiceSecret(Struct, frozen=True):
    """What the service holds back behind one commitment."""

    secret: bytes
    #: Every 256th link, from link 0 up, so that a roll need not walk the whole chain.
    anchors: list[bytes]

    @classmethod
    def new(cls, entropy: Entropy, length: int = CHAIN_LENGTH) -> "DiceSecret":
        anchors = [entropy(32)]
        for _ in range(length // _STRIDE):
            anchors.append(_walk(anchors[-1], _STRIDE))
        return cls(entropy(32), anchors[::-1])

    def __repr__(self) -> str:
        return "DiceSecret(...)"

    @property
    def length(self) -> int:
        return (len(self.anchors) - 1) * _STRIDE

    @property
    def commitment(self) -> Commitment:
        return Commitment(self.anchors[0].hex(), sha256(self.secret).hexdigest())

    def link(self, n: int) -> bytes:
        above = -(-n // _STRIDE)
        return _walk(self.anchors[above], above * _STRIDE - n)


def _walk(link: bytes, steps: int) -> bytes:
    for _ in range(steps):
        link = sha256(link).digest()
    return link


def mix(game: str, seeds: Mapping[str, str]) -> bytes:
    return digest({"game": game, "seeds": seeds})


def secret_key(secret: bytes, n: int) -> bytes:
    return hmac.digest(secret, str(n).encode(), "sha256")


def face(key: bytes, mix: bytes, low: int, high: int) -> int:
    """In a witnessed game, the command's share stands after the mix."""
    return low + int.from_bytes(hmac.digest(key, mix, "sha256")) % (high - low + 1)
