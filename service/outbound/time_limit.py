"""A limit on a whole exchange. A socket's own is for each read, which a slow server can outlast."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


def within(seconds: float, exchange: Awaitable[T]) -> T:
    """Raises TimeoutError if it takes longer."""
    loop = asyncio.new_event_loop()  # `asyncio.run` would wait for a name that does not resolve.
    try:
        return loop.run_until_complete(asyncio.wait_for(exchange, seconds))
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()
