"""Games brought to a known point, for tests of the table."""

from functools import cache

from msgspec.json import encode

from engine.table.game import Game
from engine.table.live.selfplay import Selfplay
from engine.table.order_text import read_orders
from engine.titles import TITLES

VISEGRAD = TITLES["visegrad"]


@cache
def whole_game(title="visegrad"):
    """Between bots, played once in each test process. Tests only read it."""
    return Selfplay(TITLES[title], 1).finish()


def commands(play, text):
    return [order.command for order in read_orders(play.game.title, play.game.board, text)]


def send(play, side, text):
    return play.send(side, commands(play, text))


def until(kind, seed=1, title=VISEGRAD, side=None):
    """Bots play until a decision of that kind is open."""
    play = Selfplay(title, seed)
    while not any(d.kind == kind and side in (None, d.side) for d in play.game.decisions):
        play.step()
    return play


def logged(entries):
    """The commands among the entries, as type or type/via."""
    bodies = [entry.body for entry in entries if entry.kind == "command"]
    return ["/".join(filter(None, (b["command"]["type"], b.get("via")))) for b in bodies]


def rebuilt(game):
    """From its entries as JSON, as the service does it."""
    entries = game.entries()
    events = game.title.read_events(encode(entries[1:]))
    return Game.rebuild(game.title, game.board, entries[0], events, lambda: entries)
