"""The parts of the OpenAPI document that come from msgspec types."""

from collections.abc import Iterable, Iterator, Mapping
from http import HTTPStatus
from typing import Any

from apispec import APISpec
from msgspec.json import schema_components

from engine.record.canon import Json
from engine.record.shares import LastShare
from engine.table.live.actions import Actions
from engine.table.narration.dice_stats import DiceStatistics
from engine.table.narration.explanation import Explanation
from engine.table.title.definition import Title
from engine.tournament.commands import TournamentCommand
from reports.spectating import Scene, Story
from service import responses
from service.api.problems import MEDIA_TYPE, Problem
from service.store.health import Health
from service.store.work import Job
from service.tournaments.responses import Directed, Tournaments, TournamentView, Unfinished

_SCHEMAS = "#/components/schemas/"
_FOR_ANYONE = (
    "/healthz",
    "/metrics",
    "/v1/titles",
    "/v1/key",
    "/v1/players",
    "/v1/registration",
    "/v1/witness",
)
_ANSWERS = (
    *(
        responses.Titles,
        responses.Registration,
        responses.Key,
        Health,
        responses.Games,
        responses.GameView,
    ),
    *(
        responses.Seated,
        responses.Invited,
        responses.Events,
        responses.Answer,
        responses.Preview,
        Actions,
        Job,
        Problem,
    ),
    *(
        responses.Account,
        responses.Webhook,
        responses.Deliveries,
        responses.StoredSet,
        responses.Attachment,
    ),
    *(responses.DisputeFile, responses.Admission, Explanation, DiceStatistics),
    *(TournamentView, Tournaments, Directed, Unfinished, Scene, Story, responses.Suggestion),
    *(responses.Player, responses.ReadOrders, responses.Witnesses, responses.GivenShare, LastShare),
)


def describe(spec: APISpec, titles: Mapping[str, Title[Any]]) -> None:
    schemas = _components(_ANSWERS, "")[1]
    unions = []
    for title in titles.values():
        [union], commands = _components([title.all_commands], f"{title.id}.")
        schemas |= commands | {f"{title.id}.Command": union | {"title": title.name}}
        unions.append({"$ref": f"{_SCHEMAS}{title.id}.Command"})
    [union], commands = _components([TournamentCommand], "tournament.")
    schemas |= commands | {"tournament.Command": union}
    schemas["Command"] = {"description": "A command of the game's title.", "anyOf": unions}
    schemas["AnswerOrPreview"] = {
        "oneOf": [{"$ref": f"{_SCHEMAS}{name}"} for name in ("Answer", "Preview")]
    }
    for name, schema in schemas.items():
        spec.components.schema(name, _without_closed_items(schema))
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.options["security"] = [{"token": []}, {}]


def document_problems(spec: APISpec) -> None:
    """In place of flask-smorest's own error shape. Call it once the routes are registered."""
    spec.components.responses.clear()
    for path, methods in spec.to_dict()["paths"].items():
        for method, operation in methods.items():
            if method != "parameters":
                given = {
                    int(each): v for each, v in operation["responses"].items() if each.isdigit()
                }
                statuses = sorted({*given, *_problems(path, method, operation)})
                operation["responses"] = {
                    str(status): given[status] if status < 400 else _problem(spec, status)
                    for status in statuses
                }
    spec.components.schemas.pop("Error", None)


def _problems(path: str, method: str, operation: Json) -> Iterator[int]:
    """The statuses that follow from a route's form."""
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


def _problem(spec: APISpec, status: int) -> Json:
    name, response = HTTPStatus(status).name, dict[str, Any]()
    if status == 429:
        wait = {"description": "Seconds.", "required": True, "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    spec.components.responses[name] = response | {
        "description": HTTPStatus(status).phrase,
        "content": {MEDIA_TYPE: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}},
    }
    return {"$ref": f"#/components/responses/{name}"}


def _components(shapes: Iterable[Any], prefix: str) -> tuple[tuple[Json, ...], dict[str, Json]]:
    schemas, components = schema_components(shapes, ref_template=f"{_SCHEMAS}{prefix}{{name}}")
    return schemas, {prefix + name: schema for name, schema in components.items()}


def _without_closed_items(schema: Any) -> Any:
    """apispec takes a tuple's `"items": false` for a schema's name; `maxItems` says the same."""
    if isinstance(schema, dict):
        kept = {key: each for key, each in schema.items() if (key, each) != ("items", False)}
        return {key: _without_closed_items(each) for key, each in kept.items()}
    return list(map(_without_closed_items, schema)) if isinstance(schema, list) else schema
