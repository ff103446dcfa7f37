"""Ask the workers for reports and audits, and collect them."""

from typing import Any
from urllib.parse import urlencode

from msgspec.structs import asdict, replace

from engine.record.canon import plain
from engine.table.game import PUBLIC, Game, Reader
from engine.table.rules.disputes import find_dispute
from reports.edition import USUAL, Edition
from service.errors import NotFound, TooMany
from service.games.access import admit
from service.games.backdrops import shows_backdrop
from service.games.due_work import last_change
from service.games.repository import GameRepository
from service.limits.quotas import PUBLIC_REPORTS, PUBLIC_REPORTS_OF_A_GAME, REPRINTS, ask_for_job
from service.store import Store
from service.store.newest import Made, Newest
from service.store.work import Due, Job

FINAL = "final"


def report_place(
    store: Store, game: Game[Any], reader: Reader, edition: Edition
) -> tuple[Newest, str]:
    """Each view of a running game has its own report. An ended game has no secrets, and one,
    with a second for those who are shown its backdrop."""
    view = FINAL if game.table.result else f"view:{reader}"
    view += ":backdrop" * shows_backdrop(store, game, reader)
    if edition == USUAL:
        return store.reports, view
    return store.editions, f"{view}:{edition_query(edition)}"


def edition_query(edition: Edition) -> str:
    unusual = {k: v for k, v in asdict(edition).items() if v != getattr(USUAL, k)}
    return urlencode(unusual).lower()


class ReportJobs:
    def __init__(self, store: Store, repository: GameRepository) -> None:
        self._store = store
        self._repository = repository

    def ask_for_audit(self, id: str, player: str, key: str | None) -> Job:
        with self._repository.open(id) as game:
            return ask_for_job(self._store, "audit", id, player, admit(game, player), key=key)

    def ask_for_report(
        self, id: str, player: str, edition: Edition, public: bool, key: str | None
    ) -> Job:
        with self._repository.open(id) as game:
            reader = admit(game, player)
            asked = plain(_named(game, edition))
            view = (PUBLIC, asked, True) if public else (reader, asked)
            return ask_for_job(self._store, "report", id, player, *view, key=key)

    def job(self, id: str, player: str) -> Job:
        job = self._store.work.job(id)
        if job is None or job.player != player:
            raise NotFound("no-such-job", "You have no job with that id. Jobs are kept for a week.")
        return job

    def report(self, id: str, player: str | None, edition: Edition, public: bool) -> Made:
        with self._repository.open(id) as game:
            reader, table, edition = admit(game, player), game.table, _named(game, edition)
            reader = PUBLIC if public else reader
            kept, variant = report_place(self._store, game, reader, edition)
            final = table.result and edition == USUAL
            pdf = kept.made(id, variant, last_change(table) if table.result else 0)
            if not final and (player is None or (public and not pdf)):
                # With no account there is no other way to ask, so it is kept up to date.
                return kept.made(id, variant, table.seq) or self._print_public(id, edition, pdf)
            if pdf:
                return pdf
            if final:
                if not self._store.work.is_due(due := Due("final-report", id, table.seq)):
                    self._store.work.make_due(due)  # It has expired, to save memory.
                message = "The final report is being printed. Try again shortly."
                if any(d.game == id and d.kind == due.kind for d in self._store.work.failing()):
                    message = "The final report could not be made. The operator's log tells why."
            else:
                message = "No report has been made for you yet. Ask for one."
            raise NotFound("no-report", message, f"Ask with POST /v1/games/{id}/reports.")

    def _print_public(self, id: str, edition: Edition, older: Made | None) -> Made:
        """Have it printed. While it may not be printed again, an older one is given."""
        work, counts = self._store.work, self._store.counts
        due = Due("public-report", id, 0, edition_query(edition))
        if not work.is_due(due):
            try:
                with (
                    REPRINTS.reserved(counts, due.name),
                    PUBLIC_REPORTS_OF_A_GAME.reserved(counts, id),
                    PUBLIC_REPORTS.reserved(counts, "all"),
                ):
                    work.make_due(due)
            except TooMany:
                if older:
                    return older
                raise
        elif any(each.name == due.name for each in work.failing()):
            message = "The report could not be made. The operator's log tells why."
            raise NotFound("no-report", message)
        raise NotFound("no-report", "The public edition is being printed. Try again shortly.")


def _named(game: Game[Any], edition: Edition) -> Edition:
    """With its dispute, if any, named by the entry that raised it."""
    if edition.dispute is None:
        return edition
    return replace(edition, dispute=find_dispute(game.entries(), edition.dispute or None).seq)
