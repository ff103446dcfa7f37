"""Routes that run a tournament."""

from flask import Response, request

from engine.record.canon import Json
from engine.record.file import SUFFIX
from service.api import schemas, tournament_schemas
from service.api.idempotency import keyed
from service.api.long_polls import listed, when_news
from service.api.parsing import whole_body
from service.api.routing import Routes, accepted, file, player, reply, service, visitor
from service.store import keys
from service.store.work import Job
from service.tournaments import responses
from service.tournaments.publications import Kind

routes = Routes("tournaments", __name__, url_prefix="/v1/tournaments")

_LOG, _CSV, _PDF, _ZIP = "application/x-ndjson", "text/csv", "application/pdf", "application/zip"


@routes.post("")
@routes.takes_key()
@routes.arguments(tournament_schemas.NewTournament)
@routes.arguments(schemas.SubmissionQuery, location="query")
@routes.answers(200, responses.Directed)
@routes.answers(201, responses.Directed)
def create(body: Json, query: Json) -> Response:
    """Create a tournament, which you will direct; or preview its terms, with every default."""
    if query["preview"]:
        return reply(service().tournament_creation.preview(player(), **body))
    created = service().tournament_creation.create(player(), keyed().key, **body)
    return reply(created, 201, location=f"/v1/tournaments/{created.id}")


@routes.get("")
@routes.arguments(schemas.GamesQuery, location="query")
@routes.answers(200, responses.Tournaments)
def tournaments(query: Json) -> Response:
    """Those that you may read, newest first; with waiting=me, those that wait for you."""
    return listed(service().store.tournament_lists, query, responses.Tournaments.of)


@routes.get("/<id>")
@routes.arguments(tournament_schemas.TournamentQuery, location="query")
@routes.answers(200, responses.TournamentView)
def tournament(query: Json, id: str) -> Response:
    """Its terms, entrants, rounds and standings. With wait, as soon as it has a later entry."""

    def read() -> tuple[responses.TournamentView, bool]:
        view = service().tournament_queries.show(id, visitor())
        return view, view.seq > query["after"]

    return when_news(read, query["wait"], keys.log(id, keys.TOURNAMENTS), query["after"])


@routes.post("/<id>/invitation")
@routes.arguments(tournament_schemas.RosterCode)
@routes.answers(200, responses.TournamentInvitation)
def invited(body: Json, id: str) -> Response:
    """To what a roster's code invites you, and who sent it. It changes nothing."""
    return reply(service().tournament_queries.invitation(id, body["invitation"]))


@routes.post("/<id>/commands")
@routes.takes_key()
@routes.refuses(409)
@routes.arguments(tournament_schemas.TournamentOrder)
@routes.arguments(schemas.SubmissionQuery, location="query")
@routes.answers(200, responses.Directed)
def command(body: Json, query: Json, id: str) -> Response:
    """Send one command, or preview it: a round's pairings, for one."""
    commands, preview = service().tournament_commands, query["preview"]
    key = None if preview else keyed().key
    return reply(commands.command(id, player(), body["command"], preview, key))


@routes.post("/<id>/roster")
@routes.takes_key()
@routes.takes_file("The roster, as CSV.")
@routes.answers(200, responses.Directed)
def roster(id: str) -> Response:
    """Invite everyone in a CSV file with the columns name, email, rating and area_id."""
    commands = service().tournament_commands
    return reply(commands.invite_roster(id, player(), whole_body(request), keyed().key))


@routes.get("/<id>/unfinished")
@routes.answers(200, responses.Unfinished)
def unfinished(id: str) -> Response:
    """The games that are still running, with their scores and the time used."""
    return reply(service().tournament_queries.unfinished(id, visitor()))


@routes.get("/<id>/record")
@routes.answers(200, _LOG)
def record(id: str) -> Response:
    """The tournament's log."""
    return file(service().tournament_queries.record(id, visitor()), _LOG, "attachment", id + SUFFIX)


@routes.get("/<id>/standings.csv")
@routes.answers(200, _CSV)
def standings(id: str) -> Response:
    """A row for each player."""
    return _table(id, "standings.csv")


@routes.get("/<id>/results.csv")
@routes.answers(200, _CSV)
def results(id: str) -> Response:
    """A row for each game that has ended, for a ratings keeper."""
    return _table(id, "results.csv")


@routes.post("/<id>/books")
@routes.takes_key()
@routes.arguments(tournament_schemas.PaperChoice, required=False)
@routes.answers(202, Job)
def ask_for_book(body: Json, id: str) -> Response:
    """Have a worker print the book."""
    return accepted(service().publications.ask("book", id, player(), keyed().key, **body))


@routes.post("/<id>/archives")
@routes.takes_key()
@routes.arguments(tournament_schemas.PaperChoice, required=False)
@routes.answers(202, Job)
def ask_for_archive(body: Json, id: str) -> Response:
    """Have a worker build the archive, and the book with it."""
    return accepted(service().publications.ask("archive", id, player(), keyed().key, **body))


@routes.get("/<id>/book.pdf")
@routes.arguments(tournament_schemas.PublicationQuery, location="query")
@routes.answers(200, _PDF)
def book(query: Json, id: str) -> Response:
    """The last book that was printed. If the event has gone on since, the header Hexlog-Outdated
    and the file's name say so, and a new one is printed."""
    return _download(id, "book", query["seq"], _PDF, ".pdf")


@routes.get("/<id>/archive.zip")
@routes.arguments(tournament_schemas.PublicationQuery, location="query")
@routes.answers(200, _ZIP)
def archive(query: Json, id: str) -> Response:
    """The last archive that was built: a zipped BagIt bag. It is kept up to date as the book is."""
    return _download(id, "archive", query["seq"], _ZIP, ".zip")


def _table(id: str, name: str) -> Response:
    return file(service().tournament_queries.table(id, visitor(), name), _CSV, "attachment", name)


def _download(id: str, kind: Kind, seq: int, media_type: str, suffix: str) -> Response:
    found, round = service().publications.get(kind, id, visitor(), seq)
    name = id if round is None else f"{id}-outdated-round-{round}"
    response = file(found.pieces, media_type, "attachment", name + suffix)
    response.content_length = found.size
    response.set_etag(found.tag)
    if round is not None:
        stage = f"in round {round}" if round else "before the first round"
        response.headers["Hexlog-Outdated"] = f"It was made {stage}, at entry {found.seq}."
    return response
