"""A list of commands from one player: how much of it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.record.canon import Json
from engine.record.entries import Entry
from engine.table.core.commands import TableCommand
from engine.table.core.types import Command, Refusal, Side
from engine.table.game import Game
from engine.table.live.recorders import WouldBeFinal
from engine.table.live.umpire import Previewer, Umpire
from engine.table.rules import dispatch
from engine.table.rules.standing_orders import Cover, cover


class Stale(Exception):
    """The sender was not looking at the present position."""


@dataclass
class Outcome:
    accepted: int = 0
    refused: Refusal | None = None
    #: Commands that must wait for someone's decision, or in a preview for real dice.
    remaining: Sequence[Command] = ()
    #: Secret ones too: seal them for their reader.
    entries: list[Entry] = field(default_factory=list)
    #: In a preview, what is known of the last command that it came to.
    forecast: Json | None = None
    #: In a preview, the standing orders as they would then be.
    cover: Cover | None = None


def submit(umpire: Umpire, player: str, after: int, commands: Sequence[Command]) -> Outcome:
    """Play the commands. A refusal that leaves nothing standing is raised, the game unchanged."""
    game = umpire.game
    start = game.table.seq
    outcome = Outcome()
    _check_fresh(game, player, after)
    standing, standing_seq = 0, start
    try:
        for final in _play(umpire, player, commands, outcome):
            if final:
                standing, standing_seq = outcome.accepted, game.table.seq
    except Refusal as refusal:
        game.drop_after(standing_seq)
        if not standing:
            raise
        outcome.accepted, outcome.refused = standing, refusal
        umpire.answer_automatically()
    outcome.entries = game.entries(start)
    return outcome


def preview(game: Game[Any], player: str, after: int, commands: Sequence[Command]) -> Outcome:
    """Play up to the first final command, knowing only what the sender knows. The game is left
    as it was, and the hashes of the entries mean nothing."""
    _check_fresh(game, player, after)
    if game.broken:
        raise Refusal("seats", "This game's rules have failed to run.", "rules-failed")
    fork = game.fork(game.reader(player))
    outcome = Outcome()
    try:
        for _ in _play(Previewer(fork), player, commands, outcome, True):
            pass
    except WouldBeFinal:
        outcome.remaining = commands[outcome.accepted :]
    outcome.entries = fork.entries(game.table.seq)
    if side := game.table.side_of(player):
        outcome.cover = cover(fork, side)
    return outcome


def _play(
    umpire: Umpire,
    player: str,
    commands: Sequence[Command],
    outcome: Outcome,
    forecast: bool = False,
) -> Iterator[bool]:
    """After each command, yields whether it or anything that followed by itself was final."""
    game = umpire.game
    side = game.table.side_of(player)
    moved_on = False
    for index, command in enumerate(commands):
        if moved_on and _must_wait(game, side, command):
            outcome.remaining = commands[index:]
            return
        try:
            checked = dispatch.check(game, player, command)
        except Refusal as refusal:
            refusal.index = index
            raise
        before = game.decisions
        if forecast:
            outcome.forecast = _forecast(game, side, checked)
        final = umpire.execute(player, checked)
        outcome.accepted = index + 1
        moves = (each for each in commands[index + 1 :] if not isinstance(each, TableCommand))
        final |= umpire.answer_automatically(side, next(moves, None))
        if final:
            umpire.renew_spent_dice()
        moved_on = game.decisions != before or (moved_on and isinstance(command, TableCommand))
        yield final


def _must_wait(game: Game[Any], side: Side | None, command: Command) -> bool:
    if isinstance(command, TableCommand):
        return False
    decision = game.title.decision(game.state, side) if game.decisions else None
    return decision is None or not game.title.question(decision).answered_by(decision, command)


def _forecast(game: Game[Any], side: Side | None, command: Command) -> Json | None:
    if isinstance(command, TableCommand):
        return None
    decision = game.title.decision(game.state, side)
    assert decision is not None
    return game.title.question(decision).forecast(game.state, decision, command)


def _check_fresh(game: Game[Any], player: str, after: int) -> None:
    table = game.table
    if after > table.seq:
        raise Stale(f"The log ends at entry {table.seq}; there is no entry {after}.")
    changed = table.changed_at.get(table.side_of(player) or "", 0)
    if player == table.judge:
        changed = max(table.changed_at.values(), default=0)
    if after < changed:
        raise Stale(f"The position changed at entry {changed}. Read the game and send again.")
