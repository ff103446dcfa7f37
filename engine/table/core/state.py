"""The part of a game that never rewinds, and that replays without a title's code."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import TypeVar, get_args

from msgspec import convert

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
from engine.table.core.events import Event
from engine.table.core.facts import TABLE_FACTS, Ended, TableFact, TakeBackOffered, read_table_fact
from engine.table.core.fields import UNKNOWN, TableFields
from engine.table.core.filed_orders import FiledOrders
from engine.table.core.parts import Answer, Bidding, Dice, OpenDispute, Outcome, waiting_after
from engine.table.core.time_used import Time, seconds
from engine.table.core.types import Answered, Asked, Fact, Handicapped, Sealed, Side, type_name
from engine.table.core.witnessing import Witnessing

T = TypeVar("T")

#: In place of a side.
JUDGES = "*"
#: The kind of decision of a seat that is to bid.
SIDE_BID = "side-bid"

#: The facts that tell the table more than that the position has changed.
READ_FACTS = frozenset({*get_args(TableFact), Asked, Answered, Handicapped, Sealed})
_READ = frozenset(map(type_name, READ_FACTS))


def is_secret_note(entry: Entry) -> bool:
    """If it can be read."""
    command = (entry.body or {}).get("command", {})
    return entry.audience is not None and command.get("type") == "note"


class Table(TableFields, kw_only=True):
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
            bidding=Bidding(),
            witnessing=Witnessing(created.witness),
            times=times,
        )

    def feed(self, entry: Entry) -> None:
        if (body := entry.body) is not None and body["kind"] == "fact":
            self.feed_fact(entry, body["fact"])
        else:
            self.feed_body(entry, read_body(entry))

    def feed_fact(self, entry: Entry | Event[Fact], fact: Json | None) -> None:
        """The fact may be left out, unless it is one of `READ_FACTS`."""
        self.seq, self.hash, audience = entry.seq, entry.hash, entry.audience
        if audience is not None and self.last_mover not in audience:
            self.revocable = []
        affected = [self.secret_sender] if self.secret_sender else audience or self.created.sides
        if fact is not None and fact["type"] in _READ:
            if not self._read_fact(fact, public=audience is None):
                return
            if fact["type"] in ("bid-sealed", "answered"):
                affected = [fact["side"]]
        if audience is None and (self.offer or self.motion):
            self._close_offer("lapsed")
            self._close_motion("lapsed")
        for side in affected:
            self.changed_at[side] = entry.seq

    def feed_body(self, entry: Entry | Event[Fact], body: object) -> None:
        """Any entry but a fact, with its body as `read_body` gives it."""
        self.seq, self.hash, audience = entry.seq, entry.hash, entry.audience
        if audience is not None and self.last_mover not in audience:
            if not (isinstance(body, Commanded) and body.command.get("type") == "note"):
                self.revocable = []  # The mover cannot tell it from another side's move.
        # Nearly all are commands and rolls, which a `match` would take twice as long to find.
        if type(body) is Commanded:
            self._command(entry.seq, body)
            self.secret_sender = body.side if audience and not body.final else None
            if self.created.witness:
                self.witnessing.command(entry.seq, entry.hash, body)
        elif type(body) is not Roll:
            self._rare_body(body)
        elif audience is None:
            self.dice.rolls += 1
        else:
            self.dice.secret_rolls += 1

    def _rare_body(self, body: object) -> None:
        match body:
            case Share() | Unwitnessed():
                if self.pending and self.pending.seq == body.covers:
                    self._tick(body.at)
                    self.rules = body.rules
                self.witnessing.settle(self.created, self.seq, body)
            case None:
                # It may be a secret command, so whose view the next facts change is not known.
                self.secret_sender = UNKNOWN
            case Joined():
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
            case NewDice():
                self.at = body.at  # The service was down, which costs nobody any time.
                self.dice = Dice(number=self.dice.number + 1, since=self.seq, clocked=body.clocked)
                if body.clocked:
                    self._hand_over()
            case Opened():
                self.opened_at = self.seq
                self.witnessing.close(self.seq, self.hash)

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
        if body.at != self.at:
            self._tick(body.at)
        self.rules = body.rules
        side, kind, sent = body.side, body.command.get("type"), body.via is None
        if sent:
            if (writer := side or JUDGES) != self.writer:
                self.written[self.writer] = self.written_by(self.writer, seq - 1)
                self.writer, self.writing_since = writer, seq - 1
            if writer in self.unanswered:
                del self.unanswered[writer]
            if body.by in self.answers:
                del self.answers[body.by]
        elif body.via == "start":
            self.started, self.begun = True, not self.unsettled
        if body.signed and body.by:
            self.signed_at[body.by] = seq
        if sent and (clock := self.created.clock) and clock.answer:
            # Not on automatic answers, or each would refill the clock of the side that is moving.
            for other, time in self.times.items():
                if other not in self.waiting and other not in self.on_the_clock:
                    time.top_up(max(time.left or 0, clock.answer))
        if "attachment" in body.command and side not in self.waiting:
            self._addresses(side, seq)
        if own := kind in TABLE_COMMANDS:
            self._table_command(seq, kind, body)
        elif sent and side in self.standing:
            self.standing[side].note_move()
        if body.final:
            self.revocable = []
        elif not own:
            if side != self.last_mover:
                self.last_mover, self.revocable = side, []
            if sent:
                self.revocable.append(seq)

    def _table_command(self, seq: int, kind: object, body: Commanded) -> None:
        if kind == "standing" and body.side:
            self.standing[body.side] = FiledOrders(body.command)
        elif kind == "accept-take-back" and body.final:
            self._close_offer("accepted")
            if self.created.clock_rules > 1:
                for side, then in self.times_at_offer.items():
                    self.times[side].give_back(then)
        elif kind == "note" and not body.command.get("secret"):
            self._addresses(body.side, seq)
        elif kind in ("bid-for-side", "pass-bid") and body.side:
            self.bidding.sealed.setdefault(body.side, body.command)
            clock = self.created.clock
            if clock and clock.answer:  # What the bid leads to may be the bidder's to answer.
                self.times[body.side].top_up(max(self.times[body.side].left or 0, clock.answer))

    def _addresses(self, sender: Side | None, seq: int) -> None:
        self.unanswered |= dict.fromkeys(self.others(sender), seq)

    def _close_offer(self, outcome: Outcome) -> None:
        if self.offer:
            self._answer([self.offer.side], Answer("take-back", outcome, self._last_sender))
        self.offer = None

    def _close_motion(self, outcome: Outcome) -> None:
        if self.motion:
            self._answer(self.backers, Answer("ruling", outcome, self._last_sender))
        self.motion = None

    @property
    def _last_sender(self) -> str | None:
        return self.players.get(self.writer, self.judge)

    def _answer(self, askers: list[Side], answer: Answer) -> None:
        players = (self.players.get(side) for side in askers)
        self.answers |= {player: answer for player in players if player and player != answer.by}

    def _read_fact(self, fact: Json, public: bool) -> bool:
        """Returns whether it changes the position."""
        if (kind := fact["type"]) in TABLE_FACTS:
            return self._table_fact(read_table_fact(fact))
        if kind == "handicapped":
            self.bidding.handicap = convert(fact, Handicapped)
        elif kind in ("asked", "answered"):
            before, self.waiting = self.waiting, waiting_after(self.waiting, fact)
            for side, filed in self.standing.items():
                filed.note_decision(before.get(side), self.waiting.get(side))
            clock = self.created.clock
            if clock and clock.answer and self.created.clock_rules > 1:
                for side in before.keys() - self.waiting.keys():
                    self.times[side].expired = False  # It has moved before anyone claimed.
        elif kind == "sealed" and public:
            self._addresses(fact["side"], self.seq)
        return True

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
                self._close_offer("declined")
            case f.HolidayTaken():
                time = self.times[fact.side]
                time.away_until = max(time.away_until, seconds(self.at)) + fact.seconds
                time.holiday_left -= fact.seconds
            case f.TimeGiven():
                self.times[fact.side].top_up((self.times[fact.side].left or 0) + fact.seconds)
            case f.LinesUsed():
                if filed := self.standing.get(fact.side):
                    filed.note_lines(fact)
            case f.TimedOut():
                self.times[fact.side].expired = True
            case _ if isinstance(fact, f.BidFact):
                self._bid(fact)
            case _:
                self._proceeding(fact)
        return isinstance(fact, f.Rewound | Ended | f.Resumed | f.BidFact)

    def _bid(self, fact: f.BidFact) -> None:
        match fact:
            case f.BidsAsked():
                self.waiting, self.bidding.sealed = dict.fromkeys(fact.sides, SIDE_BID), {}
            case f.BidSealed():
                self.waiting.pop(fact.side, None)
            case f.BidShown():
                self.bidding.last, self.opened_at = fact, self.seq
            case f.BidsTied():
                self.bidding.ties += 1
            case f.SidesTaken():
                self.waiting, self.bidding.sealed, self.bidding.settled_at = {}, {}, self.seq
                self.bidding.swapped = fact.players != self.players
                self._reseat(fact.players)

    def _reseat(self, players: dict[Side, str]) -> None:
        """What is a player's goes with them. The seeds stay as they were given."""
        taken = {player: side for side, player in players.items()}
        new = {side: taken[player] for side, player in self.players.items()}

        def moved(by_side: dict[Side, T]) -> dict[Side, T]:
            return {new.get(side, side): each for side, each in by_side.items()}

        times = moved(self.times)
        self.players, self.times = dict(players), {side: times[side] for side in self.sides}
        self.unanswered, self.disputes_raised = moved(self.unanswered), moved(self.disputes_raised)
        self.written, self.writer = moved(self.written), new.get(self.writer, self.writer)
        if dispute := self.dispute:
            dispute.side = new[dispute.side]
            dispute.waiting_for = [new[side] for side in dispute.waiting_for]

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
            case f.MotionDeclined():
                self._close_motion("declined")
            case f.Ruled():
                self._close_motion("accepted" if fact.agreed else "lapsed")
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
        if (body := entry.body) is not None and body["kind"] == "fact":
            table.feed_fact(entry, body["fact"])
        else:
            yield table, entry, (read := read_body(entry))
            table.feed_body(entry, read)
