"""What a record proves without the host's word, and what the host could still have done."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.record.canon import canon
from engine.record.dice_proof import check_dice
from engine.record.entries import Commanded, Entry, Witness
from engine.record.findings import Finding
from engine.record.signatures import fingerprint
from engine.table.core.facts import TABLE_FACTS
from engine.table.core.state import Table, walk
from engine.table.title.presentation import counted, listed
from engine.table.verify.keyed import guarded, keyed_checks
from engine.table.verify.signatures import check_signatures, self_signed

_AUTOMATIC = {
    "forced": "Not signed: it is logged as the only possible answer, which verifying checks.",
    "standing-order": "Not signed: it is logged as a standing order's, which verifying checks.",
}
_ROLLED_AGAIN = "share-gap", "no-closing-share", "witness-passed-over"


class OrderCounts(Struct):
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
    orders: list[OrderCounts]
    #: Each that the game has had.
    witnesses: list[Witness]
    #: All of it in sentences, with what the host could have done.
    sentences: list[str]


def trust(entries: Sequence[Entry], findings: Sequence[Finding] | None = None) -> Trust:
    """`findings` are the verdict's. Without them, it checks what it is about to claim."""
    table, orders = Table.of(entries[0]), dict[str, OrderCounts]()
    if findings is None:
        findings = [each for found in keyed_checks(entries).values() for each in found]
        findings += guarded(check_dice(table.created, list(entries)))
    if fault := next((each for each in findings if each.fault), None):
        unsound = "The record is unsound, and shows neither who sent an order nor who chose a roll."
        return Trust([], [], [f"{unsound} {_told(fault)}"])
    witnesses = [table.created.witness]
    for table, _, body in walk([each for each in entries if not _is_play(each)]):
        witnesses.append(table.witnessing.witness)
        if isinstance(body, Commanded) and body.by and not body.via:
            own = orders.setdefault(body.by, OrderCounts(body.by))
            if body.signed and not self_signed(entries, table, body):
                key = table.keys[body.by]
                own.signed[fingerprint(key)] = own.signed.get(fingerprint(key), 0) + 1
            else:
                own.unsigned += 1
    witnesses.append(table.witnessing.witness)
    found = [
        orders.get(n) or OrderCounts(n) for n in dict.fromkeys([*table.players.values(), *orders])
    ]
    had = list(dict.fromkeys(filter(None, witnesses)))
    sentences = [
        *map(str, found),
        *[_told(each) for each in findings if each.code == "key-replaced"][:1],
        *["Orders that this copy seals are not counted."] * any(e.body is None for e in entries),
        *(f"Witness to the dice: {named(each)}." for each in had),
        *_dice(table, witnesses, findings),
        *_host(any(each.signed for each in found), bool(had)),
    ]
    return Trust(found, had, sentences)


def _is_play(entry: Entry) -> bool:
    """A roll, or a title's fact: neither changes a seat, a key or a witness."""
    body = entry.body
    if body is None or body["kind"] != "fact":
        return body is not None and body["kind"] == "roll"
    return body["fact"]["type"] not in TABLE_FACTS


def _told(finding: Finding) -> str:
    return f"Entry {finding.seq}: {finding.message}" if finding.seq else finding.message


def _dice(
    table: Table, witnesses: list[Witness | None], findings: Sequence[Finding]
) -> Iterator[str]:
    if None in witnesses:
        when = "For part of the game the" if any(witnesses) else "The"
        yield (
            f"{when} dice had no witness: the host could foresee such rolls, and choose them "
            "together with whoever joined last."
        )
    if doubts := [each for each in findings if each.code in _ROLLED_AGAIN]:
        yield f"The host alone may have seen a roll and avoided it. {_told(doubts[0])}"
    elif None not in witnesses:
        yield "Host and witness together could foresee and choose rolls; neither could alone."
    if table.witnessing.witness and not table.result:
        yield (
            "A roll that the host has dropped since the last share here shows only with the next. "
            f"The witness can say now whether it has given more than {table.witnessing.n}."
        )


def _host(signed: bool, witnessed: bool) -> Iterator[str]:
    yield (
        "The host could read hidden units, hands and sealed orders. It could also refuse an order, "
        "play only the first of those sent together, misstate the time, or withhold a standing "
        "order's answer."
    )
    if signed or witnessed:
        yield (
            "A record cannot show whose keys it holds, or that its witness and judge are "
            "independent of the host. Compare the fingerprints with their owners."
        )


def named(witness: Witness) -> str:
    return f"{witness.url}, with the key {fingerprint(witness.key)}"


def host_can(signed: bool, witness: Witness | None) -> list[str]:
    """For a player who is about to play."""
    orders = "An order that it forges in a player's name makes the record unsound."
    if not signed:
        orders = "It can also log an unsigned order in any player's name."
    dice = (
        f"Unnoticed, it can foresee or choose rolls only with the witness, {named(witness)}."
        if witness
        else "With no witness, it can foresee rolls, and choose them with whoever joins last."
    )
    return [f"The host can read hidden units, hands and sealed orders. {orders}", dice]


def authorship(entries: Sequence[Entry], seq: int) -> str | None:
    """The answer to "I never sent that", if that entry is a command in somebody's name."""
    for table, entry, body in walk(entries[:seq]):
        if entry.seq == seq and isinstance(body, Commanded) and body.by:
            hearsay = f"only the host's word says that {body.by} sent it"
            if not body.signed:
                return _AUTOMATIC.get(body.via or "", f"Not signed: {hearsay}.")
            if fault := next(
                (f for f in guarded(check_signatures(entries[:seq])) if f.fault), None
            ):
                return f"Its signature proves nothing: {hearsay} here. {_told(fault)}"
            if self_signed(entries, table, body):
                return f"Signed by nothing but the new key that it names: {hearsay}."
            key = fingerprint(table.keys[body.by])
            signed = f"Signed by the key that {body.by} had in this game, {key}."
            if body.signed.sent is None:
                return signed
            sent = canon(body.signed.sent).decode()
            return f"{signed} It signed {sent}; verifying checks that the rules make this of it."
    return None
