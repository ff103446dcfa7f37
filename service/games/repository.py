"""Games, ready to use: from this process's cache, from a snapshot, or from the whole log."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from hashlib import sha256
from itertools import chain, islice
from math import inf
from pathlib import Path
from threading import Lock, RLock
from typing import Any
from weakref import WeakValueDictionary

from redis import RedisError

import engine
from engine.record.entries import Created, Entry
from engine.record.file import Record, attached
from engine.table.core.state import Table
from engine.table.core.types import Malformed, Refusal
from engine.table.game import Game, Reader
from engine.table.live.submission import Stale
from engine.table.title.definition import Title
from service.errors import Denied, NotFound
from service.games.entrants import entrant
from service.store import Store
from service.store.logs import entries_in

#: In each process, at some 100 KB each.
_CACHED_GAMES = 1024


def code_version() -> str:
    """Changes with any line of the engine, so that no snapshot outlives the code that made it."""
    sources = sorted(Path(engine.__file__).parent.rglob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


# Read at import: an upgrade on disk must not rename what a running process makes.
_VERSION = code_version()


class GameRepository:
    def __init__(self, store: Store, titles: Mapping[str, Title[Any]]) -> None:
        self._store = store
        self.titles = titles
        self._games: dict[str, Game[Any]] = {}
        self._lock = Lock()
        self._turns: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._board = lru_cache(maxsize=32)(self._make_board)

    @contextmanager
    def open(self, id: str) -> Iterator[Game[Any]]:
        """The game as its log stands, for this caller alone to read or to play on."""
        with self._lock:
            # Waiting for another thread is quicker than loading the game a second time.
            turn = self._turns.setdefault(id, RLock())
        with turn:
            with self._lock:
                cached = self._games.pop(id, None)
            game = self._load(id, cached)
            try:
                yield game
            except (Denied, Malformed, Refusal, Stale):
                self._put_back(game)  # These leave it as it was. After any other it is dropped.
                raise
            self._put_back(game)

    def _load(self, id: str, cached: Game[Any] | None) -> Game[Any]:
        try:
            return self._caught_up(cached) or self._restore(id) or self.replay(id)
        except (Denied, RedisError, MemoryError):
            raise
        except Exception as error:  # Whatever a title's code does, its games must not be lost.
            logging.getLogger(__name__).error(
                "Game %s fails to replay: %s", id, type(error).__name__
            )
            return self.without_rules(self._log(id))

    def without_rules(self, entries: list[Entry]) -> Game[Any]:
        """Only the table, so that none of the title's code runs."""
        return self._informed(
            Game.without_rules(self.titles[Table.of(entries[0]).created.title], entries)
        )

    def as_of(self, id: str, seq: int) -> Game[Any]:
        """As it stood after the submission that ended with this entry."""
        return self._restore(id, seq) or self.fold(self._log(id, seq))

    def replay(self, id: str) -> Game[Any]:
        """From the first entry, trusting nothing derived."""
        stored = self._store.logs.submissions(id)
        if (opening := next(stored, None)) is None:
            raise _no_such_game()
        first = entries_in([opening])[0]
        title, board = self._title_and_board(Table.of(first).created)
        events = chain.from_iterable(map(title.read_events, chain([opening], stored)))
        rest = islice(events, 1, None)
        return self._informed(Game.rebuild(title, board, first, rest, partial(self._log, id)))

    def fold(self, entries: list[Entry], readers: list[Reader] | None = None) -> Game[Any]:
        parts = self._title_and_board(Table.of(entries[0]).created)
        return self._informed(Game.replay(*parts, entries, readers))

    def _informed(self, game: Game[Any]) -> Game[Any]:
        tournament = game.table.created.tournament
        game.is_entrant = lambda player: bool(entrant(self._store, tournament, player))
        return game

    def keep_snapshot(self, game: Game[Any]) -> None:
        table = game.table
        self._store.snapshots.put(table.created.game, _VERSION, table.seq, game.snapshot())

    def record(self, game: Game[Any], reader: Reader, attachments: bool = False) -> Record:
        created, entries = game.table.created, game.readable(game.entries(), reader)
        named = attached(entries) if attachments else ()
        files = {hash: self._store.attachments.get(created.game, hash) for hash in named}
        return Record(
            self._store.components.get(created.components),
            entries,
            self._store.logs.receipt(created.game, game.table.seq),
            {hash: content for hash, content in files.items() if content},
        )

    def _restore(self, id: str, until: float = inf) -> Game[Any] | None:
        """From a snapshot, if there is one that is of any use."""
        try:
            if (snapshot := self._store.snapshots.get(id, _VERSION)) is None:
                return None
            parts = self._title_and_board(Table.of(self._log(id, 1)[0]).created)
            return self._caught_up(
                self._informed(Game.restore(*parts, snapshot, partial(self._log, id))), until
            )
        except (Denied, RedisError):
            raise
        except Exception as error:  # A replay will tell whether the log is at fault too.
            message = "The snapshot of game %s is of no use: %s"
            logging.getLogger(__name__).warning(message, id, type(error).__name__)
            return None

    def _caught_up(self, game: Game[Any] | None, until: float = inf) -> Game[Any] | None:
        """None if it is past `until`, or no part of the stored log, as when Redis was put back to
        a backup."""
        if game is None or game.table.seq > until:
            return None
        tail = self._store.logs.tail(game.table.created.game, game.table.seq, game.table.hash)
        if tail is None:
            return None
        if tail:
            game.extend([entry for entry in tail if entry.seq <= until])
        return game

    def _log(self, id: str, limit: int | None = None) -> list[Entry]:
        if entries := self._store.logs.read(id, limit=limit):
            return entries
        raise _no_such_game()

    def _title_and_board(self, created: Created) -> tuple[Title[Any], Any]:
        return self.titles[created.title], self._board(created.title, created.components)

    def _make_board(self, title: str, components: str) -> Any:
        return self.titles[title].board(self._store.components.get(components))

    def _put_back(self, game: Game[Any]) -> None:
        if game.broken:
            return
        game.lighten(partial(self._log, game.table.created.game))
        with self._lock:
            self._games[game.table.created.game] = game
            if len(self._games) > _CACHED_GAMES:
                del self._games[next(iter(self._games))]


def _no_such_game() -> NotFound:
    return NotFound("no-such-game", "There is no game with that id.")
