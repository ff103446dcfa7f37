"""Text that says nothing. It is refused as it is sent, and is no fault in a stored record."""

from unicodedata import category

from msgspec import Struct

from engine.table.core.types import Refusal

RULE = "text"
#: Spaces, controls, invisible formatting, and marks with no letter to sit on.
_UNSEEN_KINDS = frozenset({"Zs", "Zl", "Zp", "Cc", "Cf", "Mn"})
#: Letters and symbols that are drawn as a space.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


def is_blank(text: str) -> bool:
    return all(category(each) in _UNSEEN_KINDS or each in _FILLERS for each in text)


def check_not_blank(command: Struct) -> None:
    """Whether a field may be empty is for its type to say."""
    for name in command.__struct_fields__:
        if isinstance(value := getattr(command, name), str) and value and is_blank(value):
            raise Refusal(RULE, f"Write something for the {name}: spaces alone say nothing.")
