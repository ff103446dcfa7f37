"""The game's small vocabularies."""

from typing import Literal, get_args

from engine.table.core.types import Side

RUSSIA: Side = "russia"
CHECHENS: Side = "chechens"
SIDES = (RUSSIA, CHECHENS)

Level = Literal["ground", "upper"]
#: A hexside. A map has six of these, according to how its hexes lie.
Facing = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
#: From best to worst.
Status = Literal["normal", "suppressed", "pinned", "disrupted", "inactive"]
LADDER: tuple[Status, ...] = get_args(Status)
Obstacle = Literal["block", "wreck"]

Battalion = Literal["1/81", "2/81", "3/81", "1/131", "2/131", "3/131"]
RussianChit = Literal[Battalion, "artillery"]
#: Those that orders can be filed for.
OwnChit = Literal[RussianChit, "chechen"]
#: `next` stands in the first turn's cup for whichever battalion the Russian ranked next.
ChitName = Literal[RussianChit, "chechen", "desperation", "next"]

PALACE = "Presidential Palace"
STATION = "Railway Station"
SECURITY = "State Security"
PARLIAMENT = "Parliament"
STADIUM = "Stadium"


def enemy(side: Side) -> Side:
    return CHECHENS if side == RUSSIA else RUSSIA
