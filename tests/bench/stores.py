"""A private Redis that syncs every append, and games put into it."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.record.canon import plain
from engine.table.live.actions import bot_player
from service.hosting import redis_server
from service.hosting.children import Children
from service.hosting.folder import DataFolder
from service.settings import Settings
from service.store import Store
from service.wiring import Service


@contextmanager
def private_service():
    """With its Redis's URL and its data folder as `url` and `folder`."""
    with TemporaryDirectory(prefix="hexlog-") as path, Children() as children:
        folder = DataFolder(Path(path))
        url = redis_server.start(children, folder, children.enter_context(folder.claim()))
        service = Service(Store.at(url), folder.signer(), Settings())
        service.url, service.folder, service.tokens = url, folder, {}
        yield service


def new_game(service, title, prefix=""):
    """Each player is named after their side."""
    seats = {side: prefix + side for side in service.titles[title].sides}
    for name in set(seats.values()) - service.tokens.keys():
        service.tokens[name] = service.registry.register(name).token
    terms = dict.fromkeys(("scenario", "judge", "clock", "components"))
    creator = next(iter(seats.values()))
    id = service.setup.create(
        creator, title=title, seats=seats, options={}, public=False, **terms
    ).id
    for side, name in seats.items():
        service.setup.join(id, name, side=side, seed=side, invitation=None)
    return id


def next_move(service, id, rng):
    """The player, `after` and the bot's command; None once the game is over."""
    with service.repository.open(id) as game:
        if not game.waiting_for:
            return None
        side = game.waiting_for[0]
        return game.table.players[side], game.table.seq, [plain(bot_player(game, side, rng))]


def play(service, id, rng, until=float("inf")):
    """As a client does it, with an idempotency key for each submission."""
    while (move := next_move(service, id, rng)) and move[1] < until:
        service.submissions.submit(id, *move, rng.randbytes(16).hex())
    return id
