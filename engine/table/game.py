"""A log, folded: the table, and the position as each reader knows it. No rule runs here."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

import msgspec
from msgspec import Raw, Struct

from engine.record.canon import Json
from engine.record.entries import Entry, seen_by
from engine.table.core.events import Event
from engine.table.core.state import Table
from engine.table.core.types import Decision, Fact, Position, Side
from engine.table.steps import Step, cancelled_by, entry_steps, feed_events, last_opening
from engine.table.title.definition import Title
from engine.table.title.play import S

#: A side, or one of the two below.
Reader = str
#: Reads every entry that the log in hand does not seal: the umpire, and the judge.
EVERYTHING: Reader = "*"
PUBLIC: Reader = ""

#: Fetches a log from its first entry. It may run past the entry that is wanted.
History = Callable[[], Sequence[Entry]]

#: A take-back folds the log again from a mark, so that many of them do not take quadratic time.
_MARK_EVERY = 400


class _Snapshot(Struct):
    table: Table
    positions: dict[Reader, Raw]


class Game(Generic[S]):
    def __init__(
        self,
        title: Title[S],
        board: Any,
        table: Table,
        positions: dict[Reader, S],
        history: History,
    ) -> None:
        self.title = title
        self.board = board
        self.table = table
        #: That of `EVERYTHING` comes first.
        self.positions = positions
        #: Whether a player has entered the game's tournament. As its judge they read no secret.
        self.is_entrant: Callable[[str], bool] = lambda player: False
        self._history = history
        self._recent: list[Entry] = []
        #: The encoded positions after some entries, oldest first.
        self._marks: dict[int, dict[Reader, bytes]] = {}
        self._marked_at = table.seq

    @classmethod
    def replay(
        cls,
        title: Title[S],
        board: Any,
        entries: Sequence[Entry],
        readers: Iterable[Reader] | None = None,
    ) -> "Game[S]":
        """Fold a log from its start. Only with all its readers, the default, can a game go on."""
        game = cls._created(title, board, entries[0], readers)
        game._fold(entries[1:], cancelled(entries))
        return game

    @classmethod
    def rebuild(
        cls,
        title: Title[S],
        board: Any,
        first: Entry,
        rest: Iterable[Event[Fact]],
        history: History,
    ) -> "Game[S]":
        """As `replay`, and much quicker. The history is fetched only if entries are asked for."""
        game = cls._created(title, board, first)
        game._advance(feed_events(game.table, rest))
        game.lighten(history)
        return game

    @classmethod
    def _created(
        cls, title: Title[S], board: Any, first: Entry, readers: Iterable[Reader] | None = None
    ) -> "Game[S]":
        table = Table.of(first)
        readers = [EVERYTHING, *([PUBLIC, *table.sides] if readers is None else readers)]
        positions = {reader: title.open(board, table.created) for reader in readers}
        return cls(title, board, table, positions, lambda: [first])

    @classmethod
    def without_rules(cls, title: Title[Any], entries: Sequence[Entry]) -> "Game[Any]":
        """Only the table, for a game whose title's code fails. It can be exported and ended."""
        table = Table.of(entries[0])
        positions = {reader: Position() for reader in (EVERYTHING, PUBLIC, *table.sides)}
        game: Game[Any] = Game(title, None, table, positions, lambda: entries[:1])
        game.extend(entries[1:])
        return game

    @property
    def broken(self) -> bool:
        return self.board is None

    @classmethod
    def restore(cls, title: Title[S], board: Any, snapshot: bytes, history: History) -> "Game[S]":
        """Undo `snapshot`. The history is fetched only to rewind."""
        saved = msgspec.msgpack.decode(snapshot, type=_Snapshot)
        positions = {
            reader: _decode(title, board, position) for reader, position in saved.positions.items()
        }
        return cls(title, board, saved.table, positions, history)

    def snapshot(self) -> bytes:
        """Good only for the code that made it."""
        positions = {reader: Raw(_encode(each)) for reader, each in self.positions.items()}
        return _encode(_Snapshot(self.table, positions))

    @property
    def state(self) -> S:
        return self.positions[EVERYTHING]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        playing = self.table.status == "playing" and not self.table.pending
        return self.state.decisions if playing else ()

    @property
    def waiting_for(self) -> list[Side]:
        if self.table.result or self.table.pending:
            return []
        tables_own = self.broken or self.table.unsettled
        deciding = self.table.waiting if tables_own else (each.side for each in self.decisions)
        return self.table.unseeded or list(deciding)

    def reader(self, player: str | None) -> Reader:
        """Whose view a player gets. A seat shows nothing until it is taken."""
        if player is not None and player == self.table.judge:
            return PUBLIC if self.is_entrant(player) else EVERYTHING
        side = self.table.side_of(player)
        return side if side is not None and side in self.table.players else PUBLIC

    def readable(self, entries: Iterable[Entry], reader: Reader) -> list[Entry]:
        """The entries, with all that this reader may not read today sealed."""
        if reader == EVERYTHING:
            return list(entries)
        return seen_by(entries, reader, self.table.opened_at)

    def entries(self, after: int = 0) -> list[Entry]:
        """The log from entry `after` + 1 to where this game stands."""
        base = self.table.seq - len(self._recent)
        if after >= base:
            return self._recent[after - base :]
        return [*self._history()[after:base], *self._recent]

    def extend(
        self, entries: Sequence[Entry], applied: int = 0, steps: list[Step] | None = None
    ) -> None:
        """Fold in the next entries. The first `applied` have changed `state` already. `steps` are
        all of theirs, from a caller that has read them."""
        if self.broken or not (void := cancelled(entries)):
            self._fold(entries, frozenset(), self.table.seq + applied, steps)
        else:
            self._rewind(entries, min(void))
        if self.table.seq >= self._marked_at + _MARK_EVERY:
            self._marked_at = self.table.seq
            self._marks[self.table.seq] = {r: _encode(each) for r, each in self.positions.items()}

    def lighten(self, history: History) -> None:
        """Let go of the entries. From now on `history` fetches them, if they are needed."""
        self._history, self._recent, self._marks = history, [], {}
        self._marked_at = self.table.seq

    def drop_after(self, seq: int) -> None:
        """Forget entries that were never stored."""
        if seq < self.table.seq:
            self._replay(self.entries()[:seq])

    def state_saver(self) -> Callable[[], None]:
        """Call what it returns to put `state` back as it is now."""
        saved = _encode(self.state)
        return lambda: self.positions.update({EVERYTHING: _decode(self.title, self.board, saved)})

    def fork(self, reader: Reader) -> "Game[S]":
        """A throwaway game that holds nothing but what one reader knows."""
        table = msgspec.msgpack.decode(_encode(self.table), type=Table)
        table.standing = {side: filed for side, filed in table.standing.items() if side == reader}
        table.bidding.sealed = {}
        sources = {EVERYTHING: reader, reader: reader, PUBLIC: PUBLIC}
        positions = {name: self._copy(source) for name, source in sources.items()}
        return Game(
            self.title, self.board, table, positions, lambda: self.readable(self.entries(), reader)
        )

    def _replay(self, entries: list[Entry]) -> None:
        if self.broken:
            fresh = Game.without_rules(self.title, entries)
        else:
            fresh = Game.replay(self.title, self.board, entries, self.positions)
        self.table, self.positions, self._recent = fresh.table, fresh.positions, fresh._recent
        self._marks = {}

    def _rewind(self, entries: Sequence[Entry], first_void: int) -> None:
        self._marks = {seq: mark for seq, mark in self._marks.items() if seq < first_void}
        self._marked_at = max(self._marks, default=0)
        if not self._marks:
            self._replay([*self.entries(), *entries])
            return
        seq = max(self._marks)
        self.positions = {
            reader: _decode(self.title, self.board, each)
            for reader, each in self._marks[seq].items()
        }
        self._feed(entries)
        since = self.entries(seq)
        self._advance(entry_steps(self.title, since, cancelled(since)))

    def _fold(
        self,
        entries: Sequence[Entry],
        void: frozenset[int],
        applied_to: int = 0,
        steps: list[Step] | None = None,
    ) -> None:
        self._feed(entries)
        if not self.broken:
            self._advance(steps or entry_steps(self.title, entries, void), applied_to)

    def _feed(self, entries: Sequence[Entry]) -> None:
        self._recent += entries
        feed = self.table.feed
        for entry in entries:
            feed(entry)

    def _advance(self, steps: list[Step], applied_to: int = 0) -> None:
        # Most of a replay is spent in this loop, so it calls as little as it can.
        changes = self.title.changes
        (_, state), *views = self.positions.items()
        # Once the secrets are opened each view is a copy of the state, whatever it was before.
        opened = last_opening(steps) if self.table.opened_at else 0
        for seq, audience, fact in steps:
            if fact is None:
                known = _encode(state)
                views = [(reader, _decode(self.title, self.board, known)) for reader, _ in views]
                self.positions.update(views)
                continue
            change = changes[type(fact)]
            if seq > applied_to:
                change(state, fact)
            if seq > opened:
                for reader, view in views:
                    if audience is None or reader in audience:
                        change(view, fact)

    def _copy(self, reader: Reader) -> S:
        return _decode(self.title, self.board, _encode(self.positions[reader]))


def fact_of(entry: Entry) -> Json | None:
    body = entry.body
    return body["fact"] if body is not None and body["kind"] == "fact" else None


def cancelled(entries: Sequence[Entry]) -> frozenset[int]:
    """The entries that take-backs have cancelled."""
    rewinds = [
        (entry.seq, body["fact"]["to"])
        for entry in entries
        if (body := entry.body) and body["kind"] == "fact" and body["fact"]["type"] == "rewound"
    ]
    return cancelled_by(rewinds) if rewinds else frozenset()


_encode = msgspec.msgpack.Encoder(enc_hook=lambda board: None).encode


def _decode(title: Title[S], board: Any, position: bytes | Raw) -> S:
    return msgspec.msgpack.decode(position, type=title.state, dec_hook=lambda *_: board)
