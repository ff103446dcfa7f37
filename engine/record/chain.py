"""The hash chain that ties each entry to all before it."""

from hashlib import sha256

from engine.record.canon import Json, canon, digest
from engine.record.entries import Entry

GENESIS = "00" * 32


def entry_digest(body: Json | None, audience: list[str] | None, sealed: str | None) -> bytes:
    if audience is not None:
        body = {"audience": audience, "sealed": sealed or digest(body).hex()}
    return sha256(canon(body)).digest()


def next_hash(previous: str, entry_digest: bytes) -> str:
    return sha256(bytes.fromhex(previous) + entry_digest).hexdigest()


def chained(seq: int, previous: str, body: Json, audience: list[str] | None = None) -> Entry:
    """Entry number `seq`, to follow the hash `previous`."""
    hash = next_hash(previous, entry_digest(body, audience, None))
    return Entry(seq=seq, audience=audience, body=body, hash=hash)
