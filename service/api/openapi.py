"""The OpenAPI document. It is made from the routes and the structs when it is first asked for."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from flask import Flask, Response, request
from flask_smorest import Api

from engine.record.canon import Json
from engine.table.title.definition import Title
from service.api.named_schemas import named_schemas
from service.api.problems import MEDIA_TYPE, Problem
from service.api.routing import Routes, reply
from service.api.struct_schemas import ref
from service.errors import NotFound

_FOR_ANYONE = (
    "/healthz",
    "/metrics",
    "/v1/titles",
    "/v1/key",
    "/v1/players",
    "/v1/registration",
    "/v1/witness",
)
_TEXT = {"type": "string"}


def register(app: Flask, routes: Collection[Routes], titles: Mapping[str, Title[Any]]) -> None:
    @cache
    def made(only: str | None) -> Json:
        if only is not None and only not in titles:
            raise NotFound("unknown-title", f"The titles are {', '.join(titles)}.")
        return _document(routes, titles.values() if only is None else [titles[only]])

    @app.get("/openapi.json")
    def openapi() -> Response:
        return reply(made(request.args.get("title")))


def _paths_and_requests(routes: Collection[Routes]) -> Json:
    """flask-smorest describes routes as an application takes them, so it is given a spare one."""
    spare = Flask(__name__, static_folder=None)
    spare.config.update(API_TITLE="hexlog", API_VERSION=version("hexlog"), OPENAPI_VERSION="3.1.0")
    api = Api(spare)
    for each in routes:
        api.register_blueprint(each)
    document: Json = deepcopy(api.spec.to_dict())
    return document


def _document(routes: Collection[Routes], titles: Collection[Title[Any]]) -> Json:
    document, problems = _paths_and_requests(routes), dict[str, Json]()
    answers = [shape for each in routes for shape in each.shapes]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            if method != "parameters":
                _add_problems(path, method, operation, problems)
            if method == "get":
                _add_etag(operation)
    requests, schemas = (
        document["components"]["schemas"],
        named_schemas([*answers, Problem], titles),
    )
    for own in "Error", "PaginationMetadata":  # flask-smorest's.
        requests.pop(own, None)
    if twice := requests.keys() & schemas.keys():
        raise TypeError(f"A request's schema and a struct are both called {min(twice)}.")
    return document | {
        "security": [{"token": []}, {}],
        "webhooks": {each.lower(): _webhook(each) for each in ("Game", "Tournament")},
        "components": {
            "schemas": schemas | requests,
            "responses": problems,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _add_problems(path: str, method: str, operation: Json, problems: dict[str, Json]) -> None:
    """In place of flask-smorest's own error shape."""
    given = {int(each): v for each, v in operation["responses"].items() if each.isdigit()}
    operation["responses"] = {
        str(status): given[status] if status < 400 else _problem(problems, status)
        for status in sorted({*given, *_statuses(path, method, operation)})
    }


def _statuses(path: str, method: str, operation: Json) -> Iterator[int]:
    """The problems that follow from a route's form."""
    yield from (500, 503)
    if path != "/healthz":
        yield 429
    if not path.startswith(_FOR_ANYONE):
        yield 401
    if "{" in path:
        yield 404
    if path.startswith(("/v1/games/", "/v1/tournaments/")):
        yield 403
    if method in ("post", "put"):
        yield from (400, 413)
    if "requestBody" in operation or operation.get("parameters"):
        yield 422


def _problem(problems: dict[str, Json], status: int) -> Json:
    name, response = HTTPStatus(status).name, dict[str, Any]()
    if status == 429:
        wait = {"description": "Seconds.", "required": True, "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    problems[name] = response | {
        "description": HTTPStatus(status).phrase,
        "content": {MEDIA_TYPE: {"schema": ref("Problem")}},
    }
    return {"$ref": f"#/components/responses/{name}"}


def _add_etag(operation: Json) -> None:
    header = {"in": "header", "name": "If-None-Match", "schema": _TEXT}
    operation.setdefault("parameters", []).append(header)
    operation["responses"]["304"] = {"description": HTTPStatus.NOT_MODIFIED.phrase}
    for status in "200", "304":
        operation["responses"][status]["headers"] = {"ETag": {"required": True, "schema": _TEXT}}


def _webhook(subject: str) -> Json:
    content = {"application/json": {"schema": ref(f"{subject}Webhook")}}
    return {
        "post": {
            "operationId": f"{subject.lower()}_webhook",
            "summary": f"A notice of a {subject.lower()}, signed as Standard Webhooks.",
            "parameters": [
                {"in": "header", "name": f"webhook-{name}", "required": True, "schema": _TEXT}
                for name in ("id", "timestamp", "signature")
            ],
            "requestBody": {"required": True, "content": content},
            "responses": {
                "2XX": {"description": "It is taken."},
                "410": {"description": "The webhook is to be called no more."},
            },
            "security": [],
        }
    }
