"""Take and hand out the files that come with moves."""

from hashlib import sha256

from engine.record.file import attached
from engine.table.game import PUBLIC
from engine.table.orders.item_file import read_item_file
from service.errors import Forbidden, Invalid, NotFound
from service.games.access import admit
from service.games.repository import GameRepository
from service.limits.quotas import YEAR
from service.responses import Attachment, Items
from service.store import Store

#: Shared evenly among the seats, so that no player can use up another's.
MOST_ATTACHMENTS, MOST_BYTES = 500, 160 * 2**20


class Attachments:
    def __init__(self, store: Store, repository: GameRepository) -> None:
        self._files = store.attachments
        self._counts = store.counts
        self._repository = repository

    def add(self, id: str, player: str, content: bytes) -> Attachment:
        with self._repository.open(id) as game:
            if admit(game, player) == PUBLIC or game.table.side_of(player) is None:
                raise Forbidden("not-seated", "Only a player who has joined can attach a file.")
            if game.table.result or not game.title.takes_attachments:
                raise Invalid("no-attachments", "This game is over, or its moves take no files.")
            seats, seat = len(game.table.sides), f"{id}:{game.table.side_of(player)}"
        if self._files.has(id, hash := sha256(content).hexdigest()):
            return Attachment(hash, len(content))
        share, room = MOST_ATTACHMENTS // seats, MOST_BYTES // seats
        used, _ = self._counts.used("attachments", seat)
        if not content or used >= share or self._files.count(id) >= MOST_ATTACHMENTS:
            message = f"A file cannot be empty, and each seat of this game has {share} at most."
            raise Invalid("bad-attachment", message)
        # Counted first, so that no race can pass the limit.
        if self._counts.add("attached-bytes", seat, 10 * YEAR, len(content)) > room:
            self._counts.add("attached-bytes", seat, 10 * YEAR, -len(content))
            message = f"The files of each seat of this game can have {room >> 20} MiB in all."
            raise Invalid("bad-attachment", message)
        self._files.put(id, content)
        self._counts.add("attachments", seat, 10 * YEAR)
        return Attachment(hash, len(content))

    def read_items(self, id: str, player: str, text: str, spreadsheet: bool) -> Items:
        with self._repository.open(id) as game:
            admit(game, player)
        return Items(read_item_file(text.removeprefix("\ufeff"), spreadsheet))

    def get(self, id: str, player: str | None, hash: str) -> bytes:
        """Only once a command that the caller reads has named it."""
        with self._repository.open(id) as game:
            named = attached(game.readable(game.entries(), admit(game, player)))
        if hash in named and (content := self._files.get(id, hash)):
            return content
        raise NotFound("no-such-attachment", "No move that you can read has that attachment.")
