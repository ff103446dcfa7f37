"""Register players, and tell who is calling."""

import secrets
from base64 import urlsafe_b64encode
from unicodedata import category, normalize

from redis import RedisError

from engine.record.signatures import fingerprint
from engine.table.rules.signing import check_key
from service.errors import Conflict, Forbidden, Invalid, Unconfirmed, Unidentified
from service.responses import Player, Registration
from service.store import Store
from service.store.players import NotAdmitted

MAX_NAME = 64
_PUNCTUATION = " .-_'\N{RIGHT SINGLE QUOTATION MARK}"


class Registry:
    def __init__(self, store: Store) -> None:
        self._players = store.players

    def register(self, name: str, code: str | None = None, key: str | None = None) -> Registration:
        """With a code, only if that is still good."""
        name = normalize("NFC", name)
        if not _is_name(name):
            raise Invalid(
                "bad-name",
                f"A name has up to {MAX_NAME} letters, digits, single spaces and . - _ ' "
                "It starts with a letter or a digit, and does not end with a space.",
            )
        token = _token(key)
        try:
            added = self._players.add(name, token, code)
        except NotAdmitted:
            message = "That invitation code is unknown, used or expired."
            raise Forbidden("bad-invitation", message) from None
        except RedisError as error:
            message = "The store did not answer. If it has registered you, this is your token."
            raise Unconfirmed("store-unavailable", message, token) from error
        if not added:
            raise Conflict("name-taken", f"The name {name} is taken. Choose another.")
        return Registration(name, token)

    def new_token(self, name: str, key: str | None = None) -> Registration:
        """In two steps, so that whichever fails, the player has a token that works."""
        self._players.add_token(name, token := _token(key))
        return self._alone(name, token)

    def given(self, key: str | None) -> Registration | None:
        """Again, to a retry of the request with that key."""
        name = key and self._players.holding(_token(key))
        return self._alone(name, _token(key)) if name else None

    def _alone(self, name: str, token: str) -> Registration:
        try:
            self._players.revoke_all_but(name, token)
        except RedisError:
            return Registration(name, token, "The old token may still work. Replace this one too.")
        return Registration(name, token)

    def identify(self, token: str) -> str:
        if (name := self._players.holding(token)) is None:
            raise Unidentified("bad-token", "No player has that token.")
        return name

    def find(self, name: str) -> str:
        """A player's name as registered, however it was typed."""
        if (found := self._players.named(name)) is None:
            message = f"No player is called {name!r}. Have them register, or invite them."
            raise Invalid("unknown-player", message)
        return found

    def publish_key(self, name: str, key: str) -> None:
        """For others to name in a ruling, or as a judge's. It changes no game."""
        check_key(key, True, name)
        self._players.publish_key(name, key)

    def show(self, name: str) -> Player:
        key = self._players.key_of(found := self.find(name))
        return Player(found, key, fingerprint(key) if key else None)


def _token(key: str | None) -> str:
    raw = bytes.fromhex(key) if key else secrets.token_bytes(32)
    return f"hexlog_{urlsafe_b64encode(raw).decode().rstrip('=')}"


def _is_name(name: str) -> bool:
    return (
        len(name) <= MAX_NAME
        and name[:1].isalnum()
        and name == " ".join(name.split())
        and all(category(each)[0] in "LMN" or each in _PUNCTUATION for each in name)
    )
