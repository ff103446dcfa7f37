"""`hexlog components`: enter a printed game's own map, counters and tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from service.cli.bots import title_by_id
from service.cli.client import Said, account_in, client_command
from service.cli.terminal import Stop, say

if TYPE_CHECKING:
    from engine.record.canon import Json
    from engine.table.components.backdrop import Scan
    from engine.table.title.definition import Title
    from service.client.home import Home

_SHEETS = (".csv", ".toml", ".tsv")
_PICTURES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".heic",
    ".avif",
    ".pdf",
)
_HOW = "A backdrop is map.png or map.jpg, with backdrop.csv: the hex, x and y of four centres."
_folder = click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
_title = click.option(
    "--title", "named", metavar="ID", help="Needed only if the files do not tell."
)


class _Set(NamedTuple):
    title: "Title[Any]"
    files: dict[str, bytes]
    components: "Json"
    picture: bytes | None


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
    say(f"You may add a scan of the printed map. {_HOW}", err=True)


@click.command()
@_folder
@_title
def check(folder: Path, named: str | None) -> None:
    """List the faults of a set, or print its digest."""
    from engine.record.canon import digest

    title, _, components, picture = _read(folder, named)
    say(f"This set for {title.name} has no faults.", err=True)
    say(f"Stand-ins: {', '.join(components['stand_ins']) or 'none'}.", err=True)
    if picture:
        say("It has a backdrop. See how well it fits with `hexlog components draw`.", err=True)
    say(digest(components).hex())


@click.command()
@_folder
@_title
@click.option(
    "-o", "--out", type=click.Path(file_okay=False, path_type=Path), help="DIR, if left out."
)
def draw(folder: Path, named: str | None, out: Path | None) -> None:
    """Draw a set's map and counters, as SVG, for proof-reading."""
    from reports.backdrop import straightened
    from reports.component_drawings import proofs

    title, _, components, picture = _read(folder, named)
    backdrop = straightened(picture, title, components) if picture else None
    _write(out or folder, proofs(title, components, backdrop))


@client_command
@_folder
@_title
def upload(home: "Home", folder: Path, named: str | None) -> Said:
    """Store a set with the service, for new games to name."""
    from service.client.remote import Remote

    account, (title, files, _, picture) = account_in(home), _read(folder, named)
    body = {"title": title.id, "files": {name: each.decode() for name, each in files.items()}}
    remote = Remote(account.server, account.token)
    if picture:
        body["backdrop"] = remote.send("POST", "/v1/components/pictures", picture)["sha256"]
    stored = remote.send("POST", "/v1/components", body)
    return stored, [
        "Stored. Play with it by:",
        f"  hexlog new {title.id} --components {stored['digest']}",
    ]


def _read(folder: Path, named: str | None) -> _Set:
    from engine.table.components import MOST_FAULTS
    from engine.table.components.sets import POINTS, BadComponents, title_named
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
    picture, scan = _picture(folder, wanted=POINTS in map(str.lower, files))
    try:
        return _Set(TITLES[id], files, formats[id].read(files, scan), picture)
    except BadComponents as error:
        say(error.message)
        count = len(error.faults) if len(error.faults) <= MOST_FAULTS else f"over {MOST_FAULTS}"
        raise Stop(f"Faults found in {folder}: {count}.") from error


def _files(folder: Path) -> dict[str, bytes]:
    from engine.table.components.sets import BadComponents, check_sizes

    try:
        paths = [path for path in _listed(folder) if path.suffix.lower() in _SHEETS]
        check_sizes({path.name: path.stat().st_size for path in paths})
        if not paths:
            raise Stop(f"{folder} has no CSV files. Save each sheet as CSV UTF-8.")
        return {path.name: path.read_bytes() for path in paths}
    except BadComponents as error:
        raise Stop(error.message) from error
    except OSError as error:
        raise Stop(f"Cannot read {error.filename}: {error.strerror}.") from error


def _picture(folder: Path, wanted: bool) -> tuple[bytes | None, "Scan | None"]:
    """The backdrop's, if one is wanted. The user is told of every picture that is left out."""
    from engine.table.components.backdrop import PICTURES
    from reports.backdrop import BadPicture, check_size, measured

    paths = [p for p in _listed(folder) if p.suffix.lower() in _PICTURES]
    maps = [path for path in paths if path.name.lower() in PICTURES]
    for path in paths:
        if not (wanted and path in maps):
            why = ", as there is no backdrop.csv" if path in maps else ""
            say(f"{path.name} is left out of the set{why}. {_HOW}", err=True)
    if not (wanted and maps):
        return None, None
    if len(maps) > 1:
        raise Stop(f"{folder} has {' and '.join(path.name for path in maps)}. Keep one.")
    try:
        check_size(maps[0].stat().st_size)
        return (content := maps[0].read_bytes()), measured(content)
    except BadPicture as error:
        raise Stop(f"{maps[0].name}: {error}") from error
    except OSError as error:
        raise Stop(f"Cannot read {error.filename}: {error.strerror}.") from error


def _listed(folder: Path) -> list[Path]:
    """Lock files and the like are passed over."""
    return [path for path in sorted(folder.iterdir()) if path.name[0] not in ".~"]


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
