"""Who must sign what, under which key, and for how long a signature is good."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.record.batches import Batch
from engine.record.canon import Json
from engine.record.entries import Signed, Witness
from engine.record.signatures import holds, is_key
from engine.table.core import commands as c
from engine.table.core.state import Table
from engine.table.core.types import Command, Refusal, type_name

RULE = "signatures"
_ALWAYS_SIGNED = {type_name(c.NewKey), *map(type_name, c.Ruling.__subclasses__())}


class Signature(NamedTuple):
    """One that holds, and the key under which it does."""

    signed: Signed
    key: str


def must_sign(table: Table, player: str, command_type: object) -> bool:
    if player not in table.keys:  # Whoever declines a seat has had no chance to give a key.
        return table.created.signed and (table.started or command_type != type_name(c.Cancel))
    return table.created.signed or command_type in _ALWAYS_SIGNED


def keys_for(table: Table, player: str, command: Json) -> list[str]:
    """Those that may sign it. With no judge, a lost key's owner backs its replacement."""
    own = command.get("type") == "replace-key" and command.get("player") == player
    new = command.get("key") if own and table.judge is None else None
    return [key for key in (table.keys.get(player), new) if isinstance(key, str)]


def good_from(table: Table, player: str) -> int:
    """The earliest entry after which a batch may have been signed, to be played now."""
    return max(table.last_change(player), table.dice.since, table.signed_at.get(player, 0))


def read_signatures(
    table: Table, player: str, batch: Batch, commands: Sequence[Json], signatures: Sequence[str]
) -> list[Signature]:
    """All before any is played. A command may change the key, which `check_signed` then sees."""
    found: list[Signature] = []
    named: list[str] = []
    for index, (command, signature) in enumerate(zip(commands, signatures, strict=True)):
        statement, keys = batch.statement(index, command), keys_for(table, player, command)
        key = next((each for each in named + keys if holds(each, signature, statement)), None)
        if key is None:
            raise _bad_signature(table, player, index)
        found.append(Signature(Signed(batch.after, batch.id, index, signature, command), key))
        if command.get("key") and command.get("player", player) == player:
            named = [command["key"]]
    return found


def check_signed(table: Table, player: str, command: Command, signature: Signature | None) -> None:
    if signature is None:
        if must_sign(table, player, type_name(type(command))):
            why = "This game takes only" if table.created.signed else "With a key, you send only"
            what = "commands" if table.created.signed else "rulings and changes of key"
            raise Refusal(RULE, f"{why} signed {what}. Use a client that has your key.", "unsigned")
    elif signature.key not in keys_for(table, player, signature.signed.sent or {}):
        raise _bad_signature(table, player, signature.signed.index)


def _bad_signature(table: Table, player: str, index: int) -> Refusal:
    message = "The signature does not hold under the key that you have in this game."
    if player not in table.keys:
        message = "You have no key in this game. Send the order unsigned, or give a key first."
    refusal = Refusal(RULE, message, "bad-signature")
    refusal.index = index
    return refusal


def check_key(key: str | None, needed: bool, owner: str) -> None:
    if key is None and needed:
        message = f"That needs a key of {owner}'s, which signing in makes by itself."
        raise Refusal(RULE, message, "key-needed")
    if key is not None and not is_key(key):
        raise Refusal(RULE, f"What is given as {owner}'s key is no Ed25519 public key.", "bad-key")


def check_witness(witness: Witness, host_key: str) -> None:
    check_key(witness.key, True, "the witness")
    if witness.key == host_key:
        raise Refusal("witness", "A service cannot witness its own games.", "bad-witness")
