"""JSON Schemas of msgspec structs, in a form that client generators can use."""

import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec.inspect
from msgspec import Struct
from msgspec.json import schema_components
from msgspec.structs import astuple, fields

from engine.record.canon import Json

_SCHEMAS = "#/components/schemas/"
_CLASS_OR_COMMENT = re.compile(r"^class (\w+)|((?:^    #: .*\n)+)    (\w+):", re.MULTILINE)


def ref(name: str) -> Json:
    return {"$ref": _SCHEMAS + name}


def name_of(reference: Json) -> str:
    return str(reference["$ref"]).removeprefix(_SCHEMAS)


def schemas_of(shapes: Sequence[Any], prefix: str = "") -> tuple[list[Json], dict[str, Json]]:
    """The schema of each shape, and by name those of all the structs in them."""
    own, named = schema_components(shapes, ref_template=f"{_SCHEMAS}{prefix}{{name}}")
    for struct in set(_structs(msgspec.inspect.multi_type_info(shapes), set())):
        properties = named.get(struct.__name__, {}).get("properties", {})
        for field in fields(struct):
            if field.encode_name in properties and (comment := _comment(struct, field.name)):
                properties[field.encode_name]["description"] = comment
    return list(own), {prefix + name: _for_generators(each) for name, each in named.items()}


def parts(schema: Any) -> Iterator[Json]:
    """The schema and every one inside it."""
    if isinstance(schema, dict):
        yield schema
        inner = [*schema.get("properties", {}).values()]
        inner += (schema.get(key) for key in ("items", "additionalProperties"))
        inner += (each for key in ("anyOf", "prefixItems") for each in schema.get(key, ()))
        for each in inner:
            yield from parts(each)


def _for_generators(schema: Json) -> Json:
    for part in parts(schema):
        if part.get("items") is False:
            del part["items"]  # A tuple's `maxItems` says the same.
        elif part.get("type") == "array":
            part.setdefault("items", {})
        if isinstance(part.get("default"), dict | list):
            del part["default"]
        if len(part.get("enum", ())) == 1:
            [part["const"]] = part.pop("enum")
    return schema


def _structs(found: object, seen: set[type]) -> Iterator[type[Struct]]:
    if isinstance(found, msgspec.inspect.StructType):
        if found.cls not in seen:
            seen.add(found.cls)
            yield found.cls
            yield from _structs(found.fields, seen)
    elif isinstance(found, msgspec.inspect.Type | msgspec.inspect.Field):
        yield from _structs(astuple(found), seen)
    elif isinstance(found, tuple):
        for each in found:
            yield from _structs(each, seen)


def _comment(struct: type, field: str) -> str | None:
    owner = next(each for each in struct.__mro__ if field in inspect.get_annotations(each))
    return _comments(owner.__module__).get((owner.__name__, field))


@cache
def _comments(module: str) -> dict[tuple[str, str], str]:
    """By class and field, the `#:` lines above it."""
    found, current = {}, ""
    for name, lines, field in _CLASS_OR_COMMENT.findall(inspect.getsource(sys.modules[module])):
        current = name or current
        if field:
            found[current, field] = " ".join(lines.replace("#:", "").split())
    return found
