"""Notices by SMTP."""

import logging
from email.message import EmailMessage
from email.utils import formatdate
from hashlib import sha256

from reports.mail import as_html, as_text
from service.errors import Undelivered
from service.notices import Mail, Message
from service.outbound import Refused, smtp
from service.settings import Settings

#: For the whole exchange with the server.
SECONDS = 30


def mail_message(settings: Settings, address: str, id: str, message: Message) -> None:
    mails = iter(message.mails())
    mail: Mail | None = next(mails)
    while mail:
        try:
            _send(settings, address, _in_parts(settings, address, id, mail))
            return
        except Refused as refusal:
            if not (refusal.permanent and (mail := next(mails, None))):
                raise


def _in_parts(settings: Settings, address: str, id: str, mail: Mail) -> EmailMessage:
    message = _message(settings, address, id, mail.subject, as_text(mail.sections))
    page = EmailMessage()
    page.set_content(as_html(mail.subject, mail.sections), "html", cte="quoted-printable")
    for picture in (each for section in mail.sections for each in section.pictures):
        cid, name = f"<{picture.id}>", picture.name
        page.add_related(
            picture.content, "image", "png", cid=cid, filename=name, disposition="inline"
        )
    if page.is_multipart():
        page.set_param("type", "text/html")
    message.make_alternative()
    message.attach(page)
    for name, content, media_type in mail.files:
        message.add_attachment(content, *media_type.split("/"), filename=name)
    return message


def mail_code(settings: Settings, address: str, player: str, code: str) -> None:
    text = (
        f"The player {player} at {settings.url} wants notices sent to this address.\n"
        f"If that is you, click your name there and enter this code:\n\n    {code}\n\n"
        f"Or, on the command line:\n\n    hexlog account --confirm {code}\n\n"
        "If it is not, do nothing, and no notices will come."
    )
    id = f"confirmation-{sha256(code.encode()).hexdigest()[:16]}"
    mail = _message(settings, address, id, "Confirm your address for hexlog", text)
    _send(settings, address, mail)


def _message(settings: Settings, address: str, id: str, subject: str, text: str) -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"] = settings.mail_from, address
    # =? would begin an encoded word, which can stand for anything, even a line break.
    message["Subject"] = " ".join(subject.split()).replace("=?", "= ?")
    message["Date"] = formatdate(usegmt=True)
    # The same on every try, so that a mail sent twice is shown once.
    message["Message-ID"] = f"<{id}@{settings.mail_from.domain}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text, cte="quoted-printable")
    return message


def _send(settings: Settings, address: str, mail: EmailMessage) -> None:
    if settings.smtp is None:
        raise Undelivered("This worker has no mail server set.")
    log = logging.getLogger(__name__)
    for doubt in settings.doubts:
        log.warning(doubt)
    try:
        smtp.send(settings.smtp, settings.mail_from.addr_spec, address, mail, SECONDS)
    except Undelivered as failure:
        log.warning("A mail was not sent. %s", failure)
        raise
