"""Single elimination, as the whole event or as its play-off."""

from engine.tournament.events import Bracket
from engine.tournament.pairing import brackets
from engine.tournament.pairing.brackets import Place
from engine.tournament.state import Tournament
from engine.tournament.tie_breaks import Ranking


def field(tournament: Tournament) -> list[str]:
    """Those who would begin the knock-out now, best first."""
    if not tournament.created.playoff:
        return tournament.active
    order = Ranking(tournament).by_points()
    staying = [each for each in order if not tournament.entrants[each].withdrawn]
    return staying[: tournament.created.playoff]


def places(tournament: Tournament) -> list[Place]:
    if matches := brackets.last_matches(tournament, "main"):
        return brackets.winners(tournament, matches)
    return brackets.seeded(field(tournament))


def for_third_place(tournament: Tournament) -> list[Place]:
    """The two who lost the semi-finals, if those were the last round."""
    matches = brackets.last_matches(tournament, "main")
    if not tournament.created.third_place or len(matches) != 2:
        return []
    beaten: list[Place] = [name for each in matches for name in brackets.losers(tournament, each)]
    return beaten if len(beaten) == 2 else []


def next_round(tournament: Tournament) -> dict[Bracket, list[Place]]:
    return {
        "main": brackets.playable(places(tournament)),
        "third-place": for_third_place(tournament),
    }
