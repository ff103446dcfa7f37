"""Redis, gunicorn and the workers, started and stopped together."""

import os
import socket
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
from redis import RedisError

from service.errors import CannotHost
from service.hosting import api_worker, redis_server
from service.hosting.children import Children
from service.hosting.folder import DataFolder
from service.hosting.redis_checks import check_redis
from service.settings import Settings
from service.store import Store

# -P, or a folder of the user's that is called `service` or `engine` would shadow ours.
_PYTHON = [sys.executable, "-P", "-m"]
WORKER = [*_PYTHON, "service.cli", "worker", "--quiet", "--supervised"]


@dataclass(frozen=True)
class Hosted:
    url: str
    #: Call it now and then. It restarts a part that has stopped, and raises if it cannot.
    tend: Callable[[], None]


@contextmanager
def hosted(
    folder: DataFolder,
    *,
    redis_url: str | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
    processes: int = 1,
    workers: int = 1,
    settings: Mapping[str, str] | None = None,
) -> Iterator[Hosted]:
    """Yields once the API and the workers are up. Without a URL, Redis is a private one in the
    folder. `settings` go before those of the environment."""
    given = {**os.environ, **(settings or {})}
    Settings.read(given)  # A bad setting is told here, once, and not by every child.
    folder.signer()
    with Children() as children:
        claims = []
        if redis_url is None:
            claims.append(children.enter_context(folder.claim()))
            redis_url = redis_server.start(children, folder, claims[0])
        with reach(redis_url).redis as redis:
            check_redis(redis)
        # Held open here, so that requests wait for an API that is being restarted.
        listener = children.enter_context(_listen(host, port))
        url = _url(*listener.getsockname()[:2])
        environment = given | {
            "HEXLOG_REDIS_URL": redis_url,
            "HEXLOG_DATA": str(folder.path),
            "HEXLOG_URL": given.get("HEXLOG_URL") or url,
        }
        for number in range(1, workers + 1):
            children.start(f"Worker {number}", WORKER, environment)
        descriptors = [listener.fileno(), *claims]
        children.start("The API", gunicorn(listener, processes), environment, descriptors)
        with httpx.Client(trust_env=False) as client:
            children.wait_until(lambda: _ready(client, url, workers))
        yield Hosted(url, children.tend)


def reach(url: str, timeout: float = 5) -> Store:
    try:
        store = Store.at(url, timeout)
        store.redis.ping()
    except (RedisError, ValueError) as error:
        # The URL is left out, since it can hold a password.
        message = f"Cannot use Redis: {error} Check HEXLOG_REDIS_URL, or start `hexlog serve`."
        raise CannotHost(message) from error
    return store


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        message = f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        raise CannotHost(message) from error
    # gunicorn sets this too late for a client that connects first, which then waits 40 ms a call.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def gunicorn(listener: socket.socket, processes: int) -> list[str]:
    return [
        *_PYTHON,
        "gunicorn",
        f"--bind=fd://{listener.fileno()}",
        f"--workers={processes}",
        *api_worker.OPTIONS,
        "--preload",
        "--config=python:service.hosting.heartbeat",
        "--graceful-timeout=5",
        "--log-level=warning",
        "--no-control-socket",
        "service.hosting.wsgi:from_environment()",
    ]


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _ready(client: httpx.Client, url: str, workers: int) -> bool:
    """With a Redis that takes no writes, no worker can report, but games can be read."""
    try:
        health = client.get(f"{url}/healthz")
    except httpx.TransportError:
        return False
    return health.status_code == 503 or (health.is_success and health.json()["workers"] >= workers)
