"""Read a request strictly: whatever gets through can be hashed, logged and read back."""

from collections.abc import Mapping
from typing import Any, NoReturn

import msgspec
from flask import Request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError, missing
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from engine.record.clipping import clipped
from service.errors import Denied, Invalid

MAX_BODY = 1024 * 1024
MAX_DEPTH = 16
#: In one array or object, since a schema finds fault with each before it counts them.
MAX_ITEMS = 10_000
_TOO_DEEP = f"The body is nested more than {MAX_DEPTH} deep."


class Unparsable(Denied):
    pass


class InvalidFields(Invalid):
    def __init__(self, errors: dict[str, str]) -> None:
        shown = {field: clipped(message) for field, message in list(errors.items())[:20]}
        super().__init__("invalid-request", " ".join(f"{k}: {v}" for k, v in shown.items()))
        self.errors = shown


def whole_body(request: Request) -> bytes:
    """Werkzeug cuts a chunked body off at its own limit, which is therefore one byte higher."""
    if len(body := request.get_data()) > MAX_BODY:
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
        _check_loggable(value, MAX_DEPTH)
        return value

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        [by_field] = error.messages_dict.values()
        raise InvalidFields(_flattened(by_field, ""))


def _check_loggable(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth == 0:
            raise Unparsable("malformed-json", _TOO_DEEP)
        if len(value) > MAX_ITEMS:
            raise Invalid("invalid-request", f"An array or object has up to {MAX_ITEMS:,} items.")
        for each in value.values() if isinstance(value, dict) else value:
            _check_loggable(each, depth - 1)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) >= 2**53):
        message = (
            f"Numbers must be whole, with no decimal point, and below 2^53: not {value!s:.30}."
        )
        raise Invalid("invalid-request", message)


def _flattened(messages: Any, path: str) -> dict[str, str]:
    if not isinstance(messages, Mapping):
        return {path.lstrip("."): " ".join(messages)}
    return {
        field: message
        for name, inner in messages.items()
        for field, message in _flattened(inner, f"{path}.{name!s:.60}").items()
    }
