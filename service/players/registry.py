"""Register players, and tell who is calling."""

import secrets
from unicodedata import category, normalize

from engine.record.signatures import fingerprint
from engine.table.rules.signing import check_key
from service.errors import Conflict, Forbidden, Invalid, Unidentified
from service.responses import Player, Registration
from service.store import Store
from service.store.players import NotAdmitted

MAX_NAME = 64
_PUNCTUATION = " .-_'\N{RIGHT SINGLE QUOTATION MARK}"


class Registry:
    def __init__(self, store: Store) -> None:
        self._players = store.players

    def register(self, name: str, code: str | None = None) -> Registration:
        """With a code, only if that is still good."""
        name = normalize("NFC", name)
        if not _is_name(name):
            raise Invalid(
                "bad-name",
                f"A name has up to {MAX_NAME} letters, digits, single spaces and . - _ ' "
                "It starts with a letter or a digit, and does not end with a space.",
            )
        token = _token()
        try:
            added = self._players.add(name, token, code)
        except NotAdmitted:
            message = "That invitation code is unknown, used or expired."
            raise Forbidden("bad-invitation", message) from None
        if not added:
            raise Conflict("name-taken", f"The name {name} is taken. Choose another.")
        return Registration(name, token)

    def new_token(self, name: str) -> Registration:
        self._players.replace_token(name, token := _token())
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


def _token() -> str:
    return f"hexlog_{secrets.token_urlsafe(32)}"


def _is_name(name: str) -> bool:
    return (
        len(name) <= MAX_NAME
        and name[:1].isalnum()
        and name == " ".join(name.split())
        and all(category(each)[0] in "LMN" or each in _PUNCTUATION for each in name)
    )
