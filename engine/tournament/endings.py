"""How a game ended, and who has it in the tournament."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.table.core.types import Side
from engine.tournament.events import Classified, Ending, GameNoted, Outcome, Settled

#: By the reason that the game gives. With any other it was played out.
_ENDINGS: dict[str, Ending] = {
    "resignation": "conceded",
    "timeout": "timed-out",
    "no-show": "no-show",
    "awarded": "adjudicated",
}


class Result(Struct, frozen=True):
    seats: dict[Side, str]
    #: None for a draw or a double forfeit.
    winner: Side | None
    ending: Ending
    #: Whether both players had joined, and had settled any bids.
    begun: bool
    level: str | None = None


def seated(seats: Mapping[Side, str], bids: Settled | None) -> dict[Side, str]:
    """Which of the two who were paired plays which side."""
    players = list(seats.values())
    return dict(zip(seats, players[::-1] if bids and bids.swapped else players, strict=True))


def result_of(
    noted: GameNoted,
    outcome: Outcome,
    seats: Mapping[Side, str],
    withdrawn: Collection[str],
    bids: bool,
) -> Result:
    """`withdrawn` has those who left the tournament while the game was running."""
    winner, ending = outcome.winner, _ENDINGS.get(outcome.reason, "played")
    staying = [side for side, player in seats.items() if player not in withdrawn]
    absent = [side for side, player in seats.items() if player in (noted.absent or ())]
    if noted.absent is None:  # Such a log's standings count the game as it ended.
        ending = "withdrawn" if ending != "played" and staying == [winner] else ending
    elif not staying or (ending in ("timed-out", "no-show") and winner is None):
        winner, ending = None, "double-forfeit"
    elif len(staying) == 1 and not (ending == "adjudicated" and staying != [winner]):
        # Only a judge can give a game, or a draw, to someone who has left.
        ending = "played" if ending == "played" and staying == [winner] else "withdrawn"
        winner = staying[0]
    elif winner and set(absent) - {winner}:
        ending = "no-show"
    return Result(dict(seats), winner, ending, begun=not absent and bids == bool(noted.bids))


def classified(result: Result, outcome: Outcome, event: Classified) -> Result:
    if event.ending == result.ending:
        return replace(result, level=event.level)
    winner = None if event.ending == "double-forfeit" else outcome.winner
    return replace(result, winner=winner, ending=event.ending, level=event.level)


def after_withdrawal(result: Result, player: str) -> Result:
    """Whoever leaves in the round in which their opponent left does not keep the game."""
    if result.ending == "withdrawn" and result.seats.get(result.winner or "") == player:
        return replace(result, winner=None, ending="double-forfeit", level=None)
    return result
