"""What the operator's commands share: the data folder, and the way to its store."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from platformdirs import user_data_path

from service.cli.terminal import Stop, check_unix, hosting

if TYPE_CHECKING:
    from service.hosting.folder import DataFolder
    from service.store import Store
    from service.wiring import Service

#: These commands read and write whole logs at once.
_TIMEOUT_SECONDS = 120


def _on_unix(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    check_unix()
    return path


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("hexlog"),
    envvar="HEXLOG_DATA",
    callback=_on_unix,
    help="The folder for the signing key and the private Redis.",
)


def redis_url() -> str | None:
    """Never an option: it can hold a password, and anyone can read a command line."""
    return os.environ.get("HEXLOG_REDIS_URL") or None


@contextmanager
def opened_store(data: Path, new: bool = False) -> Iterator[tuple["Store", "DataFolder"]]:
    """HEXLOG_REDIS_URL, or else the folder's own Redis, which is started if it is not running."""
    from service.errors import Denied
    from service.hosting import redis_server
    from service.hosting.children import Children
    from service.hosting.folder import DataFolder
    from service.hosting.stack import reach

    folder, url = DataFolder(data), redis_url()
    with hosting(), ExitStack() as stack:
        if new:
            folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif url is None:
            folder.stored_signer()  # Or a mistyped folder would pass for an empty service.
        if url is None and (new or not folder.in_use()):
            children = stack.enter_context(Children())
            url = redis_server.start(children, folder, children.enter_context(folder.claim()))
        try:
            yield reach(url or stack.enter_context(folder.redis_url()), _TIMEOUT_SECONDS), folder
        except Denied as error:
            raise Stop(error.message) from error


@contextmanager
def service_at(data: Path) -> Iterator["Service"]:
    from service.settings import Settings
    from service.wiring import Service

    with opened_store(data) as (store, folder):
        yield Service(store, folder.stored_signer(), Settings.read(os.environ))
