"""On PYTHONPATH, this turns the minute that lost work waits into a few seconds."""

from rq.intermediate_queue import IntermediateQueue

from service.store import work

work.LEASE_SECONDS = 4
IntermediateQueue.should_be_cleaned_up = lambda *_: True  # At the second sighting.

from service.store import worker  # noqa: E402

worker._TENDING_SECONDS = 1
