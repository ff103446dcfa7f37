"""Ask the workers for reports and audits, and collect them."""

from typing import Any

from engine.table.game import Game, Reader
from service.access import admit
from service.errors import NotFound
from service.shelf import Shelf
from service.store import Store
from service.store.work import Job


def edition(game: Game[Any], reader: Reader) -> str:
    """Each view of a running game has its own report. An ended game has no secrets, and one."""
    return "final" if game.table.result else f"view:{reader}"


class Jobs:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store = store
        self._shelf = shelf

    def ask(self, kind: str, id: str, player: str) -> Job:
        with self._shelf.borrow(id) as game:
            return self._store.work.ask(kind, id, player, admit(game, player))

    def job(self, id: str, player: str) -> Job:
        job = self._store.work.job(id)
        if job is None or job.player != player:
            raise NotFound("no-such-job", "You have no job with that id. Jobs are kept for a week.")
        return job

    def report(self, id: str, player: str | None) -> bytes:
        with self._shelf.borrow(id) as game:
            if pdf := self._store.reports.get(id, edition(game, admit(game, player))):
                return pdf
            ask = f"POST /v1/games/{id}/reports"
            if game.table.result:
                message = f"The final report is not ready. Try again shortly, or {ask}."
            else:
                message = f"No report has been made for you yet. Ask for one with {ask}."
            raise NotFound("no-report", message)
