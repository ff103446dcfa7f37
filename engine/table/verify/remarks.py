"""What is no fault in a record, but that nobody who relies on it should miss."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.record.canon import Json
from engine.record.entries import Entry


class Remark(Struct, frozen=True):
    seq: int
    code: str
    message: str


def ruling_words(ruling: Json) -> str:
    """As it is typed, but for its reasons. A forged one may lack any field."""
    if (witness := ruling.get("witness")) and isinstance(witness, dict):
        ruling = ruling | {"witness": f"{witness.get('url')} key {witness.get('key')}"}
    form = {
        "rewind": "rewind {seq}",
        "resume": "resume {seq}",
        "correct": "correct {subject} {setting} {value}",
        "replace-player": "replace-player {side} with {player}",
        "appoint-judge": "appoint-judge {player}",
        "replace-key": "replace-key {player}",
        "set-witness": "set-witness {witness}" if ruling.get("witness") else "set-witness none",
        "award": "award to {winner}" if ruling.get("winner") else "award draw",
    }.get(str(ruling.get("type")), "{type}") + " key {key}" * bool(ruling.get("key"))
    return form.format_map(defaultdict(str, {k: v for k, v in ruling.items() if v})).strip()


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
