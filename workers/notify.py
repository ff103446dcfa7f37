"""Send notices, and try again with growing pauses if they do not go through."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from engine.table.core.time_used import stamp
from engine.table.game import Game
from service.clock import now
from service.errors import Undelivered
from service.games.backdrops import backdrop_for
from service.games.due_work import addressee
from service.games.mail import message
from service.games.notices import compose
from service.notices import Message
from service.notices.attempts import Channel, attempt, attempts_at, notice_id, unreachable
from service.notices.mail import mail_code, mail_message
from service.notices.webhook import call_webhook
from service.outbound import Refused
from service.settings import Settings
from service.store.contacts import Contact
from service.store.deliveries import Delivery
from service.store.work import Due, Later
from service.wiring import KeylessService

#: The pauses double from a minute, so the last try comes after about 17 hours.
TRIES = 11
#: Of a confirmation, for which a player is waiting: a quarter of an hour.
CODE_TRIES = 5
_FIRST_PAUSE = 60
_LONGEST_RETRY_AFTER = 6 * 3600


def notify(service: KeylessService, due: Due) -> None:
    """Tells of the game as it stood at the hand-over, however late this runs."""
    _deliver(service, due, service.repository.as_of(due.game, due.number))


def tell_of_talk(service: KeylessService, due: Due) -> None:
    with service.repository.open(due.game) as game:
        _deliver(service, due, game)


def remind(service: KeylessService, due: Due) -> None:
    with service.repository.open(due.game) as game:
        if game.table.deadlines().get(due.who) == due.number > time.time():
            _deliver(service, due, game)


def _deliver(service: KeylessService, due: Due, game: Game[Any]) -> None:
    player = addressee(game, due.who)
    contact = service.store.contacts.of(player)

    def write() -> Message:
        reminder, clock = due.kind == "reminder", game.table.created.clock
        with_map = bool(contact.webhook) and contact.webhook_map
        composed = compose(
            service.store, service.repository, service.settings, game, due.who, reminder, with_map
        )
        at = stamp(due.number - (clock.reminder or 0)) if reminder and clock else game.table.at
        backdrop = backdrop_for(service.store, game, game.reader(player))
        return message(service.store.attachments, game, composed, at, backdrop)

    deliver(service, due, player, game.table.seq, write, contact)


def deliver(
    service: KeylessService,
    due: Due,
    player: str,
    seq: int,
    write: Callable[[], Message],
    contact: Contact | None = None,
) -> None:
    """By every channel of the contact, which is by default the player's own."""
    store, contact = service.store, contact or service.store.contacts.of(player)
    if not (channels := _channels(service.settings, contact, notice_id(due))):
        store.deliveries.add(due.game, unreachable(due, player, seq, now()))
        return
    notice, earlier = write(), attempts_at(due, player, store.deliveries.of(due.game))

    def send(channel: Channel) -> Undelivered | None:
        with store.sending.turn(channel, player):
            return _failure_of(partial(channels[channel], notice))

    tries = {name: [each for each in earlier if each.channel == name] for name in channels}
    again = 0.0
    with ThreadPoolExecutor() as pool:  # So that neither channel waits for the other.
        sent = {name: pool.submit(send, name) for name in channels if not _settled(tries[name])}
    for channel, outcome in sent.items():
        try:
            failure = outcome.result()
        except Later as later:
            again = max(again, later.at)
            continue
        store.deliveries.add(due.game, kept := attempt(due, player, seq, now(), channel, failure))
        if kept.permanent and channel == "webhook" and (secret := contact.webhook_secret):
            store.contacts.change_if(
                player, "webhook_secret", secret, webhook=None, webhook_secret=None
            )
        if pause := _pause(failure, len(tries[channel]) + 1, TRIES):
            again = max(again, time.time() + pause)
    if again:
        raise Later(again)


def _settled(tries: list[Delivery]) -> bool:
    return len(tries) >= TRIES or any(each.delivered or each.permanent for each in tries)


def _failure_of(send: Callable[[], None]) -> Undelivered | None:
    """Whatever goes wrong on one channel is kept and counted, and the next still has its turn."""
    try:
        send()
    except Undelivered as failure:
        return failure
    except Exception as error:
        logging.getLogger(__name__).exception("Sending failed.")
        return Undelivered(f"The service failed to send it: {type(error).__name__}")
    return None


def _pause(failure: Undelivered | None, tries: int, most: int) -> int:
    """The seconds until the next try, or 0 if there is to be none."""
    refusal = failure if isinstance(failure, Refused) else None
    if failure is None or tries >= most or (refusal and refusal.permanent):
        return 0
    asked = min(refusal.retry_after, _LONGEST_RETRY_AFTER) if refusal else 0
    return max(_FIRST_PAUSE << (tries - 1), asked)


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
    """The player's account shows how it went."""
    contact = service.store.contacts.of(due.who)
    address, code, tries = contact.unconfirmed_email, contact.code, contact.mailing_tries + 1
    if not address or not code or contact.mailing in ("sent", "failed"):
        return
    with service.store.sending.turn("mail", due.who):
        failure = _failure_of(partial(mail_code, service.settings, address, due.who, code))
    pause = _pause(failure, tries, CODE_TRIES)
    service.store.contacts.change_if(
        due.who,
        "code",
        code,
        mailing="retrying" if pause else "failed" if failure else "sent",
        mailing_tries=tries,
        mailing_failure=str(failure) if failure else None,
    )
    if pause:
        raise Later(time.time() + pause)
