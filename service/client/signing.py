"""Read a player's orders here, so that what is signed owes nothing to the host."""

import secrets
from urllib.parse import quote

from msgspec.structs import replace

from engine.record.batches import Batch
from engine.record.canon import Json, plain
from engine.record.entries import Witness
from engine.record.signatures import Signer, is_key
from engine.table.core.commands import AppointJudge, ReplaceKey, ReplacePlayer, SetWitness
from engine.table.core.types import Command
from engine.table.game import Game
from engine.table.order_text import MAX_COMMANDS, BadOrders, Order, read_orders
from engine.table.orders.context import Sender
from engine.titles import TITLES
from service.client import Trouble, witness
from service.client.checking import Checked
from service.client.home import GameFolder
from service.client.remote import Declined, Remote


def read(game: Checked, player: str, text: str) -> list[Order]:
    """Mistakes are told as the service would tell them."""
    if (title := TITLES.get(name := game.table.created.title)) is None:
        raise Trouble(f"This hexlog does not have the title {name!r}. Upgrade it.")
    board, entries = title.board(game.record.components), game.record.entries
    sender = Sender(
        game.table.side_of(player),
        lambda: Game.replay(title, board, entries, ()).state,
        game.table.bid_for(),
    )
    try:
        orders = read_orders(title, board, text, sender)
    except BadOrders as bad:
        more = {"line": bad.mistakes[0].line, "mistakes": plain(bad.mistakes)}
        raise _invalid("bad-orders", bad.message, more) from None
    if not 0 < len(orders) <= MAX_COMMANDS:
        message = f"The text has {len(orders)} orders; send from 1 to {MAX_COMMANDS} at a time."
        raise _invalid("invalid-request", message, {})
    return orders


def commands_if_readable(game: Checked, player: str, text: str) -> list[Command]:
    """Orders that made sense in an earlier position may not in this."""
    try:
        return [each.command for each in read(game, player, text)]
    except Declined:
        return []


def _invalid(code: str, detail: str, more: Json) -> Declined:
    problem = {"type": "about:blank", "title": "Unprocessable Entity", "status": 422}
    return Declined(problem | {"code": code, "detail": detail} | more)


def completed(game: Checked, remote: Remote, folder: GameFolder, command: Command) -> Command:
    """With whomever it names spelt out, since the service may change nothing that is signed."""
    table = game.table
    if isinstance(command, ReplacePlayer | AppointJudge | ReplaceKey):
        found = remote.get(f"/v1/players/{quote(command.player, safe='')}")
        needed = table.created.signed or isinstance(command, ReplaceKey)
        key = command.key or (found["key"] if needed else None)
        return replace(command, player=found["name"], key=key)
    if not isinstance(command, SetWitness):
        return command
    if old := table.witnessing.witness:
        witness.ask_before_leaving(folder, table.created, game.record.entries, old)
    if isinstance(new := command.witness, Witness):
        witness.compare_key(folder, new)
    elif new:
        if not is_key(key := witness.key_of(new) or ""):
            raise Trouble(f"{new} does not give its key. If you have it, write: {new} key HEX.")
        return replace(command, witness=Witness(new.rstrip("/"), key))
    return command


def sign(game: Checked, signer: Signer, commands: list[Command]) -> Json:
    """The body of a submission, under a batch that is never used again."""
    table = game.table
    batch = Batch(table.created.game, table.seq, table.hash, secrets.token_hex(16))
    return batch.submission(signer, [plain(each) for each in commands])
