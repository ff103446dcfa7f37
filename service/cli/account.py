"""`hexlog register`, `login` and `account`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from service.cli.client import Said, account_in, client_command, remote_for
from service.cli.terminal import say
from service.client import Trouble

if TYPE_CHECKING:
    from engine.record.canon import Json
    from service.client.home import Account, Home

_server = click.option(
    "--server", metavar="URL", default="http://127.0.0.1:8000", help="Where the service is."
)


def _key_line(account: "Account") -> str:
    from engine.record.signatures import fingerprint
    from service.client.keys import present_key

    return f"Your own key has the fingerprint {fingerprint(present_key(account))}."


@client_command
@click.argument("name")
@_server
@click.option("--invitation", metavar="CODE", help="If the service asks for one.")
def register(home: "Home", name: str, server: str, invitation: str | None) -> Said:
    """Register as a player, and keep the token and a signing key."""
    from service.client.home import Account
    from service.client.remote import Remote

    if old := home.account:
        raise Trouble(f"{home.path} holds the account of {old.name}. Give another --home.")
    home.path.mkdir(mode=0o700, parents=True, exist_ok=True)  # Before there is a token to lose.
    remote = Remote(server)
    asked = {"name": name} | ({"invitation": invitation} if invitation else {})
    key, new = remote.get("/v1/key"), remote.send("POST", "/v1/players", asked)
    home.keep(Account(remote.server, new["name"], new["token"], key["key"]))
    own = _key_line(account_in(home))
    return {"name": new["name"], "server": remote.server, "key": key["key"]}, [
        f"You are {new['name']} at {remote.server}. Your token is in {home.path}.",
        own,
        f"The service's key has the fingerprint {key['fingerprint']}.",
    ]


@client_command
@click.option("--server", metavar="URL", help="Where the service is, if that is new.")
def login(home: "Home", server: str | None) -> Said:
    """Use a token that you have already, and any keys that were exported with it.

    They are asked for, or read from standard input.
    """
    from service.client import keys
    from service.client.home import Account
    from service.client.remote import Remote

    old = home.account
    if not (server := server or (old.server if old else None)):
        raise Trouble("Say where the service is, with --server.")
    typed = click.prompt("Token", hide_input=True) if sys.stdin.isatty() else sys.stdin.read()
    token, seeds = keys.read_credentials(typed)
    remote = Remote(server, token)
    me, key = remote.get("/v1/me"), remote.get("/v1/key")["key"]
    if old and (old.name, old.key) != (me["name"], key):
        raise Trouble(f"{home.path} is for another player or service. Give another --home.")
    seeds = list(dict.fromkeys(seeds + (old.seeds if old else [])))
    home.keep(Account(remote.server, me["name"], token, key, seeds))
    own = account_in(home)
    lines = [f"You are {own.name} at {remote.server}.", _key_line(own)]
    if me["key"] not in (None, *keys.signers(own)):
        lines.append(
            "You have published another key, which your running games may want. To bring it, give "
            "`hexlog login` all that `hexlog account --export`, or the browser, saves."
        )
    return {"name": own.name, "server": remote.server}, lines


@client_command
@click.option("--email", metavar="ADDRESS", help="Mail a code to an address, or `none` to stop.")
@click.option("--confirm", metavar="CODE", help="Confirm the address with that code.")
@click.option("--webhook", metavar="URL", help="Post notices there, or `none` to stop.")
@click.option("--no-map", is_flag=True, help="With --webhook: leave the map out of its bodies.")
@click.option("--rotate-token", is_flag=True, help="Replace your token.")
@click.option("--rotate-key", is_flag=True, help="Replace your key, also in your running games.")
@click.option("--export", is_flag=True, help="Print your token and keys, for `login` elsewhere.")
def account(
    home: "Home",
    email: str | None,
    confirm: str | None,
    webhook: str | None,
    no_map: bool,
    rotate_token: bool,
    rotate_key: bool,
    export: bool,
) -> Said:
    """Show or change where your notices go, or replace or export your token and key."""
    from service.client import keys
    from service.client.remote import Remote

    if no_map and webhook in (None, "", "none"):
        raise click.UsageError("--no-map goes with --webhook URL.")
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
        asked = {"url": webhook} | ({"map": False} if no_map else {})
        more["webhook_secret"] = remote.send("PUT", "/v1/me/webhook", asked)["secret"]
        lines.append(f"Check each call with this secret, shown only now: {more['webhook_secret']}")
    if rotate_key:
        keys.add_key(home, own)
        remote.send("PUT", "/v1/me/key", {"key": keys.present_key(own)})
        lines += _change_keys(home, own)
    now = remote.get("/v1/me")
    if rotate_token:
        own.token = (new := remote.send("POST", "/v1/me/token"))["token"]
        home.keep(own)
        lines.append(new.get("warning", "Your token is replaced; the old one no longer works."))
    if now["unconfirmed_email"]:
        lines += _confirmation_lines(now)
    if export:
        say("\n".join([*lines, "Whoever has this text can play as you."]), err=True)
        return now | more | {"credentials": keys.write_credentials(own)}, keys.write_credentials(
            own
        )
    if now["key"] not in keys.signers(own):
        lines.append("The service shows others a key for you that this folder does not hold.")
    hook = now["webhook"] and now["webhook"] + " (without maps)" * (now.get("webhook_map") is False)
    places = " and ".join(filter(None, (now["email"], hook))) or "your inbox only"
    return now | more, [
        f"You are {own.name} at {own.server}. Notices go to {places}.",
        _key_line(own),
        *lines,
    ]


def _confirmation_lines(account: "Json") -> Iterator[str]:
    if not (mailing := account.get("confirmation")):
        yield f"{account['unconfirmed_email']} is not confirmed. Give its code with --confirm."
        return
    yield mailing["detail"]
    if mailing["status"] == "failed":
        yield "Check the address, and ask again with --email."
    else:
        later = " `hexlog account` tells whether it has gone." * (mailing["status"] != "sent")
        yield f"Give the code with --confirm.{later}"


def _change_keys(home: "Home", own: "Account") -> Iterator[str]:
    from service.client.keys import present_key
    from service.client.seat import Seat

    for game in remote_for(home).get("/v1/games", player="me", limit=1000)["games"]:
        seat = Seat(home, own, game["id"])
        if game["status"] != "ended" and (seat.side_in(game) or game["judge"] == own.name):
            try:
                seat.send(f"new-key {present_key(own)}", kept=False)
            except Trouble as trouble:
                yield f"Game {seat.id} has not taken your new key. {trouble}"
            else:
                yield f"Game {seat.id} has your new key."


COMMANDS = (register, login, account)
