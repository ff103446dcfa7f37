"""One HTTP request, with a limit on the time of the whole."""

import ssl
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import httpx

from service.outbound.time_limit import within

_MOST_BYTES = 64 * 1024


class NoAnswer(Exception):
    """The message is the kind of failure, and names no address."""


class Reply(NamedTuple):
    status: int
    #: Cut off after 64 KiB.
    body: bytes
    headers: Mapping[str, str] = {}


def call(
    method: str,
    url: httpx.URL | str,
    seconds: float,
    content: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    wait_for_body: bool = True,
) -> Reply:
    """It follows no redirect, and uses no proxy."""

    async def exchange() -> Reply:
        plain = {"accept-encoding": "identity", **(headers or {})}
        async with (
            httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=False) as client,
            client.stream(method, url, content=content, headers=plain) as response,
        ):
            body = b""
            if wait_for_body:
                async for piece in response.aiter_raw():
                    if len(body := body + piece) > _MOST_BYTES:
                        break
            return Reply(response.status_code, body[:_MOST_BYTES], response.headers)

    try:
        return within(seconds, exchange())
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        raise NoAnswer(type(error).__name__) from error


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context(trust_env=False)
