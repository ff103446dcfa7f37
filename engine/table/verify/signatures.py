"""Check who signed each command, and that it was played where it was signed for."""

from collections.abc import Iterator, Sequence

from engine.record.batches import Batch
from engine.record.canon import Json
from engine.record.entries import Commanded, Entry, Joined, read_body
from engine.record.findings import Finding, doubt
from engine.record.signatures import holds
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.state import JUDGES, Table
from engine.table.game import fact_of
from engine.table.rules import disputes, signing

#: The facts that say whose word counts, each with the commands that can cause it.
_CAUSES = {
    "key-set": ("new-key", "replace-key", "replace-player", "appoint-judge"),
    "witness-set": ("set-witness",),
    "judge-appointed": ("appoint-judge", "judge-assigned"),
    "player-replaced": ("replace-player",),
}


def signing_key(entries: Sequence[Entry], table: Table, body: Commanded) -> str | None:
    """The key of its sender's under which a command's signature holds, as the table stood."""
    if (signed := body.signed) is None or body.by is None or signed.after > table.seq:
        return None
    batch = Batch(table.created.game, signed.after, entries[signed.after - 1].hash, signed.batch)
    statement = batch.statement(signed.index, body.command if signed.sent is None else signed.sent)
    keys = signing.keys_for(table, body.by, body.command)
    return next((key for key in keys if holds(key, signed.signature, statement)), None)


def self_signed(entries: Sequence[Entry], table: Table, body: Commanded) -> bool:
    """Whether it is signed by nothing but the new key that it names, as anyone could do."""
    if body.command.get("type") != "replace-key":
        return False
    return signing_key(entries, table, body) not in (None, table.keys.get(body.by or ""))


def check_signatures(entries: Sequence[Entry]) -> Iterator[Finding]:
    """It needs no title, so neither newer rules nor sealed entries excuse anything here."""
    table = Table.of(entries[0])
    last: Commanded | None = None
    sealed: list[Entry] = []
    #: The entry of the command that was sent, if the facts in hand are its outcome.
    cause, doubted = 0, False
    for entry in entries[1:]:
        if fact := fact_of(entry):
            if fact["type"] in _CAUSES and not (cause and last and _causes(last, fact)):
                message = f"No command that was sent calls for this {fact['type']}."
                yield Finding(entry.seq, "no-cause", message)
                return
            if fact["type"] == "key-set" and last and _unvouched(table, last) and not doubted:
                yield _key_replaced(cause, last)
        elif (body := read_body(entry)) is None:
            sealed.append(entry)
            cause = 0
        elif isinstance(body, Commanded) and _counts_as_sent(body):
            if fault := _fault(entries, table, body) or _out_of_place(table, body, last, sealed):
                yield Finding(entry.seq, *fault)
                return
            last, sealed, cause = body, [], entry.seq
            if doubted := self_signed(entries, table, body):
                yield _key_replaced(cause, body)
        elif isinstance(body, Commanded) and _assigns_a_judge(table, body):
            last, sealed, cause = body, [], entry.seq
        elif isinstance(body, Joined):
            last, sealed, cause = None, [], 0
        else:
            cause = 0
        table.feed(entry)


def _counts_as_sent(body: Commanded) -> bool:
    """Only a move is ever automatic: never a resignation, a ruling or a change of key."""
    never_automatic = body.by is not None and body.command.get("type") in TABLE_COMMANDS
    return body.via is None or body.signed is not None or never_automatic


def _assigns_a_judge(table: Table, body: Commanded) -> bool:
    assigns = body.command.get("type") == "judge-assigned"
    return assigns and disputes.may_assign_judge(table, body.command["player"])


def _causes(body: Commanded, fact: Json) -> bool:
    named = {"player": body.by, "witness": None} | body.command
    same = all(named.get(field) == value for field, value in fact.items() if field != "type")
    return same and body.command.get("type") in _CAUSES[fact["type"]]


def _unvouched(table: Table, body: Commanded) -> bool:
    return body.command.get("type") == "replace-key" and not (
        body.signed and body.by == table.judge
    )


def _key_replaced(seq: int, body: Commanded) -> Finding:
    message = (
        f"No judge's signature vouches that the new key is {body.command.get('player')}'s, so "
        "what it signs may be another's. Ask them for its fingerprint."
    )
    return doubt(seq, "key-replaced", message)


def _fault(entries: Sequence[Entry], table: Table, body: Commanded) -> tuple[str, str] | None:
    if body.signed is None:
        if signing.must_sign(table, body.by or "", body.command.get("type")):
            return "unsigned", f"The command is in the name of {body.by}, who had to sign it."
    elif body.via is not None:
        return "bad-command-signature", "A command that the service gives is never signed."
    elif signing_key(entries, table, body) is None:
        message = f"The key that {body.by} had here did not sign this command for this game."
        return "bad-command-signature", message
    elif (sent := body.signed.sent) is not None and not _could_become(sent, body.command):
        return "bad-command-signature", f"The command is not the one that {body.by} signed."
    return None


def _could_become(sent: Json, command: Json) -> bool:
    """Under any version of the rules. The audit holds it against today's."""
    if not TABLE_COMMANDS & {sent.get("type"), command.get("type")}:
        return True
    witness, named = command.get("witness"), sent.get("witness")
    if isinstance(named, str) and isinstance(witness, dict):
        named = witness | {"url": named.rstrip("/")}
    fixed = "type", "player", "key", "halves"
    same = all(sent.get(field) == command.get(field) for field in fixed)
    return same and named == witness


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
    hidden = sum(each.audience == [body.side or JUDGES] for each in sealed)
    if due <= signed.index <= due + hidden:
        return None
    return "broken-batch", (
        f"It is command {signed.index + 1} of those that {body.by} sent together, and it does "
        "not follow the one before it."
    )
