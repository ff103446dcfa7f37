"""The whole service in this process, on fakeredis, for a demo where there is no Redis."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Thread

from fakeredis import FakeRedis
from werkzeug.serving import make_server

from service.api.app import create_app
from service.hosting.folder import DataFolder
from service.hosting.stack import Hosted
from service.settings import Settings
from service.store import Store
from service.store.worker import work_off
from service.wiring import Service


@contextmanager
def hosted_in_memory(folder: DataFolder, *, settings: Mapping[str, str]) -> Iterator[Hosted]:
    """Jobs run only when it is tended, since a forked worker could not share the store."""
    store = Store(FakeRedis())
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    app = create_app(Service(store, folder.signer(), Settings.read(settings)))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()

    def tend() -> None:
        os.environ.update(settings, HEXLOG_DATA=str(folder.path))  # Where a job finds them.
        work_off(store)

    try:
        yield Hosted(f"http://127.0.0.1:{server.port}", tend)
    finally:
        server.shutdown()
