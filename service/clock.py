"""The present time, as a log holds it."""

import time

from engine.table.core.time_used import stamp


def now() -> str:
    return stamp(int(time.time()))
