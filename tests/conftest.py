"""Fixtures for Redis and for servers. The service is imported only by tests that use them."""

import gc

import pytest


def pytest_collection_finish():
    """The collector would spend a tenth of the run on what the test modules have loaded."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A real Redis, private to this test process."""
    from service.hosting import redis_server
    from service.hosting.children import Children
    from service.hosting.folder import DataFolder

    folder = DataFolder(tmp_path_factory.mktemp("redis"))
    with Children() as children:
        yield redis_server.start(children, folder, children.enter_context(folder.claim()))


@pytest.fixture
def real_store(redis_url):
    from service.store import Store

    store = Store.at(redis_url)
    store.redis.flushall()
    yield store
    store.redis.close()


@pytest.fixture
def fake_store():
    from fakeredis import FakeRedis, FakeServer

    from service.store import Store

    return Store(FakeRedis(server=FakeServer()))


@pytest.fixture(params=["fake_store", "real_store"])
def store(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def club(real_store):
    """The API in this process, on a real Redis, with four players."""
    from tests.service.club import Club

    return Club(real_store)


@pytest.fixture
def serve(tmp_path):
    """Starts `hexlog serve` on a free port; every call uses the same data folder."""
    from tests.service.processes import Server

    servers = []

    def start(*options, data=tmp_path / "data", **environment):
        servers.append(Server(data, options, environment))
        return servers[-1].ready()

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def post_office():
    """A real SMTP server on loopback."""
    from tests.service.receivers import PostOffice

    with PostOffice() as office:
        yield office


@pytest.fixture
def hook():
    """A real HTTP server on loopback that takes webhooks."""
    from tests.service.receivers import Hook

    with Hook() as receiver:
        yield receiver
