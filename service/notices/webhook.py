"""Notices by webhook, signed as Standard Webhooks."""

from datetime import UTC, datetime

import httpx
import msgspec
from standardwebhooks import Webhook

from service.errors import Invalid, Undelivered
from service.notices import Message
from service.settings import Settings

_TIMEOUT_SECONDS = 10


def check_webhook(settings: Settings, text: str) -> httpx.URL:
    """Parsed by the library that will call it, so that the two cannot disagree on the host."""
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise Invalid("bad-webhook", f"That is no URL: {error}") from error
    if url.scheme not in ("http", "https") or url.userinfo:
        raise Invalid("bad-webhook", "A webhook is an http or https URL, with no user or password.")
    if url.netloc.decode().lower() not in settings.webhook_hosts:
        message = "The operator has not allowed that host and port. Ask them, or use mail."
        raise Invalid("webhook-not-allowed", message)
    return url


def call_webhook(settings: Settings, text: str, secret: str, id: str, message: Message) -> None:
    try:
        url = check_webhook(settings, text)  # The list may have changed since it was set.
    except Invalid as error:
        raise Undelivered(error.message) from error
    now = datetime.now(UTC).replace(microsecond=0)
    body = msgspec.json.encode({"type": message.type, "timestamp": now, "data": message.data})
    headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(id, now, body.decode()),
    }
    try:
        with httpx.stream(
            "POST",
            url,
            content=body,
            headers=headers,
            timeout=_TIMEOUT_SECONDS,
            follow_redirects=False,
            trust_env=False,
        ) as response:
            if not response.is_success:
                raise Undelivered(f"The webhook answered {response.status_code}.")
    except httpx.HTTPError as error:
        raise Undelivered(f"The webhook failed: {type(error).__name__}") from error
