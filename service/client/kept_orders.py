"""Kept orders are for one decision, and lapse when that has passed."""

from typing import Any

from engine.record.entries import Commanded
from engine.table.core.commands import TableCommand
from engine.table.core.types import Command, Side
from engine.table.game import Game
from engine.table.narration.narrator import Narrator
from engine.table.rules.take_backs import is_move
from engine.titles import TITLES
from service.client import Trouble, signing
from service.client.checking import Checked
from service.client.home import GameFolder


class Lapsed(Trouble):
    code = "kept-orders-lapsed"


def drop_lapsed(folder: GameFolder, game: Checked, player: str) -> str:
    """Returns the orders that it has dropped, if any."""
    if not (orders := folder.kept) or (side := game.table.side_of(player)) is None:
        return ""
    commands = signing.commands_if_readable(game, player, orders)
    first = next((each for each in commands if not isinstance(each, TableCommand)), None)
    if not _has_passed(game, side, first, folder.journal.kept_at or folder.journal.sent_after):
        return ""
    folder.let_lapse()
    return orders


def _has_passed(game: Checked, side: Side, first: Command | None, kept_at: int) -> bool:
    """Whether the decision that the first kept move is for has been answered in another way, or
    the side has played on into another turn, or what it broke off in is over."""
    entries = game.record.entries
    own = (e.seq for e in entries[:kept_at] if is_move(e) and (e.body or {})["side"] == side)
    last_sent = max(own, default=0)
    narrator = Narrator(TITLES, game.record, after=last_sent - 1 if last_sent else kept_at)
    played, title = narrator.game, narrator.title
    stage, played_on, new_turn = None, False, False
    for moment in narrator:
        body, later = moment.body, moment.entry.seq > kept_at
        new_turn |= later and moment.told is not None and moment.told.role == "turn"
        if not isinstance(body, Commanded) or body.side != side or moment.cancelled:
            continue
        move, decision = title.read_logged(body.command), title.decision(played.state, side)
        if isinstance(move, TableCommand) or decision is None:
            continue
        answered = first is None or title.question(decision).answered_by(decision, first)
        if later and answered:
            return True
        played_on |= later and played.state.decision_for(side) is not None
        if (
            moment.entry.seq == last_sent
            and first
            and answered
            and _leaves_open(played, side, move)
        ):
            stage = title.presentation.stage(played.state)
    return (played_on and new_turn) or stage not in (None, title.presentation.stage(played.state))


def _leaves_open(game: Game[Any], side: Side, move: Command) -> bool:
    """Whether it is one unit's order, and so no word that its side has finished."""
    decision = game.state.decision_for(side)
    units = game.title.question(decision).units(game.state, decision) if decision else ()
    return getattr(move, "unit", None) in list(units)
