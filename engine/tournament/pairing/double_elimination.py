"""Double elimination. The main and the losers' bracket play side by side, and their winners meet
in a grand final, which is played again if it is the first loss of the main bracket's."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.tournament.events import Bracket
from engine.tournament.pairing import brackets, elimination
from engine.tournament.pairing.brackets import Place
from engine.tournament.results import meetings
from engine.tournament.state import Tournament


def contenders(tournament: Tournament) -> list[str]:
    if finals := [match for match in tournament.matches if match.bracket == "grand-final"]:
        unbeaten = brackets.winners(tournament, brackets.last_matches(tournament, "main"))
        again = brackets.losers(tournament, finals[0]) if len(finals) == 1 else []
        left = brackets.winners(tournament, finals[-1:])
        return brackets.players([*left, *(each for each in again if each in unbeaten)])
    dropped = (name for round in _dropped(tournament) for name in round)
    return brackets.players([*elimination.places(tournament), *_survivors(tournament), *dropped])


def next_round(tournament: Tournament) -> dict[Bracket, list[Place]]:
    """A bracket that has no game to play waits."""
    main, left = brackets.playable(elimination.places(tournament)), contenders(tournament)
    if brackets.last_matches(tournament, "grand-final") or (
        len(left) == 2 and len(brackets.players(main)) == 1
    ):
        return {"grand-final": list(left)}
    main = main if brackets.has_a_game(main) else []
    return {"main": main, "losers": _losers(tournament, len(brackets.groups(main)))}


def _survivors(tournament: Tournament) -> list[Place]:
    return brackets.winners(tournament, brackets.last_matches(tournament, "losers"))


def _dropped(tournament: Tournament) -> list[list[Place]]:
    """For each round of the main bracket, its losers, if they have yet to play again."""
    last = {name: match for match in tournament.matches for name in match.contenders}
    found = []
    for round in tournament.rounds:
        slots: list[Place] = []
        for match in (each for each in round.matches if each.bracket == "main"):
            beaten = brackets.losers(tournament, match)
            slots += [name for name in beaten if last[name] is match] or [None]
        if any(slots):
            found.append(slots)
    return found


def _losers(tournament: Tournament, coming: int) -> list[Place]:
    """Its survivors play each other until they are no more than the next who drop into it.
    `coming` is the number of places that will drop after this round."""
    slots, dropped = _survivors(tournament), _dropped(tournament)
    while True:
        if dropped and len(slots) <= len(dropped[0]):
            slots = _merged(tournament, slots, dropped.pop(0))
        elif not dropped and len(slots) <= max(coming, 1):
            return []
        if brackets.has_a_game(slots):
            return slots
        slots = brackets.after_byes(slots)


def _merged(
    tournament: Tournament, survivors: Sequence[Place], dropped: Sequence[Place]
) -> list[Place]:
    """In whichever of four orders repeats the fewest meetings."""
    met, half = meetings(tournament), len(dropped) // 2
    turned = [*dropped[half:], *dropped[:half]]
    orders = [dropped[::-1], turned, turned[::-1], dropped] if survivors else [dropped]
    paired = (list(zip_longest(survivors, each)) for each in orders)
    best = min(paired, key=lambda pairs: sum(frozenset(pair) in met for pair in pairs))
    return [place for pair in best for place in pair]
