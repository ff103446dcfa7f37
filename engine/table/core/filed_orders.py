"""One side's standing orders, and how far play has used them."""

from msgspec import Struct

from engine.record.canon import Json
from engine.table.core.facts import LinesUsed, Skipped


class FiledOrders(Struct):
    command: Json
    #: The kinds of decision that the side has finished since.
    answered: list[str] = []
    #: Whether its decision arose after they were filed, and it has sent no move for it.
    left_to_lists: bool = False
    #: The lines that have been played or skipped, by their place in the command.
    used: list[int] = []
    #: Since the side's last move.
    skipped: list[Skipped] = []

    def note_move(self) -> None:
        """One that the player sent."""
        self.left_to_lists, self.skipped = False, []

    def note_decision(self, before: str | None, now: str | None) -> None:
        if before not in (None, now, *self.answered):
            self.answered.append(before or "")
        self.left_to_lists = now is not None

    def note_lines(self, fact: LinesUsed) -> None:
        self.used += fact.lines
        self.skipped += fact.skipped
