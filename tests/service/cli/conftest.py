"""One `hexlog serve` for these tests, since starting it takes longer than most of them."""

from contextlib import closing

import pytest

from service.store import Store, keys
from tests.service.processes import Server, eventually
from tests.service.receivers import Hook, PostOffice


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with PostOffice() as post_office, Hook() as hook:
        settings = post_office.environment | {"HEXLOG_WEBHOOK_HOSTS": hook.host}
        server = Server(tmp_path_factory.mktemp("data"), (), settings)
        server.post_office, server.hook = post_office, hook
        server.store = Store.at(f"unix://{server.data}/redis.sock")
        try:
            with closing(server.store.redis):
                yield server.ready()
        finally:
            server.stop()


@pytest.fixture
def server(shared_server):
    """Emptied after each test, but for the keys by which rq knows its worker."""
    yield shared_server
    store = shared_server.store
    store.redis.delete(keys.DUE)
    running = [queue.started_job_registry for queue in store.work.queues.values()]
    eventually(lambda: not store.work.backlog() and not any(each.count for each in running))
    store.redis.delete(*store.redis.keys("hexlog:*"))
    shared_server.post_office.mail.clear()
