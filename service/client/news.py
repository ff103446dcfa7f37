"""What a player has yet to be shown, and orders that were written without it."""

from collections.abc import Sequence
from contextlib import suppress

from engine.table.core.commands import NewKey, Note
from engine.table.core.types import Command
from reports.text import story
from service.client import Trouble, kept_orders, wording
from service.client.checking import Checked
from service.client.seat import Seat


class Stale(Trouble):
    code = "stale"


def unseen_from(seat: Seat, game: Checked, read_to: int | None = None) -> int:
    """The entry after which `send` has news. `read_to` is what they say they have read."""
    if (read_to or 0) > game.table.seq:
        raise Trouble(f"The log ends at entry {game.table.seq}; there is no entry {read_to}.")
    return max(seat.folder.journal.told, read_to or 0, _seen_elsewhere(seat, game))


def _seen_elsewhere(seat: Seat, game: Checked) -> int:
    """By the service's word, which counts no further than the player's last order."""
    name, entries = seat.account.name, game.record.entries
    if game.table.side_of(name) is None:
        return 0 if seat.folder.journal.looked else len(entries)
    last = wording.last_sent(entries, name)
    return min(seat.remote.get(f"{seat.path}/seen")["seq"], last) if last else 0


def tell(seat: Seat, game: Checked) -> list[str]:
    """The news, which then counts as shown."""
    journal = seat.folder.journal
    after = max(journal.told if journal.looked else 0, _seen_elsewhere(seat, game))
    lines = list(story(game.record, after))
    mark_shown(seat, game)
    return lines


def tell_outcome(seat: Seat, game: Checked, after: int) -> list[str]:
    lines = list(story(game.record, after))
    with seat.folder.changed_journal() as journal:
        journal.told, journal.looked = game.table.seq, journal.looked and game.table.seq
    return lines


def mark_shown(seat: Seat, game: Checked) -> None:
    with seat.folder.changed_journal() as journal:
        journal.told = journal.looked = game.table.seq
    if seat.account.name in game.table.members:
        with suppress(Trouble):  # The next notice then tells it again, which does no harm.
            seat.remote.send("PUT", f"{seat.path}/seen", {"seq": game.table.seq})


def note_actions(seat: Seat, game: Checked) -> None:
    """Orders from the list of legal ones are not stale, though the news is yet to be told."""
    with seat.folder.changed_journal() as journal:
        journal.looked = journal.looked and game.table.seq


def check_fresh(
    seat: Seat, game: Checked, commands: Sequence[Command], read_to: int | None, keep: str
) -> None:
    """Stop if the position has changed since the player looked, and keep the orders."""
    folder, name = seat.folder, seat.account.name
    looked = max(folder.journal.looked, read_to or 0)
    talk = commands and all(isinstance(each, Note | NewKey) for each in commands)
    if talk or not 0 < looked < game.table.last_change(name):
        return
    lines = list(story(game.record, max(folder.journal.told, read_to or 0)))
    lapsed = kept_orders.drop_lapsed(folder, game, name)
    if keep:
        keep += "\n" * (not keep.endswith("\n"))
        folder.keep_orders(keep + folder.kept.removeprefix(keep), game.table.seq)
    mark_shown(seat, game)
    stop = f"Nothing was sent to {wording.game_name(game, name)}. Since you looked:"
    wanted = seat.remote.get(f"{seat.path}/actions")["prompt"]
    kept = *wording.lapsed_orders(folder, lapsed), *wording.kept_orders(folder)
    raise Stale("\n".join([stop, *lines, "", wanted, *kept]))
