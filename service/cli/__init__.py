"""The `hexlog` command. Each subcommand imports what it needs, so that all start quickly."""

import click

from service.cli import (
    account,
    asking,
    bots,
    components,
    hosting,
    judging,
    looking,
    maintenance,
    printing,
    records,
    registration,
    sending,
    starting,
    tournaments,
)


@click.group(
    commands=[
        hosting.serve,
        hosting.worker,
        registration.invite,
        registration.enrol,
        hosting.reissue,
        hosting.audit,
        *maintenance.COMMANDS,
        *account.COMMANDS,
        *starting.COMMANDS,
        *looking.COMMANDS,
        *sending.COMMANDS,
        asking.ask,
        components.components,
        tournaments.tournament,
        bots.demo,
        bots.selfplay,
        records.verify,
        printing.report,
        printing.print_game,
        records.replay,
        judging.dispute,
        judging.explain,
        judging.dice,
        judging.adjudicate,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="hexlog")
def main() -> None:
    """An umpire and archive for hex wargames played by correspondence."""
