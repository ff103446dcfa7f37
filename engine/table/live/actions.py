"""What a side can do now, for a client that knows no rules."""

from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.grid.hexes import Hex
from engine.table.core.commands import PassBid
from engine.table.core.state import SIDE_BID
from engine.table.core.types import Command, Decision, Side, type_name
from engine.table.game import Game, Reader
from engine.table.live.advice import label
from engine.table.live.requests import requests_in_words
from engine.table.order_text import write_order
from engine.table.rules import bids
from engine.table.rules.standing_orders import Cover, cover, in_force, list_step
from engine.table.title.controls import OrderForm
from engine.table.title.presentation import listed

#: By command type, then by field: the values that a client may put there.
Choices = dict[str, dict[str, list[Any]]]


class Actions(Struct):
    seq: int
    prompt: str
    decision: Decision | None = None
    commands: list[Command] = []
    units: list[str] = []
    choices: Choices = {}
    #: For people: the text of each command, and a player's standing orders.
    orders: list[str] = []
    standing: Cover | None = None
    #: The sides that must join before play can go on.
    to_join: list[Side] = []
    #: For a map: the hex that each command goes to or strikes at, if any.
    hexes: list[Hex | None] = []
    #: The fields in `choices` that take a list of their values.
    lists: list[str] = []
    #: Each command in a player's words.
    labels: list[str] = []
    #: The legal orders that are not among the commands, nor a variation of one.
    forms: list[OrderForm] = []
    #: Of the unit: what its counter says and its movement left, and what each hex would cost it.
    factors: str = ""
    costs: dict[Hex, float] = {}


class StandingSheet(Struct):
    """A side's standing orders, and those that it could add."""

    seq: int
    #: The command that files just the orders in force. To remove one, send this without it.
    filed: Command
    #: Each of its orders in a player's words.
    labels: list[str]
    forms: list[OrderForm]


def prompt(game: Game[Any], reader: Reader) -> str:
    return " ".join([*requests_in_words(game.table, reader), _state_of_play(game, reader)])


def _state_of_play(game: Game[Any], reader: Reader) -> str:
    table, view = game.table, game.positions[reader]
    if table.result:
        return "The game is over."
    if table.pending:
        return f"Waiting for the witness to answer, for the roll of entry {table.pending.seq}."
    if table.unseeded and table.unsettled:
        players = table.created.seats | table.players
        awaited = listed(players.get(side, "an invited player") for side in table.unseeded)
        return f"Waiting for {awaited} to join. The players then bid for sides."
    if table.unseeded:
        return f"Waiting for {listed(map(game.title.presentation.name, table.unseeded))} to join."
    if table.unsettled:
        return bids.prompt(game, reader)
    if decision := view.decision_for(reader):
        asked = game.title.question(decision).prompt(view, decision)
        step = list_step(game, decision)
        return f"{step.stopped} {asked}" if step and step.stopped else asked
    return f"Waiting for {game.title.presentation.awaited(view.decisions)}."


def actions(game: Game[Any], reader: Reader, unit: str | None = None) -> Actions:
    """With `unit`, that unit's commands: none, if it is not among the `units`."""
    view, found = game.positions[reader], Actions(game.table.seq, prompt(game, reader))
    if game.table.unsettled and reader in game.waiting_for and not game.table.unseeded:
        found.decision = Decision(reader, SIDE_BID)
        found.commands = [*bids.lowest(game.table), PassBid()]
    decision = view.decision_for(reader)
    if decision is None or game.table.result or game.table.unseeded or game.table.pending:
        return found
    question, found.decision = game.title.question(decision), decision
    found.units = list(question.units(view, decision))
    if unit is None:
        found.commands = list(question.candidates(view, decision))
    elif unit in found.units:
        found.commands = list(question.unit_candidates(view, decision, unit))
    return found


def actions_in_words(game: Game[Any], reader: Reader, unit: str | None = None) -> Actions:
    found = actions(game, reader, unit)
    found.orders = [write_order(game.title, command) for command in found.commands]
    found.to_join = [] if game.table.result else game.table.unseeded
    found.hexes = _hexes(game, reader, found.commands)
    found.labels = [label(game.title, game.positions[reader], each) for each in found.commands]
    if found.decision and not game.table.unsettled and unit in (None, *found.units):
        _add_controls(game, found.decision, unit, found)
    has_a_side = reader in game.table.sides and not game.table.unsettled
    found.standing = cover(game, reader) if has_a_side else None
    return found


def _add_controls(game: Game[Any], decision: Decision, unit: str | None, found: Actions) -> None:
    controls, view = game.title.controls, game.positions[decision.side]
    found.forms = list(controls.forms(view, decision, unit))
    if unit:
        found.factors = game.title.presentation.factors(view, unit)
        found.costs = dict(controls.costs(view, decision, unit))
    lists = set()
    for command in found.commands:
        for field in controls.fields(view, decision.side, command):
            if field.any_hex or field.each:
                continue
            values = found.choices.setdefault(type_name(type(command)), {})
            known = values.setdefault(field.name, [])
            known += (o.value for o in field.options if o.value not in (*known, ()))
            lists |= {field.name} if field.several else set()
    found.lists = sorted(lists)


def standing_sheet(game: Game[Any], side: Side) -> StandingSheet:
    title, view, orders = game.title, game.positions[side], tuple(in_force(game, side))
    return StandingSheet(
        game.table.seq,
        replace(title.read_command({"type": "standing", "fresh": True}), orders=orders),
        [label(title, view, order) for order in orders],
        [form for form in title.controls.standing(view, side) if form.can_be_filled_in],
    )


def _hexes(game: Game[Any], reader: Reader, commands: list[Command]) -> list[Hex | None]:
    presentation = game.title.presentation
    if presentation.base_map is None or not commands:
        return [None] * len(commands)
    stands = {piece.unit: piece.hex for piece in presentation.pieces(game.positions[reader])}
    return [
        getattr(each, "hex", None)
        or getattr(each, "to", None)
        or stands.get(getattr(each, "target", ""))
        for each in commands
    ]


def random_player(game: Game[Any], side: Reader, rng: Random) -> Command:
    """Picks uniformly among the general commands and the units, then among that unit's."""
    legal = actions(game, side)
    pick = rng.randrange(len(legal.commands) + len(legal.units))
    if pick < len(legal.commands):
        return legal.commands[pick]
    return rng.choice(actions(game, side, legal.units[pick - len(legal.commands)]).commands)


def bot_player(game: Game[Any], side: Reader, rng: Random) -> Command:
    """The title's own bot, given only that side's view. It is content with either side."""
    if game.table.unsettled:
        return PassBid()
    view = game.positions[side]
    return game.title.bot(view, view.decision_for(side), rng)
