"""The commands of `hexlog tournament` that change who is in one."""

from typing import TYPE_CHECKING, Any, BinaryIO

import click

from service.cli.client import Said, client_command
from service.cli.event import (
    Signable,
    because,
    content_of,
    event_at,
    maybe_because,
    named_tournament,
    tournament_argument,
)
from service.client import Trouble

if TYPE_CHECKING:
    from engine.table.core.state import Table
    from engine.table.core.types import Command
    from service.client.home import Home

_area_id = click.option("--area-id", metavar="ID", help="With the AREA ratings.")


@client_command
@tournament_argument
@click.option("--invitation", metavar="CODE")
@click.option("--rating", type=int)
@_area_id
@click.option("--prefer", "prefers", metavar="SIDE")
def enter(home: "Home", tournament: str | None, **fields: Any) -> Said:
    """Enter a tournament, or accept an invitation to it."""
    from reports.tournament.text import host_lines

    view = event_at(home, tournament).order("enter", **fields)
    entered = f"You have entered {view['name']}. You will be told when a round starts."
    return view, [entered, *host_lines(view)]


@client_command
@named_tournament
@click.argument("side", required=False)
def prefer(home: "Home", tournament: str, side: str | None) -> Said:
    """Say which side you would rather play; with none, that you do not mind."""
    return event_at(home, tournament).order("prefer", side=side), ["Noted."]


@client_command
@named_tournament
@click.argument("player", required=False)
@maybe_because
def withdraw(home: "Home", tournament: str, player: str | None, reasons: str) -> Said:
    """Withdraw yourself or, as one of the staff, another. Unfinished games are lost."""
    return _put_out(home, tournament, "withdraw", player, reasons, "withdrawn")


@client_command
@named_tournament
@click.argument("player")
@because
def disqualify(home: "Home", tournament: str, player: str, reasons: str) -> Said:
    """Put an entrant out and into last place. Unfinished games are lost."""
    return _put_out(home, tournament, "disqualify", player, reasons, "disqualified")


def _put_out(
    home: "Home", tournament: str, type: str, player: str | None, reasons: str, done: str
) -> Said:
    from engine.tournament.awards import forfeit
    from engine.tournament.results import paired

    event = event_at(home, tournament)
    view, gone = event.order(type, player=player, reasons=reasons), player or event.player

    def ending(table: "Table") -> "Command":
        return forfeit(paired(table), event.player, gone)

    return event.finish(view, f"{gone} is {done}.", lambda _: ending)


@client_command
@named_tournament
@click.argument("player")
@maybe_because
def reinstate(home: "Home", tournament: str, **fields: Any) -> Said:
    """Take back an entrant who withdrew or was disqualified."""
    view = event_at(home, tournament).order("reinstate", **fields)
    return view, [f"{fields['player']} is reinstated. Any game that they lost stays lost."]


@client_command
@named_tournament
@click.argument("round", type=int, required=False)
@click.option("--player", help="As one of the staff: whom you excuse.")
@click.option("--cancel", is_flag=True, help="Play that round after all.")
def skip(home: "Home", tournament: str, **fields: Any) -> Said:
    """Sit out a round of a Swiss; by default the next."""
    event = event_at(home, tournament)
    view = event.order("skip", **fields)
    player, round = fields["player"] or event.player, fields["round"] or view["round"] + 1
    return view, [f"{player} will {'play' if fields['cancel'] else 'skip'} round {round}."]


@client_command
@named_tournament
@click.argument("file", metavar="CSV", type=click.File("rb"))
def roster(home: "Home", tournament: str, file: BinaryIO) -> Said:
    """Invite everyone in a file with the columns name, email, rating and AREA id."""
    from reports.tournament.text import invitation_lines

    event = event_at(home, tournament)
    view = event.keep(event.remote.send("POST", f"{event.path}/roster", content_of(file)))
    return view, [*invitation_lines(view), f"Each accepts with: hexlog tournament enter {event.id}"]


@client_command
@named_tournament
@click.argument("player")
@click.option("--rating", type=int)
@_area_id
@click.option("--stand-in", is_flag=True, help="As an opponent who cannot advance.")
def invite(home: "Home", tournament: str, **fields: Any) -> Said:
    """Invite a registered player; to a Swiss or a round robin, even once it has begun."""
    view = event_at(home, tournament).order("invite", **fields)
    return view, [f"{fields['player']} can accept with: hexlog tournament enter {view['id']}"]


@client_command
@named_tournament
@click.argument("player")
@click.argument("rating", type=int, required=False)
def rate(home: "Home", tournament: str, **fields: Any) -> Said:
    """Set or remove an entrant's rating, before the first round."""
    return event_at(home, tournament).order("rate", **fields), ["The seeding is changed."]


@client_command
@named_tournament
@click.argument("player")
@click.argument("area_id", required=False)
def identify(home: "Home", tournament: str, **fields: Any) -> Said:
    """Set or remove an entrant's AREA id."""
    return event_at(home, tournament).order("identify", **fields), ["Noted."]


@client_command
@named_tournament
@click.argument("player")
def appoint(home: "Home", tournament: str, player: str) -> Said:
    """Add an assistant, who judges and can act for you."""
    view = event_at(home, tournament).order("appoint", player=player)
    return view, [f"The assistants are {', '.join(view['assistants'])}."]


@client_command
@named_tournament
@click.argument("player")
def dismiss(home: "Home", tournament: str, player: str) -> Said:
    """Remove an assistant."""
    view = event_at(home, tournament).order("dismiss", player=player)
    return view, [f"{player} is no assistant any more.", *_kept_games(view, player)]


@client_command
@named_tournament
@click.argument("player")
@maybe_because
def hand_over(home: "Home", tournament: str, player: str, reasons: str) -> Said:
    """Make another player the director, and leave the staff."""
    from engine.table.core.commands import AppointJudge

    event = event_at(home, tournament)
    view = event.order("hand-over", player=player, reasons=reasons)
    successors = {each.casefold() for each in (player, *view["assistants"])}

    def appointment(asked: Any) -> Signable:
        if (judge := str(asked.get("player"))).casefold() not in successors:
            raise Trouble(f"The service names {judge} as its judge, who is not of the staff.")
        return lambda _: AppointJudge(reasons=f"{player} directs the tournament.", player=judge)

    view, lines = event.finish(view, f"{view['director']} is the director.", appointment)
    return view, [*lines, *_kept_games(view, event.player)]


def _kept_games(view: Any, judge: str) -> list[str]:
    return [
        f"Game {game['id']} keeps {game['judge']} as its judge, until they send appoint-judge."
        for round in view["rounds"]
        for match in round["matches"]
        for game in match["games"]
        if not game["ended"] and game["judge"].casefold() == judge.casefold()
    ]


ALL = (
    *(enter, prefer, skip, withdraw, disqualify, reinstate, roster, invite, rate, identify),
    *(appoint, dismiss, hand_over),
)
