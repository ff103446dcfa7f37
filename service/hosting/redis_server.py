"""A private Redis, on a unix socket in the data folder."""

import re
import shutil
import subprocess
import sys

from redis import ConnectionError as Unreachable

from service.errors import CannotHost
from service.hosting.children import Children
from service.hosting.folder import SOCKET, DataFolder
from service.store import Store

INSTALL = "brew install redis" if sys.platform == "darwin" else "sudo apt-get install redis-server"

_SETTINGS = {
    "port": "0",
    "unixsocket": SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
    # Plain commands, since Redis and Valkey number their RDB formats apart. A server still refuses
    # files with a command that it lacks: Redis 8 writes HSETEX, which Redis 7 cannot read.
    "aof-use-rdb-preamble": "no",
    "logfile": "redis.log",
}


def find() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def start(children: Children, folder: DataFolder, claim: int) -> str:
    """Returns its URL, once it has loaded its files."""
    settings = [word for name, value in _SETTINGS.items() for word in (f"--{name}", value)]
    url = children.enter_context(folder.redis_url())
    name = f"Redis (its log is {folder.path / _SETTINGS['logfile']})"
    children.start(name, [_program(), *settings], descriptors=[claim], folder=folder.path)
    store = Store.at(url)
    children.wait_until(lambda: _answers(store))
    store.redis.close()
    return url


def _program() -> str:
    if (program := find()) is None:
        raise CannotHost(
            "There is no redis-server or valkey-server on PATH, and HEXLOG_REDIS_URL is not set. "
            f"Install one with:\n  {INSTALL}"
        )
    banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    major = re.search(r"v=(\d+)", banner)
    # Redis 6 would start empty, and without a word, on the files of a later one.
    if major is None or int(major[1]) < 7:
        raise CannotHost(f"hexlog needs Redis 7 or later, and {program} says: {banner.strip()}")
    return program


def _answers(store: Store) -> bool:
    try:
        return bool(store.redis.ping())
    except Unreachable:
        return False
