"""Make a game's after-action report."""

from engine.record.canon import Json
from engine.table.game import PUBLIC, Reader
from reports.pdf import make_report
from service.jobs import edition
from service.wiring import Library
from workers import context
from workers.rebuild import rebuild


def report(id: str, reader: Reader) -> Json:
    """The job that a player asks for."""
    seq = print_report(context.library(), id, reader)
    return {"seq": seq, "url": f"/v1/games/{id}/report.pdf"}


def print_report(library: Library, id: str, reader: Reader = PUBLIC) -> int:
    """Returns the last entry that the report covers."""
    game = rebuild(library, id)
    # The final report goes to every reader, so it is never made from a private view.
    pdf = make_report(library.shelf.record(game, PUBLIC if game.table.result else reader))
    library.store.reports.put(id, edition(game, reader), game.table.seq, pdf)
    return game.table.seq
