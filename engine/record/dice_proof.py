"""Recompute every roll of a record."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from engine.record.dice import face, mix, secret_key
from engine.record.entries import (
    Commitment,
    Created,
    Entry,
    Joined,
    NewDice,
    Opened,
    Roll,
    Share,
    read_body,
)
from engine.record.findings import Finding, doubt


@dataclass
class _Dice:
    """One commitment and what has been rolled under it."""

    commitment: Commitment
    link: str
    seeds: dict[str, str] = field(default_factory=dict)
    #: Of the seeds, once all are in.
    mix: bytes = b""
    rolls: int = 0
    #: Each with its entry and its share.
    secret_rolls: list[tuple[int, Roll, bytes]] = field(default_factory=list)
    opened: bool = False


def check_dice(created: Created, entries: list[Entry]) -> Iterator[Finding]:
    all_dice = [_Dice(created.dice, created.dice.open)]
    sealed: list[int] = []
    #: Two only where a witness has been dismissed, and a sealed entry may be a new command.
    shares = {b""}
    witnessed, playing = created.witness is not None, set(created.sides)
    for entry in entries:
        if (body := entry.body) is None:
            sealed.append(entry.seq)
            if not witnessed:
                shares.add(b"")
            continue
        if (kind := body["kind"]) == "fact":
            if (type := (fact := body["fact"]).get("type")) == "left":
                playing.discard(str(fact.get("side")))
            elif type == "witness-set" and created.witness:
                witnessed = fact.get("witness") is not None
            elif type == "bid-shown" and sealed:
                yield _left_sealed(sealed[0], entry.seq, "the bids")
                return
            continue
        if kind != "roll":
            shares = {b""}
        if kind == "command":
            continue
        dice = all_dice[-1]
        match read_body(entry):
            case Roll() as roll:
                if problem := _bad_roll(playing, dice, entry, roll, shares):
                    yield Finding(entry.seq, "bad-roll", problem)
                    return
            case Joined(side=side, seed=seed):
                dice.seeds.setdefault(side, seed)
                dice.mix = mix(created.game, dice.seeds)
            case NewDice(dice=commitment):
                all_dice.append(_Dice(commitment, commitment.open))
            case Share() as given:
                shares = {bytes.fromhex(given.share)}
            case Opened(secrets=secrets):
                if sealed:
                    yield _left_sealed(sealed[0], entry.seq, "the game")
                    return
                yield from _open(all_dice, entry.seq, secrets)
    if sealed:
        message = f"{len(sealed)} entries are sealed, from this one on, until the game is opened."
        yield doubt(sealed[0], "sealed", message)
    if hidden := [seq for dice in all_dice if not dice.opened for seq, *_ in dice.secret_rolls]:
        message = f"{len(hidden)} hidden draws cannot be recomputed until the game is opened."
        yield doubt(hidden[0], "hidden-draws", message)


def _left_sealed(seq: int, opener: int, what: str) -> Finding:
    message = f"The entry is still sealed, though entry {opener} opens {what}."
    return Finding(seq, "left-sealed", message)


def _bad_roll(
    playing: set[str], dice: _Dice, entry: Entry, roll: Roll, shares: set[bytes]
) -> str | None:
    if dice.opened:
        return "The roll was made after its dice were opened."
    if not playing <= dice.seeds.keys():
        return "The roll was made before every side had given a seed."
    if not roll.low <= roll.value <= roll.high:
        return f"The roll shows {roll.value} on a die from {roll.low} to {roll.high}."
    if (roll.link is None) != (entry.audience is not None):
        return "A public roll must show its link, and a hidden draw must not."
    if roll.link is None:
        dice.secret_rolls.append((entry.seq, roll, max(shares)))
        return None
    dice.rolls += 1
    link = bytes.fromhex(roll.link)
    if roll.n == dice.rolls and sha256(link).hexdigest() != dice.link:
        return "The roll's link is not the next in the chain that the service committed to."
    dice.link = roll.link
    for share in sorted(shares):
        if not (problem := _miscounted(roll, dice.rolls, link, dice.mix + share)):
            break
    return problem


def _miscounted(roll: Roll, n: int, key: bytes, mixed: bytes) -> str | None:
    if roll.n != n:
        return f"This is roll {roll.n}, where roll {n} was due."
    value = face(key, mixed, roll.low, roll.high)
    return None if value == roll.value else f"The roll shows {roll.value}; it should be {value}."


def _open(all_dice: list[_Dice], seq: int, secrets: list[str]) -> Iterator[Finding]:
    shown = [sha256(bytes.fromhex(secret)).hexdigest() for secret in secrets]
    if shown != [dice.commitment.sealed for dice in all_dice]:
        yield Finding(seq, "bad-secret", "These are not the secrets that the service committed to.")
        return
    for dice, secret in zip(all_dice, secrets, strict=True):
        dice.opened = True
        for n, (at, roll, share) in enumerate(dice.secret_rolls, 1):
            key = secret_key(bytes.fromhex(secret), n)
            if problem := _miscounted(roll, n, key, dice.mix + share):
                yield Finding(at, "bad-roll", problem)
                return
