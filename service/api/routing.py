"""What every route needs: the service, its caller, and a way to answer."""

from collections.abc import Callable, Iterator
from functools import wraps
from http import HTTPStatus
from typing import Any

import msgspec
from flask import Response, current_app, g, request
from flask_smorest import Blueprint
from marshmallow import Schema

from engine.record.canon import Json
from service.api.parsing import StrictParser
from service.errors import Unidentified
from service.store.lists import Lists, Page
from service.store.work import Job
from service.wiring import Service

KEY_HEADER, LONGEST_KEY = "Idempotency-Key", 255


class Routes(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def arguments(self, schema: type[Schema], **options: Any) -> Any:
        """The schema is made once, and not for every request."""
        return super().arguments(schema(), **options)

    def answers(self, status: int, shape: type | str) -> Any:
        """Document a route's answer: one of the views, any object, or the media type of a file."""
        if isinstance(shape, str):
            content = {"content_type": shape, "schema": {"type": "string", "format": "binary"}}
        elif shape is dict:
            content = {"schema": {"type": "object"}}
        else:
            content = {"schema": shape.__name__}
        phrase = HTTPStatus(status).phrase
        return self.alt_response(status, description=phrase, success=True, **content)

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
        raise Unidentified("bad-token", "Send your token as 'Authorization: Bearer TOKEN'.")
    return service().registry.identify(token.strip())


def player() -> str:
    if (name := visitor()) is None:
        message = "Send your token as 'Authorization: Bearer TOKEN'. POST /v1/players gives one."
        raise Unidentified("no-token", message)
    return name


def reply(view: object, status: int = 200, location: str | None = None) -> Response:
    headers = {} if location is None else {"Location": location}
    return Response(msgspec.json.encode(view) + b"\n", status, headers, "application/json")


def file(
    content: bytes | Iterator[bytes], media_type: str, disposition: str, name: str
) -> Response:
    response = Response(content, mimetype=media_type)
    response.headers.set("Content-Disposition", disposition, filename=name)
    return response


def accepted(job: Job) -> Response:
    return reply(job, 202, location=f"/v1/jobs/{job.id}")


def page(lists: Lists, query: Json) -> Page:
    place = query["cursor"], query["limit"]
    if "waiting" in query:
        return lists.inbox(player(), *place)
    return lists.own(player(), *place) if "player" in query else lists.readable(visitor(), *place)
