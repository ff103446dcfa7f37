"""`?wait=`: hold a read until it has news.

A waiting request keeps its thread, but no game, no connection to Redis, and no slot.
"""

import time
from collections.abc import Callable

from flask import Flask, Response, current_app, g, request

from engine.record.canon import Json
from service.api import etags
from service.api.routing import page, player, reply, visitor
from service.api.slots import Slots
from service.api.throttling import address
from service.api.waiters import MOST, MOST_EACH, Waiter, Waiters
from service.errors import TooMany
from service.store import keys
from service.store.changes import Changes
from service.store.lists import Lists, Page

#: Gives a view, and whether there is anything in it.
Read = Callable[[], tuple[object, bool]]

_RETRY_SECONDS = 5
#: For so many seconds at the most, one of a crowd stands back for moves.
_PATIENCE = 0.5


def register(app: Flask, changes: Changes, count: int) -> None:
    app.wsgi_app = slots = Slots(app.wsgi_app, count)  # type: ignore[method-assign]
    app.extensions |= {"slots": slots, "waiters": Waiters(changes)}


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
            return _wait(waiters, waiter, read, time.monotonic() + seconds)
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


def _wait(waiters: Waiters, waiter: Waiter, read: Read, deadline: float) -> Response:
    slots: Slots = current_app.extensions["slots"]
    with slots.given_up():
        while True:
            patient_until = time.monotonic() + _PATIENCE
            with waiter.turn:
                if waiters.in_a_crowd(waiter):
                    slots.let_writes_pass(patient_until - time.monotonic())
                with slots.free:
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
