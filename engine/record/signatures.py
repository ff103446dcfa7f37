"""Ed25519 signatures over the canonical spelling of a value."""

from functools import lru_cache
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from engine.record.canon import canon

_P = 2**255 - 19
_D = -121665 * pow(121666, -1, _P) % _P


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(private_key)
        self.key = self._private.public_key().public_bytes_raw().hex()

    def sign(self, value: object) -> str:
        return self._private.sign(canon(value)).hex()


def holds(key: str, signature: str, value: object) -> bool:
    """OpenSSL verifies without the cofactor, and refuses an S or an R that is not canonical."""
    try:
        _public_key(key).verify(raw := bytes.fromhex(signature), canon(value))
    except (InvalidSignature, ValueError):
        return False
    return raw.hex() == signature


def is_key(key: str) -> bool:
    try:
        _public_key(key)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=4096)
def _public_key(key: str) -> Ed25519PublicKey:
    """OpenSSL takes any 32 bytes, and anyone can sign under a point of small order."""
    raw = bytes.fromhex(key)
    y = int.from_bytes(raw, "little") % 2**255
    if raw.hex() != key or y >= _P or pow(_x_squared(y), (_P - 1) // 2, _P) > 1:
        raise ValueError("not a point of the curve, canonically spelt")
    for _ in range(3):
        y = (y * y + _x_squared(y)) * pow(2 + _x_squared(y) - y * y, -1, _P) % _P
    if y == 1:
        raise ValueError("eight times the point is the identity")
    return Ed25519PublicKey.from_public_bytes(raw)


def _x_squared(y: int) -> int:
    return (y * y - 1) * pow(_D * y * y + 1, -1, _P) % _P


def fingerprint(key: str) -> str:
    """A key made short enough to read out over the telephone."""
    short = sha256(bytes.fromhex(key)).hexdigest()[:20]
    return " ".join(short[i : i + 4] for i in range(0, 20, 4))
