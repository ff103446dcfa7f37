"""Do the work that has fallen due."""

from collections.abc import Callable

from service.auditing import audit_all
from service.store.work import Due, Later
from service.wiring import Library
from workers import bot, clocks, context, notify, publishing, tournaments
from workers.rebuild import rebuild
from workers.report import print_report

_KINDS: dict[str, Callable[[Library, Due], object]] = {
    "rebuild": lambda library, due: rebuild(library, due.game),
    "final-report": lambda library, due: print_report(library, due.game),
    "audit": lambda library, due: audit_all(library, due.game),
    "notice": notify.notify,
    "reminder": notify.remind,
    "confirmation": notify.send_code,
    "time-out": clocks.call_time,
    "bot": bot.move,
    "results": tournaments.take_results,
    "round-deadline": tournaments.pass_deadline,
    "invitation": tournaments.invite,
    "round-notice": tournaments.announce_round,
    "director-notice": tournaments.brief_director,
    "final-archive": publishing.at_the_end,
}


def perform(name: str) -> None:
    """It stays due until it has succeeded, so the sweeper may hand it out more than once."""
    due, library = Due.named(name), context.library()
    if library.store.work.is_due(due):
        try:
            _KINDS[due.kind](library, due)
        except Later as later:
            library.store.work.put_off(due, later.at)
        else:
            library.store.work.done(due)
