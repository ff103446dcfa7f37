"""Checks of a record's form, chain and signatures. They need no title's rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from msgspec import ValidationError, convert

from engine.record.canon import digest
from engine.record.chain import GENESIS, entry_digest, next_hash
from engine.record.entries import Body, Created, Entry, LaterBody, read_body
from engine.record.file import Record, attached
from engine.record.findings import Finding, doubt
from engine.record.invalid import in_words
from engine.record.receipts import Receipt


def check_form(entries: Sequence[Entry]) -> Iterator[Finding]:
    # Of a public entry after the first only the body can be amiss, so those are read all at once.
    public, others = [], []
    for entry in entries:
        if entry.audience is None and entry.sealed is None and entry.seq != 1:
            public.append(entry.body)
        else:
            others.append(entry)
    try:
        convert(public, list[LaterBody])
    except ValidationError:
        others = list(entries)
    for entry in others:
        if problem := _misshapen(entry):
            yield Finding(entry.seq, "bad-entry", f"The entry {problem}.")


def _misshapen(entry: Entry) -> str | None:
    if (entry.body is None) == (entry.sealed is None):
        return "must have either a body or a seal"
    if entry.sealed is not None and entry.audience is None:
        return "is sealed but names no audience"
    try:
        body = read_body(entry)
    except ValidationError as error:
        return f"has a malformed body. {in_words(error, entry.body, Body, 'body').rstrip('.')}"
    if isinstance(body, Created) != (entry.seq == 1):
        return "is out of place: entry 1, and no other, creates the game"
    if entry.body is not None and entry.audience is not None:
        if entry.kind not in ("command", "roll", "fact"):
            return "is of a kind that cannot be secret"
        if not re.fullmatch("[0-9a-f]{32}", str(entry.body.get("salt"))):
            return "is secret but has no salt of 16 bytes"
    return None


def check_chain(entries: Iterable[Entry], seq: int = 0, hash: str = GENESIS) -> Iterator[Finding]:
    """Follow the chain on from entry `seq`. Nothing after a break can be trusted, so it stops."""
    for seq, entry in enumerate(entries, seq + 1):  # noqa: B020
        if entry.seq != seq:
            message = f"Entry {entry.seq} stands where entry {seq} should."
            yield Finding(seq, "bad-sequence", message)
            return
        hash = next_hash(hash, entry_digest(entry.body, entry.audience, entry.sealed))
        if entry.hash != hash:
            message = f"The entry was changed: it gives the hash {entry.hash}, but has {hash}."
            yield Finding(seq, "bad-hash", message)
            return


def check_components(record: Record) -> Iterator[Finding]:
    found, named = digest(record.components).hex(), record.created.components
    if found != named:
        message = f"The map, counters or tables were changed: their digest is {found}, not {named}."
        yield Finding(1, "bad-components", message)


def check_attachments(record: Record) -> Iterator[Finding]:
    named = attached(record.entries)
    for hash, content in record.attachments.items():
        if hash not in named or sha256(content).hexdigest() != hash:
            message = f"The attachment {hash[:64]} was changed, or no move has it."
            yield Finding(named.get(hash), "bad-attachment", message)
    for hash in sorted(named.keys() - record.attachments.keys()):
        yield doubt(
            named[hash], "no-attachment", "The move's file is not in this copy of the record."
        )


def check_signature(record: Record, id: str, key: str, trusted: str | None) -> Iterator[Finding]:
    """`id` and `key` are those that its first entry names."""
    last, receipt = record.entries[-1], record.receipt
    if (receipt.game, receipt.seq, receipt.hash) != (id, last.seq, last.hash):
        message = (
            f"The closing receipt is for entry {receipt.seq} of {receipt.game}, hash "
            f"{receipt.hash}. The file ends with entry {last.seq} of {id}, hash {last.hash}."
        )
        yield Finding(last.seq, "bad-receipt", message)
    elif not receipt.signed_by(key):
        yield Finding(last.seq, "bad-signature", "The record's own key did not sign its receipt.")
    if trusted is not None and trusted != key:
        yield Finding(1, "other-key", f"The record is under the key {key}, not under {trusted}.")


def check_receipt(record: Record, id: str, key: str, receipt: Receipt) -> Iterator[Finding]:
    """Hold a record against a receipt that someone kept."""
    seq = receipt.seq
    if receipt.game != id:
        message = f"The receipt is for game {receipt.game}; this record is game {id}."
        yield Finding(None, "other-game", message)
    elif seq < 1 or not receipt.signed_by(key):
        message = "This record's key did not sign the receipt: one of the two is not genuine."
        yield Finding(seq, "receipt-key", message)
    elif seq > len(record.entries):
        message = f"The record ends at entry {len(record.entries)}, before the receipt's {seq}."
        yield doubt(seq, "incomplete", message)
    elif (found := record.entries[seq - 1].hash) != receipt.hash:
        message = (
            f"The log was changed at or before this entry: its hash is {found}, "
            f"and the service signed {receipt.hash}."
        )
        yield Finding(seq, "receipt-mismatch", message)
