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
from engine.table.core.types import Refusal, Side
from engine.table.game import EVERYTHING, Game, Reader, cancelled, fact_of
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
    # Whether a move stands depends only on what came after it, so most of a log can be passed by.
    if seq and seq <= game.table.seq and seq in moves_that_stand(game, side, seq - 1):
        if game.entries(seq - 1)[0].kind not in ("command", None):
            raise Refusal(RULE, f"Entry {seq} is part of an earlier move; name that.")
        return seq
    moves = moves_that_stand(game, side)
    own = [each for each, mover in moves.items() if mover == side]
    if seq is None and own:
        return own[-1]
    nearest = min(moves, key=lambda each: abs(each - (seq or 0)), default=None)
    hint = f"the nearest is entry {nearest}" if nearest else "there is none yet"
    raise Refusal(RULE, f"Name the entry of a move that a player sent and that stands; {hint}.")


def moves_that_stand(game: Game[Any], reader: Reader, after: int = 0) -> dict[int, Side]:
    """Those that the reader can read, and sealed ones that the reader knows by their outcome.
    None from before a side left the game counts."""
    entries = game.readable(game.entries(max([after, *game.table.left.values()])), reader)
    void, offsets = cancelled(entries), game.title.presentation.sealed_commands
    moves: dict[int, Side] = {}
    sealed = 0
    for n, entry in enumerate(entries):
        if entry.body and is_move(entry):
            moves[entry.seq] = entry.body["side"]
        elif sealed and (fact := fact_of(entry)) and 0 < offsets.get(fact["type"], 0) <= sealed:
            command = entries[n - offsets[fact["type"]]]
            moves[command.seq] = (command.audience or [EVERYTHING])[0]
        sealed = sealed + 1 if entry.body is None else 0
    return {seq: side for seq, side in moves.items() if seq not in void}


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
