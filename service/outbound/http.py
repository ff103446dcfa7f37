"""One HTTP request. httpx's own time-outs are for each read, which a slow server can outlast."""

import asyncio
import ssl
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import httpx

_MOST_BYTES = 64 * 1024


class NoAnswer(Exception):
    """The message is the kind of failure, and names no address."""


class Reply(NamedTuple):
    status: int
    #: Cut off after 64 KiB.
    body: bytes


def call(
    method: str,
    url: httpx.URL | str,
    seconds: float,
    content: bytes | None = None,
    headers: Mapping[str, str] | None = None,
) -> Reply:
    """It follows no redirect, and uses no proxy."""

    async def exchange() -> Reply:
        plain = {"accept-encoding": "identity", **(headers or {})}
        async with (
            asyncio.timeout(seconds),
            httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=False) as client,
            client.stream(method, url, content=content, headers=plain) as response,
        ):
            body = b""
            async for piece in response.aiter_raw():
                if len(body := body + piece) > _MOST_BYTES:
                    break
            return Reply(response.status_code, body[:_MOST_BYTES])

    loop = asyncio.new_event_loop()  # `asyncio.run` would wait for a name that does not resolve.
    try:
        return loop.run_until_complete(exchange())
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        raise NoAnswer(type(error).__name__) from error
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context(trust_env=False)
