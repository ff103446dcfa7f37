"""Child processes that are started again when they die, and never outlive their parent."""

import logging
import os
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from service.errors import CannotHost

_STOP_SECONDS = 20
#: Before each restart of a child that keeps dying young. After the last, hexlog gives up.
_PAUSES = 0.25, 0.5, 1, 2, 4
# Its input closes when the parent says so or dies, even by SIGKILL. It then ends its own group:
# politely, and by force once the child has gone or has had its time.
_WATCHDOG = f"""
trap '' TERM; read -r _; kill -TERM 0; waited=0
while kill -0 "$0" && [ $((waited += 1)) -le {_STOP_SECONDS} ]; do /bin/sleep 1; done
kill -KILL 0
"""


class _Child:
    """A process, and the group of all that it starts."""

    def __init__(self, spawn: Callable[[], Popen[bytes]]) -> None:
        self._spawn = spawn
        self.restarts = 0
        self.start()

    def start(self) -> None:
        self.process = self._spawn()
        self.started = time.monotonic()
        self.restart_at: float | None = None
        self._watchdog = Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self.process.pid)],
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            process_group=self.process.pid,
        )

    def stop(self) -> None:
        assert self._watchdog.stdin is not None
        if self._watchdog.returncode is not None:
            return  # The group is gone, and its number may be another's by now.
        self._watchdog.stdin.close()
        with suppress(TimeoutExpired):
            self.process.wait(_STOP_SECONDS)
        with suppress(ProcessLookupError, PermissionError):  # macOS, of a group that has ended.
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._watchdog.wait()


class Children(ExitStack):
    """They are stopped in the reverse of the order in which they were started."""

    def __init__(self, young_seconds: float = 30) -> None:
        super().__init__()
        self._young_seconds = young_seconds
        self._running: dict[str, _Child] = {}

    def start(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        descriptors: Sequence[int] = (),
        folder: Path = Path("/"),
    ) -> None:
        """Not in the user's folder by default: gunicorn imports from where it is started."""

        def spawn() -> Popen[bytes]:
            # In a group of its own, so that Ctrl-C does not stop Redis under the others.
            return Popen(
                command,
                stdin=DEVNULL,
                cwd=folder,
                env={**os.environ, **(environment or {})},
                pass_fds=descriptors,
                process_group=0,
            )

        self._running[name] = child = _Child(spawn)
        self.callback(child.stop)

    def pid(self, name: str) -> int | None:
        """None while it is dead."""
        process = self._running[name].process
        return process.pid if process.poll() is None else None

    def wait_until(self, ready: Callable[[], bool], interval: float = 0.02) -> None:
        """For a first start, at which a child that dies is not tried again."""
        while not ready():
            for name, child in self._running.items():
                if (status := child.process.poll()) is not None:
                    raise CannotHost(f"{name} stopped with status {status}, so hexlog stops too.")
            time.sleep(interval)

    def tend(self) -> None:
        """Call it now and then, to restart the dead. It raises if one cannot be kept running."""
        for name, child in self._running.items():
            if child.restart_at is None:
                if child.process.poll() is not None:
                    self._schedule_restart(name, child)
            elif time.monotonic() >= child.restart_at:
                child.start()

    def _schedule_restart(self, name: str, child: _Child) -> None:
        child.stop()
        news = f"{name} stopped with status {child.process.returncode}"
        if time.monotonic() - child.started >= self._young_seconds:
            child.restarts = 0
        if child.restarts == len(_PAUSES):
            raise CannotHost(f"{news}. {child.restarts} restarts did not help, so hexlog stops.")
        pause = _PAUSES[child.restarts]
        logging.getLogger(__name__).warning("%s. It starts again in %s s.", news, pause)
        child.restarts += 1
        child.restart_at = time.monotonic() + pause
