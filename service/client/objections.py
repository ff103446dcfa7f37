"""The reasons for which the client stops."""

from collections.abc import Mapping

from service.client import Trouble
from service.client.home import GameFolder


class HistoryChanged(Trouble):
    code = "history-changed"
    status = 4


class Restored(HistoryChanged):
    """The log says openly that it was put back, and this player has yet to accept that."""

    def __init__(self, message: str, after: int) -> None:
        super().__init__(message)
        #: The last entry that was not lost.
        self.after = after


class FalseWitness(HistoryChanged):
    code = "false-witness"


class Unaccepted(HistoryChanged):
    """It may have an honest cause, so the player decides whether to play on."""

    code = "unaccepted"


def object_to(folder: GameFolder, objections: Mapping[str, str], advice: str = "") -> None:
    """Stop for those that the player has not accepted. Each has a lasting name, and a message."""
    accepted = folder.journal.accepted
    if new := {name: said for name, said in objections.items() if name not in accepted}:
        with folder.changed_journal() as journal:
            journal.shown = list(new)
        accept = f"To accept that and go on: hexlog accept {folder.path.name}"
        lines = "STOP. " + "\n".join(new.values()), accept, advice
        raise Unaccepted("\n".join(lines).strip())


def accept(folder: GameFolder) -> list[str]:
    """Only what the player has been shown."""
    with folder.changed_journal() as journal:
        shown, journal.shown = journal.shown, []
        journal.accepted += shown
    return shown
