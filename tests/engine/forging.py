"""What a forger can do: change entries, then chain and sign the whole record again."""

from copy import deepcopy

from engine.record.chain import GENESIS, entry_digest, next_hash
from engine.record.entries import Entry
from engine.record.file import Record
from engine.record.receipts import Receipt
from engine.record.signatures import Signer

FORGER = Signer(b"f" * 32)


def forged(record, change):
    """`change` edits a list of entries, whose bodies are its own to change."""
    entries = deepcopy(record.entries)
    change(entries)
    entries[0].body["key"] = FORGER.key
    chain, hash = [], GENESIS
    for seq, old in enumerate(entries, 1):
        hash = next_hash(hash, entry_digest(old.body, old.audience, old.sealed))
        chain.append(
            Entry(seq=seq, audience=old.audience, body=old.body, sealed=old.sealed, hash=hash)
        )
    return Record(
        record.components, chain, Receipt.issue(FORGER, record.created.game, len(chain), hash)
    )


def first(entries, kind, type=None):
    """The first entry of a kind, and for a command or a fact of a type."""
    return next(e for e in entries if e.kind == kind and (not type or e.body[kind]["type"] == type))
