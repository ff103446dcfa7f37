"""Questions at random, for `hexlog ask`."""

from engine.table.core.types import Refusal
from engine.table.live.asking import BadQuestion, ask


def questions(game, rng, count):
    """About any units and the hexes near them, whether or not the asker knows of them."""
    pieces = list(game.title.presentation.pieces(game.state))
    units = [*game.title.units(game.state)]
    for _ in range(count if pieces else 0):
        aim = rng.choice(pieces)
        a, b = rng.choices(game.board.grid.within(aim.hex, rng.choice((1, 1, 3))), k=2)
        unit = rng.choice((rng.choice(units), rng.choice(pieces).unit))
        origin = rng.choice(("", f"from {a}", f"from {a}"))
        deed = rng.choice(("assault", "bombard", "clear"))
        yield rng.choice(
            (
                f"odds {aim.hex} with {unit} {origin}",
                f"odds {unit} {origin} at {rng.choice((aim.unit, aim.hex))}",
                f"odds {deed} {aim.hex} with {unit} {origin}",
                f"sight {rng.choice((unit, a))} {aim.unit}",
                f"path {unit} {origin} {rng.choice((b, f'{b} {aim.hex}', f'{b} upper'))}",
            )
        )


def answer_or_error(game, reader, question):
    try:
        return ask(game, reader, question)
    except (BadQuestion, Refusal) as error:
        return error.message
