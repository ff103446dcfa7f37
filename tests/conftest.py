"""Fixtures for Redis and for servers."""

import gc
from functools import cache

import pytest


def pytest_collection_modifyitems(items):
    """The browser's tests are the longest, so they start first, and no core idles at the end."""
    items.sort(key=lambda item: item.path.parent.name != "web")


def pytest_collection_finish():
    """The collector would spend a tenth of the run on what the test modules have loaded."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _less_repeated_work():
    """Three things that would take longer than most tests, and that few of them are about."""
    from werkzeug.routing import Rule

    from engine.record import dice

    compiled = Rule._compile_builder

    def compiled_on_use(rule, append_unknown):
        return lambda *given, **named: compiled(rule, append_unknown)(*given, **named)

    with pytest.MonkeyPatch.context() as patch:
        # Selfplay makes the same chain of dice from the same seed.
        patch.setattr(dice, "_walk", cache(dice._walk))
        # A served game, in a process of its own, has the long chain.
        patch.setattr("service.games.setup.CHAIN_LENGTH", dice.SHORT_CHAIN)
        # Each new application compiles, for every route, what only `url_for` would call.
        patch.setattr(Rule, "_compile_builder", compiled_on_use)
        yield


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
