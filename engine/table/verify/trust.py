"""What a record proves without the host's word, and what the host could still have done."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.record.entries import Commanded, Entry, Roll, Share, Witness
from engine.record.signatures import fingerprint
from engine.table.core.state import Table, walk
from engine.table.title.presentation import counted, listed
from engine.table.verify.signatures import signing_key

_AUTOMATIC = {
    "forced": "The service gave this command, as the only possible answer. Nobody signs those.",
    "standing-order": "The service gave this command from a standing order. Nobody signs those.",
}


class Orders(Struct):
    """The commands in one player's or judge's name, but for automatic and sealed ones."""

    player: str
    #: By the fingerprint of the key.
    signed: dict[str, int] = {}
    unsigned: int = 0

    def __str__(self) -> str:
        parts = [f"{counted(n, 'order')} signed by the key {key}" for key, n in self.signed.items()]
        if self.unsigned:
            parts.append(f"{counted(self.unsigned, 'order')} unsigned, on the host's word alone")
        return f"{self.player}: {listed(parts) or 'no orders'}."


class Trust(Struct):
    orders: list[Orders]
    #: Each that the game has had.
    witnesses: list[Witness]
    #: All of it in sentences, with what the host could have done.
    sentences: list[str]


def trust(entries: Sequence[Entry]) -> Trust:
    """It counts what the entries claim: the verdict says whether that holds."""
    table, orders = Table.of(entries[0]), dict[str, Orders]()
    witnesses, shared, unwitnessed = [table.created.witness], False, 0
    for table, _, body in walk(entries):
        witnesses.append(table.witnessing.witness)
        if isinstance(body, Roll):
            unwitnessed += not shared
        elif body is not None:
            shared = isinstance(body, Share)
        if isinstance(body, Commanded) and body.by and not body.via:
            own = orders.setdefault(body.by, Orders(body.by))
            if key := _claimed_key(table, body):
                own.signed[fingerprint(key)] = own.signed.get(fingerprint(key), 0) + 1
            else:
                own.unsigned += 1
    named = dict.fromkeys([*table.players.values(), *orders])
    found = [orders.get(name) or Orders(name) for name in named]
    had = list(dict.fromkeys(filter(None, [*witnesses, table.witnessing.witness])))
    sealed = any(entry.body is None for entry in entries)
    return Trust(found, had, list(_sentences(found, had, unwitnessed, sealed)))


def _claimed_key(table: Table, body: Commanded) -> str | None:
    own = body.command.get("type") == "replace-key" and body.command.get("player") == body.by
    key = body.command.get("key") if own and not table.judge else table.keys.get(body.by or "")
    return key if body.signed else None


def _sentences(
    orders: list[Orders], witnesses: list[Witness], unwitnessed: int, sealed: bool
) -> Iterator[str]:
    yield from map(str, orders)
    if sealed:
        yield "Orders that this copy seals are not counted."
    yield from (f"Witness to the dice: {named(each)}." for each in witnesses)
    if not witnesses or unwitnessed:
        which = f"{counted(unwitnessed, 'roll')} had" if witnesses else "The dice had"
        yield (
            f"{which} no witness: the host could foresee such rolls, and choose them together "
            "with whoever joined last."
        )
    else:
        yield "Host and witness together could foresee and choose rolls; neither could alone."
    yield (
        "The host could read hidden units, hands and sealed orders. It could also refuse an order, "
        "misstate the time, or withhold a standing order's answer."
    )
    if witnesses or any(each.signed for each in orders):
        yield (
            "A record cannot show whose keys it holds, or that its witness and judge are "
            "independent of the host. Compare the fingerprints with their owners."
        )


def named(witness: Witness) -> str:
    return f"{witness.url}, with the key {fingerprint(witness.key)}"


def host_can(signed: bool, witness: Witness | None) -> list[str]:
    """For a player who is about to play."""
    orders = "It cannot give an order in a player's name."
    if not signed:
        orders = "It can also log an unsigned order in any player's name."
    dice = (
        f"It can foresee or choose rolls only together with the witness, {named(witness)}."
        if witness
        else "With no witness, it can foresee rolls, and choose them with whoever joins last."
    )
    return [f"The host can read hidden units, hands and sealed orders. {orders}", dice]


def authorship(entries: Sequence[Entry], seq: int) -> str | None:
    """The answer to "I never sent that", if that entry is a command in somebody's name."""
    for table, entry, body in walk(entries[:seq]):
        if entry.seq == seq and isinstance(body, Commanded) and body.by:
            if key := signing_key(entries, table, body):
                return f"Signed by the key that {body.by} had in this game, {fingerprint(key)}."
            if body.signed:
                return f"Its signature is false: only the host's word says that {body.by} sent it."
            unsigned = f"Not signed: only the host's word says that {body.by} sent it."
            return _AUTOMATIC.get(body.via or "", unsigned)
    return None
