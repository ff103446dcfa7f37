"""The player's own folder: the account, and for each game its receipts and what was sent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from engine.record.canon import Json
from engine.record.file import read_receipt
from engine.record.receipts import Receipt
from service.client import Trouble

T = TypeVar("T")


class Account(Struct):
    server: str
    name: str
    token: str
    #: The service's public key when the account was set up.
    key: str
    #: The player's private keys, the present one first. A running game may want an older one.
    seeds: list[str] = []
    #: Whether the service is known to have a public key of this player's.
    published: bool = False


class Joining(Struct):
    """A seed and a key that were sent when the log ended at entry `after`."""

    after: int
    seed: str
    key: str


class Journal(Struct):
    """What this folder knows of a game, beside its receipts and its signed batches."""

    #: Up to this entry an earlier client played, which kept no journal.
    since: int = 0
    joins: list[Joining] = []
    #: The entries of the commands that were sent unsigned.
    unsigned: list[int] = []
    #: The log's last entry when orders were last sent, and when its rules were last checked.
    sent_after: int = 0
    audited: int = 1
    #: The objections that the player was last shown, and those that they have accepted.
    shown: list[str] = []
    accepted: list[str] = []
    #: The entries up to which the player has been told the story, and has seen the position.
    #: The second is 0 until they look at the game.
    told: int = 0
    looked: int = 0
    #: The log's last entry when the kept orders were put by.
    kept_at: int = 0


class Unanswered(Struct):
    """A submission that may or may not have arrived."""

    key: str
    after: int
    orders: str
    #: Whether these are the orders that were kept.
    kept: bool
    #: If they are signed: the request's body, and the line of each command.
    signed: Json | None = None
    lines: list[int] = []


def _save(file: Path, content: bytes) -> None:
    """Whole or not at all, and for its owner alone."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(file)


def _name(receipt: Receipt) -> str:
    return f"{receipt.seq:09}-{receipt.hash[:8]}.json"


def _load(file: Path, shape: type[T]) -> T | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=shape) if file.exists() else None
    except msgspec.DecodeError as error:
        raise Trouble(f"{file} is damaged: {error}.") from error


def read_text(content: bytes, name: object) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Trouble(
            f"Line {line} of {name} is not UTF-8. Save it as plain UTF-8 text."
        ) from error


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._account = path / "account.json"

    @property
    def account(self) -> Account | None:
        return _load(self._account, Account)

    def keep(self, account: Account) -> None:
        _save(self._account, msgspec.json.encode(account))

    def game(self, id: str) -> "GameFolder":
        if not id.isalnum():
            raise Trouble(f"{id!r} is not the id of a game.")
        return GameFolder(self.path / "games" / id)


class GameFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.kept_file = path / "kept-orders.txt"
        self.lapsed_file = path / "lapsed-orders.txt"
        self._unanswered = path / "unanswered.json"
        self._journal = path / "journal.json"

    def keep_receipt(self, receipt: Receipt) -> None:
        """Never over another: two that differ are the evidence."""
        if not (file := self.path / "receipts" / _name(receipt)).exists():
            _save(file, msgspec.json.encode(receipt))

    def set_aside(self, after: int) -> None:
        """Later receipts stay as evidence, but are no longer held against the record."""
        for receipt in (each for each in self.receipts() if each.seq > after):
            _save(self.path / "lost" / _name(receipt), msgspec.json.encode(receipt))
            (self.path / "receipts" / _name(receipt)).unlink(missing_ok=True)
        self.unanswered = None
        with self.changed_journal() as journal:
            journal.audited, journal.sent_after = 1, min(journal.sent_after, after)
            journal.since, journal.kept_at = min(journal.since, after), min(journal.kept_at, after)
            journal.told, journal.looked = min(journal.told, after), min(journal.looked, after)
            journal.joins = [each for each in journal.joins if each.after < after]
            journal.unsigned = [seq for seq in journal.unsigned if seq <= after]

    def receipts(self) -> list[Receipt]:
        return [
            read_receipt(file.read_bytes()) for file in sorted(self.path.glob("receipts/*.json"))
        ]

    def keep_batch(self, body: Json, outcome: Literal["sent", "refused"] = "sent") -> None:
        """Signed commands as they were sent. The service could still play those that it refused."""
        name = f"{body['after']:09}-{body['batch']}.json"
        _save(self.path / outcome / name, msgspec.json.encode(body))
        if outcome == "refused":
            (self.path / "sent" / name).unlink(missing_ok=True)

    def batches(self) -> set[str]:
        return {file.stem.partition("-")[2] for file in self.path.glob("sent/*.json")}

    @property
    def journal(self) -> Journal:
        return _load(self._journal, Journal) or Journal()

    @contextmanager
    def changed_journal(self) -> Iterator[Journal]:
        yield (journal := self.journal)
        _save(self._journal, msgspec.json.encode(journal))

    def begin_journal(self) -> None:
        if not self._journal.exists():
            with self.changed_journal() as journal:
                journal.since = max((each.seq for each in self.receipts()), default=0)

    def keep_evidence(self, record: bytes, name: str) -> Path:
        _save(self.path / name, record)
        return self.path / name

    @property
    def kept(self) -> str:
        """Orders that have yet to be played. The player may edit the file."""
        file = self.kept_file
        return read_text(file.read_bytes(), file) if file.exists() else ""

    @kept.setter
    def kept(self, orders: str) -> None:
        if orders:
            _save(self.kept_file, orders.encode())
        else:
            self.kept_file.unlink(missing_ok=True)

    def keep_orders(self, orders: str, seq: int) -> None:
        with self.changed_journal() as journal:
            journal.kept_at = seq
        self.kept = orders

    def let_lapse(self) -> None:
        """The kept orders are offered no more, but not lost."""
        earlier = self.lapsed_file.read_bytes() if self.lapsed_file.exists() else b""
        _save(self.lapsed_file, earlier + self.kept.encode() + b"\n")
        self.kept = ""

    @property
    def unanswered(self) -> Unanswered | None:
        return _load(self._unanswered, Unanswered)

    @unanswered.setter
    def unanswered(self, submission: Unanswered | None) -> None:
        if submission:
            _save(self._unanswered, msgspec.json.encode(submission))
        else:
            self._unanswered.unlink(missing_ok=True)
