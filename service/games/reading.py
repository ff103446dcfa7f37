"""Turn what a player sent into commands that the rules can check."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.record.entries import Witness
from engine.table.core.commands import AppointJudge, ReplaceKey, ReplacePlayer, SetWitness
from engine.table.core.types import Command, Refusal
from engine.table.game import Game
from engine.table.order_text import MAX_COMMANDS, read_orders
from engine.table.orders.context import Sender
from service.errors import Invalid
from service.games.access import admit
from service.games.repository import GameRepository
from service.players.registry import Registry
from service.store import Store
from service.witness.asking import Witnesses

#: Commands as JSON values, or orders as text.
Sent = Sequence[Any] | str


class WitnessNamed(Exception):
    """A ruling's witness must be asked for its key, which is not done while the game is held."""

    def __init__(self, url: str) -> None:
        self.url = url


class Read(NamedTuple):
    commands: list[Command]
    #: The line of each, if they came as text.
    lines: list[int]

    def locate(self, refusal: Refusal) -> Refusal:
        if self.lines and refusal.index is not None:
            refusal.line = self.lines[refusal.index]
        return refusal


class CommandReader:
    def __init__(
        self, store: Store, repository: GameRepository, registry: Registry, witnesses: Witnesses
    ) -> None:
        self._attachments = store.attachments
        self._repository = repository
        self._registry = registry
        self._witnesses = witnesses

    def read(
        self, game: Game[Any], player: str, after: int | None, sent: Sent, signed: bool = False
    ) -> Read:
        """With players named as they registered. What is signed cannot be mended."""
        read, id = _parse(game, sent, self._sender(game, player, after)), game.table.created.game
        for hash in filter(None, (getattr(each, "attachment", None) for each in read.commands)):
            if not self._attachments.has(id, hash):
                message = f"The file {hash} has not been uploaded to this game."
                raise Invalid("unknown-attachment", message)
        for index, command in enumerate(read.commands):
            if isinstance(command, ReplacePlayer | AppointJudge | ReplaceKey):
                found = self._registry.show(command.player)
                if signed and found.name != command.player:
                    message = f"A signed command names a player exactly: write {found.name}."
                    raise Invalid("unknown-player", message)
                needed = game.table.created.signed or isinstance(command, ReplaceKey)
                key = command.key or (found.key if needed and not signed else None)
                read.commands[index] = replace(command, player=found.name, key=key)
        return read

    def _sender(self, game: Game[Any], player: str, after: int | None) -> Sender:
        """With the position of entry `after`, so that a text that is sent again means the same."""
        reader = game.reader(player)

        def view() -> Any:
            if after is None or not 0 < after < game.table.seq:
                return game.positions[reader]
            return self._repository.fold(game.readable(game.entries()[:after], reader), []).state

        return Sender(game.table.side_of(player), view, game.table.bid_for(after))

    def ready_to_sign(self, id: str, player: str, sent: Sent, after: int | None = None) -> Read:
        with self._repository.open(id) as game:
            admit(game, player)
            read = self.read(game, player, after, sent)
        urls = {each.witness for each in read.commands if isinstance(each, SetWitness)}
        named = {url: self.find_witness(url) for url in urls if isinstance(url, str)}
        return self.with_witnesses(read, named)

    def find_witness(self, url: str) -> Witness:
        return self._witnesses.find(url)

    def with_witnesses(self, read: Read, named: Mapping[str, Witness]) -> Read:
        """Each that a ruling names must be listed. `named` has those given by address alone."""
        commands = list(read.commands)
        for index, command in enumerate(commands):
            if not isinstance(command, SetWitness) or (witness := command.witness) is None:
                continue
            if isinstance(witness, str):
                if witness not in named:
                    raise WitnessNamed(witness)
                commands[index] = replace(command, witness=named[witness])
            elif self._witnesses.listed(witness.url) != witness.url:
                raise Invalid("unknown-witness", "Leave out the slash at the end of the URL.")
        return Read(commands, read.lines)


def _parse(game: Game[Any], sent: Sent, sender: Sender) -> Read:
    if not isinstance(sent, str):
        return Read([game.title.read_command(value, n) for n, value in enumerate(sent)], [])
    orders = read_orders(game.title, game.board, sent, sender)
    if not 0 < len(orders) <= MAX_COMMANDS:
        message = f"The text has {len(orders)} orders; send from 1 to {MAX_COMMANDS} at a time."
        raise Invalid("invalid-request", message)
    return Read([order.command for order in orders], [order.line for order in orders])
