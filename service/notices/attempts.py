"""What the judge is shown of a notice: each attempt to deliver it, or that it had nowhere to go."""

import re
from hashlib import sha256
from typing import Literal
from urllib.parse import quote

from service.errors import Undelivered
from service.outbound import Refused
from service.store.deliveries import Delivery
from service.store.work import Due

Channel = Literal["mail", "webhook"]


def notice_id(due: Due) -> str:
    """It goes into headers, where a dot has a meaning, and a player's name may be in any script."""
    who = "judge" if due.who == "*" else due.who
    if not re.fullmatch(r"(?a)\w*", who):
        who = f"name-{sha256(who.encode()).hexdigest()[:16]}"
    return f"{due.kind}-{due.game}-{due.number}-{who}"


def attempts_at(due: Due, player: str, deliveries: list[Delivery]) -> list[Delivery]:
    """Version 0.1 stored ids of another form, which two players could share."""
    id, former = notice_id(due), quote(re.sub("[: ]", "-", due.name))
    return [d for d in deliveries if d.notice == id or (d.notice, d.player) == (former, player)]


def attempt(
    due: Due, player: str, seq: int, at: str, channel: Channel | None, failure: Undelivered | None
) -> Delivery:
    refusal = failure if isinstance(failure, Refused) else None
    return Delivery(
        notice=notice_id(due),
        kind=due.kind,
        player=player,
        seq=seq,
        at=at,
        channel=channel,
        delivered=failure is None,
        detail=str(failure or "Accepted."),
        code=refusal.code if refusal else None,
        permanent=refusal is not None and refusal.permanent,
    )


def unreachable(due: Due, player: str, seq: int, at: str) -> Delivery:
    failure = Undelivered("The player has no confirmed address and no webhook.")
    return attempt(due, player, seq, at, None, failure)
