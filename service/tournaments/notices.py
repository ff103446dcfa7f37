"""What a tournament writes to its people."""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType

from engine.record.canon import Json, plain
from engine.table.title.presentation import when
from engine.tournament.events import Disqualified, GameNoted, Invited, Withdrew
from engine.tournament.pairing import status
from engine.tournament.staff import awarder
from engine.tournament.state import Round, Tournament
from reports.mail import Section
from reports.tournament.text import award_lines, unfinished_lines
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
    scenario: str | UnsetType = UNSET
    match: MatchView | UnsetType = UNSET
    #: For the staff.
    unfinished: list[UnfinishedGame] | UnsetType = UNSET
    to_award: list[str] | UnsetType = UNSET


def invitation(
    settings: Settings, tournament: Tournament, to: Invited, code: str | None
) -> Message:
    role = "stand in as an opponent" if to.stand_in else "play"
    lines = [
        f"{to.name}, {to.by} invites you to {role} in {tournament.created.name}.",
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
    if void := [id for id, each in tournament.void.items() if player in each.seats.values()]:
        lines.append(f"A round was paired again, so do not play {', '.join(void)}.")
    if match.games and round.scenario != tournament.created.scenario:
        lines.append(f"Its scenario is {round.scenario}.")
    for fixture in match.games:
        (side,) = (side for side, name in fixture.seats.items() if name == player)
        (opponent,) = set(match.players) - {player}
        part = "bid for a side" if tournament.created.bids else f"play {side}"
        lines.append(f"You {part} against {opponent}: hexlog join {fixture.game}")
        lines.append(f"or open {settings.url}/games/{fixture.game}")
    lines.append(f"Finish by {when(round.deadline)}." if match.games else "You have a bye.")
    data = {
        "round": round.number,
        "deadline": round.deadline,
        "scenario": round.scenario,
        "match": MatchView.of(tournament, match),
    }
    headline = f"Round {round.number}"
    return _message(settings, tournament, "round", round.started, headline, lines, data)


def briefing(
    settings: Settings, tournament: Tournament, unfinished: Unfinished, player: str
) -> Message | None:
    """For one of the staff. None if the event has moved on."""
    id, round = tournament.id, tournament.rounds[-1]
    left = [each.game for each in tournament.to_award if awarder(tournament, each) == player]
    causes = GameNoted, Withdrew, Disqualified
    ends = (each.at for each in reversed(tournament.events) if isinstance(each, causes))
    at = next(ends, tournament.at)
    if round.overdue and unfinished.games:
        headline, at = f"Round {round.number} is past its deadline", round.deadline
        lines = ["These games are unfinished:", "", *unfinished_lines(plain(unfinished.games))]
        lines += ["", "You can award a game, or extend the round."]
    elif left:
        headline, lines = "A game waits for your award", award_lines(id, left)
    elif tournament.unfinished:
        return None
    elif status(tournament) == "ended":
        headline, lines = "The tournament is over", ["Its book and its archive are being made."]
    else:
        headline = f"Round {round.number} is complete"
        lines = [f"Start the next with: hexlog tournament start {id}"]
    data = {"round": round.number, "unfinished": unfinished.games, "to_award": left}
    return _message(settings, tournament, "director", at, headline, lines, data)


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
