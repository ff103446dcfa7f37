"""`hexlog register`, `login` and `account`."""

import sys
from typing import TYPE_CHECKING

import click

from service.cli.client import Said, account_in, client_command
from service.client import Trouble

if TYPE_CHECKING:
    from service.client.home import Home

_server = click.option(
    "--server", metavar="URL", default="http://127.0.0.1:8000", help="Where the service is."
)


@client_command
@click.argument("name")
@_server
@click.option("--invitation", metavar="CODE", help="If the service asks for one.")
def register(home: "Home", name: str, server: str, invitation: str | None) -> Said:
    """Register as a player, and keep the token."""
    from service.client.home import Account
    from service.client.remote import Remote

    if old := home.account:
        raise Trouble(f"{home.path} holds the account of {old.name}. Give another --home.")
    home.path.mkdir(mode=0o700, parents=True, exist_ok=True)  # Before there is a token to lose.
    remote = Remote(server)
    asked = {"name": name} | ({"invitation": invitation} if invitation else {})
    key, new = remote.get("/v1/key"), remote.send("POST", "/v1/players", asked)
    home.keep(Account(remote.server, new["name"], new["token"], key["key"]))
    return {"name": new["name"], "server": remote.server, "key": key["key"]}, [
        f"You are {new['name']} at {remote.server}. Your token is in {home.path}.",
        f"The service's key has the fingerprint {key['fingerprint']}.",
    ]


@client_command
@click.option("--server", metavar="URL", help="Where the service is, if that is new.")
def login(home: "Home", server: str | None) -> Said:
    """Use a token that you have already. It is asked for, or read from standard input."""
    from service.client.home import Account
    from service.client.remote import Remote

    old = home.account
    if not (server := server or (old.server if old else None)):
        raise Trouble("Say where the service is, with --server.")
    typed = click.prompt("Token", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline()
    remote = Remote(server, typed.strip())
    name, key = remote.get("/v1/me")["name"], remote.get("/v1/key")["key"]
    if old and (old.name, old.key) != (name, key):
        raise Trouble(f"{home.path} is for another player or service. Give another --home.")
    home.keep(Account(remote.server, name, typed.strip(), key))
    return {"name": name, "server": remote.server}, [f"You are {name} at {remote.server}."]


@client_command
@click.option("--email", metavar="ADDRESS", help="Mail a code to an address, or `none` to stop.")
@click.option("--confirm", metavar="CODE", help="Confirm the address with that code.")
@click.option("--webhook", metavar="URL", help="Post notices there, or `none` to stop.")
@click.option("--rotate-token", is_flag=True, help="Replace your token.")
def account(
    home: "Home", email: str | None, confirm: str | None, webhook: str | None, rotate_token: bool
) -> Said:
    """Show or change where your notices go, or replace your token."""
    from service.client.remote import Remote

    own = account_in(home)
    remote, lines, more = Remote(own.server, own.token), [], {}
    if email == "none":
        remote.send("DELETE", "/v1/me/email")
    elif email:
        remote.send("PUT", "/v1/me/email", {"email": email})
    if confirm:
        remote.send("POST", "/v1/me/email/confirmation", {"code": confirm})
    if webhook == "none":
        remote.send("DELETE", "/v1/me/webhook")
    elif webhook:
        more["webhook_secret"] = remote.send("PUT", "/v1/me/webhook", {"url": webhook})["secret"]
        lines.append(f"Check each call with this secret, shown only now: {more['webhook_secret']}")
    now = remote.get("/v1/me")
    if rotate_token:
        own.token = remote.send("POST", "/v1/me/token")["token"]
        home.keep(own)
        lines.append("Your token is replaced; the old one no longer works.")
    if now["unconfirmed_email"]:
        lines.append(f"A code goes to {now['unconfirmed_email']}. Give it with --confirm.")
    places = " and ".join(filter(None, (now["email"], now["webhook"]))) or "your inbox only"
    return now | more, [f"You are {own.name} at {own.server}. Notices go to {places}.", *lines]


COMMANDS = (register, login, account)
