"""`hexlog ask`: a question about the position."""

from typing import TYPE_CHECKING

import click

from service.cli.client import Said, client_command, seat_at

if TYPE_CHECKING:
    from service.client.home import Home


@client_command
@click.argument("question", nargs=-1, required=True)
@click.option("--game", metavar="ID", help="Needed if you have several.")
def ask(home: "Home", question: tuple[str, ...], game: str | None) -> Said:
    """Ask for the odds of an attack, a line of sight, or the cost of a path.

    It changes nothing, is told to nobody, and need not wait for your turn. Write an attack as you
    would order it, and add `from HEX` for a unit that is not there yet.

    \b
      odds attack HEX with UNIT [from HEX] UNIT [from HEX] [air]
      odds fire UNIT [from HEX] at UNIT-OR-HEX
      odds assault HEX with UNIT UNIT
      odds bombard HEX with UNIT
      sight HEX-OR-UNIT HEX-OR-UNIT
      path UNIT [from HEX] HEX HEX HEX    (one hex: the cheapest way there)
    """
    seat = seat_at(home, game)
    reply = seat.remote.get(f"{seat.path}/ask", question=" ".join(question))
    return reply, [f"Game {seat.id}, after entry {reply['seq']}.", *reply["text"]]
