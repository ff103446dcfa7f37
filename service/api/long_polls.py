"""`?wait=`: hold a read until it has news.

A waiting request keeps its thread, but no game, no connection to Redis, and no slot. The slots
bound how many requests are worked on at once, however many threads there are.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Semaphore
from typing import Any

from flask import Flask, Response, current_app, g, request

from engine.record.canon import Json
from service.api import etags
from service.api.routing import page, player, reply, visitor
from service.api.throttling import address
from service.api.waiters import MOST, MOST_EACH, Waiter, Waiters
from service.errors import TooMany
from service.store import keys
from service.store.changes import Changes
from service.store.lists import Lists, Page

#: Gives a view, and whether there is anything in it.
Read = Callable[[], tuple[object, bool]]

_RETRY_SECONDS = 5


def register(app: Flask, changes: Changes, slots: int) -> None:
    free, serve = Semaphore(slots), app.wsgi_app

    def in_a_slot(*arguments: Any) -> Any:
        with free:
            return serve(*arguments)

    app.wsgi_app = in_a_slot  # type: ignore[assignment, method-assign]
    app.extensions |= {"slots": free, "waiters": Waiters(changes)}


def listed(lists: Lists, query: Json, view: Callable[[Page], object]) -> Response:
    """A page of games or of tournaments."""

    def read() -> tuple[object, bool]:
        found = page(lists, query)
        return view(found), bool(found.cards)

    if not query["wait"]:
        return reply(read()[0])
    key = keys.inbox if "waiting" in query else keys.own
    return when_news(read, query["wait"], key(player(), lists.space))


def when_news(read: Read, seconds: float, key: str, after: int = 0) -> Response:
    """`key` is the log or list that is read. Only `read` decides what the caller learns."""
    if not seconds:
        return reply(read()[0])
    waiters: Waiters = current_app.extensions["waiters"]
    if waiter := waiters.add(visitor() or f"@{address()}", key, after):
        try:
            return _wait(waiter, read, time.monotonic() + seconds)
        finally:
            waiters.remove(waiter)
    response, news = _look(read)
    if not news:
        message = (
            f"Up to {MOST_EACH} of your requests can wait, and {MOST:,} in all. "
            "One on your inbox serves for all your games."
        )
        raise TooMany("too-many-waits", message, _RETRY_SECONDS)
    return response


def _wait(waiter: Waiter, read: Read, deadline: float) -> Response:
    with _without_slot():
        while True:
            with waiter.turn, current_app.extensions["slots"]:
                waiter.woken.clear()
                g.pop("player", None)  # The token may have been replaced meanwhile.
                response, news = _look(read)
            if news or waiter.dismissed or (left := deadline - time.monotonic()) <= 0:
                return response
            waiter.woken.wait(left)


def _look(read: Read) -> tuple[Response, bool]:
    """News is any other answer than the one in If-None-Match; without that, any but an empty."""
    view, anything = read()
    response = reply(view)
    return response, not etags.unchanged(response) if request.if_none_match else anything


@contextmanager
def _without_slot() -> Iterator[None]:
    slots: Semaphore = current_app.extensions["slots"]
    slots.release()
    try:
        yield
    finally:
        slots.acquire()
