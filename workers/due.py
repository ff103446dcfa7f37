"""Do the work that has fallen due."""

from collections.abc import Callable

from service.store.work import Due, Later
from service.wiring import KeylessService
from workers import audit, bot, clocks, context, notify, publishing, shares, tournaments
from workers.rebuild import rebuild
from workers.report import print_final_report, print_public_report

_KINDS: dict[str, Callable[[KeylessService, Due], object]] = {
    "rebuild": lambda service, due: rebuild(service, due.game),
    "final-report": print_final_report,
    "public-report": print_public_report,
    "audit": audit.audit_all,
    "notice": notify.notify,
    "talk": notify.tell_of_talk,
    "reminder": notify.remind,
    "confirmation": notify.send_code,
    "time-out": clocks.call_time,
    "share": shares.collect,
    "bot": bot.move,
    "results": tournaments.take_results,
    "round-deadline": tournaments.pass_deadline,
    "invitation": tournaments.invite,
    "round-notice": tournaments.announce_round,
    "re-pair-notice": tournaments.announce_round,
    "director-notice": tournaments.brief_director,
    "book": lambda service, due: publishing.book(due.game, "a4"),
    "archive": lambda service, due: publishing.archive(due.game, "a4"),
    "final-archive": publishing.at_the_end,
}


def perform(name: str) -> None:
    """It stays due until it has succeeded, so the sweeper may hand it out more than once."""
    due, service = Due.named(name), context.keyless_service()
    if service.store.work.is_due(due):
        try:
            _KINDS[due.kind](service, due)
        except Later as later:
            service.store.work.put_off(due, later.at)
        else:
            service.store.work.done(due)
