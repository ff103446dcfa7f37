"""Check this archive by record-format.md, with nothing but Python and the package `cryptography`.

It exits with 0 if all holds, with 1 at a fault, and with 3 if it found none but could not confirm
everything, as in a game that is not over. It knows no game's rules.
"""

import base64
import hmac
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

Json = dict[str, Any]
raw = bytes.fromhex
#: A check raises a Fault, and yields what it cannot confirm.
Doubts = Iterator[str]

WHILE_PENDING = {"note", "new-key", "replace-key", "set-witness", "token-reissued"}
KEY_CHANGES = {"new-key", "replace-key", "replace-player", "appoint-judge"}
#: Commands that are never automatic, and that the rules never make out of another.
NO_MOVES = {
    *("resign", "cancel", "claim", "holiday", "give-time", "standing", "note", *KEY_CHANGES),
    *("take-back", "offer-take-back", "accept-take-back", "decline-take-back", "set-witness"),
    *("dispute", "answer-dispute", "withdraw-dispute", "dismiss", "rewind", "correct", "award"),
    *("resume", "bid-for-side", "pass-bid", "decline-ruling"),
}
AS_SIGNED = "type", "player", "key", "halves"
CHANGE_NO_VIEW = {
    *("take-back-offered", "take-back-accepted", "take-back-declined", "left", "holiday-taken"),
    *("time-given", "timed-out", "dispute-raised", "dispute-answered", "dispute-closed", "ruled"),
    *("motion-made", "player-replaced", "judge-appointed", "key-set", "witness-set"),
    *("clocks-stopped", "motion-declined"),
}


class Fault(Exception):
    pass


def need(truth: object, otherwise: str, seq: int = 0) -> None:
    if not truth:
        raise Fault(f"entry {seq}: {otherwise}" if seq else otherwise)


def canon(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()


def digest(value: object) -> bytes:
    return sha256(canon(value)).digest()


def holds(key: str | None, signature: str, value: object) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(raw(key or "")).verify(raw(signature), canon(value))
    except (InvalidSignature, ValueError):
        return False
    return True


def read_log(file: Path) -> list[Json]:
    def once_each(pairs: list[tuple[str, Any]]) -> Json:
        need(len(dict(pairs)) == len(pairs), "a key stands twice")
        return dict(pairs)

    lines = file.read_text("utf-8-sig").split("\n")
    return [json.loads(line, object_pairs_hook=once_each) for line in lines if line.strip()]


def check_chain(log: list[Json]) -> None:
    _, *entries, footer = log
    hash, created = bytes(32), entries[0]["body"]
    for seq, entry in enumerate(entries, 1):
        own = digest(entry["body"]) if "body" in entry else raw(entry["sealed"])
        if "audience" in entry or "body" not in entry:
            own = digest({"audience": entry["audience"], "sealed": own.hex()})
        hash = sha256(hash + own).digest()
        need((entry["seq"], entry["hash"]) == (seq, hash.hex()), "it was changed", seq)
    need(footer["receipt"]["seq"] == len(entries), "the last receipt is for another entry")
    check_receipt(log, created["key"], footer["receipt"])


def check_receipt(log: list[Json], key: str, receipt: Json) -> None:
    seq, created = receipt["seq"], log[1]["body"]
    need(seq <= len(log) - 2, f"it ends before entry {seq}, for which there is a receipt")
    said = {"game": created.get("game") or created["tournament"], "seq": seq}
    said |= {"format": "hexlog-receipt", "hash": log[seq]["hash"]}
    need(holds(key, receipt["signature"], said), "its receipt does not hold", seq)


def check_signatures(created: Json, entries: list[Json]) -> Doubts:
    keys, judge = {created["judge"]: created.get("judge_key")}, created["judge"]
    changed, signed_at = dict.fromkeys(created["sides"], 0), dict[str, int]()
    dice_at, started, blind, last, only, sent = 0, False, False, None, None, Json()
    for entry in entries:
        seq, body = entry["seq"], entry.get("body", {})
        match body:
            case {"kind": "dice"}:
                dice_at = seq
            case {"kind": "joined", "player": player}:
                last, keys[player] = None, keys.get(player) or body.get("key")
            case {"fact": {"type": "key-set", "player": player, "key": key}}:
                caused = sent["command"]["type"] in KEY_CHANGES and sent["command"]["key"] == key
                need(caused, "no command calls for this key", seq)
                if sent["command"]["type"] == "replace-key" and sent["by"] != judge:
                    yield "key-replaced"
                keys[player] = key
            case {"fact": {"type": "judge-appointed", "player": player}}:
                unsigned = created.get("tournament") and not (
                    created.get("signed") or keys.get(judge)
                )
                need(sent["by"] or unsigned, "no ruling names this judge", seq)
                judge = player
            case {"fact": {"type": "answered" | "bid-sealed", "side": side}}:
                changed[side] = seq
            case {"fact": {"type": type}} if type not in CHANGE_NO_VIEW and not blind:
                changed |= dict.fromkeys(only or entry.get("audience", changed), seq)
            case {"kind": "command", "by": by, "command": command, "signed": signed}:
                after, batch, index = signed["after"], signed["batch"], signed["index"]
                statement = {"format": "hexlog-command", "game": created["game"], "after": after}
                statement |= {"head": entries[after - 1]["hash"], "batch": batch, "index": index}
                statement["command"] = asked = signed.get("sent", command)
                if NO_MOVES & {command["type"], asked["type"]}:
                    same = all(asked.get(n) == command.get(n) for n in AS_SIGNED)
                    need(same, "it is not the command that was signed", seq)
                own = command["type"] == "replace-key" and command["player"] == by and not judge
                usable = keys.get(by), command["key"] if own else None
                good = any(holds(key, signed["signature"], statement) for key in usable)
                need(good, "its signature does not hold", seq)
                view = changed[body["side"]] if "side" in body else max(changed.values())
                fresh = after >= max(dice_at, signed_at.get(by, 0), view)
                follows = last == (by, after, batch, index - 1) or blind
                need(follows if index else fresh, "it was signed for another place", seq)
                last, signed_at[by] = (by, after, batch, index), seq
            case {"kind": "command", "by": by, "command": command} if (
                "via" not in body or command["type"] in NO_MOVES
            ):
                grave = keys.get(by) and (command["type"] == "new-key" or "reasons" in command)
                declined = command["type"] == "cancel" and not keys.get(by) and not started
                need(not grave and (declined or not created.get("signed")), "it is unsigned", seq)
                last = None
        blind |= not body
        if body.get("kind") == "command":
            sent, started = body, started or body.get("via") == "start"
            only = None if body.get("final") else entry.get("audience")


def check_dice(created: Json, entries: list[Json]) -> None:
    bodies = [entry.get("body", {}) for entry in entries]
    opened: list[list[str]] = [[], *(body["secrets"] for body in bodies if "secrets" in body)]
    secrets = iter(opened[-1])
    for seq, body in enumerate(bodies, 1):
        if (kind := body.get("kind")) not in ("roll", "fact", None):
            share = raw(body.get("share", ""))
        if kind in ("created", "dice"):
            secret, link, seeds = raw(next(secrets, "")), body["dice"]["open"], Json()
            made = {True: 0, False: 0}
            sealed = not secret or sha256(secret).hexdigest() == body["dice"]["sealed"]
            need(sealed, "the secret that was opened is not this one", seq)
        elif kind == "joined":
            need(body["side"] in seeds or made == {True: 0, False: 0}, "a late seed", seq)
            seeds.setdefault(body["side"], body["seed"])
        elif kind == "roll" and ("link" in body or secret):
            made["link" in body] += 1
            need(body["n"] == made["link" in body], "a roll was dropped or repeated", seq)
            key = hmac.digest(secret, b"%d" % body["n"], "sha256")
            if "link" in body:
                need(sha256(key := raw(body["link"])).hexdigest() == link, "a false link", seq)
                link = body["link"]
            mix = digest({"game": created["game"], "seeds": seeds})
            number = int.from_bytes(hmac.digest(key, mix + share, "sha256"), "big")
            value = body["low"] + number % (body["high"] - body["low"] + 1)
            need(body["value"] == value, f"the roll should be {value}", seq)


def check_shares(created: Json, entries: list[Json]) -> Doubts:
    witness, n, pending, its_outcome = created.get("witness"), 0, 0, False
    owed: list[tuple[int, Json | None]] = []

    def settles(body: Json, seq: int, giver: Json | None) -> bool:
        if seq != body["for"] or giver is None or body["kind"] == "unwitnessed":
            return bool(seq == body["for"] and giver is None and body["kind"] == "unwitnessed")
        terms = {"key": created["key"], "game": created["game"], "n": body["n"]}
        terms |= {"hash": entries[seq - 1]["hash"], "format": "hexlog-share"}
        return holds(giver["key"], body["share"], terms)

    def unsettled(items: list[tuple[int, Json | None]]) -> list[str]:
        return ["no-closing-share" for seq, _ in items if "rolls" not in entries[seq - 1]["body"]]

    for seq, body in enumerate((entry.get("body", {}) for entry in entries), 1):
        if witness and not body:
            return  # It may be a command that waited for a share.
        match body:
            case {"kind": "roll"}:
                need(its_outcome or not witness, "the roll has no share", seq)
            case {"fact": {"type": "witness-set", "witness": new}}:
                ruling = max(e["seq"] for e in entries[:seq] if "command" in e.get("body", {}))
                need(
                    entries[ruling - 1]["body"]["command"]["type"] == "set-witness", "no cause", seq
                )
                owed += [(ruling, witness)] * bool(witness) + [(pending, new)] * bool(pending)
                witness = new
            case {"kind": "share" | "unwitnessed", "for": covered}:
                places = [place for place, item in enumerate(owed) if settles(body, *item)]
                need(places, "the share does not hold", seq)
                yield from unsettled(struck := owed[: places[0]])
                if its_outcome := covered == pending:
                    pending = 0
                yield from ("witness-passed-over" for item in struck if item[0] == pending)
                owed = [item for item in owed[places[0] :] if item[0] != covered]
                if "n" in body:
                    need(body["n"] > n, "the share's number was used before", seq)
                    yield from ["share-gap"] * (body["n"] > n + 1)
                    n = body["n"]
            case {"kind": kind} if kind != "fact":
                its_outcome, allowed = False, body.get("command", {}).get("type") in WHILE_PENDING
                need(allowed or not pending, "play goes on while a roll waits", seq)
                if "rolls" in body:
                    need(witness, "there is no witness to wait for", seq)
                    pending = seq
                owed += [(seq, witness)] * bool(witness and (pending == seq or kind == "opened"))
    yield from ["roll-pending"] * bool(pending) + unsettled(owed)


def opens(body: Json) -> bool:
    return "secrets" in body or body.get("fact", {}).get("type") == "bid-shown"


def check_record(log: list[Json]) -> Doubts:
    check_chain(log)
    header, *entries, _ = log
    created = entries[0]["body"]
    need(digest(header["components"]).hex() == created["components"], "other components")
    for hash, text in header.get("attachments", {}).items():
        need(sha256(base64.b64decode(text)).hexdigest() == hash, "an attached file was changed")
    opened = max([0, *(entry["seq"] for entry in entries if opens(entry.get("body", {})))])
    sealed = [entry["seq"] for entry in entries if "body" not in entry]
    need(all(seq > opened for seq in sealed), "an entry is sealed after the game was opened")
    yield from ["sealed"] * bool(sealed)
    yield from check_signatures(created, entries)
    check_dice(created, entries)
    yield from check_shares(created, entries)


def check_pdf(file: Path, key: str) -> Doubts:
    content, blank = file.read_bytes(), b"0" * 128
    field = re.search(rb"\n/HexlogSignature \(([0-9a-f]{128})\)", content)
    if field is None or field[1] == blank:
        yield "unsigned-pages"
        return
    said = {"format": "hexlog-pdf", "hash": sha256(content.replace(field[1], blank)).hexdigest()}
    need(holds(key, field[1].decode(), said), f"{file.name} was altered after it was signed")


def check_bag(data: Path) -> None:
    listed = set()
    for manifest in "manifest-sha256.txt", "tagmanifest-sha256.txt":
        for line in (data.parent / manifest).read_text("utf-8").splitlines():
            hash, name = line.split(maxsplit=1)
            listed.add(file := data.parent / name)
            need(sha256(file.read_bytes()).hexdigest() == hash, f"{name} was changed")
    for file in data.rglob("*"):
        litter = re.search(r"/\.|/Thumbs\.db|/desktop\.ini|\.pyc$", f"/{file.name}")
        need(file in listed or file.is_dir() or litter, f"{file.name} is not in the manifest")


def check_game(data: Path, id: str, key: str, bodies: list[Json]) -> Doubts:
    log = read_log(data / "games" / f"{id}.hexlog.jsonl")
    yield from check_record(log)
    need((log[1]["body"]["game"], log[1]["body"]["key"]) == (id, key), "it is another game")
    for body in (each for each in bodies if each.get("receipt", {}).get("game") == id):
        check_receipt(log, key, body["receipt"])
    yield from check_pdf(data / "games" / f"{id}.pdf", key)


def check_tournament(data: Path, games: dict[str, Callable[[], Doubts]]) -> Doubts:
    check_chain(log := read_log(data / "tournament.hexlog.jsonl"))
    bodies, key = [entry["body"] for entry in log[1:-1]], log[1]["body"]["key"]
    print("The key's fingerprint:", *re.findall("....", sha256(raw(key)).hexdigest()[:20]))
    rounds = {body["round"]: body["matches"] for body in bodies if "matches" in body}
    for match in (match for matches in rounds.values() for match in matches):  # As last paired.
        for id in (fixture["game"] for fixture in match.get("games", ())):
            games[f"Game {id}"] = partial(check_game, data, id, key, bodies)
    yield from check_pdf(data / "book.pdf", key)


def outcome(name: str, check: Callable[[], Doubts | None]) -> int:
    try:
        doubts = sorted(set(check() or ()))
    except (Fault, OSError, LookupError, TypeError, ValueError) as error:
        print(ascii(f"{name}: FAULT, {error if isinstance(error, Fault) else repr(error)}")[1:-1])
        return 1
    print(f"{name}: no fault" + f", but unconfirmed: {', '.join(doubts)}" * bool(doubts))
    return 3 if doubts else 0


def main() -> int:
    data, games = Path(__file__).resolve().parent, dict[str, Callable[[], Doubts]]()
    found = {outcome("The bag", partial(check_bag, data))}
    found |= {outcome("The tournament", partial(check_tournament, data, games))}
    found |= {outcome(name, check) for name, check in games.items()}
    status = 1 if 1 in found else max(found)
    print({0: "All that was checked holds.", 1: "UNSOUND.", 3: "Unconfirmed."}[status])
    return status


if __name__ == "__main__":
    sys.exit(main())
