"""`hexlog invite` and `enrol`: how the operator lets people in."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click
from platformdirs import user_data_path

from service.cli.terminal import Stop, hosting, say

if TYPE_CHECKING:
    from service.store import Store

_data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("hexlog"),
    envvar="HEXLOG_DATA",
    help="The folder of the running service, unless HEXLOG_REDIS_URL is set.",
)


@click.command()
@click.option("--count", type=click.IntRange(1, 1000), default=1, help="How many codes.")
@click.option("--days", type=click.IntRange(1, 3650), default=30, help="How long each is good.")
@_data
def invite(count: int, days: int, data: Path) -> None:
    """Make a code with which one person can register.

    It is for a service whose HEXLOG_REGISTRATION is `invitation` or `roster`.
    """
    from service import admissions

    with _store(data) as store:
        codes = [admissions.invite(store, days) for _ in range(count)]
    say("Each code is for one person: hexlog register NAME --invitation CODE", err=True)
    say("\n".join(codes))


@click.command()
@click.argument("name")
@_data
def enrol(name: str, data: Path) -> None:
    """Register a player, even while registration is closed, and print their token."""
    from service.errors import Denied
    from service.players import Registry

    with _store(data) as store:
        try:
            new = Registry(store).register(name)
        except Denied as error:
            raise Stop(error.message) from error
    say(f"Give this to {new.name} alone, for `hexlog login`:", err=True)
    say(new.token)


@contextmanager
def _store(data: Path) -> Iterator["Store"]:
    from service.hosting.folder import DataFolder
    from service.hosting.stack import reach

    given = os.environ.get("HEXLOG_REDIS_URL")
    with hosting(), nullcontext(given) if given else DataFolder(data).redis_url() as url:
        yield reach(url)
