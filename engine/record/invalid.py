"""Why a JSON value is not of its type, with no pattern, path or Python name in the answer."""

import re
from functools import cache
from typing import Any

from msgspec import ValidationError, inspect

from engine.record.clipping import clipped

_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_NO_LIMIT = 2**52


def in_words(error: ValidationError, value: Any, shape: Any, whole: str = "command") -> str:
    """`error` came of converting `value` to `shape`. `whole` is what the value should have been."""
    try:
        return _explained(str(error), value, shape, whole)
    except (LookupError, AttributeError, TypeError):  # A field's name can pass for a path.
        return f"The {whole} has a field that it does not take."


def _explained(error: str, value: Any, shape: Any, whole: str) -> str:
    what, _, path = error.rpartition(" - at `$")
    if not what:
        what, path = error, ""
    kind, subject = _info(shape), f"the {whole}"
    for name, index in _STEP.findall(path):
        kind = _chosen(kind, value, list if index else dict)
        if name and name == _tag_field(kind):
            return f"There is no {name} {_shown(value[name])}. {_types(kind)}"
        if name and isinstance(kind, inspect.StructType):
            owner = "" if subject == f"the {whole}" else f" in {subject}"
            kind = {each.encode_name: each.type for each in kind.fields}[name]
            value, subject = value[name], f'the "{name}"{owner}'
        elif index and isinstance(kind, inspect.CollectionType):
            kind, value, subject = kind.item_type, value[int(index)], f"each of {subject}"
        else:
            return _sentence(f"something of {subject} is not of the right kind")
    if field := _FIELD.fullmatch(what):
        kind = _chosen(kind, value, dict)
        if not isinstance(kind, inspect.StructType):
            return _sentence(f'{subject} needs its "{field[2]}"') + f" {_types(kind)}"
        if field[1] == "missing required":
            return _sentence(f'{subject} needs its "{field[2]}"')
        known = ", ".join(each.encode_name for each in kind.fields) or "none"
        return _sentence(f"{subject} takes no {_shown(field[2])}. It takes: {known}")
    return _sentence(f"{subject} must be {_wanted(kind)}, not {_shown(value)}")


def wanted(shape: Any) -> str:
    return _wanted(_info(shape))


@cache
def _info(shape: Any) -> inspect.Type:
    return inspect.type_info(shape)


def _members(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    kind = kind.type if isinstance(kind, inspect.Metadata) else kind
    if not isinstance(kind, inspect.UnionType):
        return (kind,)
    return tuple(each.type if isinstance(each, inspect.Metadata) else each for each in kind.types)


def _chosen(kind: inspect.Type, value: Any, container: type) -> inspect.Type:
    """The member of a union that the value was read as, or the union if it fits none."""
    for each in _members(kind):
        if isinstance(each, inspect.StructType) and container is dict:
            if each.tag is None or value.get(each.tag_field) == each.tag:
                return each
        elif isinstance(each, inspect.CollectionType) and container is list:
            return each
    return kind


def _types(kind: inspect.Type) -> str:
    tags = (str(each.tag) for each in _members(kind) if isinstance(each, inspect.StructType))
    return f"The {_tag_field(kind)}s are {', '.join(sorted(tags))}."


def _tag_field(kind: inspect.Type) -> str | None:
    return next((e.tag_field for e in _members(kind) if isinstance(e, inspect.StructType)), None)


def _wanted(kind: inspect.Type) -> str:
    """A type with a pattern says in its description what that takes."""
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(about)}):
            return about[0].lower() + about[1:].rstrip(".")
        case inspect.Metadata():
            return _wanted(kind.type)
        case inspect.UnionType():
            given = (each for each in kind.types if not isinstance(each, inspect.NoneType))
            return " or ".join(dict.fromkeys(map(_wanted, given)))
        case inspect.LiteralType():
            return f"one of {', '.join(map(str, kind.values))}"
        case inspect.IntType():
            return f"a whole number{_between(kind.ge, kind.le, 'from')}"
        case inspect.StrType(pattern=None):
            size = _between(kind.min_length, kind.max_length, "of")
            return f"text{size}{' characters' * bool(size)}"
        case inspect.StrType():
            return "text of the right form"
        case inspect.BoolType():
            return "true or false"
        case inspect.CollectionType():
            return f"a list{_between(kind.min_length, kind.max_length, 'of')}"
    return "an object"


def _between(least: float | None, most: float | None, word: str) -> str:
    if most is None or most > _NO_LIMIT:
        return "" if least is None else f" of at least {least:,}"
    return f" of up to {most:,}" if least is None else f" {word} {least:,} to {most:,}"


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"a list of {len(value):,}"
    if isinstance(value, str):
        return repr(value) if len(value) <= 80 else f"text of {len(value):,} characters"
    if isinstance(value, dict):
        return "an object"
    return "null" if value is None else clipped(str(value).lower(), 40)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
