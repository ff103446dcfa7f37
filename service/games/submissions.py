"""Take a player's commands: once, however often they are sent."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from engine.record.batches import Batch
from engine.record.canon import digest
from engine.record.entries import Entry, Witness
from engine.table.core.types import Command, Refusal
from engine.table.game import Game
from engine.table.live import submission
from engine.table.live.umpire import Umpire
from engine.table.order_text import write_orders
from engine.table.rules.signing import Signature, read_signatures
from service.games.access import admit
from service.games.answers import Memo, answer, answer_again, recall
from service.games.entrants import check_claim
from service.games.reading import CommandReader, Read, Sent, WitnessNamed
from service.games.repository import GameRepository
from service.games.shares import PATIENCE_SECONDS, Continued, Shares
from service.games.writer import GameWriter
from service.limits import log_length
from service.limits.quotas import STORED, Meter
from service.log_writer import after_append
from service.responses import Answer, Draft, Preview, Refused
from service.store import Store

_POLL_SECONDS = 0.05


class Signatures(NamedTuple):
    batch: str
    signatures: Sequence[str]


class _Request(NamedTuple):
    id: str
    player: str
    after: int
    sent: Sent
    memo_key: bytes | None
    signatures: Signatures | None


@dataclass
class _Played:
    """A submission, as far as it has been played."""

    request: _Request
    digest: bytes
    read: Read
    signed: Sequence[Signature]
    outcome: submission.Outcome
    #: The log's last entry before it.
    after: int
    busy_until: float

    def memo(self, game: Game[Any]) -> Memo:
        outcome, pending = self.outcome, game.table.pending
        waits = pending.seq if pending and pending.seq > self.after else 0
        return Memo(
            request=self.digest,
            after=self.after,
            entries=game.table.seq - self.after,
            accepted=outcome.accepted,
            remaining=len(outcome.remaining),
            refused=Refused.of(self.read.locate(outcome.refused)) if outcome.refused else None,
            pending=waits,
            busy_until=self.busy_until if waits and outcome.remaining else 0,
        )

    def after_share(self, umpire: Umpire) -> "_Played":
        """A copy, since the append may lose a race."""
        played = replace(self, outcome=replace(self.outcome))
        if self.outcome.refused or time.time() > self.busy_until:
            umpire.answer_automatically()
        else:
            player, commands = self.request.player, self.read.commands
            submission.go_on(umpire, player, commands, self.signed, played.outcome)
        return played

    def remembered(self, memo: Memo) -> tuple[bytes, bytes] | None:
        return (self.request.memo_key, memo.encoded()) if self.request.memo_key else None


class Submissions:
    def __init__(
        self,
        store: Store,
        repository: GameRepository,
        writer: GameWriter,
        reader: CommandReader,
        shares: Shares,
    ) -> None:
        self._store = store
        self._logs = store.logs
        self._repository = repository
        self._writer = writer
        self._reader = reader
        self._shares = shares
        self._stored = Meter(store.counts, STORED)

    def submit(
        self,
        id: str,
        player: str,
        after: int,
        sent: Sent,
        key: str | None,
        signatures: Signatures | None = None,
    ) -> Answer:
        memo_key = None if key is None else _memo_key(player, key)
        request = _Request(id, player, after, sent, memo_key, signatures)
        named: dict[str, Witness] = {}
        while True:
            try:
                done = self._writer.update(id, partial(self._play, request, named))
            except WitnessNamed as ruling:
                named[ruling.url] = self._reader.find_witness(ruling.url)
                continue
            if done is not None:
                return done if isinstance(done, Answer) else self._finish(*done)
            time.sleep(_POLL_SECONDS)

    def has(self, id: str, player: str, key: str) -> bool:
        return self._logs.answer(id, _memo_key(player, key)) is not None

    def _play(
        self, request: _Request, named: Mapping[str, Witness], game: Game[Any]
    ) -> Answer | tuple[_Played, Memo] | None:
        """With what was played, if it needs a share. None while a twin is still playing it."""
        id, player, after = request.id, request.player, request.after
        admit(game, player)
        read = self._reader.read(game, player, after, request.sent, request.signatures is not None)
        asked = digest([after, read.commands])[:16]
        # Asked after the game is loaded: a twin that is stored later moves the head.
        if request.memo_key and (memo := recall(self._logs, id, request.memo_key, asked)):
            busy = time.time() < memo.busy_until
            return None if busy else answer_again(self._logs, game, player, memo, read.commands)
        self._writer.call_time(game)
        head, follows, umpire = game.table.seq, game.table.hash, self._writer.umpire(game)
        try:
            signed = self._signed(game, request)
            read = self._reader.with_witnesses(read, named)
            ration = self._ration(game, player)
            outcome = submission.submit(umpire, player, after, read.commands, signed, ration)
        except Refusal as refusal:
            raise read.locate(refusal) from None
        played = _Played(
            request, asked, read, signed, outcome, head, time.time() + PATIENCE_SECONDS
        )
        memo, entries = played.memo(game), outcome.entries
        remembered = played.remembered(memo)
        receipt = self._writer.append(game, follows, entries, remembered, umpire.new_dice)
        self._count(player, entries)
        if any(owed.seq > head for owed in game.table.witnessing.owed):
            return played, memo
        return answer(game, player, memo, read.commands, entries, receipt)

    def _ration(self, game: Game[Any], player: str) -> submission.Ration:
        began, spent = game.table.seq, self._stored.spent(player)

        def check(game: Game[Any], command: Command) -> None:
            log_length.check_command(player, began, spent, game, command)
            check_claim(self._store, game, player, command)

        return check

    def _count(self, player: str, entries: list[Entry]) -> None:
        with after_append():
            self._stored.add(player, len(msgspec.json.encode(entries)))

    def _signed(self, game: Game[Any], request: _Request) -> Sequence[Signature]:
        if request.signatures is None:
            return ()
        id, player, after, table = request.id, request.player, request.after, game.table
        submission.check_fresh(game, player, after, signed=True)
        head = table.hash if after == table.seq else self._logs.read(id, after - 1, 1)[0].hash
        batch, signatures = request.signatures
        return read_signatures(
            table, player, Batch(id, after, head, batch), list[Any](request.sent), signatures
        )

    def _finish(self, played: _Played, memo: Memo) -> Answer:
        """Get the shares, and play the rest of the submission after each."""
        id, player = played.request.id, played.request.player

        def go_on(umpire: Umpire, rolled: bool) -> Continued:
            further = played.after_share(umpire) if rolled else played
            noted = further.memo(umpire.game)

            def keep() -> None:
                nonlocal played, memo
                played, memo = further, noted

            return Continued(further.remembered(noted), keep)

        self._shares.collect(id, played.outcome.entries, go_on)
        if memo.busy_until and (remembered := played.remembered(memo.given_up())):
            with after_append():
                self._logs.amend_answer(id, *remembered)
        with self._repository.open(id) as game:
            whole = answer_again(self._logs, game, player, memo, played.read.commands)
        self._count(player, whole.entries[len(played.outcome.entries) :])
        return whole

    def preview(self, id: str, player: str, after: int, sent: Sent) -> Preview:
        read = self._reader.ready_to_sign(id, player, sent, after)
        with self._repository.open(id) as game:
            try:
                ration = self._ration(game, player)
                outcome = submission.preview(game, player, after, read.commands, ration)
            except Refusal as refusal:
                raise read.locate(refusal) from None
            entries = game.readable(outcome.entries, admit(game, player))
            return Preview(
                accepted=outcome.accepted,
                remaining=list(outcome.remaining),
                unplayed=write_orders(game.title, outcome.remaining),
                entries=list(map(_draft, entries)),
                standing=outcome.cover,
                **asdict(outcome.advice),
            )


def _memo_key(player: str, key: str) -> bytes:
    return digest([player, key])[:16]


def _draft(entry: Entry) -> Draft:
    body = entry.body and {name: value for name, value in entry.body.items() if name != "salt"}
    return Draft(entry.seq, entry.audience, body)
