"""Routes that belong to no one game."""

from uuid import UUID

from flask import Response, request

from engine.record.canon import Json
from engine.record.signatures import fingerprint
from reports.backdrop import MOST_BYTES
from service import responses
from service.api import schemas
from service.api.idempotency import keyed
from service.api.parsing import body_up_to, whole_body
from service.api.routing import Routes, for_any_site, player, reply, service
from service.api.throttling import address
from service.store.work import Job

routes = Routes("service", __name__)


@routes.get("/v1/titles")
@routes.answers(200, responses.Titles)
def titles() -> Response:
    """The titles, with their sides, scenarios and options."""
    return reply(
        responses.Titles([responses.TitleView.of(each) for each in service().titles.values()])
    )


@routes.get("/v1/registration")
@routes.answers(200, responses.Admission)
def admission() -> Response:
    """Whether anyone may register, or an invitation code is needed, or nobody may."""
    return reply(responses.Admission(service().settings.registration))


@routes.post("/v1/players")
@routes.takes_key()
@routes.refuses(403, 409)
@routes.arguments(schemas.NewPlayer)
@routes.answers(201, responses.Registration)
def register(body: Json) -> Response:
    """Register a player. The token is shown this once."""
    key = keyed(f"@{address()}")
    return reply(service().registrations.register(address(), keyed=key, **body), 201)


@routes.get("/v1/players/<name>")
@routes.refuses(401, 422)
@routes.answers(200, responses.Player)
def show_player(name: str) -> Response:
    """A player's name as registered, and the key that they have published."""
    player()
    return reply(service().registry.show(name))


@routes.post("/v1/components")
@routes.arguments(schemas.NewSet)
@routes.answers(201, responses.StoredSet)
def add_components(body: Json) -> Response:
    """Check and store a set of components, given as the text of each file."""
    stored = service().component_sets.add(player(), **body)
    return reply(stored, 201, location=f"/v1/components/{stored.digest}")


@routes.post("/v1/components/pictures")
@routes.takes_file("A PNG or JPEG picture, of up to 10 MiB and 40 megapixels.")
@routes.answers(201, responses.Attachment)
@body_up_to(MOST_BYTES)
def add_picture() -> Response:
    """Upload a picture of the printed map, as the body, for a set to name as its `backdrop`."""
    return reply(service().component_sets.add_picture(player(), whole_body(request)), 201)


@routes.get("/v1/components/<digest>")
@routes.answers(200, dict)
def components(digest: str) -> Response:
    """A stored set, as it stands in a record."""
    player()
    return reply(service().component_sets.stored(digest))


@routes.get("/v1/jobs/<uuid:id>")
@routes.answers(200, Job)
def job(id: UUID) -> Response:
    """A report or an audit that you asked for."""
    return reply(service().report_jobs.job(str(id), player()))


@routes.get("/v1/key")
@routes.answers(200, responses.Key)
@for_any_site
def key() -> Response:
    """The public key that signs receipts."""
    return reply(responses.Key("Ed25519", service().key, fingerprint(service().key)))
