"""Take-backs: free ones, and those past a final command, which take both sides."""

from functools import reduce
from typing import Any

from engine.record.canon import Json
from engine.record.entries import Entry
from engine.table.core.commands import (
    TABLE_COMMANDS,
    AcceptTakeBack,
    DeclineTakeBack,
    OfferTakeBack,
    TakeBack,
)
from engine.table.core.facts import Rewound, TakeBackAccepted, TakeBackDeclined, TakeBackOffered
from engine.table.core.parts import waiting_after
from engine.table.core.state import Table
from engine.table.core.types import Refusal, Side
from engine.table.game import Game, Reader, cancelled, fact_of
from engine.table.title.play import Play

RULE = "take-backs"
Request = TakeBack | OfferTakeBack | AcceptTakeBack | DeclineTakeBack


def check(game: Game[Any], side: Side, command: Request) -> Request:
    table, offer = game.table, game.table.offer
    match command:
        case TakeBack(count=count):
            free = len(table.revocable) if table.last_mover == side else 0
            if count > free:
                raise Refusal(
                    RULE,
                    f"You can take back {free or 'none'} of your commands freely. A command is "
                    "final once it rolls, reveals something or hands over, or another side has "
                    "played. For more, ask for a take-back.",
                )
        case OfferTakeBack(seq=seq):
            return OfferTakeBack(first_undone(game, side, seq))
        case _ if offer is None:
            raise Refusal(RULE, "No take-back is on offer; an offer lapses when play goes on.")
        case AcceptTakeBack(seq=seq) if offer and (
            side not in table.yet_to_accept or offer.seq != seq
        ):
            offerer = game.title.presentation.name(offer.side)
            message = f"The offer is from {offerer}, for entry {offer.seq}."
            raise Refusal(RULE, f"{message} Each other side accepts once, naming that entry.")
    return command


def first_undone(game: Game[Any], side: Reader, seq: int | None) -> int:
    """The move at `seq`, or else that side's last, if it can be undone."""
    start = last_departure(game.table)
    # Whether a move stands depends only on what came after it, so most of a log can be passed by.
    if seq and start < seq <= game.table.seq and seq in _standing_moves(game, side, seq - 1):
        return seq
    moves = _standing_moves(game, side, start)
    own = [each for each, mover in moves.items() if mover == side]
    if seq is None and own:
        return own[-1]
    nearest = min(moves, key=lambda each: abs(each - (seq or 0)), default=None)
    hint = f"the nearest is entry {nearest}" if nearest else "there is none yet"
    raise Refusal(RULE, f"Name the entry of a move that a player sent and that stands; {hint}.")


def last_departure(table: Table) -> int:
    """The entry at which a side last left the game, if any has. No move before it is undone."""
    return max(table.left.values(), default=0)


def _standing_moves(game: Game[Any], reader: Reader, after: int) -> dict[int, Side]:
    entries = game.readable(game.entries(after), reader)
    void = cancelled(entries)
    return {e.seq: e.body["side"] for e in entries if e.body and is_move(e) and e.seq not in void}


def is_move(entry: Entry) -> bool:
    """Whether it is a move of the game that a player sent."""
    body = entry.body or {}
    sent = entry.kind == "command" and "via" not in body
    return sent and body["command"]["type"] not in TABLE_COMMANDS


def resolve(play: Play[Any], game: Game[Any], side: Side, command: Request) -> None:
    match command:
        case TakeBack(count=count):
            rewind(play, game, game.table.revocable[-count] - 1)
        case OfferTakeBack(seq=seq):
            play.emit(TakeBackOffered(side, seq or 0))
        case AcceptTakeBack() if game.table.yet_to_accept != [side]:
            play.emit(TakeBackAccepted(side))
        case AcceptTakeBack(seq=seq):
            play.final = True
            rewind(play, game, seq - 1)
        case DeclineTakeBack():
            play.emit(TakeBackDeclined(side))


def rewind(play: Play[Any], game: Game[Any], to: int) -> None:
    """The waiting sides are those of the last question, less the answers to it."""
    entries, seq = game.entries(), to
    since: list[Json] = []
    while seq > 0 and not (since and since[-1]["type"] == "asked"):
        fact, seq = fact_of(entries[seq - 1]), seq - 1
        if fact and fact["type"] == "rewound":
            seq = min(fact["to"], seq)
        elif fact:
            since.append(fact)
    waiting: dict[Side, str] = reduce(waiting_after, reversed(since), {})
    play.emit(Rewound(to, waiting))
