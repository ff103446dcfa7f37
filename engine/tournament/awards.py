"""What the staff and the judges decide about a game."""

from collections.abc import Mapping

from engine.table.core.commands import Award, Resign
from engine.table.core.types import Side
from engine.tournament import commands as c
from engine.tournament.entering import among, refusal
from engine.tournament.events import Classified, Ending, Fixture
from engine.tournament.state import Tournament

#: What ends a void game.
VOID = Award(reasons="Its round was paired again, and this game is void.")


def fixture_named(tournament: Tournament, typed: str) -> Fixture:
    """By the start of its id."""
    games = (tournament.fixtures | tournament.void).items()
    found = [fixture for id, fixture in games if id.startswith(typed.lower())]
    if len(found) != 1:
        raise refusal(f"{typed} is not the id of one game of this tournament.")
    return found[0]


def side_meant(seats: Mapping[Side, str], typed: str | None) -> Side | None:
    """A player may be called as a side is, and then the player is meant."""
    sides = {player: side for side, player in seats.items()}
    sides |= {side: side for side in seats if side not in sides}
    return None if typed is None else sides[among(sides, typed, f"one of {', '.join(sides)}")]


def forfeit(seats: Mapping[Side, str], sender: str, gone: str) -> Resign | Award:
    """What ends the game of a player who is withdrawn, in the name of whoever withdrew them."""
    gone = among(seats.values(), gone, "a player of that game")
    if sender == gone:
        return Resign()
    winner = next(side for side, player in seats.items() if player != gone)
    return Award(reasons=f"{gone} was withdrawn from the tournament.", winner=winner)


def check_class(
    tournament: Tournament, won: bool, level: str | None, ending: Ending | None
) -> str | None:
    """Returns the level, as the table of points spells it."""
    levels = tournament.points.levels
    if level and (not won or ending == "double-forfeit"):
        raise refusal("Only a win has a level of victory.")
    if ending == "played":
        raise refusal("A game that was awarded was not played out; it is adjudicated.")
    if not won and ending not in (None, "adjudicated", "double-forfeit"):
        raise refusal("A game with no winner is adjudicated a draw, or is a double-forfeit.")
    known = f"they are {', '.join(levels)}" if levels else "this event has none"
    return level and among(levels, level, f"a level of victory; {known}")


def classify(tournament: Tournament, sender: str, command: c.Classify, at: str) -> Classified:
    fixture = fixture_named(tournament, command.game)
    result, outcome = tournament.results.get(fixture.game), tournament.outcome(fixture)
    if sender in fixture.seats.values() or sender not in (
        tournament.judge(fixture),
        *tournament.staff,
    ):
        message = "That is for the game's judge, or for any of the staff who does not play in it."
        raise refusal(message, "not-the-judge")
    if result is None or outcome is None:
        raise refusal(f"Game {fixture.game} has no result.")
    ending = command.ending or result.ending
    if ending == result.ending:
        level = check_class(tournament, bool(result.winner), command.level, None)
    elif outcome.reason == "awarded":
        level = check_class(tournament, bool(outcome.winner), command.level, ending)
    else:
        raise refusal(f"Its record says how it ended: {result.ending}. Only an award changes that.")
    kept = result.level if command.ending and ending != "double-forfeit" else None
    return Classified(at=at, by=sender, game=fixture.game, ending=ending, level=level or kept)
