"""Make a game's after-action report."""

from urllib.parse import parse_qsl

from msgspec import convert
from msgspec.structs import replace

from engine.record.canon import Json, plain_object
from engine.table.game import EVERYTHING, PUBLIC, Reader
from reports.edition import USUAL, Edition, Progress, unwatched
from reports.pdf import make_report
from reports.pdf.signing import signed
from service.games.backdrops import backdrop_for
from service.games.report_jobs import edition_query, report_place
from service.responses import Published
from service.store.work import Due
from service.wiring import KeylessService
from workers import context
from workers.limits import limited
from workers.rebuild import rebuild

#: Anyone can have one printed, so they must not pile up in the store.
_KEEP_PUBLIC = 1800


def report(id: str, reader: Reader, asked: Json, public: bool = False) -> Json:
    """The job that a player asks for."""
    edition = convert(asked, Edition)
    seq = print_report(context.keyless_service(), id, reader, edition, context.progress)
    query = "&".join(filter(None, [edition_query(edition), "public=true" * public]))
    url = f"/v1/games/{id}/report.pdf?{query}".removesuffix("?")
    return plain_object(Published(seq, url))


def print_final_report(service: KeylessService, due: Due) -> None:
    """Of several that wait, the first covers the entries of the rest."""
    with service.repository.open(due.game) as game:
        readers = {report_place(service.store, game, r, USUAL)[1]: r for r in (EVERYTHING, PUBLIC)}
    for variant, reader in readers.items():
        if not service.store.reports.get(due.game, variant, service.store.logs.head(due.game)):
            print_report(service, due.game, reader)


def print_public_report(service: KeylessService, due: Due) -> None:
    edition = convert(dict(parse_qsl(due.who)), Edition, strict=False)
    print_report(service, due.game, PUBLIC, edition, keep=_KEEP_PUBLIC)


def print_report(
    service: KeylessService,
    id: str,
    reader: Reader = PUBLIC,
    edition: Edition = USUAL,
    progress: Progress = unwatched,
    keep: int = 0,
) -> int:
    """Returns the last entry that the report covers."""
    with limited(id):
        game = rebuild(service, id)
        # The final report goes to every reader, so it is never made from a private view.
        view = PUBLIC if game.table.result else reader
        record = service.repository.record(game, view, attachments=True)
        backdrop = backdrop_for(service.store, game, reader)
        pdf = make_report(record, replace(edition, font=service.settings.font), progress, backdrop)
        pdf = signed(pdf, context.signer_with(record.created.key))
    kept, variant = report_place(service.store, game, reader, edition)
    kept.put(id, variant, game.table.seq, pdf, keep)
    return game.table.seq
