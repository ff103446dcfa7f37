"""What is no fault in a record, but that nobody who relies on it should miss."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from engine.record.canon import Json
from engine.record.entries import Entry


class Remark(Struct, frozen=True):
    seq: int
    code: str
    message: str


def ruling_words(
    ruling: Json, name: Callable[[Any], str] = str, key: Callable[[Any], str] = str
) -> str:
    """With a side's `name` and a `key` as they are to be shown. A forged one may lack any field."""
    fields: dict[str, Any] = defaultdict(str, {k: v for k, v in ruling.items() if v})
    if isinstance(witness := fields["witness"], dict):
        fields |= {"witness": witness.get("url"), "key": witness.get("key")}
    for side in fields.keys() & {"side", "winner"}:
        fields[side] = name(fields[side])
    form = {
        "dismiss": "dismiss the dispute",
        "rewind": "rewind to before entry {seq}",
        "resume": "resume the game" + " from before entry {seq}" * bool(fields["seq"]),
        "correct": "correct the {setting} of {subject} to {value}",
        "replace-player": "give the seat of {side} to {player}",
        "appoint-judge": "appoint {player} as judge",
        "replace-key": "replace the lost key of {player}",
        "set-witness": "make {witness} the witness" if witness else "play on with no witness",
        "award": "award the game to {winner}" if fields["winner"] else "award a draw",
    }.get(str(fields["type"]), "{type}")
    keyed = f", with the key {key(fields['key'])}" if fields["key"] else ""
    return form.format_map(fields) + keyed


def remarks(entries: Iterable[Entry]) -> Iterator[Remark]:
    """For well-formed entries. It needs no title's code."""
    last: Json = {}
    for entry in entries:
        if (body := entry.body) is None:
            continue
        if (kind := body["kind"]) == "fact" and body["fact"].get("type") == "ruled" and last:
            who = "The players agreed" if last.get("side") else f"The judge, {last['by']}, ruled"
            ruling = last["command"]
            message = f"{who}: {ruling_words(ruling)}. Reasons: {ruling.get('reasons')}"
            yield Remark(entry.seq - 1, "ruling", message)
        elif kind == "dice":
            message = f"The service committed to new dice: {body['reason']}"
            yield Remark(entry.seq, "new-dice", message)
        elif kind == "command":
            last, command = body, body["command"]
            if command.get("type") == "judge-assigned":
                message = f"The tournament made {command.get('player')} the judge."
                yield Remark(entry.seq, "judge-assigned", message)
            elif body.get("via") == "operator":
                message = f"The operator gave {command.get('player')} a new token."
                yield Remark(entry.seq, "token-reissued", message)
            elif command.get("type") == "new-key":
                how = "signed by the old one" if "signed" in body else "on the host's word"
                yield Remark(entry.seq, "new-key", f"{body['by']} took a new key, {how}.")
            elif command.get("type") == "accept-take-back" and body.get("final"):
                message = f"All play from entry {command.get('seq')} was taken back by consent."
                yield Remark(entry.seq, "take-back", message)
