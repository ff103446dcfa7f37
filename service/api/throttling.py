"""Refuse a caller who sends too often, or too much."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, IPv6Network, ip_address

from flask import Flask, Response, after_this_request, current_app, request
from redis import RedisError
from werkzeug.middleware.proxy_fix import ProxyFix

from service.api.parsing import whole_body
from service.api.routing import service, visitor
from service.errors import TooMany, Unidentified
from service.limits import quotas
from service.limits.rates import Throttle
from service.settings import Rate, Settings

#: A move is far below this, and so costs no look at its sender's quota.
LARGE_BODY = 4096
#: An address has this fraction of a player's rate.
_STRANGERS_SHARE = 5


def register(app: Flask, settings: Settings) -> None:
    if settings.trusted_proxies:
        forwarded = ProxyFix(app.wsgi_app, x_for=settings.trusted_proxies, x_proto=0)
        app.wsgi_app = forwarded  # type: ignore[method-assign]
    app.before_request(_Limits(settings.rate_limit).check)


def uncharged(route: Callable[..., Response]) -> Callable[..., Response]:
    """It keeps nothing of what is sent, which therefore spends none of its sender's quota."""
    vars(route)["uncharged"] = True
    return route


def address() -> str:
    """The caller's. One subscriber has a whole /64 of IPv6."""
    try:
        found = ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(found, IPv6Address):
        return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False))
    return str(found)


class _Limits:
    def __init__(self, rate: Rate | None) -> None:
        self._players = self._strangers = None
        if rate:
            self._players = Throttle(rate)
            share = max(rate.requests // _STRANGERS_SHARE, 1)
            self._strangers = Throttle(Rate(share, rate.seconds))

    def check(self) -> None:
        # A page is dozens of files, and a browser asks for them with no token.
        if request.path == "/healthz" or request.endpoint == "web.static":
            return
        try:
            player = visitor()
        except Unidentified:
            player = None  # Or each made-up token would have a rate of its own.
        throttle = self._players if player else self._strangers
        if throttle and (wait := throttle.wait(player or address())):
            who, (most, seconds) = "A player" if player else "An address", throttle.rate
            message = f"{who} can send {most:,} requests in {seconds:,} seconds. Wait {wait} s."
            raise TooMany("too-many-requests", message, wait)
        route = current_app.view_functions.get(request.endpoint or "")
        if player and request.method in ("POST", "PUT") and not hasattr(route, "uncharged"):
            if (size := len(whole_body(request))) > LARGE_BODY:
                quotas.UPLOADS.check(service().store.counts, player, size)
                after_this_request(partial(_charge, player, size))


def _charge(player: str, size: int, response: Response) -> Response:
    if response.status_code < 300:
        # What was sent is stored by now, so its sender is owed the answer.
        with suppress(RedisError):
            quotas.UPLOADS.spend(service().store.counts, player, size)
    return response
