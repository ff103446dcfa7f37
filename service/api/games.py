"""Routes that create, read and play games."""

from flask import Response

from engine.record.canon import Json
from engine.table.live.actions import Actions, StandingSheet
from engine.table.title.enquiries import Reply
from service import responses
from service.api import schemas
from service.api.idempotency import keyed
from service.api.long_polls import listed, when_news
from service.api.routing import Routes, player, reply, service, visitor
from service.store import keys

routes = Routes("games", __name__, url_prefix="/v1/games")


@routes.post("")
@routes.takes_key()
@routes.arguments(schemas.NewGame)
@routes.answers(201, responses.Seated)
def create(body: Json) -> Response:
    """Create a game. A seat given as null gets a one-use invitation."""
    game = service().creation.create(player(), keyed().key, **body)
    return reply(game, 201, location=f"/v1/games/{game.id}")


@routes.get("")
@routes.arguments(schemas.GamesQuery, location="query")
@routes.answers(200, responses.Games)
def games(query: Json) -> Response:
    """The games that you may read, newest first; with waiting=me, your inbox."""
    return listed(service().store.lists, query, responses.Games.of)


@routes.post("/<id>/invitation")
@routes.arguments(schemas.Invitation)
@routes.answers(200, responses.Invited)
def invited(body: Json, id: str) -> Response:
    """The terms of a game to which you hold an invitation. It changes nothing."""
    return reply(service().queries.invited(id, **body))


@routes.post("/<id>/join")
@routes.takes_key()
@routes.refuses(409)
@routes.arguments(schemas.Join)
@routes.answers(200, responses.Seated)
def join(body: Json, id: str) -> Response:
    """Take a seat and seed the dice. Play starts when every seat has joined."""
    return reply(service().setup.join(id, player(), repeated=keyed().repeated, **body))


@routes.get("/<id>")
@routes.arguments(schemas.MomentQuery, location="query")
@routes.answers(200, responses.GameView)
def game(query: Json, id: str) -> Response:
    """The game as you may see it, now or after an earlier entry."""
    return reply(service().queries.game(id, visitor(), **query))


@routes.get("/<id>/actions")
@routes.arguments(schemas.ActionsQuery, location="query")
@routes.answers(200, Actions)
def actions(query: Json, id: str) -> Response:
    """Legal commands, ready to send; with a unit, that unit's."""
    return reply(service().queries.actions(id, visitor(), **query))


@routes.get("/<id>/standing-orders")
@routes.answers(200, StandingSheet)
def standing_orders(id: str) -> Response:
    """Your standing orders, and a form for each kind that you could add."""
    return reply(service().queries.standing_orders(id, player()))


@routes.get("/<id>/ask")
@routes.arguments(schemas.QuestionQuery, location="query")
@routes.answers(200, Reply)
def ask(query: Json, id: str) -> Response:
    """The odds of an attack, a line of sight, or the cost of a path. It changes nothing."""
    return reply(service().queries.ask(id, visitor(), **query))


@routes.post("/<id>/commands")
@routes.refuses(409)
@routes.arguments(schemas.Submission)
@routes.arguments(schemas.SubmissionQuery, location="query")
@routes.arguments(schemas.SubmissionHeaders, location="headers")
@routes.alt_response(200, schema="AnswerOrPreview", description="OK", success=True)
def commands(body: Json, query: Json, headers: Json, id: str) -> Response:
    """Submit commands or orders as text, or preview them without writing or rolling."""
    submissions, after = service().submissions, body["after"]
    sent = body["orders"] if "orders" in body else body["commands"]
    if query["preview"]:
        return reply(submissions.preview(id, player(), after, sent))
    return reply(submissions.submit(id, player(), after, sent, headers["key"], body["signatures"]))


@routes.post("/<id>/orders")
@routes.arguments(schemas.Orders)
@routes.answers(200, responses.ReadOrders)
def orders(body: Json, id: str) -> Response:
    """Read orders as text into commands, ready to sign. Nothing is played."""
    return reply(
        responses.ReadOrders(*service().reader.ready_to_sign(id, player(), body["orders"]))
    )


@routes.get("/<id>/events")
@routes.arguments(schemas.EventsQuery, location="query")
@routes.answers(200, responses.Events)
def events(query: Json, id: str) -> Response:
    """The log, with what you may not read sealed. With wait, as soon as it has a later entry."""
    seconds = query.pop("wait")

    def read() -> tuple[responses.Events, bool]:
        found = service().queries.events(id, visitor(), **query)
        return found, bool(found.entries)

    return when_news(read, seconds, keys.log(id), query["after"])


@routes.get("/<id>/seen")
@routes.answers(200, responses.Seen)
def seen(id: str) -> Response:
    """The entry after which your news begins."""
    return reply(service().news.seen(id, player()))


@routes.put("/<id>/seen")
@routes.arguments(schemas.SeenTo)
@routes.answers(200, responses.Seen)
def mark_seen(body: Json, id: str) -> Response:
    """Say that you have read the log up to this entry."""
    return reply(service().news.see(id, player(), **body))


@routes.get("/<id>/deliveries")
@routes.answers(200, responses.Deliveries)
def deliveries(id: str) -> Response:
    """Each attempt to send you a notice; for the judge, everyone's."""
    return reply(service().queries.deliveries(id, player()))
