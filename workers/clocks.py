"""Record a time-out, whether or not anyone is looking."""

import os
import time
from pathlib import Path

from service.clerk import Clerk
from service.hosting.folder import DataFolder
from service.store.work import Due, Later
from service.wiring import Library


def call_time(library: Library, due: Due) -> None:
    """The one job that writes to a log, and so the one that needs the signing key."""
    if time.time() < due.number:  # The host that handed it out has a faster clock.
        raise Later(due.number)
    signer = DataFolder(Path(os.environ["HEXLOG_DATA"])).stored_signer()
    clerk = Clerk(library.store, library.shelf, signer)
    clerk.amend(due.game, clerk.call_time)
