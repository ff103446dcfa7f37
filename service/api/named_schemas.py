"""The named schemas of the OpenAPI document: the answers, and all that a title puts into them."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, get_args

from msgspec import Struct

from engine.record.canon import Json
from engine.record.entries import Body
from engine.table.core.commands import ServiceCommands
from engine.table.core.facts import TableFact
from engine.table.core.types import CommonFact
from engine.table.title.definition import Title
from engine.table.verify.verdict import Verdict
from engine.tournament.commands import TournamentCommand
from service.api.struct_schemas import name_of, parts, ref, schemas_of
from service.games.notices import Notice
from service.notices.webhook import WebhookBody
from service.responses import Answer, Preview, Published
from service.tournaments.notices import TournamentNotice

#: A field that is plain JSON in its struct has the schema that its name tells.
_BY_FIELD = {
    "body": "Body",
    "fact": "Fact",
    "command": "LoggedCommand",
    "sent": "Command",
    "motion": "Command",
    "state": "State",
    "before": "State",
    "after": "State",
    "forecast": "Forecast",
    "context": "Context",
    "audit": "Verdict",
}
_SALT = {"type": "string", "description": "In a secret entry, so that its digest tells nothing."}


class GameWebhook(WebhookBody):
    """Its `type` is `game.` and the `kind` in its data."""

    data: Notice


class TournamentWebhook(WebhookBody):
    """Its `type` is `tournament.invitation`, `tournament.round` or `tournament.director`."""

    data: TournamentNotice


def named_schemas(
    answers: Iterable[type[Struct]], titles: Collection[Title[Any]]
) -> dict[str, Json]:
    others = Answer, Preview, Verdict, Published, GameWebhook, TournamentWebhook
    [body, *_], schemas = schemas_of([Body, *answers, *others])
    for each in body["anyOf"]:
        schemas[name_of(each)]["properties"]["salt"] = _SALT
    schemas["Body"] = body | {"description": "What an entry of the log says."}
    schemas["AnswerOrPreview"] = {"oneOf": [ref("Answer"), ref("Preview")]}
    results = [ref("Verdict"), ref("Published"), {"type": "null"}]
    schemas["Job"]["properties"]["result"] = {"anyOf": results}
    facts = TableFact | CommonFact
    schemas |= _union("table.Fact", facts, "table.fact.")
    schemas |= _union("table.Command", ServiceCommands, "table.")
    schemas |= _union("tournament.Command", TournamentCommand, "tournament.")
    for title in titles:
        schemas |= _of_title(title)
    schemas |= _of_any_title(schemas, titles)
    for name, schema in schemas.items():
        _type_plain_fields(name, schema, schemas)
        schema["title"] = name
    return schemas


def _union(name: str, union: Any, prefix: str) -> dict[str, Json]:
    [own], schemas = schemas_of([union], prefix)
    return schemas | {name: own}


def _members(shape: Any) -> tuple[type[Struct], ...]:
    return (get_args(shape) or (shape,)) if shape else ()


def _of_title(title: Title[Any]) -> dict[str, Json]:
    """Under three prefixes, since a command and a fact may have structs of the same name."""
    shapes = title.shapes.summary, title.shapes.context, *_members(title.shapes.forecast)
    schemas = _union(f"{title.id}.Command", title.all_commands, f"{title.id}.")
    schemas |= _union(f"{title.id}.Fact", title.facts, f"{title.id}.fact.")
    schemas |= schemas_of(shapes, f"{title.id}.view.")[1]
    for schema in schemas.values():
        # It means the same. But a generated client then keeps the fields that it does not expect,
        # and so loses none if it takes one title's `move` for another's.
        if "additionalProperties" in schema:
            schema["unevaluatedProperties"] = schema.pop("additionalProperties")
    return schemas


def _of_any_title(schemas: dict[str, Json], titles: Collection[Title[Any]]) -> dict[str, Json]:
    def names(part: str, shape: Callable[[Title[Any]], Any]) -> list[str]:
        return [f"{t.id}.{part}.{each.__name__}" for t in titles for each in _members(shape(t))]

    def union(about: str, members: list[str], *last: Json) -> Json:
        """A generated client takes the first that fits, so those that ask the most come first."""
        members.sort(key=lambda name: -len(schemas[name]["required"]))
        return {"description": about, "anyOf": [*map(ref, members), *last]}

    contexts: dict[str, list[Json]] = {}
    for name in names("view", lambda title: title.shapes.context):
        for field, schema in schemas[name]["properties"].items():
            contexts.setdefault(field, []).append(schema)
    return {
        "Command": {
            "description": "A command of the game's title.",
            "anyOf": [ref(f"{title.id}.Command") for title in titles],
        },
        "LoggedCommand": {
            "description": "A player's command, or one of the service's own.",
            "anyOf": [ref("Command"), ref("table.Command")],
        },
        "Fact": union(
            "One change to the game.", names("fact", lambda title: title.facts), ref("table.Fact")
        ),
        "State": union(
            "The position as its reader knows it. It is empty if the game's rules fail to run.",
            names("view", lambda title: title.shapes.summary),
            {"type": "object", "maxProperties": 0},
        ),
        "Forecast": union(
            "What is known of a roll before the dice, if anything is.",
            names("view", lambda title: title.shapes.forecast),
            {"type": "null"},
        ),
        "Context": {
            "description": "What a decision is about. Each kind has some of these fields.",
            "type": "object",
            "properties": {field: _either(each) for field, each in contexts.items()},
        },
    }


def _either(schemas: list[Json]) -> Json:
    return schemas[0] if all(each == schemas[0] for each in schemas) else {"anyOf": schemas}


def _type_plain_fields(name: str, schema: Json, schemas: dict[str, Json]) -> None:
    """With the schema of its own title, if it has one."""
    prefix = name.rpartition(".")[0]
    for field, value in schema.get("properties", {}).items():
        for part in parts(value) if field in _BY_FIELD else ():
            if part.get("type") == "object" and part.keys() <= {"type", "description"}:
                shape = _BY_FIELD[field]
                del part["type"]
                part |= ref(own if (own := f"{prefix}.{shape}") in schemas else shape)
