"""What a side can do now, for a client that knows no rules."""

from random import Random
from typing import Any, get_args, get_origin, get_type_hints

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.commands import PassBid
from engine.table.core.state import SIDE_BID
from engine.table.core.types import Command, Decision, Side, type_name
from engine.table.game import Game, Reader
from engine.table.live.requests import requests_in_words
from engine.table.order_text import write_order
from engine.table.rules import bids
from engine.table.rules.standing_orders import Cover, cover, list_step
from engine.table.title.presentation import listed
from engine.table.title.question import Choices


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
    if found.commands:
        found.choices = question.choices(view, decision, unit)
    return found


def actions_in_words(game: Game[Any], reader: Reader, unit: str | None = None) -> Actions:
    found = actions(game, reader, unit)
    found.orders = [write_order(game.title, command) for command in found.commands]
    found.to_join = [] if game.table.result else game.table.unseeded
    found.hexes = _hexes(game, reader, found.commands)
    kinds = (kind for kind in get_args(game.title.commands) if type_name(kind) in found.choices)
    found.lists = sorted(
        {
            name
            for kind in kinds
            for name, hint in get_type_hints(kind).items()
            if get_origin(hint) is tuple
        }
        & {name for fields in found.choices.values() for name in fields}
    )
    has_a_side = reader in game.table.sides and not game.table.unsettled
    found.standing = cover(game, reader) if has_a_side else None
    return found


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
