"""What the player's commands share: their folder, `--json`, and how they fail."""

import json
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from platformdirs import user_config_path

from service.cli.terminal import Stop, say
from service.client import Trouble

if TYPE_CHECKING:
    from service.client.home import Account, Home
    from service.client.remote import Remote
    from service.client.seat import Seat

#: What a command has to say: for `--json`, and for people.
Said = tuple[object, Iterable[str]]

game_argument = click.argument("game", required=False)
#: Where click's context has the game that the command is about.
_GAME = "hexlog.game"


def client_command(function: Callable[..., Said]) -> click.Command:
    @click.option(
        "--home",
        type=click.Path(file_okay=False, path_type=Path),
        default=user_config_path("hexlog") / "player",
        envvar="HEXLOG_HOME",
        help="Your folder, for the token and the receipts.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @wraps(function)
    def run(home: Path, as_json: bool, **arguments: Any) -> None:
        from engine.record.file import Unreadable
        from service.client.home import Home

        try:
            try:
                value, lines = function(Home(home), **arguments)
                say(_as_json(value) if as_json else _named("\n".join(lines).strip("\n")))
            except (OSError, Unreadable, UnicodeError) as error:
                raise Trouble(str(error)) from error
        except Trouble as trouble:
            if as_json:
                say(_as_json(trouble.as_json()))
            raise Stop(_named(str(trouble)), trouble.status) from trouble
        if isinstance(value, dict) and value.get("refused"):
            sys.exit(1)

    return click.command()(run)


def _named(text: str) -> str:
    """A game can be chosen by a guess, so whatever is said of one names it."""
    id = click.get_current_context().meta.get(_GAME)
    return f"Game {id}:\n{text}" if id and id not in text.partition("\n")[0] else text


def _as_json(value: object) -> str:
    if isinstance(value, dict) and (id := click.get_current_context().meta.get(_GAME)):
        value = value | {"game": value.get("game", id)}
    return json.dumps(value, indent=2)


def account_in(home: "Home") -> "Account":
    from service.client.keys import provide_key

    if (account := home.account) is None:
        raise Trouble(f"There is no account in {home.path}. Use `hexlog register` or `login`.")
    provide_key(home, account)
    return account


def remote_for(home: "Home") -> "Remote":
    from service.client.remote import Remote

    account = account_in(home)
    return Remote(account.server, account.token)


def seat_at(home: "Home", game: str | None, status: str | None = None) -> "Seat":
    from service.client.seat import Seat, choose_game

    seat = Seat(home, account_in(home), choose_game(remote_for(home), game, status))
    click.get_current_context().meta[_GAME] = seat.id
    return seat
