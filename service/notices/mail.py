"""Notices by SMTP."""

import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate, parseaddr
from urllib.parse import unquote

from service.errors import Undelivered
from service.notices import Message
from service.settings import SMTP_PORTS, Settings

_TIMEOUT_SECONDS = 20


def mail_message(settings: Settings, address: str, id: str, message: Message) -> None:
    mail = _message(settings, address, id, " ".join(message.subject.split()), message.text)
    for name, media_type, content in message.files:
        mail.add_attachment(content, *media_type.split("/"), filename=name)
    _send(settings, mail)


def mail_code(settings: Settings, address: str, id: str, player: str, code: str) -> None:
    text = (
        f"The player {player} at {settings.url} wants notices sent to this address.\n"
        f"If that is you, confirm it with:\n\n    hexlog account --confirm {code}\n\n"
        "If it is not, do nothing, and no notices will come."
    )
    _send(settings, _message(settings, address, id, "Confirm your address for hexlog", text))


def _message(settings: Settings, address: str, id: str, subject: str, text: str) -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = settings.mail_from, address, subject
    message["Date"] = formatdate(usegmt=True)
    # The same on every try, so that a mail sent twice is shown once.
    message["Message-ID"] = f"<{id}@{parseaddr(settings.mail_from)[1].rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text, cte="quoted-printable")
    return message


def _send(settings: Settings, message: EmailMessage) -> None:
    if (url := settings.smtp) is None:
        raise Undelivered("This worker has no mail server set.")
    host, port = url.hostname or "", url.port or SMTP_PORTS[url.scheme]
    tls = ssl.create_default_context()
    try:
        with (
            smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT_SECONDS, context=tls)
            if url.scheme == "smtps"
            else smtplib.SMTP(host, port, timeout=_TIMEOUT_SECONDS)
        ) as server:
            if url.scheme == "smtp+starttls":
                server.starttls(context=tls)
            if url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            server.send_message(message)
    except OSError as error:  # smtplib's own errors are among them.
        code = getattr(error, "smtp_code", "")
        raise Undelivered(
            f"The mail server failed: {type(error).__name__} {code}".strip()
        ) from error
