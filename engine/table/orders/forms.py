"""The text form of a command: one pattern that both reads it and prints it.

word            a fixed word; `to|toward` accepts both and prints the first
word=air:cas    a fixed word that sets a field
{hex}           a value for the field `hex`, of the kind `hex`
{to:hex}        the same for the field `to`. A kind is `number`, a kind of name from the title's
                vocabulary, or else a word that stands for itself; `|` joins kinds. The kinds
                `text` and `list`, which has commas between its items, take the rest of the line.
                A `word` is any one, as it was typed, or several in quotes; a `url` is one too.
{units:unit+}   one or more values, or the word `none`
{unit:unit*}    one or more values, each making a command of its own
[ ... ]         optional; neighbouring ones may come in any order
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from engine.record.canon import Json, plain
from engine.table.core.types import Command, Tagged, type_name
from engine.table.orders.context import Context
from engine.table.orders.words import quote, write_items

_SLOT = r"\{([\w.]+):?([\w|-]*)([+*]?)\}"


@dataclass(frozen=True)
class Word:
    spellings: tuple[str, ...]
    sets: tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Slot:
    field: str
    kinds: tuple[str, ...]
    repeat: str


@dataclass(frozen=True)
class Optional:
    groups: tuple[tuple["Part", ...], ...]


Part = Word | Slot | Optional


class Form:
    def __init__(
        self,
        makes: type[Tagged],
        pattern: str,
        then: Callable[[Json, Context], Json] | None = None,
        into: type[Command] | None = None,
    ) -> None:
        """`then` turns the pattern's fields into those of what it makes, or raises Malformed. With
        `into`, it makes not a command but an item for the one that gathers them."""
        self.makes, self.pattern, self.then, self.into = makes, pattern, then, into
        self.parts = _compile(re.findall(r"\[|\]|[^\s\[\]]+", pattern)[::-1])
        #: The pattern as a player should see it.
        self.usage = re.sub(r"(\|[\w-]+)*(=[\w.:-]+)*(?=[\s\]]|$)", "", _name_slots(pattern))

    def write(self, command: Tagged) -> str | None:
        """None if this form cannot say all that the command does."""
        fields = _flatten({k: v for k, v in plain(command).items() if k not in command.unwritten})
        if fields.pop("type") != type_name(self.makes):
            return None
        left = dict(fields)
        words = _write(self.parts, _with_defaults(command), left)
        return None if words is None or left else " ".join(words)

    def inside(self, outer: "Form", field: str) -> "Form":
        """The `outer` form of an item, and then this one, as the value of that item's `field`."""
        pattern = re.sub(_SLOT, lambda m: f"{{{field}.{m[1]}:{m[2] or m[1]}{m[3]}}}", self.pattern)
        first, rest = outer.pattern.split(" ", 1)
        first += f"={field}.type:{type_name(self.makes)}"
        pattern = f"{first} {rest} {pattern.replace('=', f'={field}.')}"
        then = self.then

        def each_item(value: Json, context: Context) -> Json:
            assert then and outer.into
            items = str(outer.into.gathers)
            return value | {items: [v | {field: then(v[field], context)} for v in value[items]]}

        return type(self)(outer.makes, pattern, each_item if then else None, outer.into)


class Shorthand(Form):
    """Another way to write a command, as people do. It is read, and never printed."""

    def write(self, command: Tagged) -> None:
        return None


def _with_defaults(value: Any) -> Any:
    if isinstance(value, Struct):
        fields = {field: _with_defaults(getattr(value, field)) for field in value.__struct_fields__}
        return fields | ({"type": type_name(type(value))} if isinstance(value, Tagged) else {})
    return plain(value)


def _name_slots(pattern: str) -> str:
    def name(match: re.Match[str]) -> str:
        kinds = (match[2] or match[1]).split("|")
        return "/".join(kind.upper() for kind in kinds) + ("..." if match[3] else "")

    return re.sub(_SLOT, name, pattern)


def _compile(tokens: list[str]) -> tuple[Part, ...]:
    parts: list[Part] = []
    while tokens and (token := tokens.pop()) != "]":
        if token == "[":
            before = parts.pop() if parts and isinstance(parts[-1], Optional) else None
            groups = before.groups if isinstance(before, Optional) else ()
            parts.append(Optional((*groups, _compile(tokens))))
        elif slot := re.fullmatch(_SLOT, token):
            parts.append(Slot(slot[1], tuple((slot[2] or slot[1]).split("|")), slot[3]))
        else:
            spellings, *settings = token.split("=")
            pairs = (each.split(":") for each in settings)
            sets = tuple((f, {"true": True, "false": False}.get(v, v)) for f, v in pairs)
            parts.append(Word(tuple(spellings.split("|")), sets))
    return tuple(parts)


def _flatten(value: Json) -> Json:
    flat: Json = {}
    for key, item in value.items():
        inner = _flatten(item) if isinstance(item, dict) else None
        flat |= {f"{key}.{k}": v for k, v in inner.items()} if inner else {key: item}
    return flat


def _write(parts: tuple[Part, ...], whole: Json, left: Json) -> list[str] | None:
    """Words for the parts, striking the fields that they say from `left`."""
    words, fields = [], _flatten(whole)
    for part in parts:
        if isinstance(part, Word):
            if any(fields.get(field) != value for field, value in part.sets):
                return None
            words.append(part.spellings[0])
            for field, _ in part.sets:
                left.pop(field, None)
        elif isinstance(part, Slot):
            if (value := fields.get(part.field)) is None:
                return None
            left.pop(part.field, None)
            if part.kinds == ("text",) or (part.kinds == ("word",) and re.search("[ ,;]", value)):
                words.append(quote(value))
            elif part.kinds == ("points",):
                words.append(f"{value / 2:g}")
            elif part.kinds == ("list",):
                words.append(write_items(value))
            else:
                words += map(str, value or ["none"]) if isinstance(value, list) else [str(value)]
        else:
            for group in part.groups:
                trial = dict(left)
                if (more := _write(group, whole, trial)) is not None and len(trial) < len(left):
                    words += more
                    left.clear()
                    left.update(trial)
    return words
