"""Write a game's log: its creation, its seats, and one command at a time."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from engine.record.canon import canon, plain
from engine.record.chain import GENESIS, chained
from engine.record.dice import SHORT_CHAIN, DiceSecret, Entropy
from engine.record.entries import (
    Bids,
    Clock,
    Commanded,
    Created,
    Entry,
    Joined,
    NewDice,
    Opened,
    Share,
    Signed,
    Unwitnessed,
    Via,
    Witness,
)
from engine.table.core.commands import JudgeAssigned, Outage, TokenReissued
from engine.table.core.state import JUDGES, Table
from engine.table.core.time_used import check_clock, seconds, stamp
from engine.table.core.types import Command, Malformed, Refusal, Side
from engine.table.game import Game
from engine.table.live.recorders import (
    Draft,
    LiveRecorder,
    PreviewRecorder,
    ShareNeeded,
    WouldBeFinal,
)
from engine.table.rules import bids as bidding
from engine.table.rules import clocks, dispatch, signing
from engine.table.title.definition import Title

#: Far more than one command, and all that follows from it, can roll.
_SPARE_LINKS = 4096


def create(
    title: Title[Any],
    *,
    game: str,
    by: str | None,
    seats: Mapping[Side, str | None],
    scenario: str | None,
    options: Mapping[str, object],
    judge: str | None,
    public: bool,
    components: str,
    key: str,
    dice: DiceSecret,
    at: str,
    clock: Clock | None = None,
    tournament: str | None = None,
    tournament_name: str | None = None,
    round: int | None = None,
    signed: bool = False,
    judge_key: str | None = None,
    witness: Witness | None = None,
    bids: Bids | None = None,
) -> Entry:
    """Entry 1 of a new game. `components` is their digest; a seat of None is by invitation."""
    sides = title.check_sides(seats)
    named = {side: player for side, player in seats.items() if player is not None}
    if len(set(named.values())) < len(named):
        raise Malformed("A player can take only one seat in a game.")
    if judge in named.values():
        raise Malformed("The judge of a game cannot play in it.")
    if clock:
        check_clock(clock)
    scenario, settings = title.settings(scenario, options)
    created = Created(
        game=game,
        title=title.id,
        scenario=scenario,
        options=settings,
        sides=sides,
        judge=judge,
        components=components,
        key=key,
        dice=dice.commitment,
        at=at,
        by=by,
        seats=named,
        public=public,
        clock=clock,
        tournament=tournament,
        tournament_name=tournament_name,
        round=round,
        signed=signed,
        judge_key=judge_key,
        witness=witness,
        clock_rules=2 if clock else 1,
        bids=bids and bidding.completed(title, sides, bids),
    )
    check_keys(created)
    return chained(1, GENESIS, plain(created))


def check_keys(created: Created) -> None:
    if created.judge:
        signing.check_key(created.judge_key, created.signed, created.judge)
    elif created.judge_key:
        raise Malformed("A game with no judge has no judge's key.")
    if created.witness:
        signing.check_witness(created.witness, created.key)


def check_join(table: Table, side: Side, player: str, key: str | None) -> None:
    """Who holds an invitation is not in the log: the service checks that."""
    holder = (table.created.seats | table.players).get(side)
    if side not in table.sides:
        raise Refusal("seats", f"The sides are {', '.join(table.sides)}.", "no-such-side")
    if holder not in (None, player):
        raise Refusal("seats", f"That seat belongs to {holder}.", "seat-taken")
    if side not in table.unseeded:
        raise Refusal("seats", "You have joined already.", "already-joined")
    if player == table.judge or table.side_of(player) not in (None, side):
        raise Refusal("seats", "You have another part in this game.", "second-seat")
    signing.check_key(key, table.created.signed and player not in table.keys, player)


class Umpire:
    """Extends a game in memory; the caller stores the new entries.

    After anything but a Refusal is raised, the game may be half changed: throw it away.
    """

    def __init__(
        self, game: Game[Any], secrets: Iterable[DiceSecret], entropy: Entropy, at: str
    ) -> None:
        """`secrets` has one item for each of the game's commitments. It is read only if needed."""
        self.game = game
        self._unread = secrets
        #: The secret behind a commitment that the new entries make; store it with them.
        self.new_dice: DiceSecret | None = None
        self._entropy = entropy
        self._at = max(at, game.table.at)
        self._share: bytes | None = b""

    @cached_property
    def _secrets(self) -> list[DiceSecret]:
        return list(self._unread)

    def join(self, side: Side, player: str, seed: str, key: str | None = None) -> list[Entry]:
        table, before = self.game.table, self.game.table.seq
        check_join(table, side, player, key)
        if table.result:
            raise Refusal("seats", "The game is over, and cannot be joined.", "game-over")
        key = None if player in table.joined or player in table.keys else key
        joined = Joined(side=side, player=player, seed=seed, at=self._at, key=key)
        self._append([(plain(joined), None)])
        self.answer_automatically()
        return self.game.entries(before)

    def call_time(self, outages: Iterable[tuple[int, int]] = ()) -> list[Entry]:
        """Record the service's outages, each a start and an end, and any time-out that is due.
        Call it before a submission, too, or a late move could slip in ahead of the worker."""
        table, before, now = self.game.table, self.game.table.seq, self._at
        for start, end in outages:
            start = max(start, seconds(table.at), *(e.down_until for e in table.times.values()))
            if (length := min(end, seconds(now)) - start) > 0:
                self._at = stamp(start)
                self._time_out()
                if table.deadlines():
                    self.execute(None, Outage(length), "clock")
        self._at = now
        self._time_out()
        return self.game.entries(before)

    def _time_out(self) -> None:
        while time_out := clocks.due_time_out(self.game.table, self._at):
            self.execute(None, time_out, "clock")

    def record_new_token(self, player: str) -> list[Entry]:
        before = self.game.table.seq
        self.execute(None, TokenReissued(player), "operator")
        return self.game.entries(before)

    def assign_judge(self, player: str) -> list[Entry]:
        before = self.game.table.seq
        self.execute(None, JudgeAssigned(player), "operator")
        return self.game.entries(before)

    def renew_dice(self, reason: str) -> list[Entry]:
        """Play then waits for every side to join again, with a new seed."""
        self.new_dice = DiceSecret.new(self._entropy)
        self._secrets.append(self.new_dice)
        renewal = NewDice(dice=self.new_dice.commitment, reason=reason, at=self._at, clocked=True)
        self._append([(plain(renewal), None)])
        return self.game.entries(self.game.table.seq - 1)

    def renew_spent_dice(self) -> None:
        table = self.game.table
        needed = table.dice.rolls + _SPARE_LINKS
        if needed <= SHORT_CHAIN or table.result or table.pending:
            return  # Without reading the secrets.
        if needed > self._secrets[table.dice.number].length:
            self.renew_dice("the chain is spent")

    def execute(
        self,
        player: str | None,
        command: Command,
        via: Via | None = None,
        signed: Signed | None = None,
    ) -> bool:
        """Log a checked command, with its outcome unless that must wait for a share. Returns
        whether it is final."""
        table = self.game.table
        side, value = table.side_of(player), plain(command)
        final, outcome = self._resolve_or_wait(side, command)
        if signed and canon(signed.sent) == canon(value):
            signed = replace(signed, sent=None)
        body = Commanded(
            by=player,
            side=side,
            command=value,
            rules=self._rules,
            at=self._at,
            via=via,
            final=final,
            used=table.used_by(side, self._at),
            signed=signed,
            rolls=outcome is None,
        )
        secret_to = (
            (side or JUDGES) if dispatch.is_secret(self.game, command, self._rules) else None
        )
        self._conclude([(plain(body), secret_to), *(outcome or ())])
        return final

    def take_share(self, covers: int, n: int, share: str | None) -> None:
        """Log a share that is owed and, if it is the pending command's, that command's outcome.
        With None, the command rolls unwitnessed."""
        pending, at, rules = self.game.table.pending, self._at, self._rules
        body: Share | Unwitnessed = Unwitnessed(covers=covers, at=at, rules=rules)
        if share is not None:
            body = Share(n=n, share=share, covers=covers, at=at, rules=rules)
        outcome: list[Draft] = []
        if pending and pending.seq == covers:
            self._share = bytes.fromhex(share or "")
            command = self.game.title.read_logged(pending.command.command)
            _, outcome = self._resolve(pending.command.side, command)
        self._conclude([(plain(body), None), *outcome])

    def answer_automatically(self, sender: Side | None = None, next: Command | None = None) -> bool:
        """Take the decisions that need no player, but leave the sender one that their `next`
        command answers, unless they have answered it already. Returns whether any was final."""
        game, final = self.game, False
        if start := bidding.due_start(game.table):
            final = self.execute(None, start, "start")
        while not game.table.unseeded:
            for decision in game.decisions:
                question = game.title.question(decision)
                theirs = decision.side == sender and next and question.answered_by(decision, next)
                if theirs and not dispatch.prepared(game, decision):
                    continue
                if answer := dispatch.automatic(game, decision):
                    player = game.table.players[decision.side]
                    final |= self.execute(
                        player, dispatch.check(game, player, answer[0]), answer[1]
                    )
                    break
            else:
                break
        return final

    @property
    def _rules(self) -> int:
        return max(self.game.title.rules, self.game.table.rules)

    def _resolve_or_wait(
        self, side: Side | None, command: Command
    ) -> tuple[bool, list[Draft] | None]:
        """With no outcome, and the game as it was, if the command needs a share."""
        if self.game.table.witnessing.witness is None or self.game.broken:
            self._share = b""
            return self._resolve(side, command)
        self._share, put_back = None, self.game.state_saver()
        try:
            return self._resolve(side, command)
        except ShareNeeded:
            put_back()
            return True, None

    def _resolve(self, side: Side | None, command: Command) -> tuple[bool, list[Draft]]:
        number = self.game.table.dice.number
        recorder = LiveRecorder(self.game, lambda: self._secrets[number], self._share)
        return dispatch.resolve(self.game, side, command, recorder), recorder.drafts

    def _conclude(self, drafts: list[Draft]) -> None:
        """Log an outcome. If it ends the game the secrets follow, and new dice if it resumes it."""
        playing = self.game.table.result is None
        self._append(drafts)
        table = self.game.table
        if playing and table.result:
            secrets = [each.secret.hex() for each in self._secrets[: table.dice.number + 1]]
            self._append([(plain(Opened(secrets=secrets)), None)])
        elif not playing and not table.result:
            self.renew_dice("resumed")

    def _append(self, drafts: list[Draft]) -> None:
        entries, hash = [], self.game.table.hash
        for seq, (body, secret_to) in enumerate(drafts, self.game.table.seq + 1):
            if secret_to is None:
                entries.append(chained(seq, hash, body))
            else:
                salted = body | {"salt": self._entropy(16).hex()}
                entries.append(chained(seq, hash, salted, [secret_to]))
            hash = entries[-1].hash
        self.game.extend(entries, applied=len(entries))


class Previewer(Umpire):
    """Raises WouldBeFinal in place of logging a final command."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game, (), bytes, game.table.at)

    def renew_spent_dice(self) -> None:
        """It rolls none."""

    def _resolve(self, side: Side | None, command: Command) -> tuple[bool, list[Draft]]:
        recorder = PreviewRecorder(self.game)
        if dispatch.resolve(self.game, side, command, recorder):
            raise WouldBeFinal
        return False, recorder.drafts
