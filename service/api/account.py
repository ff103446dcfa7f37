"""Routes for the caller's own account."""

from flask import Response, request

from engine.record.canon import Json
from service import responses
from service.api import schemas
from service.api.idempotency import earlier_key, keyed
from service.api.routing import Routes, player, reply, service

routes = Routes("account", __name__, url_prefix="/v1/me")


@routes.get("")
@routes.answers(200, responses.Account)
def account() -> Response:
    """Your name, and where your notices go."""
    return reply(service().contacts.show(player()))


@routes.post("/token")
@routes.takes_key()
@routes.answers(200, responses.Registration)
def rotate_token() -> Response:
    """Replace your token. The old one stops working at once."""
    registry, old = service().registry, f"@{request.headers.get('Authorization')}"
    return reply(registry.given(earlier_key(old)) or registry.new_token(player(), keyed(old).key))


@routes.put("/key")
@routes.arguments(schemas.PublicKey)
@routes.answers(200, responses.Account)
def publish_key(body: Json) -> Response:
    """Publish your public key, so that others can name you as a judge or in a ruling."""
    service().registry.publish_key(player(), **body)
    return reply(service().contacts.show(player()))


@routes.put("/email")
@routes.takes_key()
@routes.arguments(schemas.Email)
@routes.answers(202, responses.Account)
def set_email(body: Json) -> Response:
    """Have a code mailed to an address. It gets no notices until you confirm it."""
    return reply(service().contacts.ask_to_confirm(player(), keyed().key, **body), 202)


@routes.post("/email/confirmation")
@routes.arguments(schemas.Confirmation)
@routes.answers(200, responses.Account)
def confirm_email(body: Json) -> Response:
    """Confirm your address with the code that was mailed to it."""
    return reply(service().contacts.confirm(player(), **body))


@routes.delete("/email")
@routes.answers(200, responses.Account)
def forget_email() -> Response:
    """Stop notices by mail, and forget the address."""
    return reply(service().contacts.forget_email(player()))


@routes.put("/webhook")
@routes.takes_key()
@routes.arguments(schemas.NewWebhook)
@routes.answers(200, responses.Webhook)
def set_webhook(body: Json) -> Response:
    """Have notices posted to a URL. The secret that signs them is shown this once."""
    return reply(service().contacts.set_webhook(player(), keyed().key, **body))


@routes.delete("/webhook")
@routes.answers(200, responses.Account)
def forget_webhook() -> Response:
    """Stop notices by webhook."""
    return reply(service().contacts.forget_webhook(player()))
