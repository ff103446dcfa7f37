"""`hexlog components`: enter a printed game's own map, counters and tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from service.cli.bots import title_by_id
from service.cli.client import Said, account_in, client_command
from service.cli.terminal import Stop, say

if TYPE_CHECKING:
    from engine.record.canon import Json
    from engine.table.title.definition import Title
    from service.client.home import Home

_SHEETS = (".csv", ".toml", ".tsv")
_folder = click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
_title = click.option(
    "--title", "named", metavar="ID", help="Needed only if the files do not tell."
)


@click.command()
@click.argument("title", callback=title_by_id)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def export(title: "Title[Any]", folder: Path) -> None:
    """Write a title's stand-ins as files to edit."""
    if title.component_format is None:
        raise Stop(f"{title.name} has no components.")
    if there := [name for name in title.component_format.files if (folder / name).exists()]:
        raise Stop(f"{folder} has {', '.join(there)} already. Give an empty folder.")
    _write(folder, title.component_format.files)


@click.command()
@_folder
@_title
def check(folder: Path, named: str | None) -> None:
    """List the faults of a set, or print its digest."""
    from engine.record.canon import digest

    title, _, components = _read(folder, named)
    say(f"This set for {title.name} has no faults.", err=True)
    say(f"Stand-ins: {', '.join(components['stand_ins']) or 'none'}.", err=True)
    say(digest(components).hex())


@click.command()
@_folder
@_title
@click.option(
    "-o", "--out", type=click.Path(file_okay=False, path_type=Path), help="DIR, if left out."
)
def draw(folder: Path, named: str | None, out: Path | None) -> None:
    """Draw a set's map and counters, as SVG, for proof-reading."""
    from reports.component_drawings import proofs

    title, _, components = _read(folder, named)
    _write(out or folder, proofs(title, components))


@client_command
@_folder
@_title
def upload(home: "Home", folder: Path, named: str | None) -> Said:
    """Store a set with the service, for new games to name."""
    from service.client.remote import Remote

    account, (title, files, _) = account_in(home), _read(folder, named)
    body = {"title": title.id, "files": {name: each.decode() for name, each in files.items()}}
    stored = Remote(account.server, account.token).send("POST", "/v1/components", body)
    return stored, [
        "Stored. Play with it by:",
        f"  hexlog new {title.id} --components {stored['digest']}",
    ]


def _read(folder: Path, named: str | None) -> tuple["Title[Any]", dict[str, bytes], "Json"]:
    from engine.table.components import MOST_FAULTS
    from engine.table.components.sets import BadComponents, title_named
    from engine.titles import TITLES

    files = _files(folder)
    formats = {id: title.component_format for id, title in TITLES.items() if title.component_format}
    fitting = [named or title_named(files)]
    if fitting == [None]:
        fitting = [
            id for id, component_format in formats.items() if component_format.could_read(files)
        ]
    if len(fitting) != 1 or (id := fitting[0] or "") not in formats:
        raise Stop(f"Say whose components these are, with --title: {' or '.join(formats)}.")
    try:
        return TITLES[id], files, formats[id].read(files)
    except BadComponents as error:
        say(error.message)
        count = len(error.faults) if len(error.faults) <= MOST_FAULTS else f"over {MOST_FAULTS}"
        raise Stop(f"Faults found in {folder}: {count}.") from error


def _files(folder: Path) -> dict[str, bytes]:
    """Lock files and the like are passed over."""
    from engine.table.components.sets import BadComponents, check_sizes

    try:
        paths = [
            p
            for p in sorted(folder.iterdir())
            if p.suffix.lower() in _SHEETS and p.name[0] not in ".~"
        ]
        check_sizes({path.name: path.stat().st_size for path in paths})
        if not paths:
            raise Stop(f"{folder} has no CSV files. Save each sheet as CSV UTF-8.")
        return {path.name: path.read_bytes() for path in paths}
    except BadComponents as error:
        raise Stop(error.message) from error
    except OSError as error:
        raise Stop(f"Cannot read {error.filename}: {error.strerror}.") from error


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
            say(f"Wrote {folder / name}")
    except OSError as error:
        raise Stop(f"Cannot write {error.filename}: {error.strerror}.") from error


components = click.Group(
    "components", [export, check, draw, upload], help="Enter a printed game's own components."
)
