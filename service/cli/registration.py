"""`hexlog invite` and `enrol`: how the operator lets people in."""

from pathlib import Path

import click

from service.cli.operating import data_option, opened_store
from service.cli.terminal import say


@click.command()
@click.option("--count", type=click.IntRange(1, 1000), default=1, help="How many codes.")
@click.option("--days", type=click.IntRange(1, 3650), default=30, help="How long each is good.")
@data_option
def invite(count: int, days: int, data: Path) -> None:
    """Make a code with which one person can register.

    It is for a service whose HEXLOG_REGISTRATION is `invitation` or `roster`.
    """
    from service.players import registration

    with opened_store(data) as (store, _):
        codes = [registration.invite(store, days) for _ in range(count)]
    say("Each code is for one person: hexlog register NAME --invitation CODE", err=True)
    say("\n".join(codes))


@click.command()
@click.argument("name")
@data_option
def enrol(name: str, data: Path) -> None:
    """Register a player, even while registration is closed, and print their token."""
    from service.players.registry import Registry

    with opened_store(data) as (store, _):
        new = Registry(store).register(name)
    say(f"Give this to {new.name} alone, for `hexlog login`:", err=True)
    say(new.token)
