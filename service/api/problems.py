"""Every error, as an RFC 9457 problem."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, g, request
from msgspec import Struct
from msgspec.structs import asdict
from redis import RedisError
from werkzeug.exceptions import HTTPException

from engine.record.shares import ShareRequest
from engine.table.components import Fault
from engine.table.components.sets import BadComponents
from engine.table.core.types import Malformed, Refusal
from engine.table.live.asking import BadQuestion
from engine.table.live.submission import Stale
from engine.table.order_text import BadOrders, Mistake
from engine.tournament.roster import BadRoster
from service import errors
from service.api.field_faults import InvalidFields
from service.api.parsing import Unparsable, largest_body
from service.api.routing import reply
from service.json_log import request_id
from service.witness.giving import NumberTaken

MEDIA_TYPE = "application/problem+json"

_DENIED = {
    Unparsable: 400,
    errors.Unidentified: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Invalid: 422,
    errors.TooMany: 429,
    errors.Unavailable: 503,
}
#: Any other refusal is a 422.
_REFUSED = {
    "not-the-judge": 403,
    "rules-failed": 503,
    "not-the-director": 403,
    "not-invited": 403,
    "already-entered": 409,
    "not-seated": 403,
    "seat-taken": 403,
    "already-joined": 409,
    "second-seat": 409,
    "roll-pending": 409,
    "too-many-bytes": 429,
}
#: Werkzeug's names for these change with its versions, and a code must not.
_HTTP = {
    404: ("not-found", "There is no such route. /openapi.json lists them."),
    405: ("method-not-allowed", "This route does not take that method."),
    500: ("internal-error", "The service failed. Its operator will find the cause in its log."),
}


class Problem(Struct, kw_only=True, omit_defaults=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    #: For a programmer: the route or header that would help.
    hint: str | None = None
    index: int | None = None
    line: int | None = None
    rule: str | None = None
    mistakes: list[Mistake] | None = None
    faults: list[Fault] | None = None
    errors: dict[str, str] | None = None
    #: With share-taken: what the witness last gave.
    n: int | None = None
    request: ShareRequest | None = None
    share: str | None = None
    #: If a registration may have been stored.
    token: str | None = None
    #: With a 5xx: what the operator finds in the log.
    request_id: str | None = None


def register(app: Flask) -> None:
    app.register_error_handler(errors.Denied, _denied)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Malformed, _malformed)
    app.register_error_handler(Stale, _stale)
    app.register_error_handler(RedisError, _store_failed)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Exception, _failed)


def _denied(error: errors.Denied) -> Response:
    status = next(status for kind, status in _DENIED.items() if isinstance(error, kind))
    fields = error.errors if isinstance(error, InvalidFields) else None
    token = error.token if isinstance(error, errors.Unconfirmed) else None
    last = asdict(error.last) if isinstance(error, NumberTaken) else {}
    response = _problem(
        status, error.code, error.message, hint=error.hint, errors=fields, token=token, **last
    )
    if isinstance(error, errors.TooMany):
        response.headers["Retry-After"] = str(max(error.retry_after, 1))
    return response


def _refused(error: Refusal) -> Response:
    status = _REFUSED.get(error.code, 422)
    response = _problem(
        status, error.code, error.message, index=error.index, line=error.line, rule=error.rule
    )
    if status == 429:
        response.headers["Retry-After"] = "3600"
    return response


def _malformed(error: Malformed) -> Response:
    if isinstance(error, BadComponents):
        return _problem(422, "bad-components", error.message, faults=error.faults)
    if isinstance(error, BadRoster):
        return _problem(422, "bad-roster", error.message, faults=error.faults)
    if isinstance(error, BadOrders):
        line = error.mistakes[0].line
        return _problem(422, "bad-orders", error.message, line=line, mistakes=error.mistakes)
    if isinstance(error, BadQuestion):
        return _problem(422, "bad-question", error.message)
    code = "invalid-request" if error.index is None else "malformed-command"
    return _problem(422, code, error.message, index=error.index)


def _stale(error: Stale) -> Response:
    return _problem(409, "stale", str(error))


def _store_failed(error: RedisError) -> Response:
    # Its type alone: the message can quote the command, and so a secret.
    logging.getLogger(__name__).error("Redis failed: %s", type(error).__name__)
    hint = "Send again, with the same Idempotency-Key if you gave one."
    return _problem(503, "store-unavailable", "The store did not answer. Try again.", hint=hint)


def _failed(error: Exception) -> Response:
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return _problem(500, *_HTTP[500])


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    too_large = ("too-large", f"That is too large: the limit is {largest_body(request) >> 20} MiB.")
    known = _HTTP | {413: too_large}
    response = _problem(status, *known.get(status, ("bad-request", str(error.description))))
    response.headers.extend(each for each in error.get_headers() if each[0] == "Allow")
    return response


def _problem(status: int, code: str, detail: str, **more: Any) -> Response:
    title, g.code = HTTPStatus(status).phrase, code
    more["request_id"] = request_id.get() if status >= 500 else None
    problem = Problem(
        type="about:blank", title=title, status=status, code=code, detail=detail, **more
    )
    response = reply(problem, status)
    response.content_type = MEDIA_TYPE
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
