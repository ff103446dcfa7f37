"""A tournament's book and archive: have one made, and give it."""

from contextlib import suppress
from typing import Literal, NamedTuple

from engine.tournament.entering import refusal
from engine.tournament.events import RoundStarted
from engine.tournament.pairing import status
from engine.tournament.state import Tournament
from reports.edition import Paper
from service.errors import NotFound, TooMany
from service.limits.quotas import BOOKS, BOOKS_OF_A_TOURNAMENT, ask_for_job
from service.store import Store
from service.store.downloads import Download
from service.store.work import Due, Job
from service.tournaments.queries import admit, load

Kind = Literal["book", "archive"]


class Publication(NamedTuple):
    file: Download
    #: If the log has gone on since it was made: the round that the event was then in, or 0.
    outdated_from: int | None


class Publications:
    def __init__(self, store: Store) -> None:
        self._store = store

    def ask(self, kind: Kind, id: str, player: str, key: str | None, paper: Paper) -> Job:
        if player not in admit(load(self._store, id), player).staff:
            raise refusal("The director or an assistant asks for that.", "not-the-director")
        return ask_for_job(self._store, kind, id, player, paper, key=key)

    def get(self, kind: Kind, id: str, player: str | None, seq: int) -> Publication:
        """The last that was made, if it covers that entry or, once the event is over, them all.
        If it is not up to date, another is made."""
        tournament = admit(load(self._store, id), player, staff=True)
        found, last = self._store.downloads.get(id, kind), len(tournament.entries)
        if found and found.seq >= last:
            return Publication(found, None)
        if found and found.seq >= seq and status(tournament) != "ended":
            with suppress(TooMany, NotFound):
                self._have_made(kind, tournament)
            return Publication(found, _round_at(tournament, found.seq))
        self._have_made(kind, tournament)
        raise NotFound(f"no-{kind}", f"The {kind} is being made. Try again shortly.")

    def _have_made(self, kind: Kind, tournament: Tournament) -> None:
        work, counts, id = self._store.work, self._store.counts, tournament.id
        asked, final = Due(kind, id, 0), Due("final-archive", id, len(tournament.entries))
        if not (due := next(filter(work.is_due, (asked, final)), None)):
            with BOOKS_OF_A_TOURNAMENT.reserved(counts, id), BOOKS.reserved(counts, "all"):
                work.make_due(asked)
        elif due in work.failing():
            message = f"The {kind} could not be made. The operator's log tells why."
            raise NotFound("not-made", message)


def _round_at(tournament: Tournament, seq: int) -> int:
    started = (each for each in reversed(tournament.events[:seq]) if isinstance(each, RoundStarted))
    return next((each.round for each in started), 0)
