"""All that a report tells of a game, gathered in one walk through its record."""

from functools import cached_property

from engine.record.entries import Commanded, NewDice
from engine.record.file import Record
from engine.table.narration.dice_stats import DiceCount
from engine.table.narration.narrator import Moment, Narrator
from engine.table.rules.take_backs import is_move
from engine.table.title.shapes import BaseMap
from engine.titles import TITLES
from reports.backdrop import on_backdrop
from reports.edition import Progress, unwatched
from reports.pdf.abridging import Abridger
from reports.pdf.chapters import Chapter
from reports.pdf.places import Places

#: Commands that are told with the take-backs and rulings, and not in their turn.
_PROCEEDINGS = {
    "take-back",
    "offer-take-back",
    "accept-take-back",
    "decline-take-back",
    "dispute",
    "answer-dispute",
    "withdraw-dispute",
    "decline-ruling",
    "new-key",
}


class Story:
    def __init__(
        self, record: Record, progress: Progress = unwatched, backdrop: bytes | None = None
    ) -> None:
        self.record, self._backdrop = record, backdrop
        self.narrator = narrator = Narrator(TITLES, record)
        self.presentation = narrator.presentation
        self.dice = DiceCount(narrator)
        self.moments: list[Moment] = []
        self.proceedings: list[Moment] = []
        #: The set-up, then each turn. Whatever was taken back is left out.
        self.chapters = [Chapter("Set-up")]
        abridger, side = Abridger(), None
        for moment in narrator:
            side = moment.body.side if isinstance(moment.body, Commanded) else side
            if moment.note:  # Pleas and rulings do not compete with notes for room.
                author = side, _is_proceeding(moment)
                moment = moment._replace(note=abridger.note(author, moment.note))
            self.dice.note(moment)
            self.moments.append(moment)
            if _is_proceeding(moment):
                self.proceedings.append(moment)
            elif moment.told is None or moment.cancelled:
                continue
            elif moment.told.role == "turn":
                self.chapters[-1].close(narrator)
                self.chapters.append(
                    Chapter(moment.told.text, len(self.chapters), moment.entry.seq)
                )
                progress("Replaying the log", moment.entry.seq / len(record.entries))
            else:
                self.chapters[-1].add(narrator, moment, moment.told)
        self.chapters[-1].close(narrator)
        self.table = narrator.game.table

    @cached_property
    def played(self) -> bool:
        """Whether there is more to show than the set-up that every such game has."""
        moves = (each for each in self.moments if each.body is None or is_move(each.entry))
        moved = len(self.chapters) > 2 or any(not each.cancelled for each in moves)
        return self.table.begun and moved

    @cached_property
    def base_map(self) -> BaseMap | None:
        draw = self.presentation.base_map
        return on_backdrop(draw(self.narrator.game.board), self._backdrop) if draw else None

    @cached_property
    def places(self) -> Places:
        """Only for a title with units on a map, like `measure`."""
        assert self.base_map and self.presentation.reporting
        names = self.presentation.reporting.places(self.narrator.game.state)
        return Places(self.base_map.grid, names)

    @property
    def measure(self) -> str:
        assert self.presentation.reporting
        return self.presentation.reporting.measure


def _is_proceeding(moment: Moment) -> bool:
    body = moment.body
    if moment.told is None or not isinstance(body, Commanded):
        return isinstance(body, NewDice)
    command = body.command
    return command["type"] in _PROCEEDINGS or "reasons" in command or body.via == "operator"
