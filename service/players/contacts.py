"""A player's own settings: where notices go."""

import base64
import hmac
import secrets

from email_validator import EmailNotValidError, validate_email

from service.errors import Invalid
from service.limits.quotas import CONFIRMATIONS
from service.notices.webhook import check_webhook
from service.responses import Account, Webhook
from service.settings import Settings
from service.store import Store
from service.store.work import Due


def checked_address(typed: str) -> str:
    try:
        valid = validate_email(typed.strip(), check_deliverability=False, allow_smtputf8=False)
    except EmailNotValidError as error:
        raise Invalid("bad-email", f"That is no e-mail address: {error}") from error
    return str(valid.ascii_email)


class ContactSettings:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._contacts = store.contacts
        self._players = store.players
        self._counts = store.counts
        self._work = store.work
        self._settings = settings

    def show(self, player: str) -> Account:
        contact = self._contacts.of(player)
        key = self._players.key_of(player)
        return Account(player, contact.email, contact.unconfirmed_email, contact.webhook, key)

    def ask_to_confirm(self, player: str, email: str) -> Account:
        """Notices go on to the old address, if any, until the new one is confirmed."""
        if self._settings.smtp is None:
            raise Invalid("no-mail", "This service sends no mail. Use the inbox, or a webhook.")
        address = checked_address(email)
        with CONFIRMATIONS.reserved(self._counts, player):
            self._contacts.change(player, unconfirmed_email=address, code=secrets.token_hex(8))
            self._work.make_due(Due("confirmation", "", secrets.randbits(48), player))
        return self.show(player)

    def confirm(self, player: str, code: str) -> Account:
        contact = self._contacts.of(player)
        typed = code.strip().lower().encode()
        if contact.code is None or not hmac.compare_digest(typed, contact.code.encode()):
            raise Invalid("bad-code", "That is not the code in the last mail that you asked for.")
        confirmed = contact.unconfirmed_email
        self._contacts.change(player, email=confirmed, unconfirmed_email=None, code=None)
        return self.show(player)

    def forget_email(self, player: str) -> Account:
        self._contacts.change(player, email=None, unconfirmed_email=None, code=None)
        return self.show(player)

    def set_webhook(self, player: str, url: str) -> Webhook:
        check_webhook(self._settings, url)
        secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        self._contacts.change(player, webhook=url, webhook_secret=secret)
        return Webhook(url, secret)

    def forget_webhook(self, player: str) -> Account:
        self._contacts.change(player, webhook=None, webhook_secret=None)
        return self.show(player)
