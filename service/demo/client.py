"""One player's calls to the API."""

from typing import Any

import httpx
import msgspec


class ApiError(Exception):
    pass


class Client:
    """Registers a new player, and calls as that player."""

    def __init__(self, http: httpx.Client, name: str) -> None:
        self._http = http
        self._headers = {"Content-Type": "application/json"}
        self.name = name
        token = self.post("/v1/players", {"name": name})["token"]
        self._headers["Authorization"] = f"Bearer {token}"

    def post(self, path: str, body: object) -> Any:
        content = body if isinstance(body, bytes) else msgspec.json.encode(body)
        sent = self._http.post(path, content=content, headers=self._headers)
        return msgspec.json.decode(_content(sent))

    def get(self, path: str) -> Any:
        return msgspec.json.decode(self.download(path))

    def download(self, path: str) -> bytes:
        return _content(self._http.get(path, headers=self._headers))

    def has(self, path: str) -> bool:
        return self._http.head(path, headers=self._headers).status_code != 404


def _content(response: httpx.Response) -> bytes:
    if response.is_error:
        request = response.request
        raise ApiError(f"{request.method} {request.url.path} failed: {response.text.strip()}")
    return response.content
