"""What every route needs: the service, its caller, and a way to answer."""

from collections.abc import Callable, Iterator
from functools import wraps
from http import HTTPStatus
from typing import Any

import msgspec
from flask import Response, current_app, g, request
from flask_smorest import Blueprint
from marshmallow import Schema
from msgspec import Struct

from engine.record.canon import Json
from service.api.parsing import StrictParser
from service.api.struct_schemas import ref
from service.errors import Unidentified
from service.store.lists import Lists, Page
from service.store.work import Job
from service.wiring import Service

KEY_HEADER, LONGEST_KEY = "Idempotency-Key", 255
_BYTES, _BINARY = "application/octet-stream", {"type": "string", "format": "binary"}
_SEND_TOKEN = "Send your token as 'Authorization: Bearer TOKEN'."


class Routes(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        #: The structs that its routes answer with.
        self.shapes: list[type[Struct]] = []

    def add_url_rule(self, rule: str, endpoint: str | None, route: Any, **options: Any) -> None:
        """Generated clients call an operation by its id, so no route's function is renamed."""
        named = self.doc(operationId=f"{self.name}_{route.__name__}")(route)
        super().add_url_rule(rule, endpoint, named, **options)

    def arguments(self, schema: type[Schema], **options: Any) -> Any:
        """The schema is made once, and not for every request."""
        return super().arguments(schema(), **options)

    def answers(self, status: int, shape: type | str) -> Any:
        """Document a route's answer: a struct, any object, or the media type of a file."""
        phrase = HTTPStatus(status).phrase
        if isinstance(shape, str):
            if shape.startswith("text/"):
                content = {shape: {"schema": {"type": "string"}}}
            else:
                content = {each: {"schema": _BINARY} for each in (shape, _BYTES)}  # See `file`.
        elif issubclass(shape, Struct):
            self.shapes.append(shape)
            content = {"application/json": {"schema": ref(shape.__name__)}}
        else:
            content = {"application/json": {"schema": {"type": "object"}}}
        return self.doc(responses={status: {"description": phrase, "content": content}})

    def takes_file(self, what: str) -> Any:
        """Document that the body is a file, whatever its Content-Type."""
        body = {"description": what, "required": True, "content": {_BYTES: {"schema": _BINARY}}}
        return self.doc(requestBody=body)

    def takes_key(self) -> Any:
        """Document that a route is safe to retry with an idempotency key."""
        schema = {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY}
        return self.doc(parameters=[{"in": "header", "name": KEY_HEADER, "schema": schema}])

    def refuses(self, *statuses: int) -> Any:
        """Document the problems that `openapi` cannot tell from a route's form."""
        return self.doc(responses={status: HTTPStatus(status).name for status in statuses})


def for_any_site(route: Callable[..., Response]) -> Callable[..., Response]:
    """A page of another service may read its answer, which must be the same for everyone."""

    @wraps(route)
    def opened(*arguments: Any, **named: Any) -> Response:
        response = route(*arguments, **named)
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    return opened


def service() -> Service:
    found: Service = current_app.extensions["hexlog"]
    return found


def visitor() -> str | None:
    """The caller, or None if they sent no token. A bad token is never taken for none."""
    if "player" not in g:
        g.player = _identify(request.headers.get("Authorization"))
    name: str | None = g.player
    return name


def _identify(header: str | None) -> str | None:
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Unidentified("bad-token", "That is not a token.", _SEND_TOKEN)
    return service().registry.identify(token.strip())


def player() -> str:
    if (name := visitor()) is None:
        hint = f"{_SEND_TOKEN} POST /v1/players gives one."
        raise Unidentified("no-token", "Sign in or register first.", hint)
    return name


def reply(view: object, status: int = 200, location: str | None = None) -> Response:
    headers = {} if location is None else {"Location": location}
    return Response(msgspec.json.encode(view) + b"\n", status, headers, "application/json")


def file(
    content: bytes | Iterator[bytes], media_type: str, disposition: str, name: str
) -> Response:
    """As plain bytes to a caller who prefers that, since some clients know no other binary type."""
    accepted = request.accept_mimetypes.best_match([media_type, _BYTES], media_type)
    response = Response(content, mimetype=accepted)
    response.headers.set("Content-Disposition", disposition, filename=name)
    return response


def accepted(job: Job) -> Response:
    return reply(job, 202, location=f"/v1/jobs/{job.id}")


def page(lists: Lists, query: Json) -> Page:
    place = query["cursor"], query["limit"]
    if "waiting" in query:
        return lists.inbox(player(), *place)
    return lists.own(player(), *place) if "player" in query else lists.readable(visitor(), *place)
