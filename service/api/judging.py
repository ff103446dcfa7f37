"""Routes for settling a dispute."""

from flask import Response

from engine.record.canon import Json
from engine.table.narration.dice_stats import DiceStatistics
from engine.table.narration.explanation import Explanation
from engine.table.verify.verdict import Verdict
from service import responses
from service.api import schemas
from service.api.routing import Routes, file, player, reply, service, visitor

routes = Routes("judging", __name__, url_prefix="/v1/games/<id>")

_TOML = "application/toml"


@routes.get("/explain/<int:seq>")
@routes.arguments(schemas.ExplanationQuery, location="query")
@routes.refuses(422)
@routes.answers(200, Explanation)
def explain(query: Json, id: str, seq: int) -> Response:
    """The command that an entry belongs to: its workings, its dice, and what it changed. With
    `combat`, only the combat that was fought at that entry."""
    return reply(service().judging.explain(id, visitor(), seq, **query))


@routes.get("/explain/<int:seq>/case.toml")
@routes.refuses(422)
@routes.answers(200, _TOML)
def case(id: str, seq: int) -> Response:
    """That moment as a case, for `hexlog adjudicate`."""
    return file(service().judging.case(id, visitor(), seq).encode(), _TOML, "inline", "case.toml")


@routes.get("/dice")
@routes.answers(200, DiceStatistics)
def dice(id: str) -> Response:
    """Each side's rolls, a test of their spread, and luck in combat."""
    return reply(service().judging.dice(id, visitor()))


@routes.get("/dispute")
@routes.answers(200, responses.DisputeFile)
def dispute(id: str) -> Response:
    """The open dispute, with its statements, the audit, time used and the delivery of notices."""
    return reply(service().judging.dispute(id, player()))


@routes.get("/audit")
@routes.answers(200, Verdict)
def audit(id: str) -> Response:
    """The verdict that a worker reached unasked, at the last dispute or at the game's end."""
    return reply(service().judging.audit(id, visitor()))
