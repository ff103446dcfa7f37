"""The demo's own services: a host, and a witness to its dice."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from service.hosting import redis_server
from service.hosting.folder import DataFolder
from service.hosting.stack import Hosted, hosted


@contextmanager
def services(witnessed: bool, say: Callable[[str], None]) -> Iterator[tuple[Hosted, str | None]]:
    """The host, and the address of its witness. Each has its own key and store."""
    if program := redis_server.find():
        say(f"Starting {program}, the API and a worker.")
        start_host, start_witness = partial(hosted), partial(hosted, workers=0)
    else:
        from service.hosting.in_memory import hosted_in_memory

        say("There is no Redis server on PATH, so this runs on fakeredis and nothing is kept but")
        say(f"the two files. To host real games: {redis_server.INSTALL}")
        start_host = start_witness = partial(hosted_in_memory)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="hexlog-")))
        folder, witness = DataFolder(scratch / "host"), None
        if witnessed:
            listed = {"HEXLOG_WITNESS_FOR": folder.signer().key}
            second = start_witness(DataFolder(scratch / "witness"), settings=listed)
            witness = stack.enter_context(second).url
            say(f"A second service, at {witness}, witnesses the dice. The bots sign their orders.")
        settings = {"HEXLOG_REGISTRATION": "open", "HEXLOG_WITNESSES": witness or ""}
        yield stack.enter_context(start_host(folder, settings=settings)), witness
