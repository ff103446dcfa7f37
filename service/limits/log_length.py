"""How long a log may grow. Talk is rationed long before moves are, and a game can always end."""

from collections.abc import Sequence
from typing import Any, get_args

from engine.table.core import commands as c
from engine.table.core.types import Command, type_name
from engine.table.game import Game
from engine.tournament.commands import Close, TournamentCommand, Withdraw
from engine.tournament.state import Tournament
from service.errors import Invalid

#: From this many entries on, each player has a ration of the commands that are not moves.
CROWDED = 30_000
RATION = 1_000
#: From this many on, a game takes only what ends it.
FULL = 100_000
#: Rulings that end a game can be sent again and again, so they have a ration of their own.
LAST_RULINGS = 20
#: A tournament's entries in the name of one of its staff, and of anyone else.
STAFF_ENTRIES, ENTRANT_ENTRIES = 10_000, 100

#: A game whose witness or key is lost cannot end until that is mended.
_ENDING = c.Award | c.AppointJudge | c.SetWitness | c.ReplaceKey
_ENDING_TYPES = set(map(type_name, get_args(_ENDING)))
_CAN_END = "The game can still be resigned, claimed on time, awarded and exported."


def check_game(game: Game[Any], player: str, commands: Sequence[Command]) -> None:
    if game.table.seq < CROWDED:
        return
    limited = [each for each in commands if not isinstance(each, c.Resign | c.Claim)]
    rulings = sum(isinstance(each, _ENDING) for each in limited)
    if game.table.seq >= FULL and len(limited) > rulings:
        raise Invalid("log-full", f"This game's log is full, at {FULL:,} entries. {_CAN_END}")
    # A take-back counts for each move that it undoes, or moving to and fro could fill the log.
    talk = sum(
        each.count if isinstance(each, c.TakeBack) else 1
        for each in limited
        if isinstance(each, c.TableCommand) and not isinstance(each, _ENDING)
    )
    if not talk and not rulings:
        return
    talked, ruled = _used(game, player)
    if talk and talked + talk > RATION:
        raise Invalid(
            "log-crowded",
            f"Past entry {CROWDED:,}, each player has {RATION:,} notes, take-backs and other "
            f"commands that are not moves. You have {max(RATION - talked, 0):,} left.",
        )
    if rulings and ruled + rulings > LAST_RULINGS:
        message = f"Past entry {CROWDED:,}, each player has {LAST_RULINGS} awards and appointments."
        raise Invalid("log-crowded", message)


def check_tournament(tournament: Tournament, player: str, command: TournamentCommand) -> None:
    most = STAFF_ENTRIES if player in tournament.staff else ENTRANT_ENTRIES
    if isinstance(command, Withdraw | Close) or len(tournament.entries) < most:
        return
    if sum(bool(e.body and e.body.get("by") == player) for e in tournament.entries) >= most:
        message = f"You have your {most:,} entries in this tournament's log, and can only leave it."
        raise Invalid("log-crowded", message)


def _used(game: Game[Any], player: str) -> tuple[int, int]:
    """Of each ration."""
    bodies = (each.body for each in game.entries(CROWDED) if each.kind == "command")
    sent = [body["command"] for body in bodies if body and body.get("by") == player]
    table = [each for each in sent if each["type"] in c.TABLE_COMMANDS]
    rulings = sum(each["type"] in _ENDING_TYPES for each in table)
    return sum(each.get("count", 1) for each in table) - rulings, rulings
