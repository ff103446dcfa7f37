"""Who meets whom in the next round. Each format gives groups: two meet, and one has a bye."""

from collections.abc import Sequence
from math import ceil, log2

from engine.tournament.events import Bracket
from engine.tournament.pairing import brackets, double_elimination, elimination, round_robin, swiss
from engine.tournament.state import Status, Tournament
from engine.tournament.terms import KNOCK_OUTS

Group = tuple[Bracket | None, list[str]]


def pair(tournament: Tournament, by_hand: Sequence[Sequence[str]] = ()) -> list[Group]:
    """The groups made by hand are among them. They must be of different players who are `due`,
    and each within one bracket."""
    if plays_for_points(tournament):
        format = swiss if tournament.created.format == "swiss" else round_robin
        return [(None, group) for group in format.pair(tournament, by_hand)]
    return [
        (bracket, group)
        for bracket, slots in _brackets(tournament).items()
        for group in brackets.arranged(slots, [each for each in by_hand if each[0] in slots])
    ]


def due(tournament: Tournament) -> dict[str, Bracket | None]:
    """Those who have a match or a bye in the next round, and in which bracket."""
    if plays_for_points(tournament):
        return dict.fromkeys(swiss.available(tournament))
    found = _brackets(tournament).items()
    return {player: bracket for bracket, slots in found for player in slots if player}


def contenders(tournament: Tournament) -> list[str]:
    """Those who can still win, but for any whose match of a knock-out is unfinished."""
    if tournament.created.format == "double-elimination":
        return double_elimination.contenders(tournament)
    if tournament.created.format == "elimination" or tournament.qualifiers:
        return brackets.players(elimination.places(tournament))
    return tournament.active


def status(tournament: Tournament) -> Status:
    """An amended result, or a resumed game, can take it back from ended to playing."""
    if not tournament.begun:
        return "ended" if tournament.closed else "open"
    return "playing" if tournament.unfinished or _has_a_round_left(tournament) else "ended"


def plays_for_points(tournament: Tournament) -> bool:
    """Whether a round of a Swiss or of a round robin comes next."""
    if tournament.created.format in KNOCK_OUTS or tournament.qualifiers:
        return False
    if tournament.created.format == "swiss" and len(tournament.rounds) >= swiss_rounds(tournament):
        return False
    return any(round_robin.unplayed(tournament))


def swiss_rounds(tournament: Tournament) -> int:
    field = sum(not (each.stand_in or each.late) for each in tournament.entrants.values())
    return tournament.created.rounds or ceil(log2(max(field, 2)))


def _has_a_round_left(tournament: Tournament) -> bool:
    if tournament.closed:
        return False
    if plays_for_points(tournament):
        return True
    if tournament.created.format not in KNOCK_OUTS and not tournament.created.playoff:
        return False
    return len(contenders(tournament)) > 1 or bool(elimination.for_third_place(tournament))


def _brackets(tournament: Tournament) -> dict[Bracket, list[brackets.Place]]:
    if tournament.created.format == "double-elimination":
        return double_elimination.next_round(tournament)
    return elimination.next_round(tournament)
