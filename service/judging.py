"""What a judge asks of a stored game. Each caller gets it from their own view."""

from typing import Any

import msgspec

from engine.record.canon import Json
from engine.record.file import Record
from engine.table.excerpts import case_of
from engine.table.explanation import Explanation, explain
from engine.table.game import EVERYTHING, Game
from engine.table.luck import DiceStatistics, dice_statistics
from service.access import admit
from service.errors import NotFound
from service.shelf import Shelf
from service.store import Store
from service.views import Card, DisputeFile, Statement

_PLEAS = ("dispute", "answer-dispute")


class Judging:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store = store
        self._shelf = shelf

    def explain(self, id: str, player: str | None, seq: int) -> Explanation:
        return explain(self._shelf.titles, self._record(id, player), seq)

    def case(self, id: str, player: str | None, seq: int) -> str:
        return case_of(self._shelf.titles, self._record(id, player), seq)

    def dice(self, id: str, player: str | None) -> DiceStatistics:
        return dice_statistics(self._shelf.titles, self._record(id, player))

    def audit(self, id: str, player: str | None) -> Json:
        with self._shelf.borrow(id) as game:
            if found := self._audit(game, admit(game, player)):
                return found
        message = f"No worker has audited this game for you. Ask with POST /v1/games/{id}/audits."
        raise NotFound("no-audit", message)

    def dispute(self, id: str, player: str) -> DisputeFile:
        with self._shelf.borrow(id) as game:
            reader, card = admit(game, player), Card.of(game)
            if card.dispute is None:
                raise NotFound("no-dispute", "No dispute is open in this game.")
            bodies = (
                (e.seq, e.body) for e in game.entries(card.dispute.seq - 1) if e.kind == "command"
            )
            statements = [
                Statement(seq, body["by"], body["side"], body["at"], body["command"]["text"])
                for seq, body in bodies
                if body and body["command"]["type"] in _PLEAS
            ]
            deliveries = self._store.deliveries.of(id)
            own = [each for each in deliveries if reader == EVERYTHING or each.player == player]
            return DisputeFile(card.dispute, statements, self._audit(game, reader), card.time, own)

    def _audit(self, game: Game[Any], reader: str) -> Json | None:
        """It read every entry, so it is the judge's alone until the game has ended."""
        stored = self._store.audits.get(game.table.created.game, "all")
        if stored is None or not (reader == EVERYTHING or game.table.result):
            return None
        return msgspec.json.decode(stored, type=Json)

    def _record(self, id: str, player: str | None) -> Record:
        with self._shelf.borrow(id) as game:
            return self._shelf.record(game, admit(game, player))
