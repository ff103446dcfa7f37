"""The data folder: the signing key, and the files of a private Redis."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from urllib.parse import quote

from engine.record.signatures import Signer
from service.errors import CannotHost

SOCKET = "redis.sock"
_KEY = "signing.key"
_LONGEST_SOCKET_PATH = 100


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    def signer(self) -> Signer:
        """Makes the folder and the key on first use."""
        if not (self.path / _KEY).exists():
            self._write_key(os.urandom(32))
        return self.stored_signer()

    def stored_signer(self) -> Signer:
        return Signer(self.private_key())

    def private_key(self) -> bytes:
        file = self.path / _KEY
        try:
            Signer(key := bytes.fromhex(file.read_text()))
        except FileNotFoundError as error:
            raise CannotHost(f"There is no {file}. Give the service's own --data.") from error
        except ValueError as error:
            raise CannotHost(f"{file} is not a signing key. Restore it from a backup.") from error
        return key

    def adopt(self, key: bytes) -> None:
        self._write_key(key)
        if self.private_key() != key:
            raise CannotHost(f"{self.path} has another signing key. Restore into a new folder.")

    def in_use(self) -> bool:
        with (self.path / "serve.lock").open("w") as ours:
            try:
                fcntl.flock(ours, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def _write_key(self, key: bytes) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=self.path) as draft:
            print(key.hex(), file=draft, flush=True)
            os.fsync(draft.fileno())
            # Linked whole or not at all, and never over the key of a server that was quicker.
            with suppress(FileExistsError):
                os.link(draft.name, self.path / _KEY)
        folder = os.open(self.path, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)

    @contextmanager
    def claim(self) -> Iterator[int]:
        """Keep out a second Redis, which would take over the socket and the files.

        Children that inherit the descriptor keep the claim until they have stopped, so a server
        that starts just after one was killed waits for them.
        """
        with (self.path / "serve.lock").open("w") as ours:
            try:
                fcntl.flock(ours, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                message = f"Another hexlog is using {self.path}. Stop it, or give another --data."
                raise CannotHost(message) from error
            with (self.path / "children.lock").open("w") as theirs:
                fcntl.flock(theirs, fcntl.LOCK_EX)
                yield theirs.fileno()

    @contextmanager
    def redis_url(self) -> Iterator[str]:
        """Where the private Redis listens."""
        if len(bytes(self.path / SOCKET)) <= _LONGEST_SOCKET_PATH:
            yield f"unix://{quote(str(self.path / SOCKET))}"
            return
        with TemporaryDirectory(prefix="hexlog-", dir="/tmp") as short:
            Path(short, "data").symlink_to(self.path)
            yield f"unix://{short}/data/{SOCKET}"
