"""Check and resolve one command. Live play, previews and audits all come through here."""

from typing import Any

from engine.record.entries import Via
from engine.table.core.commands import (
    Cancel,
    Claim,
    GiveTime,
    Holiday,
    JudgeAssigned,
    NewKey,
    Note,
    Outage,
    Resign,
    Ruling,
    StandingOrders,
    Start,
    StartBidding,
    TableCommand,
    TimeOut,
    WhilePending,
)
from engine.table.core.facts import JudgeAppointed, KeySet
from engine.table.core.state import Table
from engine.table.core.types import Command, Decision, Refusal, Side
from engine.table.game import PUBLIC, Game
from engine.table.rules import bids, clocks, disputes, notes, signing, standing_orders, take_backs
from engine.table.rules.leaving import check_cancel, leave
from engine.table.title.play import Play, Recorder
from engine.table.title.presentation import listed

#: What needs neither dice nor a title's code.
_WithoutDice = Resign | Holiday | GiveTime | Claim


def check(game: Game[Any], player: str, command: Command) -> Command:
    """Raise a Refusal, or return the command as it will be logged."""
    table = game.table
    if table.pending and not isinstance(command, WhilePending):
        message = (
            f"The roll of entry {table.pending.seq} waits for the witness. Until it is made, the "
            "game takes only notes, and changes of key or witness."
        )
        raise Refusal("witness", message, "roll-pending")
    if isinstance(command, TableCommand):
        return _check_table_command(game, player, command)
    side = _seat(table, player)
    _check_playing(game, side, needs_rules=True)
    _check_all_joined(game)
    if table.unsettled:
        raise bids.not_due(game, side)
    return _check_move(game, side, command)


def _check_table_command(game: Game[Any], player: str, command: TableCommand) -> Command:
    table = game.table
    if table.unsettled:
        bids.check_not_secret(game, command)
    if isinstance(command, Ruling):
        return disputes.check_ruling(game, player, command)
    if isinstance(command, Cancel):
        check_cancel(table, player)
        return command
    if isinstance(command, NewKey):
        signing.check_key(command.key, True, player)
    if isinstance(command, Note):
        notes.check(table, command)
    if isinstance(command, Note | NewKey) and player == table.judge:
        return command
    side = _seat(table, player)
    if isinstance(command, disputes.Plea):
        disputes.check_plea(table, side, command)
    if isinstance(command, Note | NewKey | disputes.Plea):
        return command
    _check_playing(game, side, needs_rules=not isinstance(command, _WithoutDice))
    if isinstance(command, StandingOrders):
        return standing_orders.check(game, side, command)
    if not isinstance(command, _WithoutDice if table.started else GiveTime | Claim):
        _check_all_joined(game)
    if isinstance(command, bids.Bid):
        return bids.check(game, side, command)
    if table.unsettled and isinstance(command, take_backs.Request):
        raise Refusal(bids.RULE, "A bid cannot be taken back.")
    if isinstance(command, take_backs.Request):
        return take_backs.check(game, side, command)
    if isinstance(command, Holiday | GiveTime | Claim):
        clocks.check(table, side, command)
    return command


def _seat(table: Table, player: str) -> Side:
    if (side := table.side_of(player)) is None or side not in table.players:
        raise Refusal("seats", "Only a player who has joined the game can do that.", "not-seated")
    return side


def _check_playing(game: Game[Any], side: Side, needs_rules: bool) -> None:
    if game.broken and needs_rules:
        message = "This game's rules have failed to run. It can still be resigned or awarded."
        raise Refusal("seats", message, "rules-failed")
    if game.table.result or side in game.table.left:
        raise Refusal(
            "seats", "The game is over for you; only notes and disputes can be added.", "game-over"
        )


def _check_all_joined(game: Game[Any]) -> None:
    if unseeded := game.table.unseeded:
        missing = listed(map(game.title.presentation.name, unseeded))
        raise Refusal("seats", f"Play waits for {missing} to join.", "not-started")


def _check_move(game: Game[Any], side: Side, command: Command) -> Command:
    view = game.positions[side]
    decision = game.title.decision(view, side)
    if decision is None:
        other = view.decisions[0]
        awaited = game.title.presentation.awaited(view.decisions)
        message = f"It is not your turn: the game waits for {awaited}."
        raise Refusal(game.title.question(other).rule, message, "not-your-turn")
    question = game.title.question(decision)
    if not question.answered_by(decision, command):
        verb = next(f.usage.split()[0] for f in game.title.forms if isinstance(command, f.makes))
        message = f"That {verb} order is not due. {question.prompt(view, decision)}"
        raise Refusal(question.rule, message, "not-due")
    checked: Command = question.check(view, decision, command)
    return checked


def resolve(
    game: Game[Any], side: Side | None, command: Command, recorder: Recorder, rules: int = 0
) -> bool:
    """Give a checked command's outcome to the recorder. Returns whether the command is final."""
    play = Play(game.state, side, recorder, rules or game.title.rules)
    if isinstance(command, TableCommand):
        _resolve_table_command(play, game, side, command)
    elif isinstance(command, Start):
        play.settle(game.title.proceed)
    else:
        decision = game.title.decision(play.state, side)
        assert decision is not None
        used = standing_orders.lines_used(game, decision, command)
        game.title.question(decision).resolve(play, decision, command)
        play.settle(game.title.proceed)
        if used:  # Last, where the audit of a copy that seals it need not expect it.
            play.emit(used, side)
    return play.final


def _resolve_table_command(
    play: Play[Any], game: Game[Any], side: Side | None, command: TableCommand
) -> None:
    if isinstance(command, StartBidding):
        bids.ask(play, game.table)
    elif isinstance(command, bids.Bid) and side:
        bids.resolve(play, game, side, command)
    elif isinstance(command, Holiday | GiveTime | Claim | TimeOut | Outage):
        clocks.resolve(play, game, side, command)
    elif isinstance(command, take_backs.Request) and side:
        take_backs.resolve(play, game, side, command)
    elif isinstance(command, disputes.Plea) and side:
        disputes.resolve_plea(play, game.table, side, command)
    elif isinstance(command, Ruling):
        disputes.resolve_ruling(play, game, side, command)
    elif isinstance(command, JudgeAssigned):
        play.emit(JudgeAppointed(command.player))
    elif isinstance(command, NewKey):
        play.emit(KeySet(game.table.players[side] if side else game.table.judge or "", command.key))
    elif isinstance(command, Cancel):
        play.end(None, "cancelled", "seats")
    elif isinstance(command, Resign) and side:
        leave(play, game, [side], "resignation", "resignation")


def is_secret(game: Game[Any], command: Command, rules: int) -> bool:
    """Whether only its sender may read a checked command, were it logged now."""
    return command.is_secret(rules) or bids.is_secret(game.table, command)


def automatic(game: Game[Any], decision: Decision) -> tuple[Command, Via] | None:
    """The answer to a decision that need not wait for its player."""
    if forced := game.title.question(decision).forced(game.positions[PUBLIC], decision):
        return forced, "forced"
    ordered = prepared(game, decision) or standing_orders.answer(game, decision)
    return None if ordered is None else (ordered, "standing-order")


def prepared(game: Game[Any], decision: Decision) -> Command | None:
    """The answer that came with an earlier command. A preview has only its sender's."""
    view = game.positions.get(decision.side)
    return None if view is None else game.title.question(decision).prepared(view, decision)
