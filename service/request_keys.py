"""Idempotency keys, for writes other than a game's submissions.

Whatever such a write makes, an id, a token or a secret, is derived from its request. So a retry
finds it made, at whatever point the first try stopped.
"""

from hashlib import sha256
from typing import NamedTuple

from engine.record.canon import digest
from engine.record.signatures import Signer
from service.errors import Invalid
from service.store import Store

#: How long a key is held to its request, and a retry is told a token again.
_SECONDS = 24 * 3600


class Keyed(NamedTuple):
    #: 64 hex digits, which nobody can work out without the service's key.
    key: str | None = None
    repeated: bool = False


class RequestKeys:
    def __init__(self, store: Store, signer: Signer) -> None:
        self._counts = store.counts
        self._signer = signer

    def claim(self, caller: str, given: str, request: object) -> Keyed:
        key = self._derived(caller, given, request)
        earlier = self._counts.claim("request", _name(caller, given), _SECONDS, _mark(key))
        if earlier not in (None, _mark(key)):
            message = "You used that Idempotency-Key for another request. Give each its own."
            raise Invalid("idempotency-key-reused", message)
        return Keyed(key, earlier is not None)

    def claimed(self, caller: str, given: str, request: object) -> str | None:
        """Only if this very request has come before. It stores nothing."""
        key = self._derived(caller, given, request)
        return key if self._counts.claimed("request", _name(caller, given)) == _mark(key) else None

    def release(self, caller: str, given: str) -> None:
        self._counts.release("request", _name(caller, given))

    def _derived(self, caller: str, given: str, request: object) -> str:
        terms = {"format": "hexlog-request", "caller": caller, "key": given, "request": request}
        return sha256(self._signer.sign(terms).encode()).hexdigest()


def _name(caller: str, given: str) -> str:
    return digest([caller, given])[:16].hex()


def _mark(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:32]
