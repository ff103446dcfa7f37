"""Send notices, and try again with growing pauses if they do not go through."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.table.game import Game
from service.clock import now
from service.errors import Undelivered
from service.games.due_work import addressee
from service.games.notices import compose, message
from service.notices import Message
from service.notices.attempts import Channel, attempt, notice_id, unreachable
from service.notices.mail import mail_code, mail_message
from service.notices.webhook import call_webhook
from service.settings import Settings
from service.store.contacts import Contact
from service.store.work import Due, Later
from service.wiring import KeylessService

#: The pauses double from a minute, so the last try comes after about 17 hours.
TRIES = 11
_FIRST_PAUSE = 60


def notify(service: KeylessService, due: Due) -> None:
    """Tells of the game as it stood at the hand-over, however late this runs."""
    _deliver(service, due, service.repository.as_of(due.game, due.number))


def remind(service: KeylessService, due: Due) -> None:
    with service.repository.open(due.game) as game:
        if game.table.deadlines().get(due.who) == due.number > time.time():
            _deliver(service, due, game)


def _deliver(service: KeylessService, due: Due, game: Game[Any]) -> None:
    def write() -> Message:
        reminder = due.kind == "reminder"
        return message(compose(service.repository, service.settings, game, due.who, reminder))

    deliver(service, due, addressee(game, due.who), game.table.seq, write)


def deliver(
    service: KeylessService,
    due: Due,
    player: str,
    seq: int,
    write: Callable[[], Message],
    contact: Contact | None = None,
) -> None:
    """By every channel of the contact, which is by default the player's own."""
    store, id = service.store, notice_id(due)

    def keep(channel: Channel, delivered: bool, detail: str) -> None:
        store.deliveries.add(due.game, attempt(due, player, seq, now(), channel, delivered, detail))

    if not (channels := _channels(service.settings, contact or store.contacts.of(player), id)):
        store.deliveries.add(due.game, unreachable(due, player, seq, now()))
        return
    notice = write()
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


def _channels(
    settings: Settings, contact: Contact, id: str
) -> dict[Channel, Callable[[Message], None]]:
    channels: dict[Channel, Callable[[Message], None]] = {}
    if contact.email:
        channels["mail"] = partial(mail_message, settings, contact.email, id)
    if contact.webhook and contact.webhook_secret:
        url, secret = contact.webhook, contact.webhook_secret
        channels["webhook"] = partial(call_webhook, settings, url, secret, id)
    return channels


def send_code(service: KeylessService, due: Due) -> None:
    """Tried once: a player who gets no code asks again."""
    contact = service.store.contacts.of(due.who)
    if contact.unconfirmed_email and contact.code:
        address, id = contact.unconfirmed_email, f"confirmation-{due.number}"
        try:
            mail_code(service.settings, address, id, due.who, contact.code)
        except Undelivered as failure:
            logging.getLogger(__name__).warning("A confirmation was not sent. %s", failure)
