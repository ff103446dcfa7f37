"""A backup: one zip file with the signing key and all the primary data."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as BadStream

import msgspec
from msgspec import Struct

from service.admin.maintenance import rebuild, renew_dice
from service.clock import now
from service.errors import CannotHost
from service.hosting.folder import DataFolder
from service.settings import Settings
from service.store import Store, keys
from service.store.dumps import ACCOUNTS, Dump, Dumps
from service.wiring import Service

VERSION = 1
_ABOUT, _DATA = "backup.json", "data.jsonl"


class _About(Struct):
    format: Literal["hexlog-backup"]
    version: int
    at: str
    signing_key: str


def back_up(store: Store, folder: DataFolder, file: Path) -> Counter[str]:
    """The file is for its owner alone, and is whole or not there. Returns what it holds."""
    about, held = (
        _About("hexlog-backup", VERSION, now(), folder.private_key().hex()),
        Counter[str](),
    )
    with NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.") as draft:
        with ZipFile(draft, "w", ZIP_DEFLATED) as packed:
            packed.writestr(_ABOUT, msgspec.json.encode(about))
            with packed.open(_DATA, "w", force_zip64=True) as data:
                for dump in _counted(Dumps(store.redis).read(), held):
                    data.write(msgspec.json.encode(dump) + b"\n")
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, whole := f"{draft.name}.whole")
        Path(whole).replace(file)
    return held


def restore(store: Store, folder: DataFolder, file: Path) -> Counter[str]:
    """Into an empty store. Nothing is written until all of the file has been read once."""
    dumps, held = Dumps(store.redis), Counter[str]()
    with _opened(file) as (key, packed):
        accounts = [dump for dump in _counted(_read(packed), held) if dump.key in ACCOUNTS]
        if dumps.primary():
            raise CannotHost("This store is not empty. Restore into a new folder, or a new Redis.")
        folder.adopt(key)
        for dump in (each for each in _read(packed) if each.key not in ACCOUNTS):
            dumps.write(dump)
    service = Service(store, folder.stored_signer(), Settings.read(os.environ))
    # Before any alarm is set, or a worker could call a time-out or play on the old dice.
    held["renewed"], held["old dice"] = map(len, renew_dice(service, "restored from a backup"))
    held["unreadable"] = len(rebuild(service))
    # Last, so that if this stops half way nobody can sign in and play on the old dice.
    for dump in accounts:
        dumps.write(dump)
    return held


@contextmanager
def _opened(file: Path) -> Iterator[tuple[bytes, ZipFile]]:
    try:
        with ZipFile(file) as packed:
            version = msgspec.json.decode(packed.read(_ABOUT), type=dict).get("version")
            if version != VERSION:
                raise CannotHost(f"{file} has format version {version}. Upgrade hexlog.")
            about = msgspec.json.decode(packed.read(_ABOUT), type=_About)
            yield bytes.fromhex(about.signing_key), packed
    except (BadZipFile, BadStream, EOFError, KeyError, ValueError) as error:
        raise CannotHost(f"{file} is damaged, or is not a backup that hexlog made.") from error


def _read(packed: ZipFile) -> Iterator[Dump]:
    with packed.open(_DATA) as data:
        for dump in map(msgspec.json.Decoder(Dump).decode, data):
            if not dump.key.startswith("hexlog:"):
                raise ValueError("a key is not hexlog's")
            yield dump


def _counted(dumps: Iterable[Dump], held: Counter[str]) -> Iterator[Dump]:
    for dump in dumps:
        held["games"] += dump.key.startswith(keys.log(""))
        held["tournaments"] += dump.key.startswith(keys.log("", keys.TOURNAMENTS))
        held["players"] += len(dump.rows) * (dump.key == keys.PLAYERS)
        yield dump
