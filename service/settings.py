"""What the operator sets in the environment."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.utils import unquote
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args
from urllib.parse import unquote_to_bytes, urlsplit

from service.errors import CannotHost


class Rate(NamedTuple):
    """So many requests may come at once, and are earned back evenly over so many seconds."""

    requests: int
    seconds: int


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: bytes = field(repr=False)
    password: bytes = field(repr=False)


_SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_HOST = r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|\[[0-9a-fA-F:.]{2,45}\])"

#: `roster` is by invitation, and the code of a tournament's roster counts as one.
RegistrationMode = Literal["open", "roster", "invitation", "closed"]
_USUAL_RATE = Rate(30_000, 300)
#: With no user or password, since it goes into records.
_ADDRESS = r"(?a)https?://([\w.-]{1,100}|\[[0-9a-f:]{2,45}\])(:\d{1,5})?(/[\w./~-]{0,80})?"
_LEVELS = "debug", "info", "warning", "error"


@dataclass(frozen=True)
class Settings:
    #: Where players reach the service, for links.
    url: str = "http://127.0.0.1:8000"
    smtp: MailServer | None = None
    mail_from: Address = field(default_factory=Address)
    #: Each a host, or host:port. With none, no webhook is ever called.
    webhook_hosts: frozenset[str] = frozenset()
    #: The addresses of the services that may witness games here.
    witnesses: tuple[str, ...] = ()
    #: The keys of the hosts for which this service witnesses, and how many games for each.
    witness_for: frozenset[str] = frozenset()
    witness_games: int = 5000
    registration: RegistrationMode = "open"
    #: From one address, while registration is open.
    registrations_a_day: int = 300
    games_a_day: int = 300
    #: For each player, in each API process.
    rate_limit: Rate | None = _USUAL_RATE
    #: How many proxies in front of the API each add an address to X-Forwarded-For.
    trusted_proxies: int = 0
    log_level: str | None = None
    #: For the scripts that the built-in fonts lack, as an edition names it.
    font: str = ""

    @classmethod
    def read(cls, environment: Mapping[str, str]) -> "Settings":
        smtp = environment.get("HEXLOG_SMTP_URL", "").strip()
        witnesses = _list(environment, "HEXLOG_WITNESSES", _ADDRESS, "URLs like https://host:8000")
        keys = _list(environment, "HEXLOG_WITNESS_FOR", "[0-9a-fA-F]{64}", "keys from GET /v1/key")
        url = environment.get("HEXLOG_URL") or cls.url
        mode = _choice(environment, "HEXLOG_REGISTRATION", get_args(RegistrationMode))
        level = _choice(environment, "HEXLOG_LOG_LEVEL", _LEVELS)
        rate = environment.get("HEXLOG_RATE_LIMIT", "").strip().lower()
        return cls(
            url=url.rstrip("/"),
            smtp=_mail_server(smtp) if smtp else None,
            mail_from=_sender(environment.get("HEXLOG_MAIL_FROM", "")) if smtp else Address(),
            webhook_hosts=_webhook_hosts(environment),
            witnesses=tuple(each.rstrip("/") for each in witnesses),
            witness_for=frozenset(map(str.lower, keys)),
            witness_games=_number(environment, "HEXLOG_WITNESS_GAMES", cls.witness_games),
            registration=cast(RegistrationMode, mode or cls.registration),
            registrations_a_day=_number(
                environment, "HEXLOG_REGISTRATIONS_A_DAY", cls.registrations_a_day
            ),
            games_a_day=_number(environment, "HEXLOG_GAMES_A_DAY", cls.games_a_day),
            rate_limit=_rate(rate) if rate else cls.rate_limit,
            trusted_proxies=_number(environment, "HEXLOG_TRUSTED_PROXIES", cls.trusted_proxies),
            log_level=level.upper() or None,
            font=_font(environment.get("HEXLOG_FONT", "").strip()),
        )

    @property
    def doubts(self) -> list[str]:
        """What works, but should be told to the operator."""
        if self.smtp and self.smtp.password and self.smtp.scheme == "smtp":
            return [
                "HEXLOG_SMTP_URL begins with smtp://, so its password travels unencrypted. "
                "Use smtp+starttls:// or smtps://."
            ]
        return []


def name_and_address(typed: str) -> tuple[str, str]:
    """Of `Name <address>` or `address (Name)`. The name needs no quotes, even with a comma.
    Any other text, such as a list, is returned as the address, for the caller to check."""
    typed = typed.strip()
    if found := re.fullmatch(r'("(?:[^"\\]|\\.)*" *|[^<>]*)<([^<>]*)>', typed):
        name, address = found[1].strip(), found[2].strip()
        alone = (
            "@" not in name or name.lower().strip("'") == address.lower() or name.startswith('"')
        )
        if alone and name.isprintable():
            return unquote(name), address
    if (found := re.fullmatch(r"([^ ()]+) +\(([^()]*)\)", typed)) and typed.isprintable():
        return found[2], found[1]
    return "", typed


def _sender(typed: str) -> Address:
    name, address = name_and_address(typed)
    user, _, domain = address.rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode().removesuffix(".")
        if re.fullmatch(rf"(?a){_ATOM}(\.{_ATOM})*@{_HOST}", f"{user}@{domain}"):
            return Address(name, user, domain)
    raise CannotHost("For mail, HEXLOG_MAIL_FROM must be one address, like Club <a@example.org>.")


def _mail_server(typed: str) -> MailServer:
    """No message quotes the URL, which can hold a password."""
    with suppress(ValueError):
        url = urlsplit(typed)
        user, password = (unquote_to_bytes(each or "") for each in (url.username, url.password))
        # What follows a bare / ? or # in a password is read as a path, a query or a fragment.
        rest = url.path.strip("/") or url.query or url.fragment
        host = url.netloc.rpartition("@")[2]
        if url.scheme in _SMTP_PORTS and _is_host(host) and not rest and (user or not password):
            port = url.port or _SMTP_PORTS[url.scheme]
            return MailServer(url.scheme, url.hostname or "", port, user, password)
    raise CannotHost(
        "HEXLOG_SMTP_URL must be like smtp+starttls://user:password@host:587 "
        f"({', '.join(_SMTP_PORTS)}), with a port from 1 to 65535 and nothing after it. In the "
        "user and the password, write / ? # [ ] % as %2F %3F %23 %5B %5D %25."
    )


def _webhook_hosts(environment: Mapping[str, str]) -> frozenset[str]:
    hosts = environment.get("HEXLOG_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()
    if not all(map(_is_host, hosts)):
        raise CannotHost(
            "HEXLOG_WEBHOOK_HOSTS must have hosts like example.org or example.org:8443, "
            "with no scheme or path, between commas."
        )
    return frozenset(hosts)


def _is_host(text: str) -> bool:
    """With or without a port."""
    found = re.fullmatch(rf"(?a){_HOST}(?::(\d{{1,5}}))?", text)
    return found is not None and 0 < int(found[1] or 1) < 2**16


def _list(environment: Mapping[str, str], name: str, pattern: str, what: str) -> list[str]:
    items = environment.get(name, "").replace(",", " ").split()
    if not all(re.fullmatch(pattern, each) for each in items):
        raise CannotHost(f"{name} must have {what}, between commas.")
    return items


def _choice(environment: Mapping[str, str], name: str, choices: tuple[str, ...]) -> str:
    if (given := environment.get(name, "").strip().lower()) and given not in choices:
        raise CannotHost(f"{name} must be one of {', '.join(choices)}.")
    return given


def _number(environment: Mapping[str, str], name: str, usual: int) -> int:
    if not re.fullmatch("[0-9]{0,9}", given := environment.get(name, "").strip()):
        raise CannotHost(f"{name} must be a whole number.")
    return int(given) if given else usual


def _font(path: str) -> str:
    if not path:
        return ""
    from reports.pdf.fonts import BadFont, load_font

    try:
        return load_font(Path(path))
    except BadFont as error:
        raise CannotHost(f"HEXLOG_FONT: {error}") from error


def _rate(given: str) -> Rate | None:
    if found := re.fullmatch("([1-9][0-9]{0,8})/([1-9][0-9]{0,8})", given):
        return Rate(int(found[1]), int(found[2]))
    if given != "off":
        raise CannotHost("HEXLOG_RATE_LIMIT must be requests/seconds, like 30000/300, or off.")
    return None
