"""The player's signing keys. They leave the folder only as the text that moves an account."""

import re
import secrets

from engine.record.signatures import Signer
from service.client import Trouble
from service.client.home import Account, Home
from service.client.remote import Remote

_MARK = "hexlog-key:"


def signers(account: Account) -> dict[str, Signer]:
    """By public key, the present one first."""
    return {each.key: each for each in (Signer(bytes.fromhex(seed)) for seed in account.seeds)}


def present_key(account: Account) -> str:
    return next(iter(signers(account)))


def add_key(home: Home, account: Account) -> None:
    """It is on disk before anyone hears of it."""
    account.seeds.insert(0, secrets.token_hex(32))
    home.keep(account)


def provide_key(home: Home, account: Account) -> None:
    """Make a key if the folder has none, and publish it unless another device has its own."""
    if not account.seeds:
        add_key(home, account)
    if not account.published:
        remote = Remote(account.server, account.token)
        if remote.get("/v1/me")["key"] is None:
            remote.send("PUT", "/v1/me/key", {"key": present_key(account)})
        account.published = True
        home.keep(account)


def write_credentials(account: Account) -> list[str]:
    return [account.token, *(_MARK + seed for seed in account.seeds)]


def read_credentials(text: str) -> tuple[str, list[str]]:
    """The token, and any private keys. A prompt takes one line, so line breaks are not needed."""
    token, *seeds = (part.strip("\ufeff").strip() for part in text.split(_MARK))
    # What is sent as the token must never be a private key.
    if not re.fullmatch("[A-Za-z0-9_-]+", token) or re.search("[0-9a-fA-F]{64}", token):
        raise Trouble("That is not a token. One begins with hexlog_.")
    if not all(re.fullmatch("[0-9a-f]{64}", seed) for seed in seeds):
        raise Trouble(f"A key is damaged: {_MARK} is followed by 64 hex digits.")
    return token, seeds
