"""How much of a log each player may write. Nobody can use up another's share."""

from typing import Any

from engine.table.core import commands as c
from engine.table.core.state import JUDGES, Table
from engine.table.core.types import Command, Refusal
from engine.table.game import Game
from engine.table.rules.disputes import Plea
from engine.tournament.commands import Close, TournamentCommand, Withdraw
from engine.tournament.state import Tournament
from service.errors import Invalid

#: The entries that one seat's commands may lead to, and as many for the game's judges.
SHARE = 30_000
#: On top of that, for its own turns, disputes and rulings.
RESERVE = 5_000
#: Two seats that are past both can still hand the turn to and fro, up to this entry.
FULL = 200_000
#: A submission is cut off once it has written so many.
AT_ONCE = 5_000
#: A tournament's entries in the name of one of its staff, and of anyone else.
STAFF_ENTRIES, ENTRANT_ENTRIES = 10_000, 100

RULE = "limits"
_Proceeding = Plea | c.Ruling | c.NewKey
#: A game whose witness or key is lost cannot end until that is mended.
_Ending = c.Award | c.AppointJudge | c.SetWitness | c.ReplaceKey
_LAST_RULINGS = 200
#: Bids must rise or run out of ties, so they cannot go on for ever.
_Always = c.Resign | c.Claim | c.BidForSide | c.PassBid


def check_command(player: str, began: int, spent: bool, game: Game[Any], command: Command) -> None:
    """Before each command of a submission that began after that entry. `spent` is whether its
    sender has stored all that they may today."""
    table, side = game.table, game.table.side_of(player)
    if table.seq - began >= AT_ONCE:
        message = f"A submission stops once it has written {AT_ONCE:,} entries. Send fewer at once."
        raise Refusal(RULE, message, "log-crowded")
    left = SHARE - table.written_by(side or JUDGES, table.seq)
    if (left > 0 and not spent) or isinstance(command, _Always):
        return
    if isinstance(command, c.TableCommand):
        last = _LAST_RULINGS * isinstance(command, _Ending)
        allowed = isinstance(command, _Proceeding) and left + RESERVE + last > 0
    elif side not in game.waiting_for or not (decision := game.title.decision(game.state, side)):
        allowed = False
    elif game.title.question(decision).endless(command):
        allowed = left + RESERVE > 0 and not spent
    elif not (allowed := left + RESERVE > 0 or table.seq < FULL):
        message = "This game's log is full, and its clocks stand. It can be resigned or awarded."
        raise Refusal(RULE, message, "log-full")
    if not allowed:
        what = "stored all that you may today" if left > 0 else f"written your {SHARE:,} entries"
        message = f"You have {what}. You can still end your turns, resign and claim."
        raise Refusal(RULE, message, "too-many-bytes" if left > 0 else "log-crowded")


def stops_clocks(table: Table) -> bool:
    """Whether a side on the clock has no move that the log would take."""
    most = SHARE + RESERVE
    full = table.seq >= FULL and not table.unseeded
    return full and any(table.written_by(side, table.seq) >= most for side in table.on_the_clock)


def check_tournament(tournament: Tournament, player: str, command: TournamentCommand) -> None:
    most = STAFF_ENTRIES if player in tournament.staff else ENTRANT_ENTRIES
    if isinstance(command, Withdraw | Close) or len(tournament.entries) < most:
        return
    if sum(bool(e.body and e.body.get("by") == player) for e in tournament.entries) >= most:
        message = f"You have your {most:,} entries in this tournament's log, and can only leave it."
        raise Invalid("log-crowded", message)
