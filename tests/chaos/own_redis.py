"""A Redis that a test may kill, stop, starve and restrict."""

import os
import shlex
import signal
from contextlib import suppress
from pathlib import Path

from redis import Redis, RedisError

from service.hosting import redis_server
from service.hosting.children import Children
from service.hosting.folder import SOCKET, DataFolder

ACL = Path(__file__).parents[2] / "docs" / "redis-acl.txt"
_PATHS = str(Path(__file__).with_name("hurried")), os.environ.get("PYTHONPATH")
HURRIED = {"PYTHONPATH": os.pathsep.join(filter(None, _PATHS)), "PYTHONDONTWRITEBYTECODE": ""}


class OwnRedis(Children):
    """`url` is for the user in the documented ACL, and `admin` may do anything."""

    def __init__(self, folder, *options, before=":"):
        """`before` is a shell command, run in Redis's process at each start."""
        super().__init__(young_seconds=0)
        (folder / "users.acl").touch()
        url = self.enter_context(DataFolder(folder).redis_url())
        self.url, self.admin = url.replace("//", "//hexlog:secret@"), Redis.from_url(url)
        settings = f"""--port 0 --unixsocket {SOCKET} --appendonly yes --appendfsync always
            --save '' --aclfile users.acl --logfile redis.log"""
        shell = ["/bin/sh", "-c", f'{before}; exec "$@"', "sh", redis_server.find()]
        self.start("Redis", [*shell, *shlex.split(settings), *options], folder=folder)
        self.wait_until(self.answers)
        for line in [*ACL.read_text().splitlines(), "ACL SETUSER hexlog >secret", "ACL SAVE"]:
            self.admin.execute_command(*shlex.split(line))

    def answers(self):
        with suppress(RedisError):
            return self.admin.ping()

    def revived(self):
        self.tend()
        return self.answers()

    def signal(self, number=signal.SIGKILL):
        os.kill(self.pid("Redis"), number)

    def denials(self):
        """Since its last start."""
        return {(each["reason"], each["object"]) for each in self.admin.acl_log(128)}
