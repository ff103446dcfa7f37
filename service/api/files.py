"""Routes for a game's files, and for the jobs that make and check them."""

from flask import Response, request
from marshmallow import EXCLUDE

from engine.record.canon import Json
from engine.record.file import LARGEST_ATTACHMENT, SUFFIX
from reports.edition import Edition
from service.api import schemas
from service.api.idempotency import keyed
from service.api.parsing import body_up_to, whole_body
from service.api.routing import Routes, accepted, file, player, reply, service, visitor
from service.responses import Attachment, Items
from service.store.work import Job

routes = Routes("files", __name__, url_prefix="/v1/games/<id>")

_RECORD, _SVG, _PDF = "application/x-ndjson", "image/svg+xml", "application/pdf"
_BYTES = "application/octet-stream"


@routes.get("/record")
@routes.arguments(schemas.RecordQuery, location="query", unknown=EXCLUDE)
@routes.answers(200, _RECORD)
def record(query: Json, id: str) -> Response:
    """The record, as you may read it."""
    content = service().queries.record(id, visitor(), **query)
    return file(content, _RECORD, "attachment", id + SUFFIX)


@routes.get("/map.svg")
@routes.arguments(schemas.MomentQuery, location="query")
@routes.answers(200, _SVG)
def board(query: Json, id: str) -> Response:
    """The map, with hex numbers and unit ids."""
    return file(service().queries.map(id, visitor(), **query), _SVG, "inline", f"{id}.svg")


@routes.get("/report.pdf")
@routes.arguments(schemas.EditionQuery, location="query")
@routes.answers(200, _PDF)
def report(asked: tuple[Edition, bool], id: str) -> Response:
    """The final report, or the last one made from your view of a running game.

    With `public`, or with no token, it has no secrets, and asking has it printed.
    The header `X-Last-Entry` has the last entry that it covers.
    """
    made = service().report_jobs.report(id, visitor(), *asked)
    response = file(made.content, _PDF, "inline", f"{id}.pdf")
    response.headers["X-Last-Entry"] = str(made.seq)
    return response


@routes.post("/attachments")
@routes.takes_file("Any file.")
@routes.answers(201, Attachment)
@body_up_to(LARGEST_ATTACHMENT)
def attach(id: str) -> Response:
    """Upload a file, as the body, for a move to name by its hash."""
    return reply(service().attachments.add(id, player(), whole_body(request)), 201)


@routes.post("/items")
@routes.arguments(schemas.ItemFile)
@routes.answers(200, Items)
def read_items(body: Json, id: str) -> Response:
    """Read a spreadsheet or a pasted list into the items of a deck. Nothing is played."""
    return reply(service().attachments.read_items(id, player(), **body))


@routes.get("/attachments/<hash>")
@routes.answers(200, _BYTES)
def attachment(id: str, hash: str) -> Response:
    """A file that came with a move."""
    return file(service().attachments.get(id, visitor(), hash), _BYTES, "attachment", hash)


@routes.post("/reports")
@routes.takes_key()
@routes.arguments(schemas.NewReport, required=False)
@routes.answers(202, Job)
def ask_for_report(asked: tuple[Edition, bool], id: str) -> Response:
    """Have a worker make a report from your view or, with `public`, with no secrets."""
    return accepted(service().report_jobs.ask_for_report(id, player(), *asked, keyed().key))


@routes.post("/audits")
@routes.takes_key()
@routes.answers(202, Job)
def ask_for_audit(id: str) -> Response:
    """Have a worker check the chain, the signature, the dice and the rules."""
    return accepted(service().report_jobs.ask_for_audit(id, player(), keyed().key))
