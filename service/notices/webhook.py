"""Notices by webhook, signed as Standard Webhooks."""

import re
from datetime import UTC, datetime

import httpx
import msgspec
from standardwebhooks import Webhook

from service.errors import Invalid, Undelivered
from service.notices import Message
from service.outbound import Refused
from service.outbound.http import NoAnswer, call
from service.settings import Settings

#: For the whole call.
SECONDS = 10
_GONE = 410
_USUAL_PORTS = {"http": 80, "https": 443}


class WebhookBody(msgspec.Struct):
    type: str
    #: Of the event, and not of the try.
    timestamp: str
    data: object


def check_webhook(settings: Settings, text: str) -> httpx.URL:
    """Parsed by the library that will call it, so that the two cannot disagree on the host."""
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise Invalid("bad-webhook", f"That is no URL: {error}") from error
    if url.scheme not in _USUAL_PORTS or url.userinfo:
        raise Invalid("bad-webhook", "A webhook is an http or https URL, with no user or password.")
    host = url.netloc.decode().lower()
    with_port = host if url.port else f"{host}:{_USUAL_PORTS[url.scheme]}"
    if not {host, with_port} & settings.webhook_hosts:
        message = "The operator has not allowed that host and port. Ask them, or use mail."
        raise Invalid("webhook-not-allowed", message)
    return url


def call_webhook(settings: Settings, text: str, secret: str, id: str, message: Message) -> None:
    try:
        url = check_webhook(settings, text)  # The list may have changed since it was set.
    except Invalid as error:
        raise Undelivered(error.message) from error
    now = datetime.now(UTC).replace(microsecond=0)
    body = msgspec.json.encode(WebhookBody(message.type, message.at, message.data))
    headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(id, now, body.decode()),
    }
    try:
        reply = call("POST", url, SECONDS, body, headers, wait_for_body=False)
    except NoAnswer as error:
        raise Undelivered(f"The webhook failed: {error}") from error
    if reply.status == _GONE:
        raise Refused(f"The webhook answered {_GONE}, and is called no more.", _GONE, True)
    if not httpx.codes.is_success(reply.status):
        wait = re.fullmatch("[0-9]{1,9}", reply.headers.get("retry-after", ""))
        words = f"The webhook answered {reply.status}."
        raise Refused(words, reply.status, False, int(wait[0]) if wait else 0)
