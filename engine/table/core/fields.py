"""What the table holds, and what can be read from it. `state.py` folds a log into it."""

from typing import Literal

from msgspec import Struct

from engine.record.canon import Json
from engine.record.entries import Created
from engine.table.core.facts import Ended, TakeBackOffered
from engine.table.core.filed_orders import FiledOrders
from engine.table.core.parts import Answer, Bidding, Dice, OpenDispute
from engine.table.core.time_used import Time, seconds
from engine.table.core.types import Side
from engine.table.core.witnessing import Pending, Witnessing

#: No side is called so.
UNKNOWN = "?"


class TableFields(Struct, kw_only=True):
    created: Created
    seq: int
    hash: str
    #: The time of the last entry that has one.
    at: str
    players: dict[Side, str] = {}
    judge: str | None
    #: Players who were replaced, and judges who handed on.
    former: list[str] = []
    #: Everyone who has joined, and the public key of each player or judge who has one.
    joined: list[str] = []
    keys: dict[str, str] = {}
    #: Each one's last signed command.
    signed_at: dict[str, int] = {}
    dice: Dice
    witnessing: Witnessing
    #: Whether every seat has been taken, and whether play has begun: any bidding lies between.
    started: bool = False
    begun: bool = False
    bidding: Bidding
    rules: int = 0
    result: Ended | None = None
    #: Up to this entry nothing is secret any more.
    opened_at: int = 0
    #: For each side, the last entry that changed its view of the position.
    changed_at: dict[Side, int] = {}
    #: The commands that `last_mover` may still take back freely.
    revocable: list[int] = []
    last_mover: Side | None = None
    offer: TakeBackOffered | None = None
    accepted: list[Side] = []
    times_at_offer: dict[Side, Time] = {}
    #: For each side, the last note or sealed order of another's since it last sent anything.
    unanswered: dict[Side, int] = {}
    #: The sides that are out of a game that goes on, each with the entry that says so.
    left: dict[Side, int] = {}
    #: While the facts are those of a secret command that hands nothing over: its side.
    secret_sender: Side | None = None
    dispute: OpenDispute | None = None
    disputes_raised: dict[Side, int] = {}
    #: A ruling that some players have sent, in a game with no judge.
    motion: Json | None = None
    backers: list[Side] = []
    #: By the player who asked, until they next send anything.
    answers: dict[str, Answer] = {}
    waiting: dict[Side, str] = {}
    times: dict[Side, Time]
    #: By side, the entries that its commands led to, but for the writer's since `writing_since`.
    written: dict[Side, int] = {}
    writer: Side = UNKNOWN
    writing_since: int = 0
    #: Secret: each side's is for that side alone.
    standing: dict[Side, FiledOrders] = {}

    @property
    def sides(self) -> list[Side]:
        return self.created.sides

    @property
    def status(self) -> Literal["open", "playing", "ended"]:
        return "ended" if self.result else "playing" if self.started else "open"

    @property
    def unsettled(self) -> bool:
        """Whether the game has bids that have yet to decide who plays which side."""
        return self.created.bids is not None and not self.bidding.settled_at

    @property
    def pending(self) -> Pending | None:
        return self.witnessing.pending

    @property
    def unseeded(self) -> list[Side]:
        """The sides that must join before a die can be rolled."""
        sides = self.others(None) if self.dice.clocked else self.sides
        return [side for side in sides if side not in self.dice.seeds]

    def bid_for(self, after: int | None = None) -> list[Side]:
        """The sides that were still to be bid for after that entry, by default the last."""
        before = after is not None and after < self.bidding.settled_at
        return self.sides if self.unsettled or before else []

    def side_of(self, player: str | None) -> Side | None:
        """The seat that a player has taken, or that is kept for them."""
        for side, name in (self.created.seats | self.players).items():
            if name == player:
                return side
        return None

    @property
    def members(self) -> set[str]:
        """Its players, its judge, and its creator, who has the invitations to hand out."""
        names = (
            *(self.created.seats | self.players).values(),
            self.judge,
            self.created.by,
            *self.former,
        )
        return {name for name in names if name is not None}

    def others(self, side: Side | None) -> list[Side]:
        """Those still playing, but for this one."""
        return [other for other in self.sides if other != side and other not in self.left]

    @property
    def yet_to_accept(self) -> list[Side]:
        """The take-back on offer."""
        asked = self.others(self.offer.side) if self.offer else []
        return [side for side in asked if side not in self.accepted]

    @property
    def yet_to_back(self) -> list[Side]:
        """The ruling that is proposed."""
        return [side for side in self.others(None) if self.motion and side not in self.backers]

    @property
    def on_the_clock(self) -> list[Side]:
        if self.result or self.pending:
            return []
        if not (unseeded := self.unseeded):
            return list(self.waiting)
        if self.started:
            return unseeded if self.dice.clocked else []
        kept = self.created.seats if self.created.clock_rules > 1 else ()
        return [side for side in unseeded if side in kept]

    def deadlines(self) -> dict[Side, int]:
        """For each clock that is running, when it will run out, in seconds since 1970."""
        running = (side for side in self.on_the_clock if not self.times[side].expired)
        found = {side: self.times[side].deadline(seconds(self.at)) for side in running}
        return {side: deadline for side, deadline in found.items() if deadline is not None}

    def used_by(self, side: Side | None, at: str) -> int:
        """The seconds that a side will have used by then."""
        if side is None:
            return 0
        running = at != self.at and side in self.on_the_clock
        time = self.times[side]
        return time.used + (time.cost(seconds(self.at), seconds(at)) if running else 0)

    def written_by(self, side: Side, until: int) -> int:
        latest = until - self.writing_since if side == self.writer else 0
        return self.written.get(side, 0) + latest

    def last_change(self, player: str) -> int:
        """The last entry that changed this player's or judge's view of the position."""
        if player == self.judge:
            return max(self.changed_at.values(), default=0)
        return self.changed_at.get(self.side_of(player) or "", 0)
