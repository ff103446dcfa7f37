"""Who meets whom in the next round. Each format gives groups: two meet, and one has a bye."""

from collections.abc import Sequence
from math import ceil, log2

from engine.tournament.pairing import elimination, round_robin, swiss
from engine.tournament.state import Status, Tournament

_FORMATS = {"elimination": elimination, "round-robin": round_robin, "swiss": swiss}


def pair(tournament: Tournament, by_hand: Sequence[Sequence[str]] = ()) -> list[list[str]]:
    """The groups made by hand are among them. They must be of different `contenders`."""
    groups: list[list[str]] = _FORMATS[tournament.created.format].pair(tournament, by_hand)
    return groups


def contenders(tournament: Tournament) -> list[str]:
    """Those who are still in the event."""
    if tournament.created.format == "elimination":
        return [player for player in elimination.places(tournament) if player]
    return tournament.active


def status(tournament: Tournament) -> Status:
    """An amended result, or a resumed game, can take it back from ended to playing."""
    if not tournament.rounds:
        return "ended" if tournament.closed else "open"
    return "playing" if tournament.unfinished or _has_a_round_left(tournament) else "ended"


def _has_a_round_left(tournament: Tournament) -> bool:
    created = tournament.created
    if tournament.closed:
        return False
    if created.format == "elimination":
        return len(contenders(tournament)) > 1
    planned = created.rounds or ceil(log2(len(tournament.seeds)))
    if created.format == "swiss" and len(tournament.rounds) >= planned:
        return False
    return bool(round_robin.unplayed(tournament))
