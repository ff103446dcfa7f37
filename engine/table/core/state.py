"""The part of a game that never rewinds, and that replays without a title's code."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Literal

from msgspec import Struct, convert

from engine.record.canon import Json
from engine.record.entries import (
    Body,
    Commanded,
    Created,
    Entry,
    Joined,
    NewDice,
    Opened,
    Roll,
    Share,
    Unwitnessed,
    read_body,
)
from engine.table.core import facts as f
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.facts import TABLE_FACTS, Ended, TableFact, TakeBackOffered
from engine.table.core.time_used import Time, seconds
from engine.table.core.types import Side
from engine.table.core.witnessing import Pending, Witnessing

#: No side is called so.
_UNKNOWN, JUDGES = "?", "*"


class Dice(Struct):
    """How far the present commitment has been used."""

    seeds: dict[Side, str] = {}
    rolls: int = 0
    secret_rolls: int = 0
    #: Counts the game's commitments from 0.
    number: int = 0
    #: The entry that made it, unless it is the first.
    since: int = 0
    clocked: bool = False


class FiledOrders(Struct):
    """A side's standing orders, and the kinds of decision that it has finished since."""

    command: Json
    answered: list[str] = []


class OpenDispute(Struct):
    #: The entry that raised it, and the one that it is against.
    seq: int
    against: int
    side: Side
    #: The sides that have yet to answer.
    waiting_for: list[Side]


def waiting_after(waiting: dict[Side, str], fact: Json) -> dict[Side, str]:
    """The kind of decision that each side has."""
    if fact["type"] == "asked":
        return {decision["side"]: decision["kind"] for decision in fact["decisions"]}
    if fact["type"] == "answered":
        return {side: kind for side, kind in waiting.items() if side != fact["side"]}
    return waiting


def is_secret_note(entry: Entry) -> bool:
    """If it can be read."""
    command = (entry.body or {}).get("command", {})
    return entry.audience is not None and command.get("type") == "note"


class Table(Struct, kw_only=True):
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
    started: bool = False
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
    waiting: dict[Side, str] = {}
    times: dict[Side, Time]
    #: By side, the entries that its commands led to, but for those of the last that was sent.
    written: dict[Side, int] = {}
    writer: Side = _UNKNOWN
    writing_since: int = 0
    #: Secret: each side's is for that side alone.
    standing: dict[Side, FiledOrders] = {}

    @classmethod
    def of(cls, first: Entry) -> "Table":
        created = convert(first.body, Created)
        times = {side: Time.under(created.clock) for side in created.sides}
        return cls(
            created=created,
            seq=1,
            hash=first.hash,
            at=created.at,
            judge=created.judge,
            keys={created.judge: created.judge_key} if created.judge and created.judge_key else {},
            dice=Dice(),
            witnessing=Witnessing(created.witness),
            times=times,
        )

    @property
    def sides(self) -> list[Side]:
        return self.created.sides

    @property
    def status(self) -> Literal["open", "playing", "ended"]:
        return "ended" if self.result else "playing" if self.started else "open"

    @property
    def pending(self) -> Pending | None:
        return self.witnessing.pending

    @property
    def unseeded(self) -> list[Side]:
        """The sides that must join before a die can be rolled."""
        sides = self.others(None) if self.dice.clocked else self.sides
        return [side for side in sides if side not in self.dice.seeds]

    def side_of(self, player: str | None) -> Side | None:
        """The seat that a player has taken, or that is kept for them."""
        seats = self.created.seats | self.players
        return next((side for side, name in seats.items() if name == player), None)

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
        running = side in self.on_the_clock and at != self.at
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

    def feed(self, entry: Entry) -> None:
        self.seq, self.hash, known = entry.seq, entry.hash, entry.body
        unseen = entry.audience is not None and self.last_mover not in entry.audience
        if unseen and not is_secret_note(entry):
            self.revocable = []  # The mover cannot tell it from another side's move.
        if known is not None and known["kind"] == "fact":
            self._fact(entry, known["fact"])
            return
        match read_body(entry):
            case Commanded() as body:
                self._command(entry.seq, body)
                self.secret_sender = body.side if entry.audience and not body.final else None
                if self.created.witness:
                    self.witnessing.command(entry, body)
            case Share() | Unwitnessed() as body:
                if self.pending and self.pending.seq == body.covers:
                    self._tick(body.at)
                    self.rules = body.rules
                self.witnessing.settle(self.created, entry.seq, body)
            case None:
                # It may be a secret command, so whose view the next facts change is not known.
                self.secret_sender = _UNKNOWN
            case Roll() if entry.audience is None:
                self.dice.rolls += 1
            case Roll():
                self.dice.secret_rolls += 1
            case Joined() as body:
                self._tick(body.at)
                if not self.started:  # The time to join is no part of the time to play.
                    self.times[body.side].give_back(Time.under(self.created.clock))
                self.players[body.side] = body.player
                self.dice.seeds.setdefault(body.side, body.seed)
                if body.player not in self.joined:
                    self.joined.append(body.player)
                    if body.key:
                        self.keys.setdefault(body.player, body.key)
                if self.dice.clocked and not self.unseeded:
                    self._hand_over()
            case NewDice() as body:
                self.at = body.at  # The service was down, which costs nobody any time.
                self.dice = Dice(number=self.dice.number + 1, since=entry.seq, clocked=body.clocked)
                if body.clocked:
                    self._hand_over()
            case Opened():
                self.opened_at = entry.seq
                self.witnessing.close(entry.seq, entry.hash)

    def _tick(self, at: str) -> None:
        if at != self.at:
            for side in self.on_the_clock:
                self.times[side].run(seconds(self.at), seconds(at))
            self.at = at

    def _hand_over(self) -> None:
        """To the seats that must join again, and then back. It forgives no time-out."""
        if (clock := self.created.clock) and clock.answer:
            for time in (each for each in self.times.values() if not each.expired):
                time.top_up(max(time.left or 0, clock.answer))

    def _command(self, seq: int, body: Commanded) -> None:
        self._tick(body.at)
        self.rules = body.rules
        self.started |= body.via == "start"
        if body.via is None:
            self.written[self.writer] = self.written_by(self.writer, seq - 1)
            self.writer, self.writing_since = body.side or JUDGES, seq - 1
            self.unanswered.pop(self.writer, None)
        if body.signed and body.by:
            self.signed_at[body.by] = seq
        kind, clock = body.command.get("type"), self.created.clock
        if clock and clock.answer and body.via is None:
            # Not on automatic answers, or each would refill the clock of the side that is moving.
            for side, time in self.times.items():
                if side not in self.waiting and side not in self.on_the_clock:
                    time.top_up(max(time.left or 0, clock.answer))
        if kind == "accept-take-back" and body.final and self.created.clock_rules > 1:
            for side, then in self.times_at_offer.items():
                self.times[side].give_back(then)
        if kind == "note" and not body.command.get("secret"):
            self._addresses(body.side, seq)
        if kind == "standing" and body.side:
            self.standing[body.side] = FiledOrders(body.command)
        if body.final:
            self.revocable = []
        elif kind not in TABLE_COMMANDS:
            if body.side != self.last_mover:
                self.last_mover, self.revocable = body.side, []
            if body.via is None:
                self.revocable.append(seq)

    def _addresses(self, sender: Side | None, seq: int) -> None:
        self.unanswered |= dict.fromkeys(self.others(sender), seq)

    def _fact(self, entry: Entry, fact: Json) -> None:
        affected = [self.secret_sender] if self.secret_sender else entry.audience or self.sides
        if (kind := fact["type"]) in TABLE_FACTS:
            if not self._table_fact(convert(fact, TableFact)):
                return
        elif kind in ("asked", "answered"):
            affected = [fact["side"]] if "side" in fact else affected
            before, self.waiting = self.waiting, waiting_after(self.waiting, fact)
            for side, filed in self.standing.items():
                if before.get(side) not in (None, self.waiting.get(side), *filed.answered):
                    filed.answered.append(before[side])
        elif kind == "sealed" and entry.audience is None:
            self._addresses(fact["side"], entry.seq)
        if entry.audience is None:
            self.offer = self.motion = None
        for side in affected:
            self.changed_at[side] = entry.seq

    def _table_fact(self, fact: TableFact) -> bool:
        """Returns whether it changes the position."""
        match fact:
            case f.Rewound():
                self.revocable = [seq for seq in self.revocable if seq <= fact.to]
                self.waiting = dict(fact.waiting)
            case Ended():
                self.result = fact
            case TakeBackOffered():
                self.offer, self.accepted = fact, []
                self.times_at_offer = {side: copy(time) for side, time in self.times.items()}
            case f.TakeBackAccepted():
                self.accepted.append(fact.side)
            case f.Left():
                self.left[fact.side] = self.seq
            case f.TakeBackDeclined():
                self.offer = None
            case f.HolidayTaken():
                time = self.times[fact.side]
                time.away_until = max(time.away_until, seconds(self.at)) + fact.seconds
                time.holiday_left -= fact.seconds
            case f.TimeGiven():
                self.times[fact.side].top_up((self.times[fact.side].left or 0) + fact.seconds)
            case f.TimedOut():
                self.times[fact.side].expired = True
            case _:
                self._proceeding(fact)
        return isinstance(fact, f.Rewound | Ended | f.Resumed)

    def _proceeding(self, fact: f.Proceeding) -> None:
        match fact:
            case f.DisputeRaised(side=side):
                self.dispute = OpenDispute(self.seq - 1, fact.against, side, self.others(side))
                self.disputes_raised[side] = self.disputes_raised.get(side, 0) + 1
                self._pause(fact.pause)
            case f.DisputeAnswered(side=side) if self.dispute and side in self.dispute.waiting_for:
                self.dispute.waiting_for.remove(side)
            case f.DisputeClosed():
                self.dispute = None
                self._pause(0)
            case f.MotionMade():
                self.backers = [*(self.backers if self.motion == fact.motion else ()), fact.side]
                self.motion = fact.motion
            case f.Ruled():
                self.motion = None
            case f.PlayerReplaced(side=side):
                self.former.append(self.players[side])
                self.players[side] = fact.player
                self.standing.pop(side, None)
            case f.JudgeAppointed():
                self.former += filter(None, [self.judge])
                self.judge = fact.player
            case f.KeySet():
                self.keys[fact.player] = fact.key
            case f.WitnessSet():
                self.witnessing.change(fact.witness)
            case f.ClocksStopped():
                for time in self.times.values():
                    time.down_until = max(time.down_until, seconds(self.at) + fact.seconds)
            case f.Resumed():
                self.result = None
                for time in (each for each in self.times.values() if each.expired):
                    time.top_up(Time.under(self.created.clock).left or 0)

    def _pause(self, length: int) -> None:
        for time in self.times.values():
            time.paused_until = seconds(self.at) + length


def walk(entries: Sequence[Entry]) -> Iterator[tuple[Table, Entry, Body | None]]:
    """Each entry that is no fact, after the first, with the one table as it stands before it."""
    table = Table.of(entries[0])
    for entry in entries[1:]:
        if entry.kind != "fact":
            yield table, entry, read_body(entry)
        table.feed(entry)
