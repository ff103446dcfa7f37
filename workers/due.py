"""Do the work that an append made due."""

from collections.abc import Callable

from service.store.work import Due
from service.wiring import Library
from workers import context
from workers.rebuild import rebuild
from workers.report import print_report

_KINDS: dict[str, Callable[[Library, str], object]] = {
    "rebuild": rebuild,
    "final-report": print_report,
}


def perform(name: str) -> None:
    """It stays due until it has succeeded, so the sweeper may hand it out more than once."""
    due, library = Due.named(name), context.library()
    if library.store.work.is_due(due):
        _KINDS[due.kind](library, due.game)
        library.store.work.done(due)
