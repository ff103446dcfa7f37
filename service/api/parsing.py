"""Read a request strictly: whatever gets through can be hashed, logged and read back."""

import json
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any, NoReturn, TypeVar

import msgspec
from flask import Request, current_app
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError, missing
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from service.api.field_faults import InvalidFields
from service.errors import Denied, Invalid

MAX_BODY = 1024 * 1024
MAX_DEPTH = 16
#: In one array or object, since a schema finds fault with each before it counts them.
MAX_ITEMS = 10_000
_TOO_DEEP = f"The body is nested more than {MAX_DEPTH} deep."

F = TypeVar("F", bound=Callable[..., Any])


class Unparsable(Denied):
    pass


def body_up_to(most: int) -> Callable[[F], F]:
    """For a route that takes more than the usual. It goes next to the function."""

    def mark(route: F) -> F:
        vars(route)["largest_body"] = most
        return route

    return mark


def largest_body(request: Request) -> int:
    return getattr(current_app.view_functions.get(request.endpoint or ""), "largest_body", MAX_BODY)


def whole_body(request: Request) -> bytes:
    """Werkzeug cuts a chunked body off at its own limit, which is therefore one byte higher."""
    request.max_content_length = (most := largest_body(request)) + 1
    if len(body := request.get_data()) > most:
        raise RequestEntityTooLarge
    return body


class StrictParser(FlaskParser):
    # An unknown parameter is refused, or a mistyped ?preview=true would make the move.
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE, "headers": EXCLUDE}

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Whatever its Content-Type, which `curl -d` gets wrong."""
        if not (body := whole_body(req)):
            return missing
        try:
            value = msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Unparsable(
                "malformed-json", f"The body is not JSON in UTF-8: {error}."
            ) from error
        except RecursionError as error:
            raise Unparsable("malformed-json", _TOO_DEEP) from error
        if not isinstance(value, dict):
            raise Invalid("invalid-request", "The body must be a JSON object.")
        _check_loggable(value, MAX_DEPTH, getattr(schema, "WITH_HALVES", ()))
        if isinstance(value.get("seats"), dict):
            _check_seats(body)
        return value

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        [by_field] = error.messages_dict.values()
        raise InvalidFields(by_field)


def _check_seats(body: bytes) -> None:
    """Of two members with one name only the last is read, which would silently lose a seat."""
    seats = dict(json.loads(body, object_pairs_hook=list))["seats"]
    for name, count in Counter(name for name, _ in seats).items():
        if count > 1:
            raise Invalid("invalid-request", f"The name {name:.60} is given twice. Give it once.")


def _check_loggable(value: object, depth: int, with_halves: Collection[str] = ()) -> None:
    """The fields `with_halves` may hold fractions, which their schemas turn into whole halves."""
    if isinstance(value, dict | list):
        if depth == 0:
            raise Unparsable("malformed-json", _TOO_DEEP)
        if len(value) > MAX_ITEMS:
            raise Invalid("invalid-request", f"An array or object has up to {MAX_ITEMS:,} items.")
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            if name not in with_halves:
                _check_loggable(each, depth - 1)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) >= 2**53):
        message = (
            f"Numbers must be whole, with no decimal point, and below 2^53: not {value!s:.30}."
        )
        raise Invalid("invalid-request", message)
