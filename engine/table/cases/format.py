"""A case: a position, orders and dice, and what should come of them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from engine.record.canon import Json
from engine.record.clipping import clipped
from engine.table.components import sheets
from engine.table.components.toml import BadToml, read_toml
from engine.table.core.types import Malformed
from engine.table.title.definition import Title

#: Room for the largest set of components. What cases share counts once for each.
MAX_CASE_FILE = 16 * 1024**2
_MOST_TABLES = 250_000


class Case(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = ""
    title: str
    scenario: str | None = None
    options: Json = {}
    #: For a title whose games name their own.
    seats: list[str] = []
    #: Changes to the stand-ins. By file: a list replaces its rows, and a table changes the rows
    #: that it names by their key, or with `*` all of them.
    components: Json = {}
    #: Changes to the state before the set-up; `*` stands for every item of a table.
    position: Json = {}
    #: The open decision, as "side kind". With none, the sequence of play runs on.
    ask: str = ""
    dice: list[int] = []
    #: One to a line, from the side whose turn it is unless the line starts "side:". A line that
    #: starts "illegal RULE:" should be refused under that rule. " && " joins the lines of a
    #: command that has several.
    orders: str = ""
    #: Facts that should happen, in this order, and facts that should not; any fields may be left
    #: out, but not the type.
    facts: list[Json] = []
    never: list[Json] = []
    #: Parts of the final position.
    after: Json = {}


def read_cases(text: str) -> list[Case]:
    """A TOML file is one case, or has a `[[case]]` for each and at the top what they share."""
    try:
        shared = read_toml(text, _MOST_TABLES)
        cases = shared.pop("case", [{}])
        if len(cases) * len(str(shared)) > MAX_CASE_FILE:
            raise Malformed("Its cases share too much. Put them in several files.")
        return [msgspec.convert(merged(shared, each, wild=False), Case) for each in cases]
    except (BadToml, ValueError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise Malformed(f"This is not a case file: {clipped(str(error))}.") from error


def merged(base: Any, changes: Any, wild: bool = True) -> Any:
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    result = dict(base)
    if wild and "*" in changes:
        result = {key: merged(value, changes["*"]) for key, value in result.items()}
    for key, change in changes.items():
        if not wild or key != "*":
            result[key] = merged(result.get(key), change, wild)
    return result


def components_of(case: Case, title: Title[Any]) -> Json:
    components, rows = (
        dict(title.stand_ins()),
        sheets(title.component_format.shape if title.component_format else None),
    )
    for name, changes in case.components.items():
        if name in rows and isinstance(changes, Mapping):
            key = rows[name].key
            keyed = {" ".join(str(row[part]) for part in key): row for row in components[name]}
            components[name] = list(merged(keyed, changes).values())
        else:
            components[name] = merged(components.get(name), changes)
    return components
