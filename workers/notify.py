"""Send notices, and try again with growing pauses if they do not go through."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.table.game import Game
from service.clerk import now
from service.notices import Undelivered
from service.notices.attempts import Channel, attempt, notice_id, unreachable
from service.notices.mail import mail_code, mail_notice
from service.notices.notice import Notice, compose
from service.notices.occasions import addressee
from service.notices.webhook import call_webhook
from service.store.work import Due, Later
from service.wiring import Library

#: The pauses double from a minute, so the last try comes after about 17 hours.
TRIES = 11
_FIRST_PAUSE = 60


def notify(library: Library, due: Due) -> None:
    """Tells of the game as it stood at the hand-over, however late this runs."""
    _deliver(library, due, library.shelf.as_of(due.game, due.number))


def remind(library: Library, due: Due) -> None:
    with library.shelf.borrow(due.game) as game:
        if game.table.deadlines().get(due.who) == due.number > time.time():
            _deliver(library, due, game)


def _deliver(library: Library, due: Due, game: Game[Any]) -> None:
    store, id, seq = library.store, notice_id(due), game.table.seq
    player = addressee(game, due.who)

    def keep(channel: Channel, delivered: bool, detail: str) -> None:
        store.deliveries.add(due.game, attempt(due, player, seq, now(), channel, delivered, detail))

    if not (channels := _channels(library, player, id)):
        store.deliveries.add(due.game, unreachable(due, player, seq, now()))
        return
    notice = compose(library.shelf, library.settings, game, due.who, due.kind == "reminder")
    earlier, tries = [each for each in store.deliveries.of(due.game) if each.notice == id], 0
    for channel, send in channels.items():
        if not any(each.delivered and each.channel == channel for each in earlier):
            try:
                send(notice)
                keep(channel, True, "Accepted.")
            except Undelivered as failure:
                keep(channel, False, str(failure))
                tries = max(tries, 1 + sum(each.channel == channel for each in earlier))
    if 0 < tries < TRIES:
        raise Later(time.time() + _FIRST_PAUSE * 2 ** (tries - 1))


def _channels(library: Library, player: str, id: str) -> dict[Channel, Callable[[Notice], None]]:
    contact, settings = library.store.contacts.of(player), library.settings
    channels: dict[Channel, Callable[[Notice], None]] = {}
    if contact.email:
        channels["mail"] = partial(mail_notice, settings, contact.email, id)
    if contact.webhook and contact.webhook_secret:
        url, secret = contact.webhook, contact.webhook_secret
        channels["webhook"] = partial(call_webhook, settings, url, secret, id)
    return channels


def send_code(library: Library, due: Due) -> None:
    """Tried once: a player who gets no code asks again."""
    contact = library.store.contacts.of(due.who)
    if contact.unconfirmed_email and contact.code:
        address, id = contact.unconfirmed_email, f"confirmation-{due.number}"
        try:
            mail_code(library.settings, address, id, due.who, contact.code)
        except Undelivered as failure:
            logging.getLogger(__name__).warning("A confirmation was not sent. %s", failure)
