"""Start a round: its matches, sides, judges and deadline."""

from collections.abc import Callable
from datetime import date, datetime

from engine.table.core.time_used import LONGEST, seconds, stamp
from engine.table.title.presentation import counted
from engine.tournament import pairing
from engine.tournament.commands import StartRound
from engine.tournament.entering import among, refusal
from engine.tournament.events import Fixture, Match, RoundStarted
from engine.tournament.sides import balances, seatings
from engine.tournament.standings import meetings
from engine.tournament.state import Tournament

#: The key that a player has published.
KeyOf = Callable[[str], str | None]


def start_round(
    tournament: Tournament, command: StartRound, at: str, new_id: Callable[[], str], key_of: KeyOf
) -> RoundStarted:
    _check_ready(tournament)
    groups, fixed, opponents = _groups(tournament, command)
    seeds, balance, matches = tournament.seeds, balances(tournament), []
    for group in groups:
        stand_in = opponents.get(group[0]) if group else None
        players = sorted(group, key=seeds.__getitem__) + ([stand_in] if stand_in else [])
        seats = seatings(tournament, players, balance) if len(players) == 2 else []
        games = [Fixture(new_id(), each, *_judge(tournament, players, key_of)) for each in seats]
        matches.append(Match(players, games, stand_in, by_hand=not fixed.isdisjoint(group)))
    if not any(match.games for match in matches):
        raise refusal("That leaves the round with no game.")
    usual = stamp(seconds(at) + tournament.created.round_days * 86_400)
    return RoundStarted(
        at=at,
        by=tournament.director,
        round=len(tournament.rounds) + 1,
        deadline=deadline(command.deadline, at) if command.deadline else usual,
        matches=matches,
    )


def deadline(typed: str, at: str) -> str:
    try:
        whole_day = len(typed) <= len("2000-01-01")
        moment = datetime.fromisoformat(
            f"{date.fromisoformat(typed)}T23:59:59Z" if whole_day else typed
        )
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None:
        raise refusal("Write a deadline as 2030-01-31, or with its zone as 2030-01-31T18:00:00Z.")
    if not seconds(at) < int(moment.timestamp()) <= seconds(at) + LONGEST:
        raise refusal("A deadline lies in the future, and within ten years.")
    return stamp(int(moment.timestamp()))


def _check_ready(tournament: Tournament) -> None:
    if unfinished := tournament.unfinished:
        ids = ", ".join(each.game for each in unfinished[:10])
        games = counted(len(unfinished), "game")
        raise refusal(f"The last round has {games} to finish or award: {ids}.", "round-unfinished")
    if pairing.status(tournament) == "ended":
        raise refusal("The tournament is over.", "tournament-over")
    if len(tournament.active) < 2:
        raise refusal("It takes two players who have entered.")


def _groups(
    tournament: Tournament, command: StartRound
) -> tuple[list[list[str]], set[str], dict[str, str]]:
    """The groups, the players whom the director placed, and the stand-in that each one meets."""
    contenders, met = pairing.contenders(tournament), meetings(tournament)
    # Whoever is out of a knock-out may stand in, as may those who entered only for that.
    spare = [n for n, e in tournament.entrants.items() if not e.withdrawn and n not in contenders]
    seen: set[str] = set()

    def named(typed: str, names: list[str], what: str) -> str:
        if (name := among(names, typed, what)) in seen:
            raise refusal(f"{name} is named twice.")
        seen.add(name)
        return name

    by_hand = [[named(each, contenders, "due to play this round")] for each in command.byes]
    resting = set(seen)
    opponents: dict[str, str] = {}
    for typed in command.pairs:
        pair = [named(each, [*contenders, *spare], "due to play, or a stand-in") for each in typed]
        rivals, others = [p for p in pair if p in contenders], [p for p in pair if p in spare]
        if not rivals or frozenset(rivals) in met:
            why = "have met already" if rivals else "are both stand-ins"
            raise refusal(f"{' and '.join(pair)} {why}.")
        by_hand.append(rivals)
        if others:
            opponents[rivals[0]] = others[0]
    fixed = set(seen)
    groups = pairing.pair(tournament, by_hand)
    idle = [g[0] for g in groups if len(g) == 1 and g[0] not in {*resting, *opponents}]
    idle.sort(key=tournament.seeds.__getitem__)
    for each in command.stand_ins:
        stand_in = named(each, spare, "a stand-in who has accepted, or a player who is out")
        if not idle:
            raise refusal(f"Nobody is left with a bye for {stand_in} to play.")
        opponents[idle.pop()] = stand_in
    return groups, fixed, opponents


def judge_key(tournament: Tournament, judge: str, key_of: KeyOf) -> str | None:
    if not tournament.created.signed:
        return None
    if key := key_of(judge):
        return key
    message = (
        f"{judge} has published no key, and the judges of a signed tournament need one. Any "
        "command of a present hexlog client publishes it, as does PUT /v1/me/key."
    )
    raise refusal(message, "key-needed")


def _judge(tournament: Tournament, players: list[str], key_of: KeyOf) -> tuple[str, str | None]:
    for judge in tournament.staff:
        if judge not in players:
            return judge, judge_key(tournament, judge, key_of)
    message = f"Nobody could judge {' against '.join(players)}. Appoint another assistant."
    raise refusal(message, "no-judge")
