"""Print a tournament's book, and build its archive."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.record.canon import Json
from engine.record.file import Record
from engine.table.game import PUBLIC
from engine.tournament.results import outcome_of
from engine.tournament.state import Tournament
from reports.edition import Paper
from reports.tournament.archive import write_archive
from reports.tournament.book import make_book
from service.store.work import Due
from service.tournaments.queries import log_of
from service.wiring import KeylessService, Service
from workers import context


def book(id: str, paper: Paper) -> Json:
    service = context.service()
    tournament = service.tournament_writer.catch_up(id)
    records = (_record(service, tournament, game) for game in tournament.fixtures)
    pdf = make_book(log_of(service.store, tournament), records, paper, context.progress)
    service.store.downloads.put(id, "book", len(tournament.entries), BytesIO(pdf))
    return {"seq": len(tournament.entries), "url": f"/v1/tournaments/{id}/book.pdf"}


def archive(id: str, paper: Paper) -> Json:
    service = context.service()
    tournament, downloads = service.tournament_writer.catch_up(id), service.store.downloads
    records = (_record(service, tournament, game) for game in tournament.fixtures)
    with TemporaryDirectory(prefix="hexlog-") as folder:
        file, seq = Path(folder, "archive.zip"), len(tournament.entries)
        log = log_of(service.store, tournament)
        pdf = write_archive(file, log, records, paper, context.progress)
        downloads.put(id, "book", seq, BytesIO(pdf))
        with file.open("rb") as content:
            downloads.put(id, "archive", seq, content)
    return {"seq": seq, "url": f"/v1/tournaments/{id}/archive.zip"}


def at_the_end(service: KeylessService, due: Due) -> None:
    if service.store.tournaments.head(due.game) == due.number:  # Else a later one is due.
        archive(due.game, "a4")


def _record(service: Service, tournament: Tournament, id: str) -> Record:
    """With no secrets, and never past a result that the tournament's log has yet to note."""
    game, noted = service.repository.replay(id), tournament.games[id]
    if outcome_of(game) != noted.outcome:
        game = service.repository.as_of(id, noted.receipt.seq)
    return service.repository.record(game, PUBLIC)
