"""Print a tournament's book, and build its archive."""

import time
from collections.abc import Generator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.record.canon import Json, plain_object
from engine.record.entries import Witness
from engine.record.file import Record
from engine.table.core.time_used import seconds
from engine.table.game import PUBLIC
from engine.tournament.results import outcome_of
from engine.tournament.state import Tournament
from reports.edition import Paper
from reports.pdf.signing import signed
from reports.tournament.archive import write_archive
from reports.tournament.book import make_book
from service.responses import Published
from service.store.work import Due, Later
from service.tournaments.queries import load, log_of
from service.wiring import KeylessService, Service
from workers import context
from workers.limits import limited

#: For how long the final archive waits for a closing share, and how often it looks.
_CLOSING_SECONDS, _PAUSE = 7 * 24 * 3600, 600


def book(id: str, paper: Paper) -> Json:
    service = context.service()
    tournament = service.tournament_writer.catch_up(id)
    _collect_closing_shares(service, tournament)
    with closing(_records(service, tournament)) as records:
        pdf = make_book(
            log_of(service.store, tournament),
            records,
            paper,
            context.progress,
            service.settings.font,
        )
    pdf = signed(pdf, context.signer_with(tournament.created.key))
    service.store.downloads.put(id, "book", len(tournament.entries), BytesIO(pdf))
    return plain_object(Published(len(tournament.entries), f"/v1/tournaments/{id}/book.pdf"))


def archive(id: str, paper: Paper) -> Json:
    service = context.service()
    tournament, downloads = service.tournament_writer.catch_up(id), service.store.downloads
    _collect_closing_shares(service, tournament)
    records = _records(service, tournament)
    with closing(records), TemporaryDirectory(prefix="hexlog-") as folder:
        file, seq = Path(folder, "archive.zip"), len(tournament.entries)
        log = log_of(service.store, tournament)
        signer = context.signer_with(tournament.created.key)
        pdf = write_archive(
            file, log, records, paper, context.progress, signer, service.settings.font
        )
        downloads.put(id, "book", seq, BytesIO(pdf))
        with file.open("rb") as content:
            downloads.put(id, "archive", seq, content)
    return plain_object(Published(seq, f"/v1/tournaments/{id}/archive.zip"))


def at_the_end(service: KeylessService, due: Due) -> None:
    """While a closing share is missing it builds one archive, and another once that has come."""
    if service.store.tournaments.head(due.game) != due.number:
        return  # A later one is due.
    tournament = load(service.store, due.game)
    closed = _collect_closing_shares(context.service(), tournament)
    waits = not closed and time.time() < seconds(tournament.at) + _CLOSING_SECONDS
    made = service.store.downloads.get(due.game, "archive")
    if not (waits and made and made.seq == due.number):
        archive(due.game, "a4")
    if waits:
        raise Later(time.time() + _PAUSE)


def _collect_closing_shares(service: Service, tournament: Tournament) -> bool:
    """They follow a game's result. Returns whether none is missing."""
    silent: set[Witness] = set()
    for id in (id for id, noted in tournament.games.items() if noted.outcome):
        with service.repository.open(id) as game:
            asked = {each.witness for each in game.table.witnessing.owed if each.witness}
        if asked - silent and not service.shares.collect(id):
            with service.repository.open(id) as game:
                silent |= {each.witness for each in game.table.witnessing.owed if each.witness}
    return not silent


def _records(service: Service, tournament: Tournament) -> Generator[Record, None, None]:
    """A game's limits cover all that is done with its record, until the next is asked for."""
    for id in tournament.fixtures:
        with limited(id):
            yield _record(service, tournament, id)


def _record(service: Service, tournament: Tournament, id: str) -> Record:
    """With no secrets, and never past a result that the tournament's log has yet to note."""
    game, noted = service.repository.replay(id), tournament.games[id]
    if outcome_of(game) != noted.outcome:
        game = service.repository.as_of(id, noted.receipt.seq)
    return service.repository.record(game, PUBLIC, attachments=True)
