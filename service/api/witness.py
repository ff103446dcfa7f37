"""Routes by which services witness each other's dice."""

from flask import Response

from engine.record.shares import LastShare, ShareRequest
from service import responses
from service.api import schemas
from service.api.routing import Routes, for_any_site, reply, service

routes = Routes("witness", __name__, url_prefix="/v1")


@routes.get("/witnesses")
@routes.answers(200, responses.Witnesses)
def witnesses() -> Response:
    """The services that may witness a game here."""
    return reply(responses.Witnesses(list(service().witnesses.urls)))


@routes.post("/witness/shares")
@routes.refuses(403, 409)
@routes.arguments(schemas.ShareAsked)
@routes.answers(200, responses.GivenShare)
def give_share(request: ShareRequest) -> Response:
    """Give a listed host a game's next share."""
    return reply(responses.GivenShare(service().share_giver.give(request)))


@routes.get("/witness/<key>/<game>")
@routes.refuses(403)
@routes.answers(200, LastShare)
@for_any_site
def last_share(key: str, game: str) -> Response:
    """The last share given for a host's game."""
    return reply(service().share_giver.last(key, game))
