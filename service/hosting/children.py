"""Child processes that never outlive their parent."""

import os
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from service.hosting import CannotHost

_STOP_SECONDS = 20
# Its input closes when the parent says so or dies, even by SIGKILL. It then ends its own group.
_TETHER = ["/bin/sh", "-c", "read -r _; kill -TERM 0"]


class Children(ExitStack):
    """They are stopped in the reverse of the order in which they were started."""

    def __init__(self) -> None:
        super().__init__()
        self._running: dict[str, Popen[bytes]] = {}

    def start(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        descriptors: Sequence[int] = (),
        folder: Path = Path("/"),
    ) -> None:
        """Not in the user's folder by default: gunicorn imports from where it is started."""
        # In a group of its own, so that Ctrl-C does not stop Redis under the others.
        child = Popen(
            command,
            stdin=DEVNULL,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            pass_fds=descriptors,
            process_group=0,
        )
        self.callback(_stop, child, Popen(_TETHER, stdin=PIPE, process_group=child.pid))
        self._running[name] = child

    def check(self) -> None:
        for name, child in self._running.items():
            if (status := child.poll()) is not None:
                raise CannotHost(f"{name} stopped with status {status}, so hexlog stops too.")

    def wait_until(self, ready: Callable[[], bool], interval: float = 0.02) -> None:
        while not ready():
            self.check()
            time.sleep(interval)


def _stop(child: Popen[bytes], tether: Popen[bytes]) -> None:
    tether.communicate()
    try:
        child.wait(_STOP_SECONDS)
    except TimeoutExpired:
        os.killpg(child.pid, signal.SIGKILL)
        child.wait()
