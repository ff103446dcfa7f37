"""A game of any title in a `Club`, and the moves that its bot would make."""

from random import Random

from engine.record.canon import plain
from engine.table.live.actions import bot_player
from engine.titles import TITLES
from tests.service.club import SEATS, game_id


def seats_of(title):
    return dict(zip(TITLES[title].sides, SEATS.values(), strict=True))


def start(club, title, **fields):
    path = club.create(title=title, seats=seats_of(title), **fields).headers["Location"]
    for side, player in seats_of(title).items():
        club.post(player, f"{path}/join", {"side": side, "seed": player})
    return path


def moves(club, path, most):
    """Each is a player and a command, which the caller must send."""
    for _ in range(most):
        with club.service.repository.open(game_id(path)) as game:
            if not game.waiting_for:
                return
            side = game.waiting_for[0]
            move = game.table.players[side], plain(bot_player(game, side, Random(game.table.seq)))
        yield move
