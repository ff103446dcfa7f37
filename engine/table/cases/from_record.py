"""Any moment of a record, written out as a case."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from engine.record.entries import Commanded, Roll, read_body
from engine.record.file import Record
from engine.table.cases.run import position_values
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.facts import LinesUsed
from engine.table.core.types import Malformed, type_name
from engine.table.game import Game, fact_of
from engine.table.narration.explanation import entries_of, span_of
from engine.table.order_text import write_order
from engine.table.rules import dispatch
from engine.table.title.definition import Title


def case_of(titles: Mapping[str, Title[Any]], record: Record, seq: int) -> str:
    """The position before that entry's command, the command, its dice, and what the log says came
    of it. Decisions with only one answer, or one that came with an order, follow by themselves, so
    their dice are in it too."""
    title = titles[record.created.title]
    own = entries_of(title, record.entries, seq)
    first, last = own[0], own[-1]
    body, created = read_body(record.entries[first - 1]), record.created
    if not isinstance(body, Commanded) or not body.side or body.command["type"] in TABLE_COMMANDS:
        raise Malformed(f"Entry {seq} is no part of a player's move; name one that is.")
    game = Game.replay(title, title.board(record.components), record.entries[: first - 1], ())
    end = _end_of_sequel(title, record, last)
    rolls = (read_body(entry) for entry in record.entries[first:end])
    lines = write_order(title, title.read_command(body.command)).splitlines()
    # A case sends the move by hand, so it uses no line of a list.
    facts = filter(None, (fact_of(record.entries[each - 1]) for each in own))
    case = {
        "name": f"Game {created.game}, entry {first}",
        "title": title.id,
        "scenario": created.scenario,
        "seats": created.sides,
        "orders": f"{body.side}: " + " && ".join(lines),
        "dice": [roll.value for roll in rolls if isinstance(roll, Roll)],
        "options": created.options,
        "facts": [fact for fact in facts if fact["type"] != type_name(LinesUsed)],
        "position": _changed(
            position_values(title.open(game.board, created)), position_values(game.state)
        ),
        "components": {k: v for k, v in record.components.items() if v != title.stand_ins().get(k)},
    }
    return tomli_w.dumps(_without_nulls(case))


def _end_of_sequel(title: Title[Any], record: Record, end: int) -> int:
    """The last entry of all that follows by itself from the outcome that ends at `end`."""
    game = Game.replay(title, title.board(record.components), record.entries[:end])
    while end < len(record.entries):
        via = (record.entries[end].body or {}).get("via")
        prepared = any(dispatch.prepared(game, decision) for decision in game.decisions)
        if via != "forced" and not (via and prepared):
            break
        end = span_of(title, record.entries, end + 1)[1]
        game.extend(record.entries[game.table.seq : end])
    return end


def _changed(before: Any, after: Any) -> Any:
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return after
    return {k: _changed(before.get(k), v) for k, v in after.items() if v != before.get(k)}


def _without_nulls(value: Any) -> Any:
    """TOML has none, and a field that can be null is so by default."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value
