"""The commands with which a player looks at their games."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.client import Said, account_in, client_command, game_argument, remote_for, seat_at
from service.client import Trouble

if TYPE_CHECKING:
    from service.client.home import Home

#: On some system.
_NOT_IN_A_NAME = r'[/\\:*?"<>|\x00-\x1f]'


@client_command
def inbox(home: "Home") -> Said:
    """List the games and tournaments that wait for you."""
    from reports.tournament.text import inbox_lines
    from service.client import kept_orders, wording
    from service.client.seat import Seat

    account, lines = account_in(home), []
    remote = remote_for(home)
    games = remote.get("/v1/games", waiting="me", limit=1000)
    for game in games["games"]:
        seat = Seat(home, account, game["id"])
        if seat.folder.kept:
            with suppress(Trouble):  # A game at which the client stops must not hide the others.
                kept_orders.drop_lapsed(seat.folder, seat.look(), account.name)
        side, game["kept"] = seat.side_in(game), seat.folder.kept
        lines += [wording.game_line(game, side), seat.remote.get(f"{seat.path}/actions")["prompt"]]
        if game["unanswered"].get(side, 0) > seat.folder.journal.told:
            lines.append(
                f"A note, file or sealed order has come. Read it with: hexlog show {seat.id}"
            )
        if side and any(time["expired"] for whose, time in game["time"].items() if whose != side):
            lines.append("Time has run out: send claim or give-time.")
        lines += [*wording.table_matters(game, side), *wording.kept_orders(seat.folder), ""]
    games["tournaments"] = remote.get("/v1/tournaments", waiting="me")["tournaments"]
    for card in games["tournaments"]:
        lines += [*inbox_lines(card, account.name), ""]
    return games, lines or ["No game waits for you."]


@client_command
def games(home: "Home") -> Said:
    """List all your games: first those that wait for you, and last those that have ended."""
    from service.client import wording
    from service.client.seat import own_games, side_in

    name, lines = account_in(home).name, []
    cards = [(game, side_in(game, name)) for game in own_games(remote_for(home))]
    cards.sort(key=lambda each: (bool(each[0]["result"]), each[1] not in each[0]["waiting_for"]))
    for game, side in cards:
        lines.append(f"{wording.game_line(game, side)}: {wording.game_status(game, side)}")
    return {"games": [game for game, _ in cards]}, lines or ["You have no games; try `hexlog new`."]


@client_command
@game_argument
@click.option("--map", "map_file", type=click.Path(path_type=Path), help="Save the map, as SVG.")
def show(home: "Home", game: str | None, map_file: Path | None) -> Said:
    """Tell what has happened since you last looked, the position, and what is wanted."""
    from reports.text import position_text
    from service.client import kept_orders, news, wording

    seat = seat_at(home, game)
    checked, now = seat.look(), seat.remote.get(seat.path)
    not_sent, warnings = wording.warnings(seat, checked, seat.folder.journal.sent_after)
    side, wanted = seat.side_in(now), seat.remote.get(f"{seat.path}/actions")
    if map_file:
        map_file.write_bytes(seat.remote.download(f"{seat.path}/map.svg"))
    lapsed = kept_orders.drop_lapsed(seat.folder, checked, seat.account.name)
    position, told = list(position_text(checked.record)), news.tell(seat, checked)
    more = {"prompt": wanted["prompt"], "standing": wanted["standing"], "kept": seat.folder.kept}
    return now | more | not_sent | {"news": told}, [
        wording.game_line(now, side),
        *(told or wording.no_news(checked, seat.account.name)),
        *position,
        *wording.standing(None if now["result"] else wanted["standing"]),
        "",
        *warnings,
        *wording.table_matters(now, side),
        wanted["prompt"],
        *wording.lapsed_orders(seat.folder, lapsed),
        *(() if now["result"] else wording.kept_orders(seat.folder)),
    ]


@client_command
@game_argument
@click.option("--unit", metavar="ID", help="List this unit's orders.")
def actions(home: "Home", game: str | None, unit: str | None) -> Said:
    """List legal orders, ready to paste into a file."""
    from engine.table.orders.vocabulary import unit_names
    from engine.table.orders.words import fold
    from service.client import news, wording

    seat = seat_at(home, game)
    news.note_actions(seat, seat.look())
    listed = seat.remote.get(f"{seat.path}/actions")
    able = " ".join(listed["units"])
    if unit:
        meanings = unit_names(listed["units"]).look_up(fold(unit).split())
        if len(meanings) != 1:
            raise Trouble(f"{unit} is not one of the units with orders now: {able or 'none'}.")
        listed = seat.remote.get(f"{seat.path}/actions", unit=meanings[0])
    units = [f"# With orders of their own, for --unit: {able}"] if able and not unit else []
    heading = f"# Game {seat.id}. {listed['prompt']}"
    return listed, [heading, *wording.legal_orders(listed["orders"]), *units]


@client_command
@game_argument
@click.option("--after", metavar="SEQ", type=click.IntRange(0), default=0)
def log(home: "Home", game: str | None, after: int) -> Said:
    """Tell the game so far, in words."""
    from engine.record.canon import plain
    from reports.text import story
    from service.client import news

    seat = seat_at(home, game)
    checked = seat.look()
    lines = list(story(checked.record, after))
    if after <= seat.folder.journal.told:
        news.mark_shown(seat, checked)
    return {"entries": plain(checked.record.entries[after:])}, lines


@client_command
@game_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=".")
def download(home: "Home", game: str | None, out: Path) -> Said:
    """Save the record, your last receipt, the map, attached files, and any report."""
    import msgspec

    from engine.record.file import SUFFIX, attached
    from service.client.remote import Declined

    seat = seat_at(home, game)
    record = seat.checker.check(content := seat.remote.download(f"{seat.path}/record")).record
    files = {
        SUFFIX: content,
        ".receipt.json": msgspec.json.encode(record.receipt),
        ".svg": seat.remote.download(f"{seat.path}/map.svg"),
    }
    for hash, seq in attached(record.entries).items():
        name = str((record.entries[seq - 1].body or {})["command"].get("filename"))
        if hash in record.attachments:
            files[f"-{seq}-{re.sub(_NOT_IN_A_NAME, '_', name[-55:])}"] = record.attachments[hash]
    with suppress(Declined):  # There is none until the game has ended, or one is asked for.
        files[".pdf"] = seat.remote.download(f"{seat.path}/report.pdf")
    out.mkdir(parents=True, exist_ok=True)
    paths = [out / f"{seat.id}{suffix}" for suffix in files]
    for path, content in zip(paths, files.values(), strict=True):
        path.write_bytes(content)
    return {"files": list(map(str, paths))}, [f"Wrote {path}" for path in paths]


COMMANDS = (inbox, games, show, actions, log, download)
