"""Start a round: its matches, sides, judges and deadline."""

from collections.abc import Callable
from datetime import date, datetime

from engine.table.core.time_used import LONGEST, seconds, stamp
from engine.table.core.types import Side
from engine.table.title.presentation import counted
from engine.tournament import pairing
from engine.tournament.commands import StartRound
from engine.tournament.entering import among, refusal
from engine.tournament.events import Fixture, Match, RoundStarted
from engine.tournament.pairing import elimination
from engine.tournament.results import meetings
from engine.tournament.sides import balances, seatings
from engine.tournament.staff import KeyOf, judge_for, judge_key
from engine.tournament.state import Round, Tournament


def start_round(
    tournament: Tournament,
    sender: str,
    command: StartRound,
    at: str,
    new_id: Callable[[], str],
    key_of: KeyOf,
    cancelled: Round | None = None,
) -> RoundStarted:
    """In place of a round that was `cancelled`, it keeps any game that it would pair again."""
    _check_ready(tournament)
    created, number = tournament.created, len(tournament.rounds) + 1
    groups, fixed, opponents = _groups(tournament, command)
    qualifiers = elimination.field(tournament) if _opens_playoff(tournament) else []
    seeding = qualifiers or tournament.qualifiers or list(tournament.seeds)
    scenario = command.scenario or (cancelled and cancelled.scenario)
    scenario = scenario or (*created.scenarios[number - 1 :], created.scenario)[0]
    same = cancelled and (cancelled.scenario, cancelled.witness) == (scenario, tournament.witness)
    old = [f for f in cancelled.fixtures if not tournament.outcome(f)] if cancelled and same else []

    def fixture(players: list[str], seats: dict[Side, str]) -> Fixture:
        seed = created.bids.first if created.bids else None
        opener = seed and players[-1 if seed == "lower-seed" else 0]
        first = next((side for side, name in seats.items() if name == opener), None)
        if kept := next((each for each in old if (each.seats, each.first) == (seats, first)), None):
            return kept
        if (judge := judge_for(tournament, seats.values())) is None:
            message = f"Nobody could judge {' against '.join(seats.values())}."
            raise refusal(f"{message} Appoint another assistant.", "no-judge")
        return Fixture(new_id(), seats, judge, judge_key(tournament, judge, key_of), first)

    balance, matches = balances(tournament), []
    for bracket, group in groups:
        stand_in = opponents.get(group[0]) if group else None
        players = sorted(group, key=seeding.index) + ([stand_in] if stand_in else [])
        seats = seatings(tournament, players, balance) if len(players) == 2 else []
        games = [fixture(players, each) for each in seats]
        matches.append(Match(players, games, stand_in, not fixed.isdisjoint(group), bracket))
    if not any(match.games for match in matches):
        raise refusal("That leaves the round with no game.")
    usual = stamp(seconds(at) + created.round_days * 86_400)
    if cancelled and seconds(cancelled.deadline) > seconds(at):
        usual = cancelled.deadline
    skipping = (each for each in tournament.active if number in tournament.entrants[each].skips)
    return RoundStarted(
        at=at,
        by=sender,
        round=number,
        deadline=deadline(command.deadline, at) if command.deadline else usual,
        matches=matches,
        scenario=None if scenario == created.scenario else scenario,
        skipping=[] if any(bracket for bracket, _ in groups) else list(skipping),
        qualifiers=qualifiers,
    )


def to_cancel(tournament: Tournament, has_begun: Callable[[str], bool]) -> Round:
    """The last round, if none of its games has begun, or has a result but by a withdrawal."""
    if not tournament.rounds:
        raise refusal("No round has been paired.")
    for fixture in tournament.rounds[-1].fixtures:
        result = tournament.results.get(id := fixture.game)
        if has_begun(id) or (result and result.ending not in ("withdrawn", "double-forfeit")):
            game = f"The game of {' against '.join(fixture.seats.values())}"
            done = "has a result" if result else "has begun"
            raise refusal(f"{game} {done}, so the round stays as it is.", "round-begun")
    return tournament.rounds[-1]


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


def _opens_playoff(tournament: Tournament) -> bool:
    waits = bool(tournament.created.playoff) and not tournament.qualifiers
    return waits and not pairing.plays_for_points(tournament)


def _groups(
    tournament: Tournament, command: StartRound
) -> tuple[list[pairing.Group], set[str], dict[str, str]]:
    """The groups, the players whom the director placed, and the stand-in that each one meets."""
    due, for_points = pairing.due(tournament), pairing.plays_for_points(tournament)
    met = meetings(tournament) if for_points else set()
    # Whoever is out of a knock-out may stand in, as may those who entered only for that.
    busy = {*due, *(() if _opens_playoff(tournament) else pairing.contenders(tournament))}
    spare = [n for n, e in tournament.entrants.items() if not e.withdrawn and n not in busy]
    seen: set[str] = set()

    def named(typed: str, names: list[str], what: str) -> str:
        if (name := among(names, typed, what)) in seen:
            raise refusal(f"{name} is named twice.")
        seen.add(name)
        return name

    by_hand = [[named(each, [*due], "due to play this round")] for each in command.byes]
    resting = set(seen)
    opponents: dict[str, str] = {}
    for typed in command.pairs:
        pair = [named(each, [*due, *spare], "due to play, or a stand-in") for each in typed]
        rivals, others = [p for p in pair if p in due], [p for p in pair if p in spare]
        if not rivals or frozenset(rivals) in met:
            why = "have met already" if rivals else "are both stand-ins"
            raise refusal(f"{' and '.join(pair)} {why}.")
        if due[rivals[0]] != due[rivals[-1]]:
            raise refusal(f"{' and '.join(pair)} are in different brackets.")
        by_hand.append(rivals)
        if others:
            opponents[rivals[0]] = others[0]
    if any(len(g) == 1 and due[g[0]] in ("grand-final", "third-place") for g in by_hand):
        raise refusal("A grand final and a match for third place have no bye and no stand-in.")
    fixed = set(seen)
    groups = pairing.pair(tournament, by_hand)
    idle = [g[0] for _, g in groups if len(g) == 1 and g[0] not in {*resting, *opponents}]
    idle.sort(key=tournament.seeds.__getitem__)
    for each in command.stand_ins:
        stand_in = named(each, spare, "a stand-in who has accepted, or a player who is out")
        if not idle:
            raise refusal(f"Nobody is left with a bye for {stand_in} to play.")
        opponents[idle.pop()] = stand_in
    if tournament.created.stand_in and for_points:
        free = [each for each in spare if each not in seen]
        free.sort(key=lambda each: each != tournament.created.stand_in)
        if idle and not spare:
            message = f"{idle[-1]} would have a bye, and no stand-in has accepted."
            raise refusal(f"{message} Wait for one, or give {idle[-1]} the bye by hand.")
        opponents |= zip(reversed(idle), free, strict=False)
    return groups, fixed, opponents
