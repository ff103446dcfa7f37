"""A host's calls to the witnesses that its operator lists."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from msgspec import Struct

from engine.record.entries import Hash, Witness
from engine.record.shares import LastShare, ShareRequest
from service.errors import Invalid, Unavailable
from service.outbound.http import NoAnswer, Reply, call
from service.settings import Settings

T = TypeVar("T")

CALL_SECONDS = 5
#: While one call has hung this long, no other joins it, so that the API keeps threads to spare.
_HUNG_SECONDS = 1


class _Key(Struct):
    key: Hash


class _Given(Struct):
    share: str


class Witnesses:
    def __init__(self, settings: Settings, host_key: str) -> None:
        self.urls = settings.witnesses
        self._host_key = host_key
        self._calls: dict[object, tuple[str, float]] = {}

    def listed(self, url: str) -> str:
        if (url := url.rstrip("/")) not in self.urls:
            known = f"Its witnesses are {', '.join(self.urls)}." if self.urls else "It has none."
            raise Invalid("unknown-witness", f"This service does not list that witness. {known}")
        return url

    def find(self, url: str) -> Witness:
        """With the key that it gives now, if it will witness for this host."""
        url = self.listed(url)
        try:
            key = _read(self._call(url, "/v1/key"), _Key).key
            refused = self._call(url, f"/v1/witness/{self._host_key}/0").status == 403
        except NoAnswer as error:
            message = f"The witness {url} does not answer ({error}). Try again, or take another."
            raise Unavailable("witness-unavailable", message) from error
        if refused and key != self._host_key:
            message = f"{url} does not witness for this service. Its operator must list our key."
            raise Invalid("unknown-host", message)
        return Witness(url, key)

    def ask(self, witness: Witness, request: ShareRequest) -> LastShare:
        """The share for this request or, if its number is taken, the last one given. Unchecked."""
        reply = self._call(witness.url, "/v1/witness/shares", msgspec.json.encode(request))
        if reply.status == 409:
            return _read(reply._replace(status=200), LastShare)
        return LastShare(request.n, request, _read(reply, _Given).share)

    def last(self, witness: Witness, game: str) -> LastShare:
        return _read(self._call(witness.url, f"/v1/witness/{self._host_key}/{game}"), LastShare)

    def _call(self, url: str, path: str, body: bytes | None = None) -> Reply:
        if url not in self.urls:
            raise NoAnswer("not listed in HEXLOG_WITNESSES")
        with self._unless_hung(url):
            headers = {"content-type": "application/json"}
            return call("POST" if body else "GET", url + path, CALL_SECONDS, body, headers)

    @contextmanager
    def _unless_hung(self, url: str) -> Iterator[None]:
        now, token = time.monotonic(), object()
        if any(to == url and now - at > _HUNG_SECONDS for to, at in list(self._calls.values())):
            raise NoAnswer("an earlier call still waits")
        self._calls[token] = url, now
        try:
            yield
        finally:
            del self._calls[token]


def _read(reply: Reply, shape: type[T]) -> T:
    if reply.status not in (200, 201):
        raise NoAnswer(f"status {reply.status}")
    try:
        return msgspec.json.decode(reply.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise NoAnswer("an answer that no witness gives") from error
