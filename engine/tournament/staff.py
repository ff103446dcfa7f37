"""The director and the assistants: who may do what, and who judges which game."""

from collections.abc import Callable, Collection

from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.entering import among, refusal
from engine.tournament.state import Tournament

MAX_ASSISTANTS = 20

#: The key that a player has published.
KeyOf = Callable[[str], str | None]
Change = c.Appoint | c.Dismiss | c.HandOver


def check_staff(tournament: Tournament, sender: str) -> None:
    if sender not in tournament.staff:
        message = f"Only the director, {tournament.director}, or an assistant does that."
        raise refusal(message, "not-the-director")


def change(tournament: Tournament, sender: str, command: Change, at: str, key_of: KeyOf) -> e.Event:
    if sender != tournament.director:
        raise refusal(f"Only the director, {tournament.director}, does that.", "not-the-director")
    if isinstance(command, c.Dismiss):
        player = among(tournament.assistants, command.player, "an assistant")
        return e.Dismissed(at=at, by=sender, player=player)
    player = command.player
    if isinstance(command, c.HandOver):
        if player == sender:
            raise refusal("You are the director already.")
        judge_key(tournament, player, key_of)
        return e.HandedOver(at=at, by=sender, player=player, reasons=command.reasons)
    if player in tournament.staff or len(tournament.assistants) >= MAX_ASSISTANTS:
        raise refusal(f"Name someone new, and no more than {MAX_ASSISTANTS} in all.")
    judge_key(tournament, player, key_of)
    return e.Appointed(at=at, by=sender, player=player)


def judge_for(tournament: Tournament, players: Collection[str]) -> str | None:
    """Someone who has not entered, if there is one. An entrant judges without the secrets."""
    free = (each for each in tournament.staff if each not in players)
    return min(free, key=lambda each: each in tournament.entrants, default=None)


def awarder(tournament: Tournament, fixture: e.Fixture) -> str:
    """Which of the staff is asked to award a game."""
    judge = tournament.judge(fixture)
    return judge if judge in tournament.staff else tournament.director


def judge_key(tournament: Tournament, judge: str, key_of: KeyOf) -> str | None:
    if not tournament.created.signed:
        return None
    if key := key_of(judge):
        return key
    message = (
        f"{judge} has published no key, and the judges of a signed tournament need one. It is "
        "published when they next open this service in a browser, or use hexlog's command line."
    )
    raise refusal(message, "key-needed")
