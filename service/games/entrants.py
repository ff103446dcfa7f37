"""What a game must know of its tournament, as that stands now."""

from typing import Any

from engine.table.core.commands import Claim
from engine.table.core.types import Command, Refusal
from engine.table.game import Game
from engine.tournament.state import Entrant, Tournament
from service.store import Store


def entrant(store: Store, tournament: str | None, player: str) -> Entrant | None:
    entries = store.tournaments.read(tournament) if tournament else []
    return Tournament(entries).entrants.get(player) if entries else None


def check_claim(store: Store, game: Game[Any], player: str, command: Command) -> None:
    if isinstance(command, Claim):
        found = entrant(store, game.table.created.tournament, player)
        if found and found.withdrawn:
            raise Refusal("clocks", "You have left this game's tournament, and cannot claim it.")
