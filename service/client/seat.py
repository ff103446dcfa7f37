"""One of the player's games: join it, check it, and send orders to it without losing any."""

import secrets
from uuid import uuid4

from msgspec import ValidationError, convert

from engine.record import proof
from engine.record.canon import Json, plain
from engine.record.entries import Created, Entry, Witness
from engine.record.file import Record
from engine.record.receipts import Receipt
from engine.record.signatures import Signer, fingerprint
from engine.table.core.state import Table
from engine.table.core.types import Command
from engine.table.rules.signing import keys_for
from service.client import Trouble, kept_orders, keys, signing, witness
from service.client.checking import Checked, Checker
from service.client.home import Account, Home, Joining, Unanswered
from service.client.objections import HistoryChanged, Restored
from service.client.remote import Declined, Remote


class KeyMissing(Trouble):
    code = "key-missing"


def own_games(remote: Remote) -> list[Json]:
    pages = [remote.get("/v1/games", player="me", limit=1000)]
    while cursor := pages[-1]["next"]:
        pages.append(remote.get("/v1/games", player="me", limit=1000, cursor=cursor))
    return [game for page in pages for game in page["games"]]


def side_in(game: Json, name: str) -> str | None:
    return next((side for side, player in game["seats"].items() if player == name), None)


def choose_game(remote: Remote, typed: str | None, status: str | None = None) -> str:
    """By the start of its id; with none, the only game that is running, or that waits for you.
    With a `status` there is no such guess: it is the only game that has it."""
    games = own_games(remote)
    if typed is not None:
        found = [game for game in games if game["id"].startswith(typed.lower())]
        if not found:
            return typed
    elif not (found := [game for game in games if game["status"] == status]):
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
        self.checker = Checker(self.folder, account)

    def side_in(self, game: Json) -> str | None:
        return side_in(game, self.account.name)

    def check_terms(self, signed: bool, witness_url: str | None, bids: str | None) -> None:
        created = self.look().table.created
        method = created.bids and created.bids.method
        logged = created.signed, created.witness and created.witness.url, method
        if logged != (signed, witness_url and witness_url.rstrip("/"), bids):
            raise HistoryChanged(f"STOP. Game {self.id} was not created on the terms you gave.")

    def join(self, side: str, invitation: str | None) -> Json:
        """The seed is made only after the service has signed its commitment to the dice."""
        after, named = self._invited(side, invitation) if invitation else self._seated()
        if named:
            witness.compare_key(self.folder, named)
        sent = Joining(after, secrets.token_hex(16), keys.present_key(self.account))
        with self.folder.changed_journal() as journal:
            journal.joins.append(sent)
        body = {"side": side, "seed": sent.seed, "key": sent.key, "invitation": invitation}
        try:
            game: Json = self.remote.send("POST", f"{self.path}/join", body)
        except Declined:
            with self.folder.changed_journal() as journal:
                journal.joins.remove(sent)
            raise
        self._keep(game["receipt"])
        joined = (entry.body for entry in self.record().entries if entry.kind == "joined")
        if not any(body and (body["side"], body["seed"]) == (side, sent.seed) for body in joined):
            raise HistoryChanged(f"STOP. The log does not hold the seed you sent, {sent.seed}.")
        return game

    def _seated(self) -> tuple[int, Witness | None]:
        """The log's last entry, and the witness."""
        try:
            table = self.look().table
        except Restored as restored:
            self.folder.set_aside(restored.after)
            table = self.look().table
        return table.seq, table.witnessing.witness

    def _invited(self, side: str, invitation: str) -> tuple[int, Witness | None]:
        """The same, from the one entry that may be read before joining."""
        asked = {"side": side, "invitation": invitation}
        shown = self.remote.send("POST", f"{self.path}/invitation", asked)
        false = HistoryChanged("STOP. The service has not signed the terms that it shows.")
        try:
            first, receipt = convert(shown["created"], Entry), convert(shown["receipt"], Receipt)
            created = convert(first.body, Created)
        except ValidationError:
            raise false from None
        terms = Record({}, [first], receipt)
        key = self.account.key
        if [*proof.check_chain([first]), *proof.check_signature(terms, self.id, key, created.key)]:
            raise false
        self.folder.keep_receipt(receipt)
        return 1, created.witness

    def look(self) -> Checked:
        """The game as it stands, once it agrees with all that the folder has kept."""
        return self.checker.check(self.remote.download(f"{self.path}/record", attachments="false"))

    def record(self) -> Record:
        return self.look().record

    def signer(self, table: Table) -> Signer | None:
        return keys.signers(self.account).get(table.keys.get(self.account.name, ""))

    def lacks_key(self, table: Table) -> str | None:
        """What to tell a player whose key in this game is not in the folder."""
        if (key := table.keys.get(self.account.name)) is None or self.signer(table):
            return None
        return (
            f"Your key in this game is {fingerprint(key)}, which this folder does not hold. Bring "
            "it with `hexlog account --export` on the device that has it, and `hexlog login` "
            "here. If it is lost, or was never yours, ask for the ruling replace-key."
        )

    def preview(self, orders: str) -> Json:
        body = {"after": len(self.record().entries), "orders": orders}
        answer: Json = self.remote.send("POST", f"{self.path}/commands?preview=true", body)
        return answer

    def send(self, orders: str, kept: bool, game: Checked | None = None) -> Json:
        """What was sent before with no answer is settled first, and never played twice. `game` is
        what the orders were written for. The answer has any kept orders that have `lapsed`."""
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
        self.folder.unanswered = submission = self._prepared(game or self.look(), orders, kept)
        return self._deliver(submission)

    def _prepared(self, game: Checked, text: str, kept: bool) -> Unanswered:
        """Signed, unless the player has no key in this game that the folder holds."""
        table, orders = game.table, signing.read(game, self.account.name, text)
        commands = [
            signing.completed(game, self.remote, self.folder, each.command) for each in orders
        ]
        submission = Unanswered(str(uuid4()), table.seq, text, kept)
        if signer := self._signer_of(table, commands[0]):
            self.checker.check_rules(game.record)
            submission.signed = signing.sign(game, signer, commands)
            submission.lines = [each.line for each in orders]
            self.folder.keep_batch(submission.signed)
        elif table.created.signed and (advice := self.lacks_key(table)):
            raise KeyMissing(advice)
        return submission

    def _signer_of(self, table: Table, first: Command) -> Signer | None:
        """A player who has lost their key backs its replacement with the new one."""
        held = keys.signers(self.account)
        usable = keys_for(table, self.account.name, plain(first))
        return next((held[key] for key in usable if key in held), None)

    def _deliver(self, sent: Unanswered) -> Json:
        body = sent.signed or {"after": sent.after, "orders": sent.orders}
        try:
            answer: Json = self.remote.send("POST", f"{self.path}/commands", body, sent.key)
        except Declined as declined:
            if declined.problem["status"] != 401:  # With a dead token, nothing has been learnt.
                if sent.signed:
                    self.folder.keep_batch(sent.signed, "refused")
                self.folder.unanswered = None
            raise Declined(_with_line(declined.problem, sent)) from None
        self._keep(answer["receipt"])
        answer["refused"] = answer["refused"] and _with_line(answer["refused"], sent)
        with self.folder.changed_journal() as journal:
            journal.sent_after = sent.after
            if not sent.signed:
                journal.unsigned += self._own_commands(answer)
        lapsed = self._keep_unplayed(sent, answer)
        self.folder.unanswered = None
        return answer | {"lapsed": lapsed}

    def _keep_unplayed(self, sent: Unanswered, answer: Json) -> str:
        """Ahead of any that are still kept. Returns those that have lapsed."""
        folder, again = self.folder, sent.orders.removesuffix("\n") + "\n"
        folder.kept = "" if sent.kept else folder.kept.removeprefix(again)
        lapsed = folder.kept and kept_orders.drop_lapsed(folder, self.look(), self.account.name)
        if answer["unplayed"]:
            folder.keep_orders(answer["unplayed"] + folder.kept, answer["receipt"]["seq"])
        return lapsed

    def _own_commands(self, answer: Json) -> list[int]:
        bodies = ((entry["seq"], entry.get("body", {})) for entry in answer["entries"])
        own = [n for n, body in bodies if body.get("by") == self.account.name and "via" not in body]
        return own[: answer["accepted"]]

    def _keep(self, receipt: Json) -> None:
        self.folder.keep_receipt(convert(receipt, Receipt))


def _with_line(refusal: Json, sent: Unanswered) -> Json:
    """The service knows no lines of what came to it as commands."""
    index = refusal.get("index", -1)
    return refusal | {"line": sent.lines[index]} if index in range(len(sent.lines)) else refusal
