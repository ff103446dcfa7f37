"""Check and resolve one command. Live play, previews and audits all come through here."""

from typing import Any

from engine.record.entries import Via
from engine.table.commands import Note, Resign, Start, TableCommand, TakeBack
from engine.table.facts import Rewound
from engine.table.game import PUBLIC, Game
from engine.table.play import Play, Scribe
from engine.table.table import Table
from engine.table.terms import Command, Decision, Refusal, Side, type_name


def check(game: Game[Any], player: str, command: Command) -> Command:
    """Raise a Refusal, or return the command as it will be logged."""
    table = game.table
    side = table.side_of(player)
    if isinstance(command, Note) and player == table.created.judge:
        return command
    if side is None or side not in table.players:
        raise Refusal("seats", "Only a player who has joined the game can do that.", "not-seated")
    if isinstance(command, Note):
        return command
    if table.result:
        raise Refusal("seats", "The game is over; only notes can be added.", "game-over")
    if not table.started or (table.unseeded and not isinstance(command, Resign)):
        missing = " and ".join(table.unseeded)
        raise Refusal("seats", f"Play waits for {missing} to join.", "not-started")
    if isinstance(command, TakeBack):
        _check_take_back(table, side, command)
    if isinstance(command, TableCommand):
        return command
    view = game.positions[side]
    decision = view.decision_for(side)
    if decision is None:
        other = view.decisions[0]
        message = f"It is not your turn: the game waits for {other.side} ({other.kind})."
        raise Refusal(game.title.question(other).rule, message, "not-your-turn")
    question = game.title.question(decision)
    if not question.answered_by(decision, command):
        message = f"That {type_name(type(command))} is not due. {question.prompt(view, decision)}"
        raise Refusal(question.rule, message, "not-due")
    checked: Command = question.check(view, decision, command)
    return checked


def _check_take_back(table: Table, side: Side, command: TakeBack) -> None:
    free = len(table.revocable) if table.last_mover == side else 0
    if command.count > free:
        raise Refusal(
            "take-backs",
            f"You can take back {free or 'none'} of your commands. A command is final once it "
            "rolls, reveals something or hands over, or another side has played.",
        )


def resolve(game: Game[Any], side: Side | None, command: Command, scribe: Scribe) -> bool:
    """Give a checked command's outcome to the scribe. Returns whether the command is final."""
    play = Play(game.state, side, scribe)
    match command:
        case Note():
            pass
        case Resign():
            winner = next(other for other in game.table.sides if other != side)
            play.end(winner, "resignation", "resignation")
        case TakeBack(count=count):
            play.emit(Rewound(game.table.revocable[-count] - 1))
        case Start():
            play.settle(game.title.proceed)
        case _:
            decision = game.state.decision_for(side)
            assert decision is not None
            game.title.question(decision).resolve(play, decision, command)
            play.settle(game.title.proceed)
    return play.final


def automatic(game: Game[Any], decision: Decision) -> tuple[Command, Via] | None:
    """The answer to a decision that need not wait for its player."""
    forced = game.title.question(decision).forced(game.positions[PUBLIC], decision)
    return None if forced is None else (forced, "forced")
