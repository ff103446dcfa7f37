"""What is no fault in a record, but that nobody who relies on it should miss."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.record.canon import Json
from engine.record.entries import Commanded, Entry, NewDice, read_body
from engine.table.game import fact_of


class Remark(Struct, frozen=True):
    seq: int
    code: str
    message: str


def ruling_words(ruling: Json) -> str:
    """As it is typed, but for its reasons. A forged one may lack any field."""
    form = {
        "rewind": "rewind {seq}",
        "resume": "resume {seq}",
        "correct": "correct {subject} {setting} {value}",
        "replace-player": "replace-player {side} with {player}",
        "appoint-judge": "appoint-judge {player}",
        "award": "award to {winner}" if ruling.get("winner") else "award draw",
    }.get(str(ruling.get("type")), "{type}")
    return form.format_map(defaultdict(str, {k: v for k, v in ruling.items() if v})).strip()


def remarks(entries: Iterable[Entry]) -> Iterator[Remark]:
    """For well-formed entries. It needs no title's code."""
    last: Commanded | None = None
    for entry in entries:
        if (fact_of(entry) or {}).get("type") == "ruled" and last:
            who = "The players agreed" if last.side else f"The judge, {last.by}, ruled"
            message = f"{who}: {ruling_words(last.command)}. Reasons: {last.command.get('reasons')}"
            yield Remark(entry.seq - 1, "ruling", message)
        match read_body(entry) if entry.kind in ("command", "dice") else None:
            case NewDice(reason=reason):
                yield Remark(entry.seq, "new-dice", f"The service committed to new dice: {reason}")
            case Commanded() as last if last.via == "operator":
                message = f"The operator gave {last.command.get('player')} a new token."
                yield Remark(entry.seq, "token-reissued", message)
            case Commanded() as last if (
                last.command.get("type") == "accept-take-back" and last.final
            ):
                message = (
                    f"All play from entry {last.command.get('seq')} was taken back by consent."
                )
                yield Remark(entry.seq, "take-back", message)
