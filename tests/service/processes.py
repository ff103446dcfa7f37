"""Run the installed `hexlog` command."""

import os
import re
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

HEXLOG = str(Path(sys.executable).with_name("hexlog"))
_NO_ROOTS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def environment(**changes):
    """Bytecode may be written, or each process would compile all of hexlog again."""
    dropped = "HEXLOG_", "PYTHONDONTWRITEBYTECODE"
    return {k: v for k, v in os.environ.items() if not k.startswith(dropped)} | changes


def hexlog(*arguments, cwd=None, **changes):
    return subprocess.run(
        [HEXLOG, *map(str, arguments)],
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        text=True,
        timeout=180,
    )


def eventually(probe, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def has_ended(process):
    """An orphan may stay a zombie, where nothing reaps it."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def jobs_of(worker):
    """A worker has processes for its queues, and each of those has one for the job in hand."""
    family = worker.children(recursive=True)
    with suppress(psutil.NoSuchProcess):
        return [each for each in family if each.ppid() != worker.pid and not has_ended(each)]
    return []


class Server:
    def __init__(self, data, options, changes):
        self.data = data
        command = [HEXLOG, "serve", "--data", data, "--port", "0", "--processes", "1", *options]
        self.process = subprocess.Popen(
            command, env=environment(**changes), stdout=subprocess.PIPE, text=True
        )

    def ready(self):
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        return self

    def call(self, method, path, token=None, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # It is plain HTTP, and loading the root certificates would take longer than the call.
        options = {"trust_env": False, "verify": _NO_ROOTS}
        return httpx.request(method, self.url + path, json=body, headers=headers, **options)

    def stop(self):
        """Returns once every child has gone too, since they hold its output open."""
        self.process.terminate()
        if not self.process.stdout.closed:
            self.process.communicate(timeout=60)
        return self.process.returncode
