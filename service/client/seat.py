"""One of the player's games: join it, check it, and send orders to it without losing any."""

import secrets
from pathlib import Path
from uuid import uuid4

from msgspec import convert

from engine.record.canon import Json
from engine.record.file import SUFFIX, Record, Unreadable, read_record
from engine.record.receipts import Receipt
from engine.table.verify.verdict import verify
from service.client import Trouble
from service.client.home import Account, Home, Unanswered
from service.client.remote import Declined, Remote


class HistoryChanged(Trouble):
    code = "history-changed"
    status = 4


class Restored(HistoryChanged):
    """The log says openly that it was put back, and this player has yet to accept that."""

    def __init__(self, message: str, lost: list[Receipt]) -> None:
        super().__init__(message)
        self.lost = lost


def choose_game(remote: Remote, typed: str | None) -> str:
    """By the start of its id; with none, the only game that is running, or that waits for you."""
    games = remote.get("/v1/games", player="me", limit=1000)["games"]
    if typed is not None:
        found = [game for game in games if game["id"].startswith(typed.lower())]
        if not found:
            return typed
    else:
        found = [game for game in games if game["status"] != "ended"] or games
        if len(found) > 1:
            waiting = remote.get("/v1/games", waiting="me")["games"]
            found = waiting if len(waiting) == 1 else found
    if len(found) != 1:
        ids = ", ".join(game["id"] for game in found[:10])
        raise Trouble(f"Name the game: {ids}." if ids else "You have no games; try `hexlog new`.")
    return str(found[0]["id"])


class Seat:
    def __init__(self, home: Home, account: Account, id: str) -> None:
        self.id, self.account = id, account
        self.folder = home.game(id)
        self.remote = Remote(account.server, account.token)
        self.path = f"/v1/games/{id}"

    def side_in(self, game: Json) -> str | None:
        return next((s for s, player in game["seats"].items() if player == self.account.name), None)

    def join(self, side: str, invitation: str | None) -> Json:
        """The seed is made only after the service has signed its commitment to the dice."""
        if invitation is None:
            try:
                self.record()
            except Restored as restored:
                self.folder.set_aside(restored.lost)
                self.record()
        seed = secrets.token_hex(16)
        body = {"side": side, "seed": seed} | ({"invitation": invitation} if invitation else {})
        game: Json = self.remote.send("POST", f"{self.path}/join", body)
        self._keep(game["receipt"])
        joined = (entry.body for entry in self.record().entries if entry.kind == "joined")
        if not any(body and (body["side"], body["seed"]) == (side, seed) for body in joined):
            raise HistoryChanged(f"STOP. The log does not hold the seed that you sent, {seed}.")
        return game

    def record(self) -> Record:
        """The record as it stands, once its chain and every roll agree with the receipts held."""
        return self.checked(self.remote.download(f"{self.path}/record"))

    def checked(self, content: bytes) -> Record:
        try:
            record = read_record(content)
        except Unreadable as error:
            raise HistoryChanged(f"STOP. The service's record is unreadable. {error}") from error
        # No titles: an audit of the rules is for `hexlog verify`, and need not hold up a move.
        verdict = verify(record, {}, self.account.key, self.folder.receipts())
        for finding in (
            each for each in verdict.findings if each.fault or each.code == "incomplete"
        ):
            file = self.folder.keep_evidence(content, f"disputed-{len(record.entries)}{SUFFIX}")
            self._check_restored(record, file)
            raise HistoryChanged(
                f"STOP. The history of game {self.id} is not what the service signed for. "
                f"Entry {finding.seq}: {finding.message}\n"
                f"Play no further. Show the judge {file} and the receipts beside it."
            )
        self.folder.keep_receipt(record.receipt)
        return record

    def _check_restored(self, record: Record, evidence: Path) -> None:
        """Only if new dice, which this player has not seeded, explain all that is amiss."""
        renewal, held = None, self.folder.receipts()
        for entry in record.entries:
            body = entry.body or {}
            if entry.kind == "dice" or (entry.kind, body.get("player")) == (
                "joined",
                self.account.name,
            ):
                renewal = entry if entry.kind == "dice" else None
        if renewal is None or renewal.body is None:
            return
        found = verify(record, {}, self.account.key, [r for r in held if r.seq < renewal.seq])
        if found.verdict != "unsound":
            raise Restored(
                f"STOP. Game {self.id} was put back to entry {renewal.seq - 1}, and what you "
                f"saw after that is lost. The service says: {renewal.body['reason']}.\n"
                f"To accept that and play on with new dice: hexlog join {self.id}\n"
                f"To object, show the judge {evidence} and the receipts beside it.",
                [each for each in held if each.seq >= renewal.seq],
            )

    def preview(self, orders: str) -> Json:
        body = {"after": len(self.record().entries), "orders": orders}
        answer: Json = self.remote.send("POST", f"{self.path}/commands?preview=true", body)
        return answer

    def send(self, orders: str, kept: bool) -> Json:
        """What was sent before with no answer is settled first, and never played twice."""
        if earlier := self.folder.unanswered:
            try:
                answer = self._deliver(earlier)
            except Declined:
                pass  # It was never played, so these orders take its place.
            else:
                if earlier.orders == orders:
                    return answer
                raise Trouble(
                    "Your earlier orders, which had no answer, have been played. These were not "
                    "sent: look at `hexlog show`, then send them if they still hold."
                )
        submission = Unanswered(str(uuid4()), len(self.record().entries), orders, kept)
        self.folder.unanswered = submission
        return self._deliver(submission)

    def _deliver(self, sent: Unanswered) -> Json:
        body = {"after": sent.after, "orders": sent.orders}
        try:
            answer: Json = self.remote.send("POST", f"{self.path}/commands", body, sent.key)
        except Declined as declined:
            if declined.problem["status"] != 401:  # With a dead token, nothing has been learnt.
                self.folder.unanswered = None
            raise
        self._keep(answer["receipt"])
        self.folder.kept = answer["unplayed"] + ("" if sent.kept else self.folder.kept)
        self.folder.unanswered = None
        return answer

    def _keep(self, receipt: Json) -> None:
        self.folder.keep_receipt(convert(receipt, Receipt))
