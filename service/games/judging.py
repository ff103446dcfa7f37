"""What a judge asks of a stored game. Each caller gets it from their own view."""

import logging
import time
from typing import Any

import msgspec

from engine.record.canon import Json
from engine.record.file import Record
from engine.record.findings import Finding
from engine.table.cases.from_record import case_of
from engine.table.game import EVERYTHING, Game, Reader
from engine.table.narration.dice_stats import DiceStatistics, dice_statistics
from engine.table.narration.explanation import Explanation, entries_of, explain
from engine.table.verify.trust import authorship, trust
from engine.table.verify.verdict import Verdict, verify
from service.errors import NotFound
from service.games.access import admit
from service.games.repository import GameRepository
from service.responses import Card, DisputeFile, Statement
from service.store import Store
from service.store.logs import DAMAGED

_PLEAS = ("dispute", "answer-dispute")


class Judging:
    def __init__(self, store: Store, repository: GameRepository) -> None:
        self._store = store
        self._repository = repository

    def explain(self, id: str, player: str | None, seq: int, combat: bool = False) -> Explanation:
        return explain(self._repository.titles, self._record(id, player), seq, combat)

    def case(self, id: str, player: str | None, seq: int) -> str:
        return case_of(self._repository.titles, self._record(id, player), seq)

    def dice(self, id: str, player: str | None) -> DiceStatistics:
        return dice_statistics(self._repository.titles, self._record(id, player))

    def audit(self, id: str, player: str | None) -> Json:
        with self._repository.open(id) as game:
            if found := self._audit(game, admit(game, player)):
                return found
        hint = f"Ask with POST /v1/games/{id}/audits."
        raise NotFound("no-audit", "This game has not been audited for you yet.", hint)

    def audit_view(self, id: str, reader: Reader) -> Verdict:
        """Of what one reader may read, since a finding can quote an entry."""
        try:
            game = self._repository.without_rules(self._store.logs.read(id))
            record = self._repository.record(game, reader, attachments=True)
        except DAMAGED as error:
            verdict, message = (
                Verdict(entries=0),
                f"The log cannot be read ({type(error).__name__}).",
            )
            verdict.add("format", [Finding(None, "unreadable", message)])
            return verdict.concluded()
        return verify(record, self._repository.titles)

    def audit_all(self, id: str) -> Verdict:
        """Of every entry, for the judge and the operator. The verdict is kept with the game."""
        began, verdict = time.time(), self.audit_view(id, EVERYTHING)
        # By time, since a log that has been damaged may well be shorter.
        self._store.audits.put(id, "all", began, msgspec.json.encode(verdict))
        if verdict.verdict == "unsound":
            logging.getLogger(__name__).error("Game %s is unsound; see its audit.", id)
        return verdict

    def dispute(self, id: str, player: str) -> DisputeFile:
        with self._repository.open(id) as game:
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
            entries = game.readable(game.entries(), reader)
            disputed = entries_of(game.title, entries, card.dispute.against)[0]
            return DisputeFile(
                dispute=card.dispute,
                statements=statements,
                audit=self._audit(game, reader),
                time=card.time,
                deliveries=own,
                authorship=authorship(entries, disputed),
                trust=trust(entries).sentences,
            )

    def _audit(self, game: Game[Any], reader: str) -> Json | None:
        """It read every entry, so it is the judge's alone until the game has ended."""
        stored = self._store.audits.get(game.table.created.game, "all")
        if stored is None or not (reader == EVERYTHING or game.table.result):
            return None
        return msgspec.json.decode(stored, type=Json)

    def _record(self, id: str, player: str | None) -> Record:
        with self._repository.open(id) as game:
            return self._repository.record(game, admit(game, player))
