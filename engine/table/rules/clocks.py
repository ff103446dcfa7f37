"""The rules of the clocks: holidays, gifts of time, time-outs and claims."""

from typing import Any

from engine.table.core.commands import Claim, GiveTime, Holiday, Outage, TimeOut
from engine.table.core.facts import ClocksStopped, HolidayTaken, TimedOut, TimeGiven
from engine.table.core.state import Table
from engine.table.core.time_used import LONGEST, seconds
from engine.table.core.types import Refusal, Side
from engine.table.game import Game
from engine.table.rules.leaving import leave
from engine.table.title.play import Play

RULE = "clocks"
_DAY, _HOUR = 86_400, 3_600


def due_time_out(table: Table, at: str) -> TimeOut | None:
    """For those whose time ran out first, if anyone's has and that is not yet on the record."""
    deadlines = table.deadlines()
    first = min(deadlines.values(), default=None)
    if first is None or first > seconds(at):
        return None
    return TimeOut(tuple(side for side in table.sides if deadlines.get(side) == first))


def check(table: Table, side: Side, command: Holiday | GiveTime | Claim) -> None:
    own, others = table.times[side], [table.times[other] for other in table.others(side)]
    if table.created.clock is None:
        raise Refusal(RULE, "This game has no clock.")
    match command:
        case Holiday() if own.expired:
            raise Refusal(RULE, "Your time has run out; only your opponent can give you more.")
        case Holiday(days=days) if days * _DAY > own.holiday_left:
            raise Refusal(RULE, f"You have {own.holiday_left // _DAY} days of holiday left.")
        case GiveTime(hours=hours) if (
            max(each.left or 0 for each in others) + hours * _HOUR > LONGEST
        ):
            raise Refusal(RULE, "A clock holds at most ten years.")
        case Claim() if not any(each.expired for each in others):
            raise Refusal(RULE, "You can claim the win only while your opponent is out of time.")
        case Claim() if own.expired:
            raise Refusal(RULE, "You are out of time as well; play on, or give each other time.")


def resolve(
    play: Play[Any],
    game: Game[Any],
    side: Side | None,
    command: Holiday | GiveTime | Claim | TimeOut | Outage,
) -> None:
    table = game.table
    match command:
        case TimeOut(sides=late):
            play.final = True
            for each in late:
                play.emit(TimedOut(each))
            if table.created.clock and table.created.clock.timeout == "forfeit":
                leave(play, game, late, "timeout", RULE)
        case Outage():
            play.emit(ClocksStopped(command.seconds))
        case Holiday(days=days) if side:
            play.emit(HolidayTaken(side, days * _DAY))
        case GiveTime(hours=hours) if side:
            for other in table.others(side):
                play.emit(TimeGiven(other, hours * _HOUR))
        case Claim():
            expired = [other for other in table.others(side) if table.times[other].expired]
            leave(play, game, expired, "timeout", RULE)
