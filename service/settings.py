"""What the operator sets in the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast, get_args
from urllib.parse import SplitResult, urlsplit

from service.errors import CannotHost


class Rate(NamedTuple):
    """So many requests may come at once, and are earned back evenly over so many seconds."""

    requests: int
    seconds: int


SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}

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
    smtp: SplitResult | None = field(default=None, repr=False)
    mail_from: str = ""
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
    #: For each player, in each API process.
    rate_limit: Rate | None = _USUAL_RATE
    #: How many proxies in front of the API each add an address to X-Forwarded-For.
    trusted_proxies: int = 0
    log_level: str | None = None

    @classmethod
    def read(cls, environment: Mapping[str, str]) -> "Settings":
        smtp = urlsplit(url) if (url := environment.get("HEXLOG_SMTP_URL")) else None
        mail_from = environment.get("HEXLOG_MAIL_FROM", "")
        if smtp and (smtp.scheme not in SMTP_PORTS or not smtp.hostname or "@" not in mail_from):
            raise CannotHost(
                "For mail, HEXLOG_SMTP_URL must be like smtp+starttls://user:password@host:587 "
                f"({', '.join(SMTP_PORTS)}), and HEXLOG_MAIL_FROM an address."
            )
        hosts = map(str.lower, _list(environment, "HEXLOG_WEBHOOK_HOSTS", r"\S+", "hosts"))
        witnesses = _list(environment, "HEXLOG_WITNESSES", _ADDRESS, "URLs like https://host:8000")
        keys = _list(environment, "HEXLOG_WITNESS_FOR", "[0-9a-fA-F]{64}", "keys from GET /v1/key")
        url = environment.get("HEXLOG_URL") or cls.url
        mode = _choice(environment, "HEXLOG_REGISTRATION", get_args(RegistrationMode))
        level = _choice(environment, "HEXLOG_LOG_LEVEL", _LEVELS)
        rate = environment.get("HEXLOG_RATE_LIMIT", "").strip().lower()
        return cls(
            url=url.rstrip("/"),
            smtp=smtp,
            mail_from=mail_from,
            webhook_hosts=frozenset(hosts),
            witnesses=tuple(each.rstrip("/") for each in witnesses),
            witness_for=frozenset(map(str.lower, keys)),
            witness_games=_number(environment, "HEXLOG_WITNESS_GAMES", cls.witness_games),
            registration=cast(RegistrationMode, mode or cls.registration),
            registrations_a_day=_number(
                environment, "HEXLOG_REGISTRATIONS_A_DAY", cls.registrations_a_day
            ),
            rate_limit=_rate(rate) if rate else cls.rate_limit,
            trusted_proxies=_number(environment, "HEXLOG_TRUSTED_PROXIES", cls.trusted_proxies),
            log_level=level.upper() or None,
        )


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


def _rate(given: str) -> Rate | None:
    if found := re.fullmatch("([1-9][0-9]{0,8})/([1-9][0-9]{0,8})", given):
        return Rate(int(found[1]), int(found[2]))
    if given != "off":
        raise CannotHost("HEXLOG_RATE_LIMIT must be requests/seconds, like 30000/300, or off.")
    return None
