"""docs/record-format.md, followed with none of hexlog's code, for a record with nothing sealed.

A fault is an AssertionError. It leaves out what needs a title's rules.
"""

import hmac
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from rfc8785 import dumps as canon

raw = bytes.fromhex
WHILE_PENDING = {"note", "new-key", "replace-key", "set-witness", "token-reissued"}
CHANGE_NO_VIEW = {
    *("take-back-offered", "take-back-accepted", "take-back-declined", "left", "holiday-taken"),
    *("time-given", "timed-out", "dispute-raised", "dispute-answered", "dispute-closed", "ruled"),
    *("motion-made", "player-replaced", "judge-appointed", "key-set", "witness-set"),
}


def digest(value):
    return sha256(canon(value)).digest()


def holds(key, signature, value):
    try:
        Ed25519PublicKey.from_public_bytes(raw(key)).verify(raw(signature), canon(value))
    except InvalidSignature:
        return False
    return True


def check(lines):
    """Returns what is unconfirmed."""
    header, *entries, footer = lines
    created = entries[0]["body"]
    assert header["version"] == (2 if "witness" in created else 1)
    assert digest(header["components"]).hex() == created["components"]
    check_chain(created, entries, footer["receipt"])
    check_signatures(created, entries)
    check_dice(created, [entry["body"] for entry in entries])
    return list(check_shares(created, entries))


def check_chain(created, entries, receipt):
    hash = bytes(32)
    for seq, entry in enumerate(entries, 1):
        own = digest(entry["body"])
        if "audience" in entry:
            own = digest({"audience": entry["audience"], "sealed": own.hex()})
        hash = sha256(hash + own).digest()
        assert (entry["seq"], entry["hash"]) == (seq, hash.hex())
    said = {"format": "hexlog-receipt", "game": created["game"], "seq": seq, "hash": hash.hex()}
    assert holds(created["key"], receipt["signature"], said)


def check_signatures(created, entries):
    keys = {created["judge"]: created.get("judge_key")}
    changed, signed_at = dict.fromkeys(created["sides"], 0), {}
    dice_at, last, only = 0, None, None
    for entry in entries:
        seq, body = entry["seq"], entry["body"]
        match body:
            case {"kind": "dice"}:
                dice_at = seq
            case {"kind": "joined"}:
                last, _ = None, keys.setdefault(body["player"], body.get("key"))
            case {"fact": {"type": "key-set", "player": player, "key": key}}:
                keys[player] = key
            case {"fact": {"type": "answered", "side": side}}:
                changed[side] = seq
            case {"fact": {"type": type}} if type not in CHANGE_NO_VIEW:
                changed |= dict.fromkeys(only or entry.get("audience", changed), seq)
            case {"kind": "command", "by": by, "signed": signed}:
                after, batch, index = signed["after"], signed["batch"], signed["index"]
                statement = {"format": "hexlog-command", "game": created["game"], "after": after}
                statement |= {"head": entries[after - 1]["hash"], "batch": batch, "index": index}
                statement["command"] = signed.get("sent", body["command"])
                assert holds(keys[by], signed["signature"], statement)
                view = changed[body["side"]] if "side" in body else max(changed.values())
                if index:
                    assert last == (by, after, batch, index - 1)
                else:
                    assert after >= max(dice_at, signed_at.get(by, 0), view)
                last, signed_at[by] = (by, after, batch, index), seq
            case {"kind": "command"} if "via" not in body:
                declined = body["command"]["type"] == "cancel" and body["by"] not in keys
                assert declined or not created.get("signed")
                last = None
        if body["kind"] == "command":
            only = None if body.get("final") else entry.get("audience")


def check_dice(created, bodies):
    secrets = iter([body["secrets"] for body in bodies if body["kind"] == "opened"][-1])
    for body in bodies:
        if body["kind"] != "roll" and body["kind"] != "fact":
            share = raw(body.get("share", ""))
        if body["kind"] in ("created", "dice"):
            secret, link, seeds = raw(next(secrets)), body["dice"]["open"], {}
            made = {True: 0, False: 0}
            assert sha256(secret).hexdigest() == body["dice"]["sealed"]
        elif body["kind"] == "joined":
            seeds.setdefault(body["side"], body["seed"])
        elif body["kind"] == "roll":
            made["link" in body] += 1
            assert body["n"] == made["link" in body]
            key = hmac.digest(secret, b"%d" % body["n"], "sha256")
            if "link" in body:
                key = raw(body["link"])
                assert sha256(key).hexdigest() == link
                link = body["link"]
            mix = digest({"game": created["game"], "seeds": seeds})
            number = int.from_bytes(hmac.digest(key, mix + share, "sha256"), "big")
            assert body["value"] == body["low"] + number % (body["high"] - body["low"] + 1)


def check_shares(created, entries):
    witness, owed, n, pending, its_outcome = created.get("witness"), [], 0, None, False

    def settles(body, seq, giver):
        if seq != body["for"] or giver is None or body["kind"] == "unwitnessed":
            return seq == body["for"] and giver is None and body["kind"] == "unwitnessed"
        terms = {"key": created["key"], "game": created["game"], "n": body["n"]}
        terms |= {"hash": entries[seq - 1]["hash"], "format": "hexlog-share"}
        return holds(giver["key"], body["share"], terms)

    def unsettled(items):
        return ["no-closing-share" for seq, _ in items if "rolls" not in entries[seq - 1]["body"]]

    for seq, body in enumerate((entry["body"] for entry in entries), 1):
        match body:
            case {"kind": "roll"}:
                assert its_outcome or not witness
            case {"fact": {"type": "witness-set", "witness": new}}:
                ruling = max(e["seq"] for e in entries[:seq] if e["body"]["kind"] == "command")
                owed += [(ruling, witness)] * bool(witness) + [(pending, new)] * bool(pending)
                witness = new
            case {"kind": "share" | "unwitnessed", "for": covered}:
                places = [place for place, item in enumerate(owed) if settles(body, *item)]
                assert places
                yield from unsettled(struck := owed[: places[0]])
                if its_outcome := covered == pending:
                    pending = None
                yield from ("witness-passed-over" for item in struck if item[0] == pending)
                owed = [item for item in owed[places[0] :] if item[0] != covered]
                if "n" in body:
                    assert body["n"] > n
                    yield from ["share-gap"] * (body["n"] > n + 1)
                    n = body["n"]
            case {"kind": kind} if kind != "fact":
                its_outcome = False
                assert not pending or body.get("command", {}).get("type") in WHILE_PENDING
                if "rolls" in body:
                    assert witness
                    pending = seq
                owed += [(seq, witness)] * bool(witness and (pending == seq or kind == "opened"))
    yield from ["roll-pending"] * bool(pending) + unsettled(owed)
