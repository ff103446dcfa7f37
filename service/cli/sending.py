"""The commands with which a player sends orders."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO
from unicodedata import normalize

import click

from service.cli.client import Said, client_command, game_argument, seat_at
from service.cli.terminal import agrees
from service.client import Trouble

if TYPE_CHECKING:
    from service.client.home import Home
    from service.client.seat import Seat

_LONGEST_FILE = 1024 * 1024
_game = click.option("--game", metavar="ID", help="Needed if you have several.")
_after = click.option(
    "--after",
    metavar="SEQ",
    type=click.IntRange(1),
    help="The entry up to which you have read the game elsewhere, as in a mail.",
)


@client_command
@click.argument("file", type=click.File("rb"), required=False)
@_game
@click.option("--preview", is_flag=True, help="Check the orders, and send nothing.")
@click.option("--kept", is_flag=True, help="Send the orders that were kept, in place of a file.")
@click.option("--discard", is_flag=True, help="Drop the orders that were kept.")
@_after
@click.option("--yes", is_flag=True, help="Do not ask before resigning.")
def send(
    home: "Home",
    file: BinaryIO | None,
    game: str | None,
    preview: bool,
    kept: bool,
    discard: bool,
    after: int | None,
    yes: bool,
) -> Said:
    """Send a file of orders, or - for standard input. Those that must wait are kept."""
    from service.client import wording
    from service.client.home import read_text

    if bool(file) + kept + discard != 1 or (discard and preview):
        raise click.UsageError("Give a file of orders, or --kept, or --discard.")
    seat = seat_at(home, game)
    if kept:
        _check_not_lapsed(seat)
    name = getattr(file, "name", "the input")
    orders = read_text(file.read(_LONGEST_FILE + 1), name) if file else seat.folder.kept
    if len(orders.encode()) > _LONGEST_FILE - 1024 or not (file or orders):
        raise Trouble("Orders must be under 1 MiB." if file else "No orders are kept.")
    if discard:
        seat.folder.kept = ""
        return {"discarded": orders}, ["Dropped:", orders]
    if preview:
        answer = seat.preview(orders)
        return answer, wording.preview(answer)
    return _send(seat, orders, kept, after, yes)


def _check_not_lapsed(seat: "Seat") -> None:
    from service.client import kept_orders, wording

    if seat.folder.kept and not seat.folder.unanswered:
        if lapsed := kept_orders.drop_lapsed(seat.folder, seat.look(), seat.account.name):
            words = wording.lapsed_orders(seat.folder, lapsed)
            raise kept_orders.Lapsed("\n".join(["Nothing was sent.", *words]))


@client_command
@click.argument("file", type=click.File("rb"))
@click.argument("text")
@_game
@_after
def attach(home: "Home", file: BinaryIO, text: str, game: str | None, after: int | None) -> Said:
    """Post a move with a file or a picture of the board, in a game whose moves are text."""
    from engine.record.file import LARGEST_ATTACHMENT
    from engine.table.orders.words import quote

    if len(content := file.read(LARGEST_ATTACHMENT + 1)) > LARGEST_ATTACHMENT:
        raise Trouble(f"A file can have up to {LARGEST_ATTACHMENT >> 20} MiB.")
    # As far as an order can hold it: in eight words, and with no quotes or comment.
    safe = re.sub(r"[^\w .,()+&!=@~-]", "_", normalize("NFC", Path(file.name).name)[-200:])
    name = (" " if len(words := safe.split()) <= 8 else "_").join(words)
    seat = seat_at(home, game)
    hash = seat.remote.send("POST", f"{seat.path}/attachments", content)["sha256"]
    order = f"attach {hash} {quote(name.strip('., ') or 'file')} {quote(text)}"
    return _send(seat, order, False, after, True)


@client_command
@click.argument("name")
@click.argument("file", type=click.File("rb"))
@click.option("--add", is_flag=True, help="Shuffle the cards into a deck that the game has.")
@_game
@_after
def deck(
    home: "Home", name: str, file: BinaryIO, add: bool, game: str | None, after: int | None
) -> Said:
    """Make a deck from a CSV file or a list of cards, or - to paste one."""
    from engine.table.core.types import Malformed
    from engine.table.orders.item_file import read_item_file
    from engine.table.orders.words import write_items
    from service.client.home import read_text

    source, content = str(getattr(file, "name", "the input")), file.read(_LONGEST_FILE + 1)
    if len(content) > _LONGEST_FILE or len(name.split()) != 1:
        raise Trouble("A deck's name is one word, and its file has up to 1 MiB.")
    try:
        cards = read_item_file(read_text(content, source), source.lower().endswith(".csv"))
    except Malformed as error:
        raise Trouble(f"{source}: {error.message}") from error
    if not cards:
        raise Trouble(f"{source} names no card.")
    order = f"add to {name}" if add else f"deck {name} with"
    return _send(seat_at(home, game), f"{order} {write_items(cards)}", False, after, True)


def _send(seat: "Seat", orders: str, kept: bool, after: int | None, yes: bool) -> Said:
    from engine.table.core.commands import Resign
    from service.client import news, signing, wording

    game, sent_after = seat.look(), seat.folder.journal.sent_after
    told = news.unseen_from(seat, game, after)
    if not seat.folder.unanswered:  # Or these may be the orders that have been played.
        commands = signing.commands_if_readable(game, seat.account.name, orders)
        news.check_fresh(seat, game, commands, after, keep="" if kept else orders)
        resigns = Resign() in commands and not yes
        if resigns and not agrees(f"Resign {wording.game_name(game, seat.account.name)}?"):
            raise Trouble("Nothing was sent.")
    answer = seat.send(orders, kept, game)
    game, wanted = seat.look(), seat.remote.get(f"{seat.path}/actions")
    not_sent, warnings = wording.warnings(seat, game, sent_after)
    return answer | not_sent, [
        f"Sent to {wording.game_name(game, seat.account.name)}.",
        *news.tell_outcome(seat, game, min(told, answer["entries"][0]["seq"] - 1)),
        "",
        *warnings,
        *wording.outcome(answer),
        wanted["prompt"],
        *wording.lapsed_orders(seat.folder, answer["lapsed"]),
        *(() if game.table.result else wording.kept_orders(seat.folder)),
    ]


@client_command
@game_argument
def accept(home: "Home", game: str | None) -> Said:
    """Accept what the client last stopped for, such as a gap in the shares, and play on."""
    from service.client import objections

    seat = seat_at(home, game)
    if not (accepted := objections.accept(seat.folder)):
        raise Trouble(f"The client has stopped for nothing in game {seat.id} that can be accepted.")
    said = f"Accepted, in game {seat.id}. `hexlog verify` will still report it."
    return {"accepted": accepted}, [said]


COMMANDS = (send, attach, deck, accept)
