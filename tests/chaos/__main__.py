"""The long chaos run, with leases at their real length."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.chaos.storm import Storm


@click.command()
@click.argument("seed", default=1)
@click.option("--kills", type=click.IntRange(1), default=60, show_default=True)
def main(seed, kills):
    """Play games while processes are killed, and check that nothing is lost or doubled."""
    started = time.monotonic()
    storm = Storm(seed, clients=4, moves=150, kills=kills, hurried=False, patience=900)
    with TemporaryDirectory(prefix="hexlog-chaos-") as folder:
        counts = storm.run(Path(folder), tell=lambda news: click.echo(news, err=True))
    for name, count in sorted(counts.items()):
        click.echo(f"{count:8} {name.replace('_', '-')}")
    took = f"{kills} kills and {time.monotonic() - started:.0f} s"
    click.echo(f"Seed {seed}: nothing was lost, doubled or left undone, in {took}.")


main()
