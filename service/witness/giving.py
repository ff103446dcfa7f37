"""Witness the dice of other hosts' games."""

from engine.record.shares import LastShare, ShareRequest
from engine.record.signatures import Signer
from service.errors import Conflict, Forbidden, Invalid, TooMany
from service.settings import Settings
from service.store import Store


class NumberTaken(Conflict):
    def __init__(self, last: LastShare) -> None:
        super().__init__("share-taken", f"This game has had share {last.n}. Ask for a later one.")
        self.last = last


class ShareGiver:
    def __init__(self, store: Store, settings: Settings, signer: Signer) -> None:
        self._requests = store.share_requests
        self._settings = settings
        self._signer = signer

    def give(self, request: ShareRequest) -> str:
        """Ed25519 is deterministic, so to store the request is to store its share."""
        self._check_host(request.key)
        if not request.genuine:
            raise Invalid("bad-signature", "The host's key did not sign this request.")
        match self._requests.add(request, self._settings.witness_games):
            case "taken":
                raise NumberTaken(self.last(request.key, request.game))
            case "full":
                most = self._settings.witness_games
                raise TooMany("too-many-games", f"This witness keeps {most:,} games for a host.")
        return request.share(self._signer)

    def last(self, host: str, game: str) -> LastShare:
        """Also for a host that is no longer listed, since its players may need to know."""
        if request := self._requests.last(host, game):
            return LastShare(request.n, request, request.share(self._signer))
        if game == "0":  # No game's id: a host asks so to learn whether it is listed.
            self._check_host(host)
        return LastShare(0, None, None)

    def _check_host(self, key: str) -> None:
        if key not in self._settings.witness_for:
            message = "This service does not witness for that key. Its operator can list it."
            raise Forbidden("unknown-host", message)
