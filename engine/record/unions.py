"""Read a JSON value as one member of a tagged union."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec import convert


def reader(union: Any) -> Callable[[object], Any]:
    """As `convert(value, union)`, which analyses the whole union again on every call."""
    members = {each.__struct_config__.tag: each for each in get_args(union)}
    [field] = {each.__struct_config__.tag_field for each in members.values()}

    def read(value: Any) -> Any:
        try:
            member = members[value[field]]
        except (LookupError, TypeError):
            member = union  # It says what is wrong.
        return convert(value, member)

    return read
