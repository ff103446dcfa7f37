"""`hexlog demo` and `hexlog selfplay`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from service.cli.records import finish
from service.cli.terminal import Stop, check_unix, hosting, say
from service.client import Trouble

if TYPE_CHECKING:
    from engine.table.title.definition import Title


def title_by_id(context: click.Context, parameter: click.Parameter, id: str) -> "Title[Any]":
    from engine.titles import TITLES

    if id not in TITLES:
        raise click.BadParameter(f"The titles are {', '.join(TITLES)}.")
    return TITLES[id]


@click.command()
@click.option(
    "--title", metavar="ID", default="visegrad", callback=title_by_id, help="What to play."
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="demo",
    help="The folder for the files that it leaves.",
)
@click.option("--tournament", is_flag=True, help="Play a small knock-out, and archive it.")
@click.option(
    "--witnessed", is_flag=True, help="Sign every order, and have a second service witness."
)
def demo(title: "Title[Any]", out: Path, tournament: bool, witnessed: bool) -> None:
    """Have two bots play a whole game through the API.

    It runs a service of its own, and touches no stored game.
    """
    check_unix()
    from service.demo.match import play_match
    from service.demo.services import services
    from service.demo.tournament import play_tournament

    with hosting():
        out.mkdir(parents=True, exist_ok=True)
        try:
            play = play_tournament if tournament else play_match
            with services(witnessed, say) as (hosted, witness):
                verdict = play(hosted, witness, title, out, say)
        except Trouble as error:
            raise Stop(str(error)) from error
    say("")
    finish(verdict)


@click.command()
@click.argument("title", callback=title_by_id)
@click.option("--games", type=click.IntRange(1), default=1, help="How many to play.")
@click.option("--seed", type=int, default=1, help="The first game's seed; the next add 1.")
@click.option("--scenario", metavar="ID", help="The title's first, if left out.")
@click.option("--standing", is_flag=True, help="Have each side file standing orders, as by mail.")
def selfplay(
    title: "Title[Any]", games: int, seed: int, scenario: str | None, standing: bool
) -> None:
    """Have bots play with no store, and print the results."""
    from engine.table.live.selfplay import Selfplay

    if scenario is not None and scenario not in title.scenarios:
        message = f"The scenarios are {', '.join(title.scenarios)}."
        raise click.BadParameter(message, param_hint="--scenario")
    wins: Counter[str] = Counter(dict.fromkeys(title.sides, 0))
    hand_overs = 0
    for each in range(seed, seed + games):
        play = Selfplay(title, each, scenario)
        table = (play.with_standing_orders() if standing else play).finish().game.table
        assert table.result is not None
        winner = table.result.winner or "nobody"
        wins[winner] += 1
        hand_overs += play.hand_overs
        length = f"{table.seq} entries and {play.hand_overs} hand-overs"
        say(f"Seed {each}: {winner} won ({table.result.reason}) after {length}.")
    say(f"Mean hand-overs: {hand_overs / games:.1f}.")
    say(f"Wins in {games}: " + ", ".join(f"{side} {count}" for side, count in wins.items()) + ".")
