"""Hold a game's record against what the player's folder has kept."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, NoReturn

from engine.record.canon import digest
from engine.record.entries import Commanded, Entry, read_body
from engine.record.file import SUFFIX, Record, Unreadable, read_record, write_record
from engine.record.findings import Finding
from engine.record.signatures import fingerprint
from engine.table.core.state import Table
from engine.table.verify.audit import audit
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.client.home import Account, GameFolder
from service.client.keys import signers
from service.client.objections import HistoryChanged, Restored, Unaccepted, object_to

#: What an honest restore or a change of witness can leave too.
_GAPS = "share-gap", "witness-passed-over"
_OF_THE_HISTORY = "format", "chain", "signature", "receipts"


class Checked(NamedTuple):
    record: Record
    table: Table


class NotSent(NamedTuple):
    """A command in the player's name that this folder did not send, or was told was refused."""

    seq: int
    signed: bool


class Checker:
    def __init__(self, folder: GameFolder, account: Account) -> None:
        self._folder = folder
        self._account = account
        self._id = folder.path.name

    def check(self, content: bytes) -> Checked:
        """All but the rules, which need not hold up a look at the game."""
        try:
            record = read_record(content)
        except Unreadable as error:
            raise HistoryChanged(f"STOP. The service's record is unreadable. {error}") from error
        verdict = verify(record, {}, self._account.key, self._folder.receipts())
        faults = [each for each in verdict.findings if each.fault or each.code == "incomplete"]
        if faults and not self._judges_despite(record, verdict.checks):
            self._check_restored(record)
            self._stop(record, faults[0])
        if verdict.game != self._id:
            self._stop(record, Finding(1, "other-game", f"This is game {verdict.game}."))
        self._folder.begin_journal()
        self._folder.keep_receipt(record.receipt)
        self._check_joins(record)
        gaps = [each for each in verdict.findings if each.code in _GAPS]
        self._object(record, [*faults, *gaps, *self._own_key(record)])
        return Checked(record, _table_of(record.entries))

    def check_rules(self, record: Record) -> None:
        """Before the player signs for a position: whether the rules lead to it."""
        title, after = TITLES[record.created.title], self._folder.journal.audited
        found = audit(title, record, after if after <= len(record.entries) else 1)
        self._object(record, [each for each in found if each.fault or _newer(record, each)])
        with self._folder.changed_journal() as journal:
            journal.audited = len(record.entries)

    def not_sent(self, game: Checked, after: int) -> Iterator[NotSent]:
        """Up to entry `after`, only those that another device of the player's would have signed."""
        journal, batches, name = self._folder.journal, self._folder.batches(), self._account.name
        open, keyed = self._folder.unanswered, name in game.table.keys
        for entry in game.record.entries[journal.since :]:
            body = read_body(entry) if entry.kind == "command" else None
            if not isinstance(body, Commanded) or body.by != name or body.via:
                continue
            if body.signed:
                sent = body.signed.batch in batches
            else:
                unanswered = open is not None and not open.signed and entry.seq > open.after
                sent = unanswered or entry.seq in journal.unsigned
            if not sent and (entry.seq > after or (keyed and not body.signed)):
                yield NotSent(entry.seq, body.signed is not None)

    def _judges_despite(self, record: Record, checks: Mapping[str, str]) -> bool:
        """A judge must be able to rule on a game in which the host has cheated."""
        if any(checks[name] in ("failed", "unconfirmed") for name in _OF_THE_HISTORY):
            return False
        try:
            return _table_of(record.entries).judge == self._account.name
        except (LookupError, TypeError, ValueError):
            return False

    def _check_joins(self, record: Record) -> None:
        own = [each for each in record.entries if self._is_own_join(each)]
        sent = self._folder.journal.joins
        for entry in own:
            body = entry.body or {}
            before = max((each.seq for each in own if each.seq < entry.seq), default=0)
            tried = [each for each in sent if before <= each.after < entry.seq]
            if tried and all(each.seed != body["seed"] for each in tried):
                message = f"The log does not hold the seed that you sent, {tried[-1].seed}."
                self._stop(record, Finding(entry.seq, "other-seed", message))
            # Someone who took over a seat got their key by that ruling.
            keyed = before or self._account.name in _table_of(record.entries[: entry.seq - 1]).keys
            if tried and not keyed and all(each.key != body.get("key") for each in tried):
                message = f"The log does not hold the key that you sent, {tried[-1].key}."
                self._stop(record, Finding(entry.seq, "other-key", message))

    def _own_key(self, record: Record) -> Iterator[Finding]:
        """A change away from a key that this folder holds."""
        held, name, had = signers(self._account), self._account.name, False
        for entry in record.entries:
            body = entry.body or {}
            fact = body.get("fact", {}) if entry.kind == "fact" else {}
            if entry.kind == "created" and body.get("judge") == name:
                had = body.get("judge_key") in held
            elif self._is_own_join(entry):
                had |= body.get("key") in held
            elif (fact.get("type"), fact.get("player")) == ("key-set", name):
                if had and fact["key"] not in held:
                    message = (
                        f"Your key in this game was changed to {fingerprint(fact['key'])}, which "
                        "this folder does not hold. If it is yours, bring it with `hexlog login`."
                    )
                    yield Finding(entry.seq, "key-changed", message)
                had = fact["key"] in held

    def _is_own_join(self, entry: Entry) -> bool:
        return entry.kind == "joined" and (entry.body or {})["player"] == self._account.name

    def _object(self, record: Record, findings: list[Finding]) -> None:
        said = {_name(record, each): f"Entry {each.seq}: {each.message}" for each in findings}
        advice = f"To object, show the judge {self._evidence(record)} and the files beside it."
        try:
            object_to(self._folder, said, advice)
        except Unaccepted:
            self._keep_evidence(record)
            raise

    def _stop(self, record: Record, fault: Finding) -> NoReturn:
        raise HistoryChanged(
            f"STOP. The record of game {self._id} is not what was sent and signed for. "
            f"Entry {fault.seq}: {fault.message}\nPlay no further. "
            f"Show the judge {self._keep_evidence(record)} and the files beside it."
        )

    def _check_restored(self, record: Record) -> None:
        """Only if new dice, which this player has not seeded, explain all that is amiss."""
        renewal, held = None, self._folder.receipts()
        for entry in record.entries:
            if entry.kind == "dice" or (entry.kind, (entry.body or {}).get("player")) == (
                "joined",
                self._account.name,
            ):
                renewal = entry if entry.kind == "dice" else None
        if renewal is None or renewal.body is None:
            return
        # A command that waited for its share is finished before the new dice are logged.
        waited = (
            e.body["for"] for e in record.entries[: renewal.seq] if e.body and "for" in e.body
        )
        for kept in renewal.seq - 1, max(waited, default=renewal.seq - 1):
            found = verify(record, {}, self._account.key, [r for r in held if r.seq <= kept])
            if found.verdict != "unsound" and not _commands_between(record, kept, renewal.seq):
                raise Restored(
                    f"STOP. Game {self._id} was put back to entry {kept}, and what you saw "
                    f"after that is lost. The service says: {renewal.body['reason']}.\n"
                    f"To accept that and play on with new dice: hexlog join {self._id}\n"
                    f"To object, show the judge {self._keep_evidence(record)} and the files "
                    "beside it.",
                    kept,
                )

    def _evidence(self, record: Record) -> Path:
        """Two records of one length are both evidence."""
        mark = digest(record.receipt)[:4].hex()
        return self._folder.path / f"disputed-{len(record.entries)}-{mark}{SUFFIX}"

    def _keep_evidence(self, record: Record) -> Path:
        return self._folder.keep_evidence(write_record(record), self._evidence(record).name)


def _table_of(entries: list[Entry]) -> Table:
    table = Table.of(entries[0])
    for entry in entries[1:]:
        table.feed(entry)
    return table


def _commands_between(record: Record, after: int, before: int) -> bool:
    return any(entry.kind == "command" for entry in record.entries[after : before - 1])


def _name(record: Record, finding: Finding) -> str:
    """With the entry's hash, so that accepting one history accepts no other."""
    seq = min(finding.seq or 1, len(record.entries))
    return f"{finding.code} {seq} {record.entries[seq - 1].hash}"


def _newer(record: Record, finding: Finding) -> bool:
    """Whether the host claims newer rules than this hexlog has, for an outcome that differs."""
    rules = (record.entries[(finding.seq or 1) - 1].body or {}).get("rules", 0)
    return finding.code == "not-confirmed" and rules > TITLES[record.created.title].rules
