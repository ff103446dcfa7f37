"""Disputes, and what a judge can do about them. With no judge, all the players together can."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.record.canon import plain
from engine.record.entries import Entry, Witness
from engine.table.core import commands as c
from engine.table.core import facts as f
from engine.table.core.state import Table
from engine.table.core.types import Corrected, Malformed, Refusal, Side
from engine.table.game import EVERYTHING, PUBLIC, Game, fact_of
from engine.table.rules import bids, signing, take_backs
from engine.table.title.play import Play

RULE = "disputes"
#: How long a dispute stops the clocks, and how many of each side's do so.
PAUSE = 7 * 86_400
PAUSES_EACH = 3

Plea = c.Dispute | c.AnswerDispute | c.WithdrawDispute | c.DeclineRuling
#: Rulings that settle no dispute.
_Arrangement = c.AppointJudge | c.ReplaceKey | c.SetWitness


class DisputeHeard(NamedTuple):
    #: The entries that raised it, that it is against, and that closed it.
    seq: int
    against: int
    closed: int | None = None


def find_dispute(entries: Iterable[Entry], seq: int | None) -> DisputeHeard:
    """The one raised at entry `seq`, or the last against it; for None, the game's last."""
    heard: list[DisputeHeard] = []
    for entry in entries:
        match fact_of(entry):
            case {"type": "dispute-raised", "against": against}:
                heard.append(DisputeHeard(entry.seq - 1, against))
            case {"type": "dispute-closed"} if heard:
                heard[-1] = heard[-1]._replace(closed=entry.seq)
    found = [each for each in heard if each.seq == seq]
    found = found or [each for each in heard if seq in (None, each.against)]
    if not found:
        raised = ", ".join(str(each.seq) for each in heard)
        none = "This game has had no dispute."
        raise Malformed(f"Disputes were raised at these entries: {raised}." if heard else none)
    return found[-1]


def check_plea(table: Table, side: Side, command: Plea) -> None:
    open = table.dispute
    if isinstance(command, c.DeclineRuling):
        if table.motion is None:
            raise Refusal(RULE, "No ruling is proposed; a proposal lapses when play goes on.")
        if side in table.left:
            raise Refusal(RULE, "You have left the game, so a ruling needs no consent of yours.")
    elif isinstance(command, c.Dispute):
        if open:
            raise Refusal(RULE, f"Entry {open.against} is in dispute already; answer that.")
        if command.seq > table.seq:
            raise Refusal(RULE, f"The log ends at entry {table.seq}; name one up to that.")
    elif open is None:
        raise Refusal(RULE, "No dispute is open.")
    elif isinstance(command, c.WithdrawDispute) and open.side != side:
        raise Refusal(RULE, "Only the side that raised a dispute withdraws it; you can answer it.")


def resolve_plea(play: Play[Any], table: Table, side: Side, command: Plea) -> None:
    match command:
        case c.Dispute(seq=seq):
            pauses = table.disputes_raised.get(side, 0) < PAUSES_EACH
            play.emit(f.DisputeRaised(side, seq, PAUSE if pauses else 0))
        case c.AnswerDispute():
            play.emit(f.DisputeAnswered(side))
        case c.WithdrawDispute():
            play.emit(f.DisputeClosed())
        case c.DeclineRuling():
            play.emit(f.MotionDeclined(side))


def check_ruling(game: Game[Any], player: str, command: c.Ruling) -> c.Ruling:
    table, side = game.table, game.table.side_of(player)
    judges_key = isinstance(command, c.ReplaceKey) and command.player == table.judge
    if player != table.judge and (side not in table.players or (table.judge and not judges_key)):
        raise Refusal(RULE, "Only the judge rules; a player can raise a dispute.", "not-the-judge")
    if not command.reasons.strip():
        raise Refusal(RULE, "A ruling gives its reasons.")
    if not table.started and not isinstance(command, _Arrangement | c.Award | c.Dismiss):
        raise Refusal(RULE, "Play has not begun; the game can only be awarded.", "not-started")
    if isinstance(command, c.Rewind | c.Correct | c.Resume):
        _check_position_can_change(game, command)
    if isinstance(command, c.ReplacePlayer | c.AppointJudge | c.ReplaceKey):
        needed = table.created.signed or isinstance(command, c.ReplaceKey)
        signing.check_key(command.key, needed, command.player)
    match command:
        case c.Dismiss() if table.dispute is None:
            raise Refusal(RULE, "No dispute is open.")
        case c.Rewind(seq=seq) | c.Resume(seq=seq) if seq:
            take_backs.first_undone(game, EVERYTHING if table.judge else PUBLIC, seq)
        case c.Correct():
            # On the public view, so that a correction can neither use nor give away a secret.
            fact = game.title.corrections.check(game.positions[PUBLIC], _correction(command))
            return replace(command, subject=fact.subject, setting=fact.setting, value=fact.value)
        case c.Award(winner=winner) if winner:
            return replace(command, winner=_side(table, winner))
        case c.ReplacePlayer() | c.AppointJudge() if _has_a_part(table, command.player):
            raise Refusal(RULE, f"{command.player} has, or had, another part in this game.")
        case c.ReplacePlayer():
            return replace(command, side=_side(table, command.side))
        case c.ReplaceKey() if command.player not in (table.judge, *table.players.values()):
            raise Refusal(RULE, f"{command.player} neither has joined this game nor judges it.")
        case c.SetWitness(witness=witness):
            _check_new_witness(table, witness)
    return command


def may_assign_judge(table: Table, player: str) -> bool:
    """Only where the judge signs nothing, so that it gives the host no power that it lacked."""
    if not table.created.tournament or table.created.signed or table.pending:
        return False
    return table.judge not in (player, *table.keys) and table.side_of(player) is None


def _check_new_witness(table: Table, witness: Witness | str | None) -> None:
    if table.created.witness is None:
        raise Refusal(RULE, "This game was created with no witness, and cannot be given one.")
    if isinstance(witness, str):
        raise Refusal(RULE, "A witness is logged with its key.")
    if witness == table.witnessing.witness:
        raise Refusal(RULE, "That would change nothing.")
    if witness:
        signing.check_witness(witness, table.created.key)


def _check_position_can_change(game: Game[Any], command: c.Rewind | c.Correct | c.Resume) -> None:
    table = game.table
    if bool(table.result) != isinstance(command, c.Resume):
        advice = "is over: resume it first" if table.result else "has not ended"
        raise Refusal(RULE, f"The game {advice}.")
    if game.broken or (table.unseeded and not table.result):
        raise Refusal(RULE, "The position cannot change now; the game can still be awarded.")
    if isinstance(command, c.Correct) and not table.begun:
        raise Refusal(RULE, "There is no position to correct until the sides are settled.")
    stopped = table.begun and not game.state.decisions
    if isinstance(command, c.Resume) and command.seq is None and stopped:
        raise Refusal(RULE, "Its rules ended this game: name the entry of a move to go back to.")


def _has_a_part(table: Table, player: str) -> bool:
    return table.side_of(player) is not None or player in (table.judge, *table.former)


def _side(table: Table, typed: str) -> Side:
    for side in table.sides:
        if side.casefold() == typed.casefold():
            return side
    raise Refusal(RULE, f"The sides are {', '.join(table.sides)}.")


def _correction(command: c.Correct) -> Corrected:
    return Corrected(command.subject, command.setting, command.value)


def resolve_ruling(play: Play[Any], game: Game[Any], side: Side | None, command: c.Ruling) -> None:
    """From a player it is a motion, which is carried when every other has sent the same."""
    table = game.table
    # One that waited for a share had been carried when it was logged.
    waited = table.pending and not isinstance(command, c.WhilePending)
    if side is not None and not waited:
        motion = plain(replace(command, reasons="-"))
        backers = table.backers if table.motion == motion else []
        if set(table.others(side)) - set(backers):
            play.emit(f.MotionMade(side, motion))
            return
    play.final = True
    play.emit(f.Ruled(agreed=side is not None))
    if table.dispute and not isinstance(command, _Arrangement):
        play.emit(f.DisputeClosed())
    match command:
        case c.Rewind(seq=seq) | c.Resume(seq=seq):
            if table.result:
                play.emit(f.Resumed())
            if table.unsettled:
                bids.ask(play, table)
            if seq:
                take_backs.rewind(play, game, seq - 1)
        case c.Correct():
            play.emit(_correction(command))
            game.title.corrections.settle(play)
            play.settle(game.title.proceed)
        case c.ReplacePlayer():
            play.emit(f.PlayerReplaced(command.side, command.player))
        case c.AppointJudge(player=player):
            play.emit(f.JudgeAppointed(player))
        case c.SetWitness(witness=Witness() | None as witness):
            play.emit(f.WitnessSet(witness))
        case c.Award(winner=winner):
            play.end(winner, "awarded", RULE)
    if isinstance(command, c.ReplacePlayer | c.AppointJudge | c.ReplaceKey) and command.key:
        play.emit(f.KeySet(command.player, command.key))
