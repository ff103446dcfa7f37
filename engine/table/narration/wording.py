"""The table's own commands and facts, in words."""

from typing import Any, assert_never

from engine.record.entries import Commanded
from engine.record.signatures import fingerprint
from engine.table.core import commands as c
from engine.table.core import facts as f
from engine.table.game import Game
from engine.table.order_text import write_line
from engine.table.title.presentation import Presentation, Told, capital, counted
from engine.table.verify.remarks import ruling_words


def span(seconds: int) -> str:
    """A length of time, to its two largest units."""
    parts: list[tuple[int, str]] = []
    for unit, size in ("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1):
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append((count, unit))
    return " and ".join(counted(*part) for part in parts[:2] if part[0]) or "no time"


def command(game: Game[Any], body: Commanded) -> Told | None:
    """None where the command's facts say it all."""
    if body.by is None:
        player = body.command.get("player")
        if body.command.get("type") == "judge-assigned":
            return Told(f"The tournament gave the game to {player} to judge.", "event")
        return Told(f"The operator gave {player} a new token.", "event") if player else None
    if body.command.get("type") == "cancel":  # Its sender may have no seat.
        return Told(f"{body.by} cancelled the game.", "event")
    title = game.title
    part = title.presentation.name(body.side) if body.side else "the judge"
    who = body.by if body.side and game.table.unsettled else f"{body.by} ({part})"
    match title.read_command(body.command):
        case c.Note(turn=turn, seq=seq, secret=secret):
            about = f" on entry {seq}" if seq else "" if turn is None else f" on turn {turn}"
            return Told(f"{who} wrote{' in secret' * secret}{about}:")
        case c.Resign():
            return Told(f"{who} resigned.", "event")
        case c.NewKey(key=key):
            return Told(f"{who} took a new key, with the fingerprint {fingerprint(key)}.", "event")
        case c.TakeBack(count=count):
            return Told(f"{who} took back {counted(count, 'command')}.", "event")
        case c.OfferTakeBack(seq=seq):
            return Told(f"{who} asked to take back all play from entry {seq} on.", "event")
        case c.DeclineTakeBack() if game.table.offer and game.table.offer.side == body.side:
            return Told(f"{who} withdrew the request to take back.", "event")
        case c.DeclineTakeBack():
            return Told(f"{who} declined the take-back.", "event")
        case c.AcceptTakeBack(seq=seq):
            return Told(f"{who} agreed to take back all play from entry {seq} on.", "event")
        case c.Claim():
            return Told(f"{who} claimed the win.", "event")
        case c.Dispute(seq=seq):
            return Told(f"{who} disputed entry {seq}:")
        case c.AnswerDispute():
            return Told(f"{who} answered the dispute:")
        case c.WithdrawDispute():
            return Told(f"{who} withdrew the dispute.", "event")
        case c.DeclineRuling() if body.side in game.table.backers:
            return Told(f"{who} withdrew from the proposed ruling.", "event")
        case c.DeclineRuling():
            return Told(f"{who} declined the proposed ruling.", "event")
        case c.Ruling():
            what = ruling_words(body.command, title.presentation.name, fingerprint)
            how = f"RULING by {who}" if body.final else f"{who} proposed a ruling"
            return Told(f"{how}: {what}. The reasons:")
        case c.StandingOrders(orders=orders):
            lines = (write_line(title, order).removeprefix("standing ") for order in orders)
            return Told(f"{who} filed standing orders: {'; '.join(lines) or 'none'}.")
    return None


def fact(presentation: Presentation[Any], fact: f.Incident) -> Told | None:
    if isinstance(fact, f.Rewound):
        return Told(f"The position went back to what it was after entry {fact.to}.")
    side = capital(presentation.name(fact.side))
    match fact:
        case f.TakeBackOffered() | f.TakeBackDeclined():
            return None  # Their commands tell of them.
        case f.TakeBackAccepted():
            return Told("The take-back still waited for other seats.")
        case f.Left():
            return Told(f"{side} left the game, by {fact.reason}.", "event")
        case f.HolidayTaken():
            return Told(f"{side} took {span(fact.seconds)} of holiday.", "event")
        case f.TimeGiven():
            return Told(f"{side} received {span(fact.seconds)} more.", "event")
        case f.TimedOut():
            return Told(f"{side} ran out of time.", "event")
        case _:
            assert_never(fact)


def proceeding(fact: f.Proceeding) -> Told | None:
    """Most are told by their command."""
    if isinstance(fact, f.DisputeRaised) and fact.pause:
        return Told(f"The clocks stopped for up to {span(fact.pause)}.")
    if isinstance(fact, f.ClocksStopped):
        return Told(f"The service says it was down for {span(fact.seconds)}, on nobody's clock.")
    return Told("Every player agreed to it.") if fact == f.Ruled(agreed=True) else None
