"""Games brought to a known point, for tests of the table."""

from engine.table.orders.text import read_orders
from engine.table.selfplay import Selfplay
from engine.titles import TITLES

VISEGRAD = TITLES["visegrad"]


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
