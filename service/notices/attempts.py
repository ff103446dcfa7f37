"""What the judge is shown of a notice: each attempt to deliver it, or that it had nowhere to go."""

import re
from typing import Literal
from urllib.parse import quote

from service.store.deliveries import Delivery
from service.store.work import Due

Channel = Literal["mail", "webhook"]


def notice_id(due: Due) -> str:
    """It goes into headers, and a player's name may be in any script."""
    return quote(re.sub("[: ]", "-", due.name).replace("*", "judge"))


def attempt(
    due: Due, player: str, seq: int, at: str, channel: Channel | None, delivered: bool, detail: str
) -> Delivery:
    return Delivery(
        notice=notice_id(due),
        kind=due.kind,
        player=player,
        seq=seq,
        at=at,
        channel=channel,
        delivered=delivered,
        detail=detail,
    )


def unreachable(due: Due, player: str, seq: int, at: str) -> Delivery:
    detail = "The player has no confirmed address and no webhook."
    return attempt(due, player, seq, at, None, False, detail)
