"""A player's own settings: where notices go."""

import base64
import hmac
import re
import secrets
from urllib.parse import unquote

from email_validator import EmailNotValidError, validate_email

from service.errors import Invalid
from service.limits.quotas import CONFIRMATIONS
from service.notices.webhook import check_webhook
from service.responses import Account, CodeMail, Webhook
from service.settings import Settings, name_and_address
from service.store import Store
from service.store.contacts import Contact, Mailing
from service.store.work import Due

_NO_CODE = dict.fromkeys(
    ("unconfirmed_email", "code", "mailing", "mailing_tries", "mailing_failure")
)
_MAILING: dict[Mailing, str] = {
    "queued": "A code is waiting to be mailed to {address}.",
    "sent": "A code was sent to {address}.",
    "retrying": "No code has gone to {address} yet, and it will be tried again. {failure}",
    "failed": "No code could be sent to {address}. {failure}",
}
#: What comes along unseen when text is copied from a page.
_INVISIBLE = {0xA0: " "} | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\ufeff"), "")
_PUNCTUATION = ".,;:!? "
_WRAPPINGS = '""', "''", "()", "[]", "\u201c\u201d", "\u2018\u2019"


def checked_address(typed: str) -> str:
    """As it is pasted from a mail, a page or a sentence."""
    text = typed.translate(_INVISIBLE).strip().rstrip(_PUNCTUATION)
    if text[:1] + text[-1:] in _WRAPPINGS:
        text = text[1:-1].strip().rstrip(_PUNCTUATION)
    # Outlook quotes an address as `Name [mailto:address]`, or as `address<mailto:address>`.
    text = re.sub(r"(?i)\[(mailto:[^\[\]]*)\]$", r"<\1>", text)
    text = re.sub(r"(?i)(?<=<)mailto:", "", text)
    _, address = name_and_address(text)
    if address.lower().startswith("mailto:"):
        address = unquote(address[len("mailto:") :].partition("?")[0]).strip()
    try:
        valid = validate_email(address, check_deliverability=False, allow_smtputf8=False)
    except EmailNotValidError as error:
        raise Invalid("bad-email", f"That is no e-mail address: {error}") from error
    return str(valid.ascii_email)


def _confirmation(contact: Contact) -> CodeMail | None:
    if contact.mailing is None:
        return None
    address, failure = contact.unconfirmed_email, contact.mailing_failure
    detail = _MAILING[contact.mailing].format(address=address, failure=failure)
    return CodeMail(contact.mailing, detail)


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
        return Account(
            player,
            contact.email,
            contact.unconfirmed_email,
            contact.webhook,
            key,
            _confirmation(contact),
            contact.webhook_map if contact.webhook else None,
        )

    def ask_to_confirm(self, player: str, key: str | None, email: str) -> Account:
        """Notices go on to the old address, if any, until the new one is confirmed."""
        if self._settings.smtp is None:
            raise Invalid("no-mail", "This service sends no mail. Use the inbox, or a webhook.")
        address, code = checked_address(email), key[:16] if key else secrets.token_hex(8)
        if self._contacts.of(player).code == code:
            return self.show(player)
        with CONFIRMATIONS.reserved(self._counts, player):
            asked = {
                "unconfirmed_email": address,
                "code": code,
                "mailing": "queued",
            }
            self._contacts.change(player, **_NO_CODE | asked)
            self._work.make_due(Due("confirmation", "", secrets.randbits(48), player))
        return self.show(player)

    def confirm(self, player: str, code: str) -> Account:
        contact = self._contacts.of(player)
        typed = code.strip().lower().encode()
        if contact.code is None or not hmac.compare_digest(typed, contact.code.encode()):
            raise Invalid("bad-code", "That is not the code in the last mail that you asked for.")
        confirmed = contact.unconfirmed_email
        self._contacts.change(player, email=confirmed, **_NO_CODE)
        return self.show(player)

    def forget_email(self, player: str) -> Account:
        self._contacts.change(player, email=None, **_NO_CODE)
        return self.show(player)

    def set_webhook(self, player: str, key: str | None, url: str, map: bool) -> Webhook:
        check_webhook(self._settings, url)
        raw = bytes.fromhex(key) if key else secrets.token_bytes(32)
        secret = "whsec_" + base64.b64encode(raw).decode()
        self._contacts.change(player, webhook=url, webhook_secret=secret, webhook_map=int(map))
        return Webhook(url, secret, map)

    def forget_webhook(self, player: str) -> Account:
        self._contacts.change(player, webhook=None, webhook_secret=None)
        return self.show(player)
