"""Check who signed each command, and that it was played where it was signed for."""

from collections.abc import Iterator, Sequence

from engine.record.batches import Batch
from engine.record.entries import Commanded, Entry, Joined
from engine.record.findings import Finding, doubt
from engine.record.signatures import holds
from engine.table.core.state import Table, walk
from engine.table.rules import signing


def signing_key(entries: Sequence[Entry], table: Table, body: Commanded) -> str | None:
    """The key of its sender's under which a command's signature holds, as the table stood."""
    if (signed := body.signed) is None or body.by is None or signed.after > table.seq:
        return None
    batch = Batch(table.created.game, signed.after, entries[signed.after - 1].hash, signed.batch)
    statement = batch.statement(signed.index, body.command if signed.sent is None else signed.sent)
    keys = signing.keys_for(table, body.by, body.command)
    return next((key for key in keys if holds(key, signed.signature, statement)), None)


def check_signatures(entries: Sequence[Entry]) -> Iterator[Finding]:
    """It needs no title, so a claim of newer rules excuses nothing here."""
    last: Commanded | None = None
    sealed: list[Entry] = []
    for table, entry, body in walk(entries):
        if body is None:
            sealed.append(entry)
        elif isinstance(body, Joined):
            last, sealed = None, []
        elif isinstance(body, Commanded) and (body.via is None or body.signed):
            if fault := _fault(entries, table, body) or _out_of_place(table, body, last, sealed):
                yield Finding(entry.seq, *fault)
                return
            last, sealed = body, []
            if body.command.get("type") == "replace-key" and not (
                body.signed and body.by == table.judge
            ):
                message = (
                    f"No judge's signature vouches that the new key is {body.command.get('player')}"
                    "'s, so what it signs may be another's. Ask them for its fingerprint."
                )
                yield doubt(entry.seq, "key-replaced", message)


def _fault(entries: Sequence[Entry], table: Table, body: Commanded) -> tuple[str, str] | None:
    if body.signed is None:
        if signing.must_sign(table, body.by or "", body.command.get("type")):
            return "unsigned", f"The command is in the name of {body.by}, who had to sign it."
    elif body.via is not None:
        return "bad-command-signature", "A command that the service gives is never signed."
    elif signing_key(entries, table, body) is None:
        message = f"The key that {body.by} had here did not sign this command for this game."
        return "bad-command-signature", message
    return None


def _out_of_place(
    table: Table, body: Commanded, last: Commanded | None, sealed: list[Entry]
) -> tuple[str, str] | None:
    """`sealed` has the entries since `last` that this copy hides: some may be of this batch."""
    if (signed := body.signed) is None:
        return None
    earlier = last.signed if last and last.by == body.by else None
    if earlier and (earlier.batch, earlier.after) == (signed.batch, signed.after):
        due = earlier.index + 1
    elif signed.after < (since := signing.good_from(table, body.by or "")) and signed.index == 0:
        return "stale-command", (
            f"{body.by} signed it for the game as it stood at entry {signed.after}, and entry "
            f"{since} has put it out of date."
        )
    else:
        due = 0
    hidden = sum(each.audience == [body.side] for each in sealed)
    if due <= signed.index <= due + hidden:
        return None
    return "broken-batch", (
        f"It is command {signed.index + 1} of those that {body.by} sent together, and it does "
        "not follow the one before it."
    )
