"""Read a JSON value as one member of a tagged union."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec import convert


def reader(union: Any) -> Callable[[object], Any]:
    """As `convert(value, union)`, which analyses the whole union again on every call."""
    members = {each.__struct_config__.tag: each for each in get_args(union)}
    [field] = {each.__struct_config__.tag_field for each in members.values()}

    def read(value: object) -> Any:
        tag = value.get(field) if isinstance(value, dict) else None
        # Without a known tag, the union says what is wrong.
        return convert(value, members.get(tag, union) if isinstance(tag, str) else union)

    return read
