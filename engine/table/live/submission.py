"""A list of commands from one player: how much of it stands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.record.entries import Entry
from engine.table.core.blank_text import check_not_blank
from engine.table.core.commands import TableCommand
from engine.table.core.types import Command, Decision, Refusal, Side
from engine.table.game import Game
from engine.table.live.advice import Advice
from engine.table.live.recorders import WouldBeFinal
from engine.table.live.umpire import Previewer, Umpire
from engine.table.rules import dispatch, signing
from engine.table.rules.bids import Bid
from engine.table.rules.signing import Signature
from engine.table.rules.standing_orders import Cover, cover

#: Raises a Refusal if the service has no room for a command.
Ration = Callable[[Game[Any], Command], None]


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
    #: In a preview: what it tells of the commands, and the standing orders as they would then be.
    advice: Advice = field(default_factory=Advice)
    cover: Cover | None = None
    #: The open decisions before the last accepted command, and whether play has left them.
    before: tuple[Decision, ...] = ()
    moved_on: bool = False
    ration: Ration | None = None


def submit(
    umpire: Umpire,
    player: str,
    after: int,
    commands: Sequence[Command],
    signed: Sequence[Signature] = (),
    ration: Ration | None = None,
) -> Outcome:
    """Play the commands. A refusal that leaves nothing standing is raised, the game unchanged.
    `signed` is empty, or has a checked signature for each."""
    outcome, start = Outcome(ration=ration), umpire.game.table.seq
    check_fresh(umpire.game, player, after, bool(signed))
    _play_what_stands(umpire, player, commands, signed, outcome)
    outcome.entries = umpire.game.entries(start)
    return outcome


def go_on(
    umpire: Umpire,
    player: str,
    commands: Sequence[Command],
    signed: Sequence[Signature],
    outcome: Outcome,
) -> None:
    """Once the roll that stopped a submission is made, as if it had not stopped."""
    outcome.remaining = ()
    _follow_up(umpire, player, commands, outcome)
    if umpire.game.table.pending:
        outcome.remaining = commands[outcome.accepted :]
    else:
        _play_what_stands(umpire, player, commands, signed, outcome)


def _play_what_stands(
    umpire: Umpire,
    player: str,
    commands: Sequence[Command],
    signed: Sequence[Signature],
    outcome: Outcome,
) -> None:
    game = umpire.game
    standing, standing_seq = outcome.accepted, game.table.seq
    try:
        for final in _play(umpire, player, commands, signed, outcome):
            if final:
                standing, standing_seq = outcome.accepted, game.table.seq
    except Refusal as refusal:
        game.drop_after(standing_seq)
        if not standing:
            raise
        outcome.accepted, outcome.refused = standing, refusal
        umpire.answer_automatically()


def preview(
    game: Game[Any],
    player: str,
    after: int,
    commands: Sequence[Command],
    ration: Ration | None = None,
) -> Outcome:
    """Play up to the first final command, knowing only what the sender knows. The game is left
    as it was, and the hashes of the entries mean nothing."""
    check_fresh(game, player, after)
    if game.broken:
        raise Refusal("seats", "This game's rules have failed to run.", "rules-failed")
    fork = game.fork(game.reader(player))
    outcome = Outcome(ration=ration)
    try:
        for _ in _play(Previewer(fork), player, commands, (), outcome):
            pass
    except WouldBeFinal:
        outcome.remaining = commands[outcome.accepted :]
    outcome.entries = fork.entries(game.table.seq)
    if side := game.table.side_of(player):
        outcome.cover = cover(fork, side)
        if len(commands) == 1:
            outcome.advice.describe(game, side, commands[0])
    return outcome


def _play(
    umpire: Umpire,
    player: str,
    commands: Sequence[Command],
    signed: Sequence[Signature],
    outcome: Outcome,
) -> Iterator[bool]:
    """After each command, yields whether it or anything that followed by itself was final."""
    game = umpire.game
    side, was_pending = game.table.side_of(player), game.table.pending
    # Moves that were written before the sides were settled may be for the other side.
    bid = next((n for n, each in enumerate(commands) if isinstance(each, Bid)), len(commands))
    for index, command in enumerate(commands[outcome.accepted :], outcome.accepted):
        stopped = game.table.pending and not was_pending
        early = index > bid and not isinstance(command, TableCommand)
        if stopped or early or (outcome.moved_on and _must_wait(game, side, command)):
            outcome.remaining = commands[index:]
            return
        signature = signed[index] if signed else None
        try:
            checked = dispatch.check(game, player, command)
            check_not_blank(command)
            if outcome.ration:
                outcome.ration(game, command)
            if not isinstance(umpire, Previewer):
                signing.check_signed(game.table, player, command, signature)
        except Refusal as refusal:
            refusal.index = index
            raise
        outcome.before = game.decisions
        if isinstance(umpire, Previewer):
            outcome.advice.add(game, side, checked)
        final = umpire.execute(player, checked, signed=signature.signed if signature else None)
        outcome.accepted = index + 1
        yield _follow_up(umpire, player, commands, outcome) or final


def _follow_up(umpire: Umpire, player: str, commands: Sequence[Command], outcome: Outcome) -> bool:
    """Whatever follows by itself from the last accepted command. Returns whether any is final."""
    game, last = umpire.game, commands[outcome.accepted - 1]
    moves = (each for each in commands[outcome.accepted :] if not isinstance(each, TableCommand))
    final = umpire.answer_automatically(game.table.side_of(player), next(moves, None))
    umpire.renew_spent_dice()
    if not game.table.pending:
        still = outcome.moved_on and isinstance(last, TableCommand)
        outcome.moved_on = game.decisions != outcome.before or still
    return final


def _must_wait(game: Game[Any], side: Side | None, command: Command) -> bool:
    if isinstance(command, TableCommand):
        return False
    decision = game.title.decision(game.state, side) if game.decisions else None
    return decision is None or not game.title.question(decision).answered_by(decision, command)


def check_fresh(game: Game[Any], player: str, after: int, signed: bool = False) -> None:
    table = game.table
    if after > table.seq:
        raise Stale(f"The log ends at entry {table.seq}; there is no entry {after}.")
    if after < (changed := table.last_change(player)):
        raise Stale(f"The position changed at entry {changed}. Read the game and send again.")
    if signed and after < (since := max(signing.good_from(table, player), 1)):
        raise Stale(f"These were signed before entry {since}. Read the game and sign them again.")
