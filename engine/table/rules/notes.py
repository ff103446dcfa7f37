"""What a note may be about, and when it can be secret."""

from engine.table.core.commands import Note
from engine.table.core.state import Table
from engine.table.core.types import Refusal

RULE = "notes"


def check(table: Table, note: Note) -> None:
    if note.turn is not None and note.seq is not None:
        raise Refusal(RULE, "A note is about a turn or an entry. Name one of them.")
    if note.seq is not None and note.seq > table.seq:
        raise Refusal(RULE, f"The log ends at entry {table.seq}; name one up to that.")
    if note.secret and table.result:
        message = "The game is over, and nothing is secret any more. Send it as an open note."
        raise Refusal(RULE, message, "game-over")
    if note.secret and table.pending:
        # Nobody could tell it from a sealed move, which the log may not take here.
        message = "A roll waits for the witness. Send the secret note once it is made."
        raise Refusal("witness", message, "roll-pending")
