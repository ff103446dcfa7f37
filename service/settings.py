"""What the operator sets in the environment, for notices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from service.hosting import CannotHost

SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


@dataclass(frozen=True)
class Settings:
    #: Where players reach the service, for links.
    url: str = "http://127.0.0.1:8000"
    smtp: SplitResult | None = field(default=None, repr=False)
    mail_from: str = ""
    #: Each a host, or host:port. With none, no webhook is ever called.
    webhook_hosts: frozenset[str] = frozenset()

    @classmethod
    def read(cls, environment: Mapping[str, str]) -> "Settings":
        smtp = urlsplit(url) if (url := environment.get("HEXLOG_SMTP_URL")) else None
        mail_from = environment.get("HEXLOG_MAIL_FROM", "")
        if smtp and (smtp.scheme not in SMTP_PORTS or not smtp.hostname or "@" not in mail_from):
            raise CannotHost(
                "For mail, HEXLOG_SMTP_URL must be like smtp+starttls://user:password@host:587 "
                f"({', '.join(SMTP_PORTS)}), and HEXLOG_MAIL_FROM an address."
            )
        hosts = environment.get("HEXLOG_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()
        url = environment.get("HEXLOG_URL") or cls.url
        return cls(url.rstrip("/"), smtp, mail_from, frozenset(hosts))
