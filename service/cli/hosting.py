"""`hexlog serve`, `worker`, `reissue` and `audit`: the operator's commands."""

import os
import socket
import sys
import time
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path

import click

from service.cli.operating import data_option, opened_store, redis_url, service_at
from service.cli.terminal import NO_VERDICT, Stop, VerdictCommand, hosting, say


@click.command()
@data_option
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option("--processes", type=click.IntRange(1), default=2, help="API processes.")
@click.option("--workers", type=click.IntRange(0), default=1, help="Workers, each for every queue.")
def serve(data: Path, host: str, port: int, processes: int, workers: int) -> None:
    """Run the API, a worker and a private Redis.

    With HEXLOG_REDIS_URL set, that server is used instead of a private one.
    """
    from service.hosting.folder import DataFolder
    from service.hosting.stack import hosted

    folder = DataFolder(data)
    stack = hosted(
        folder, redis_url=redis_url(), host=host, port=port, processes=processes, workers=workers
    )
    with suppress(KeyboardInterrupt), hosting(), stack as running:
        say(f"hexlog is at {running.url} with its data in {folder.path}. Ctrl-C stops it.")
        while True:
            running.tend()
            time.sleep(0.2)


@click.command()
@data_option
@click.option("--quiet", is_flag=True, help="Log only warnings and errors.")
@click.option("--check", is_flag=True, help="Only tell whether a worker is alive on this host.")
@click.option(
    "--queue",
    "queues",
    multiple=True,
    help="Serve only this one: clocks, play, notices, reports or archives. It can be repeated.",
)
@click.option("--supervised", is_flag=True, hidden=True)
def worker(data: Path, quiet: bool, check: bool, queues: tuple[str, ...], supervised: bool) -> None:
    """Run one more worker.

    It uses HEXLOG_REDIS_URL, or else the Redis that `hexlog serve` runs in the data folder.
    """
    from service import json_log
    from service.hosting.folder import DataFolder
    from service.hosting.redis_checks import check_redis
    from service.hosting.stack import reach
    from service.hosting.worker_pool import WorkerPool
    from service.settings import Settings
    from service.store import Store
    from service.store.queues import QUEUES
    from service.store.worker import SOCKET_TIMEOUT

    if not set(queues) <= set(QUEUES):
        raise click.BadParameter(f"The queues are {', '.join(QUEUES)}.", param_hint="--queue")
    os.environ["HEXLOG_DATA"] = str(data.absolute())  # Where a job finds the key.
    given = redis_url()
    with hosting(), nullcontext(given) if given else DataFolder(data).redis_url() as url:
        Settings.read(os.environ)
        # `serve` has vetted Redis, and a worker that it restarts must wait for one that is away.
        store = Store.at(url, SOCKET_TIMEOUT) if supervised else reach(url, SOCKET_TIMEOUT)
        if check:
            if all(each.host != socket.gethostname() for each in store.workers.all()):
                raise Stop("No worker is alive on this host.")
            return
        if not supervised:
            check_redis(store.redis)
        level = json_log.start(os.environ, "WARNING" if quiet else "INFO")
        WorkerPool(store, [name for name in QUEUES if name in queues or not queues], level).run()


@click.command()
@click.argument("name")
@data_option
def reissue(name: str, data: Path) -> None:
    """Give a player who has lost their token a new one.

    Each of their running games records it.
    """
    with service_at(data) as service:
        new = service.setup.reissue_token(name)
    say(f"Give this to {new.name} alone, for `hexlog login`:", err=True)
    say(new.token)


@click.command(cls=VerdictCommand)
@data_option
def audit(data: Path) -> None:
    """Check the chain, signature, dice and rules of every stored game.

    Exits with 1 if any is unsound, else with 2 if any could not be checked, and else with 3 if any
    is not all confirmed.
    """
    from service.admin.auditing import UNCHECKED, audit_game
    from service.settings import Settings
    from service.wiring import KeylessService

    verdicts, stored = Counter[str](), True
    with opened_store(data) as (store, _):
        service = KeylessService(store, Settings())
        for id in service.store.logs.ids():
            found = audit_game(service, id)
            verdicts[found.verdict] += 1
            stored &= found.stored
            say(f"{id} {found.verdict} {found.note}".rstrip())
    if not stored:
        say("Redis takes no writes, so these verdicts were not stored with their games.", err=True)
    say(f"Games: {', '.join(f'{n} {verdict}' for verdict, n in verdicts.items()) or 'none'}.")
    statuses = {"unsound": 1, UNCHECKED: NO_VERDICT, "unconfirmed": 3}
    sys.exit(next((status for verdict, status in statuses.items() if verdicts[verdict]), 0))
