"""Hand one mail to the operator's mail server."""

import asyncio
import ssl
from email.message import EmailMessage

import aiosmtplib as smtp

from service.errors import Undelivered
from service.outbound import Refused
from service.outbound.time_limit import within
from service.settings import MailServer

_QUIT_SECONDS = 1
_LOGIN_NEEDED = 530
_PARTS_OF_A_MAIL: dict[type[Exception], str] = {
    smtp.SMTPSenderRefused: "the sender",
    smtp.SMTPRecipientRefused: "the address",
    smtp.SMTPDataError: "the mail",
}


def send(server: MailServer, sender: str, to: str, mail: EmailMessage, seconds: float) -> None:
    """Returns if the server has taken the mail, whatever it does after that."""
    accepted = False

    async def exchange() -> None:
        nonlocal accepted
        client = smtp.SMTP(
            hostname=server.host,
            port=server.port,
            username=server.user or None,
            password=server.password or None,
            use_tls=server.scheme == "smtps",
            start_tls=server.scheme == "smtp+starttls",
            timeout=None,
        )
        try:
            await client.connect()
            await client.send_message(mail, sender=sender, recipients=[to])
            accepted = True
            await client.quit(timeout=_QUIT_SECONDS)
        finally:
            # A polite close would wait for a server that may have stopped reading.
            if isinstance(client.transport, asyncio.WriteTransport):
                client.transport.abort()
            client.close()

    try:
        within(seconds, exchange())
    except (smtp.SMTPException, OSError) as error:
        if not accepted:
            raise _failure(error) from error


def _failure(error: Exception) -> Undelivered:
    """Without the server's words, which often quote the address."""
    if isinstance(error, smtp.SMTPRecipientsRefused):
        error = error.recipients[0]
    if isinstance(error, smtp.SMTPResponseException):
        part, login = _PARTS_OF_A_MAIL.get(type(error)), type(error) is smtp.SMTPAuthenticationError
        refused = part or ("the login" if login else "the connection")
        # The operator can mend a login or a connection, and the mail should go then.
        permanent = bool(part) and 500 <= error.code < 600 and error.code != _LOGIN_NEEDED
        words = f"The mail server refused {refused}, with {error.code}."
        return Refused(words, error.code, permanent)
    if isinstance(error, TimeoutError):
        return Undelivered("The mail server took too long.")
    if isinstance(error.__cause__ or error, ssl.SSLCertVerificationError):
        return Undelivered("The mail server's certificate is not trusted.")
    if isinstance(error, OSError):
        return Undelivered(f"The connection to the mail server failed: {type(error).__name__}")
    return Undelivered("The mail server does not offer the STARTTLS or the login that is set.")
