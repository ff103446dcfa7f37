"""gunicorn as `hexlog serve` runs it, and the leanest client there is."""

import json
import socket
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

from service.hosting.api_worker import OPTIONS
from service.hosting.children import Children


@contextmanager
def served(service, app, processes=1):
    """Yields the port of one of the functions in `apps`."""
    environment = {"HEXLOG_REDIS_URL": service.url, "HEXLOG_DATA": str(service.folder.path)}
    environment |= service.environment
    threads = ["--threads=4"] if app == "bare" else OPTIONS
    with Children() as children, socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        command = [
            *(sys.executable, "-m", "gunicorn", f"--bind=fd://{listener.fileno()}", "--preload"),
            *(f"--workers={processes}", *threads, "--log-level=warning", "--keep-alive=600"),
            *("--graceful-timeout=1", "--no-control-socket", f"tests.bench.apps:{app}()"),
        ]
        children.start(app, command, environment, [listener.fileno()], Path.cwd())
        port = listener.getsockname()[1]
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as first:
            first.request("GET", "/v1/key")
            first.getresponse().read()  # Any answer shows that it has started.
        yield port


class Caller:
    def __init__(self, port):
        self._connection = HTTPConnection("127.0.0.1", port)

    def timed(self, method, path, token, body=None):
        """The seconds that it took, and the answer."""
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": uuid4().hex}
        content = body and json.dumps(body).encode()
        started = time.perf_counter()
        self._connection.request(method, path, content, headers)
        response = self._connection.getresponse()
        answer, seconds = response.read(), time.perf_counter() - started
        assert response.status == 200, answer
        return seconds, answer

    def move(self, service, id, move, path=None):
        player, body = move
        path = path or f"/v1/games/{id}/commands"
        return self.timed("POST", path, service.tokens[player], body)[0]
