"""Routes for a client that shows a game."""

from flask import Response

from engine.record.canon import Json
from engine.table.narration.moves import StandingMoves
from engine.table.title.enquiries import Overlay
from reports.aids import aid_html
from reports.spectating import Scene, Story
from service.api import schemas
from service.api.routing import Routes, file, player, reply, service, visitor
from service.errors import NotFound
from service.responses import Suggestion

routes = Routes("spectating", __name__, url_prefix="/v1")


@routes.get("/games/<id>/story")
@routes.arguments(schemas.StoryQuery, location="query")
@routes.answers(200, Story)
def story(query: Json, id: str) -> Response:
    """The log in words, a step for each command."""
    return reply(service().queries.story(id, visitor(), **query))


@routes.get("/games/<id>/moves")
@routes.answers(200, StandingMoves)
def moves(id: str) -> Response:
    """The moves that a take-back or a rewind can name, and the one that you most likely mean."""
    return reply(service().queries.moves(id, visitor()))


@routes.get("/games/<id>/scene")
@routes.arguments(schemas.MomentQuery, location="query")
@routes.answers(200, Scene)
def scene(query: Json, id: str) -> Response:
    """A position in words, with its counters drawn."""
    return reply(service().queries.scene(id, visitor(), **query))


@routes.get("/games/<id>/overlays/<name>")
@routes.arguments(schemas.OverlayQuery, location="query")
@routes.answers(200, Overlay)
def overlay(query: Json, id: str, name: str) -> Response:
    """Sight, supply or zones of control, as hexes to shade. The scene lists their names."""
    return reply(service().queries.overlay(id, visitor(), name, **query))


@routes.get("/games/<id>/board.svg")
@routes.answers(200, "image/svg+xml")
def board(id: str) -> Response:
    """The map and its legend, with no counters."""
    return file(service().queries.board(id, visitor()), "image/svg+xml", "inline", "board.svg")


@routes.get("/games/<id>/suggestion")
@routes.answers(200, Suggestion)
def suggestion(id: str) -> Response:
    """In a game against the bot: what it would do in your place."""
    return reply(service().queries.suggestion(id, player()))


@routes.get("/titles/<title>/aid")
@routes.answers(200, "text/html")
def aid(title: str) -> Response:
    """The player's aid, and the guide to orders, as a fragment of HTML."""
    if title not in service().titles:
        raise NotFound("unknown-title", f"The titles are {', '.join(service().titles)}.")
    return Response(aid_html(title), mimetype="text/html")
