"""What a game must know of its tournament, as that stands now."""

from typing import Any

from engine.table.core.commands import Claim
from engine.table.core.types import Command, Refusal
from engine.table.game import Game
from engine.tournament.state import Entrant
from service.store import Store
from service.store.folded import folded


def entrant(store: Store, tournament: str | None, player: str) -> Entrant | None:
    found = folded(store.tournaments, tournament) if tournament else None
    return found.entrants.get(player) if found else None


def check_claim(store: Store, game: Game[Any], player: str, command: Command) -> None:
    if isinstance(command, Claim):
        found = entrant(store, game.table.created.tournament, player)
        if found and found.withdrawn:
            raise Refusal("clocks", "You have left this game's tournament, and cannot claim it.")
