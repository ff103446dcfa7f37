"""Calls to the service, tried again where that is safe."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any
from uuid import uuid4

import httpx
import msgspec

from engine.record.canon import Json
from service.client import Trouble

_PAUSES = (0.2, 1, 3)
_POLL_SECONDS = 0.25
#: How long one call waits in all, when the service says to slow down.
_PATIENCE_SECONDS = 60


@cache
def _http() -> httpx.Client:
    """One for the whole run: making one loads every root certificate."""
    # A proxy that the environment names could not reach a service on this machine.
    return httpx.Client(timeout=60, mounts=dict.fromkeys(("all://127.0.0.1", "all://localhost")))


class Unreachable(Trouble):
    """Whatever was sent may have arrived."""

    code = "unreachable"


class Declined(Trouble):
    """The service answered, and did nothing."""

    def __init__(self, problem: Json) -> None:
        line = f"Line {problem['line']}: " if "line" in problem and "rule" in problem else ""
        rule = f" (Rule: {problem['rule']}.)" if "rule" in problem else ""
        super().__init__(f"{line}{problem['detail']}{rule}")
        self.problem, self.code = problem, problem["code"]

    def as_json(self) -> dict[str, object]:
        return self.problem


class Remote:
    def __init__(self, server: str, token: str | None = None) -> None:
        self.server = server.rstrip("/")
        self._headers = {"Authorization": f"Bearer {token}".encode()} if token else {}

    def get(self, path: str, **query: str | int | None) -> Any:
        return self._json(self.download(path, **query))

    def get_once(self, path: str, seconds: float) -> Any:
        return self._json(self._call("GET", path, repeatable=False, timeout=seconds))

    def download(self, path: str, **query: str | int | None) -> bytes:
        given = {name: value for name, value in query.items() if value is not None}
        return self._call("GET", path, repeatable=True, params=given or None)

    def send(self, method: str, path: str, body: object = None, key: str | None = None) -> Any:
        """Under an idempotency key, so that it can be sent again when no answer came."""
        content = body if isinstance(body, bytes | None) else msgspec.json.encode(body)
        headers = {"Idempotency-Key": key or str(uuid4())}
        return self._json(self._call(method, path, True, content=content, headers=headers))

    def wait_for(self, job: Json, progress: Callable[[str, float], None]) -> Any:
        """The job's result."""
        while job["status"] in ("queued", "running"):
            progress(job["progress"]["stage"], job["progress"]["percent"] / 100)
            time.sleep(_POLL_SECONDS)
            job = self.get(f"/v1/jobs/{job['id']}")
        if job["status"] != "done":
            raise Trouble("The worker failed. Try again; if it fails again, tell the operator.")
        progress("Done", 1)
        return job["result"]

    def _call(self, method: str, path: str, repeatable: bool, **request: Any) -> bytes:
        request["headers"] = self._headers | request.get("headers", {})
        for pause in *(_PAUSES if repeatable else ()), None:
            try:
                response = self._request(method, path, request)
                if response.is_success:
                    return response.content
                problem = response.headers.get("content-type") == "application/problem+json"
                if problem and response.is_client_error:
                    raise Declined(self._json(response.content))
                why = (
                    self._json(response.content)["detail"]
                    if problem
                    else f"It answered {response.status_code}."
                )
            except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
                raise Trouble(
                    f"{self.server!r} is not an address like http://host:8000."
                ) from error
            except httpx.HTTPError as error:
                why = f"{error or type(error).__name__}."
            time.sleep(pause or 0)
        raise Unreachable(f"Cannot reach hexlog at {self.server}. {why}")

    def _request(self, method: str, path: str, request: dict[str, Any]) -> httpx.Response:
        """A 429 did nothing, so any request may be sent again after one."""
        patience = _PATIENCE_SECONDS
        while True:
            response = _http().request(method, self.server + path, **request)
            asked = response.headers.get("Retry-After", "")
            if response.status_code != 429 or not asked.isdecimal():
                return response
            if (patience := patience - (wait := max(int(asked), 1))) < 0:
                return response
            time.sleep(wait)

    def _json(self, content: bytes) -> Any:
        try:
            return msgspec.json.decode(content)
        except msgspec.DecodeError as error:
            raise Unreachable(f"What answers at {self.server} is not hexlog.") from error
