"""Take and hand out the files that come with moves."""

from hashlib import sha256

from engine.record.file import attached
from engine.table.game import PUBLIC
from service.errors import Forbidden, Invalid, NotFound
from service.games.access import admit
from service.games.repository import GameRepository
from service.limits.quotas import YEAR
from service.responses import Attachment
from service.store import Store

#: Shared evenly among the seats, so that no player can use up another's.
MOST_ATTACHMENTS = 500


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
            share, seat = MOST_ATTACHMENTS // len(game.table.sides), game.table.side_of(player)
        if self._files.has(id, hash := sha256(content).hexdigest()):
            return Attachment(hash, len(content))
        used, _ = self._counts.used("attachments", f"{id}:{seat}")
        if not content or used >= share or self._files.count(id) >= MOST_ATTACHMENTS:
            message = f"A file cannot be empty, and each seat of this game has {share} at most."
            raise Invalid("bad-attachment", message)
        self._files.put(id, content)
        self._counts.add("attachments", f"{id}:{seat}", 10 * YEAR)
        return Attachment(hash, len(content))

    def get(self, id: str, player: str | None, hash: str) -> bytes:
        """Only once a command that the caller reads has named it."""
        with self._repository.open(id) as game:
            named = attached(game.readable(game.entries(), admit(game, player)))
        if hash in named and (content := self._files.get(id, hash)):
            return content
        raise NotFound("no-such-attachment", "No move that you can read has that attachment.")
