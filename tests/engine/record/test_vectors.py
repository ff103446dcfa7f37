"""The vectors hold for the engine, and for a verifier that shares no code with it."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from rfc8785 import dumps

from engine.record.file import read_record
from engine.record.signatures import holds
from engine.table.verify.verdict import verify
from reports.tournament.enclosures import verify as second_verifier

VECTORS = {}
for name in "record", "witness":
    VECTORS |= json.loads((Path(__file__).parents[1] / f"{name}-vectors.json").read_text())


@pytest.mark.parametrize(
    ("name", "doubts"), [("finished", []), ("sound", []), ("witness_lost", ["no-closing-share"])]
)
def test_both_verifiers_find_the_same(name, doubts):
    assert list(second_verifier.check_record(VECTORS[name])) == doubts
    record = read_record("\n".join(map(json.dumps, VECTORS[name])).encode())
    assert [each.code for each in verify(record, {}).findings] == ["unknown-title", *doubts]


def test_the_worked_statement_request_and_share():
    def sign(signer, message):
        key = bytes.fromhex(VECTORS["private_keys"][signer])
        return Ed25519PrivateKey.from_private_bytes(key).sign(message).hex()

    bodies = [line["body"] for line in VECTORS["sound"][2:-1]]
    signed, share = (next(b[f] for b in bodies if f in b) for f in ("signed", "share"))
    assert sign("anna", VECTORS["first_statement"].encode()) == signed["signature"]
    terms = dict(VECTORS["first_request"])
    signature = terms.pop("signature")
    assert sign("host", dumps(terms | {"format": "hexlog-share-request"})) == signature
    assert sign("witness", dumps(terms | {"format": "hexlog-share"})) == share


@pytest.mark.parametrize("case", VECTORS["signatures"], ids=lambda case: case["case"])
def test_the_signatures_that_a_lax_library_might_take(case):
    assert holds(case["key"], case["signature"], case["message"]) == case["holds"]


@pytest.mark.parametrize(
    ("check", "field", "change"),
    [
        ("check_signatures", "signed", lambda old: old | {"index": old["index"] + 1}),
        ("check_shares", "for", lambda old: old - 1),
        ("check_dice", "share", lambda old: old[::-1]),
    ],
)
def test_the_second_verifier_can_fail(check, field, change):
    entries = deepcopy(VECTORS["sound"][1:-1])
    bodies = [entry["body"] for entry in entries]
    for body in (each for each in bodies[1:] if field in each):
        body[field] = change(body[field])
    with pytest.raises(second_verifier.Fault):
        list(getattr(second_verifier, check)(bodies[0], entries) or ())
