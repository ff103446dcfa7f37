"""The Idempotency-Key of a request that is not a game's submission."""

from contextlib import suppress
from hashlib import sha256

from flask import Response, after_this_request, request
from redis import RedisError

from service.api.parsing import whole_body
from service.api.routing import KEY_HEADER, LONGEST_KEY, player, service
from service.errors import Invalid
from service.request_keys import Keyed


def keyed(caller: str | None = None) -> Keyed:
    """By default the caller is the player. A request that is refused uses no key up."""
    caller = f"{request.path} {caller or player()}"
    if (given := request.headers.get(KEY_HEADER)) is None:
        return Keyed()
    if not 0 < len(given) <= LONGEST_KEY:
        raise Invalid("invalid-request", f"An {KEY_HEADER} has from 1 to {LONGEST_KEY} characters.")
    keys = service().request_keys
    claimed = keys.claim(caller, given, _request())

    @after_this_request
    def release(response: Response) -> Response:
        if 400 <= response.status_code < 500 and not claimed.repeated:
            with suppress(RedisError):
                keys.release(caller, given)
        return response

    return claimed


def earlier_key(caller: str) -> str | None:
    given, caller = request.headers.get(KEY_HEADER), f"{request.path} {caller}"
    return service().request_keys.claimed(caller, given, _request()) if given else None


def _request() -> str:
    return sha256(whole_body(request)).hexdigest()
