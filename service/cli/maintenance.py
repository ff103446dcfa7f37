"""`hexlog backup`, `restore`, `rebuild` and `renew-dice`."""

from collections import Counter
from pathlib import Path

import click

from service.cli.operating import data_option, opened_store, service_at
from service.cli.terminal import Stop, say

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@data_option
def backup(file: Path, data: Path) -> None:
    """Save everything, the signing key and the dice secrets too, while play goes on."""
    from service.admin.backups import back_up

    with opened_store(data) as (store, folder):
        held = back_up(store, folder, file)
    say(f"Wrote {file}, with {_holdings(held)}. Keep it secret: it foretells every roll.")


@click.command()
@click.argument("file", type=_FILE)
@data_option
def restore(file: Path, data: Path) -> None:
    """Put a backup into an empty store. Running games get new dice, and their players are told."""
    from service.admin import backups

    with opened_store(data, new=True) as (store, folder):
        held = backups.restore(store, folder, file)
    say(f"Restored {_holdings(held)}. Games with new dice: {held['renewed']}.")
    if held["old dice"]:
        kept = f"Games that keep their old dice, and must not be played on: {held['old dice']}."
        raise Stop(f"{kept} `hexlog renew-dice` tries again, and names them.")
    if held["unreadable"]:
        raise Stop(f"Logs that cannot be read: {held['unreadable']}. `hexlog rebuild` names them.")


@click.command()
@data_option
def rebuild(data: Path) -> None:
    """Remake the lists, snapshots, alarms and reports from the logs."""
    from service.admin import maintenance

    with service_at(data) as service:
        if failed := maintenance.rebuild(service):
            raise Stop(f"All else is rebuilt, but these cannot be read: {', '.join(failed)}.")
    say("Lists, snapshots and alarms are rebuilt. The workers will print the reports.")


@click.command()
@click.option("--reason", default="a replica was promoted", help="For the logs and the players.")
@data_option
def renew_dice(reason: str, data: Path) -> None:
    """Commit to new dice in every running game, after Redis may have lost its last writes."""
    from service.admin import maintenance

    if not 0 < len(reason) <= 200 or not reason.isprintable():
        raise click.BadParameter("Give one line of up to 200 characters.", param_hint="--reason")
    with service_at(data) as service:
        renewed, failed = maintenance.renew_dice(service, reason)
    say(f"Games with new dice: {len(renewed)}. Their players are told to join again.")
    if failed:
        raise Stop(f"These keep their old dice, and must not be played on: {', '.join(failed)}.")


def _holdings(held: Counter[str]) -> str:
    from engine.table.title.presentation import counted, listed

    return listed(counted(held[f"{each}s"], each) for each in ("player", "game", "tournament"))


COMMANDS = backup, restore, rebuild, renew_dice
