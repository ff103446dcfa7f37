"""The player's own folder: the account, and for each game its receipts and unsent orders."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import msgspec
from msgspec import Struct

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


class Unanswered(Struct):
    """A submission that may or may not have arrived."""

    key: str
    after: int
    orders: str
    #: Whether these are the orders that were kept.
    kept: bool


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
        self._unanswered = path / "unanswered.json"

    def keep_receipt(self, receipt: Receipt) -> None:
        """Never over another: two that differ are the evidence."""
        if not (file := self.path / "receipts" / _name(receipt)).exists():
            _save(file, msgspec.json.encode(receipt))

    def set_aside(self, receipts: list[Receipt]) -> None:
        """They stay as evidence, but are no longer held against the record."""
        for receipt in receipts:
            _save(self.path / "lost" / _name(receipt), msgspec.json.encode(receipt))
            (self.path / "receipts" / _name(receipt)).unlink(missing_ok=True)
        self.unanswered = None

    def receipts(self) -> list[Receipt]:
        return [
            read_receipt(file.read_bytes()) for file in sorted(self.path.glob("receipts/*.json"))
        ]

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

    @property
    def unanswered(self) -> Unanswered | None:
        return _load(self._unanswered, Unanswered)

    @unanswered.setter
    def unanswered(self, submission: Unanswered | None) -> None:
        if submission:
            _save(self._unanswered, msgspec.json.encode(submission))
        else:
            self._unanswered.unlink(missing_ok=True)
