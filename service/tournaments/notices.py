"""What a tournament writes to its people."""

from collections.abc import Iterable, Iterator

from msgspec import UNSET, Struct, UnsetType

from engine.record.canon import Json, plain
from engine.table.title.presentation import when
from engine.tournament.events import Event, GameNoted, Invited, RoundStarted, read_event
from engine.tournament.pairing import status
from engine.tournament.state import Round, Tournament
from reports.mail import Section
from reports.tournament.text import unfinished_lines
from service.notices import Mail, Message
from service.settings import Settings
from service.tournaments.responses import MatchView, Unfinished, UnfinishedGame

_CODE_REGISTERS = "The same code lets you register: hexlog register NAME --invitation CODE"


class TournamentNotice(Struct, kw_only=True):
    tournament: str
    name: str
    headline: str
    link: str
    #: Of an invitation, if it has one.
    code: str | UnsetType | None = UNSET
    round: int | UnsetType = UNSET
    #: For a player whose round has begun.
    deadline: str | UnsetType = UNSET
    match: MatchView | UnsetType = UNSET
    #: For the director.
    unfinished: list[UnfinishedGame] | UnsetType = UNSET


def invitation(
    settings: Settings, tournament: Tournament, to: Invited, code: str | None
) -> Message:
    role = "stand in as an opponent" if to.stand_in else "play"
    lines = [
        f"{to.name}, {tournament.director} invites you to {role} in {tournament.created.name}.",
        f"To accept, open {settings.url}/tournaments/{tournament.id}"
        + f"#invitation={code}" * bool(code),
        "or register, if you have not, and run:",
        "",
        f"    hexlog tournament enter {tournament.id}{f' --invitation {code}' * bool(code)}",
        "",
        *([_CODE_REGISTERS] if code and settings.registration == "roster" else []),
        "If you do nothing, you will not be seated, and no more mail will come.",
    ]
    data = {"code": code}
    return _message(settings, tournament, "invitation", to.at, "An invitation", lines, data)


def pairing(settings: Settings, tournament: Tournament, round: Round, player: str) -> Message:
    match = next(each for each in round.matches if player in each.players)
    lines = [f"{player}, round {round.number} of {tournament.created.name} has begun."]
    for fixture in match.games:
        (side,) = (side for side, name in fixture.seats.items() if name == player)
        (opponent,) = set(match.players) - {player}
        lines.append(f"You play {side} against {opponent}: hexlog join {fixture.game}")
        lines.append(f"or open {settings.url}/games/{fixture.game}")
    lines.append(f"Finish by {when(round.deadline)}." if match.games else "You have a bye.")
    data = {
        "round": round.number,
        "deadline": round.deadline,
        "match": MatchView.of(tournament, match),
    }
    starts = (each for each in _newest_first(tournament) if isinstance(each, RoundStarted))
    at = next(each.at for each in starts if each.round == round.number)
    return _message(settings, tournament, "round", at, f"Round {round.number}", lines, data)


def briefing(settings: Settings, tournament: Tournament, unfinished: Unfinished) -> Message:
    round = len(tournament.rounds)
    if unfinished.games:
        headline = f"Round {round} is past its deadline"
        lines = ["These games are unfinished:", "", *unfinished_lines(plain(unfinished.games))]
        lines += ["", "You can award a game, or extend the round."]
    elif status(tournament) == "ended":
        headline, lines = "The tournament is over", ["Its book and its archive are being made."]
    else:
        headline = f"Round {round} is complete"
        lines = [f"Start the next with: hexlog tournament start {tournament.id}"]
    data = {"round": round, "unfinished": unfinished.games}
    ends = (each.at for each in _newest_first(tournament) if isinstance(each, GameNoted))
    at = tournament.rounds[-1].deadline if unfinished.games else next(ends, tournament.at)
    return _message(settings, tournament, "director", at, headline, lines, data)


def _newest_first(tournament: Tournament) -> Iterator[Event]:
    return map(read_event, reversed(tournament.entries))


def _message(
    settings: Settings,
    tournament: Tournament,
    kind: str,
    at: str,
    headline: str,
    lines: Iterable[str],
    data: Json,
) -> Message:
    name, link = tournament.created.name, f"{settings.url}/tournaments/{tournament.id}"
    notice = TournamentNotice(
        tournament=tournament.id, name=name, headline=headline, link=link, **data
    )
    mail = Mail(f"{headline}: {name}", [Section("", listing=[*lines]), Section("", link=link)])
    return Message(f"tournament.{kind}", at, notice, lambda: [mail])
