"""The shapes in which the service tells of a tournament."""

from msgspec import Struct, json
from msgspec.structs import asdict

from engine.record.canon import Json
from engine.record.entries import Clock, Witness
from engine.record.receipts import Receipt
from engine.table.core.types import Side
from engine.table.title.definition import Options
from engine.tournament.events import Format, Match
from engine.tournament.pairing import status
from engine.tournament.results import decide
from engine.tournament.standings import TIE_BREAKS, Standing, standings, wins_by_side
from engine.tournament.state import Round, Status, Tournament
from service.store.lists import Page


class TournamentCard(Struct, kw_only=True):
    id: str
    name: str
    director: str
    title: str
    format: Format
    mirror: bool
    open: bool
    public: bool
    status: Status
    seq: int
    players: int
    #: The last that was started, and when it is due.
    round: int
    deadline: str | None
    created_at: str
    updated_at: str

    @classmethod
    def of(cls, tournament: Tournament) -> "TournamentCard":
        created, rounds = tournament.created, tournament.rounds
        return TournamentCard(
            id=tournament.id,
            name=created.name,
            director=created.director,
            title=created.title,
            format=created.format,
            mirror=created.mirror,
            open=created.open,
            public=created.public,
            status=status(tournament),
            seq=len(tournament.entries),
            players=len(tournament.seeds),
            round=len(rounds),
            deadline=rounds[-1].deadline if rounds else None,
            created_at=created.at,
            updated_at=tournament.at,
        )


class Tournaments(Struct):
    tournaments: list[TournamentCard]
    next: str | None

    @classmethod
    def of(cls, page: Page) -> "Tournaments":
        return cls([json.decode(card, type=TournamentCard) for card in page.cards], page.next)


class EntrantView(Struct, kw_only=True):
    player: str
    rating: int | None
    prefers: Side | None
    stand_in: bool
    withdrawn: bool
    seed: int | None


class InvitationView(Struct):
    name: str
    player: str | None
    rating: int | None
    stand_in: bool
    #: For the director alone.
    code: str | None


class FixtureView(Struct):
    id: str
    seats: dict[Side, str]
    judge: str
    ended: bool
    winner: Side | None
    reason: str | None


class MatchView(Struct):
    players: list[str]
    stand_in: str | None
    games: list[FixtureView]
    winner: str | None
    #: `bye`, `games`, `score`, `seeding` or `draw`; null until it is decided.
    decided_by: str | None

    @classmethod
    def of(cls, tournament: Tournament, match: Match) -> "MatchView":
        games = []
        for each in match.games:
            outcome = tournament.outcome(each)
            result = (outcome.winner, outcome.reason) if outcome else (None, None)
            games.append(FixtureView(each.game, each.seats, each.judge, bool(outcome), *result))
        return cls(match.players, match.stand_in, games, *decide(tournament, match) or (None, None))


class RoundView(Struct):
    number: int
    started: str
    deadline: str
    overdue: bool
    matches: list[MatchView]

    @classmethod
    def of(cls, tournament: Tournament, round: Round) -> "RoundView":
        matches = [MatchView.of(tournament, each) for each in round.matches]
        return cls(round.number, round.started, round.deadline, round.overdue, matches)


class TournamentView(TournamentCard, kw_only=True):
    about: str
    scenario: str
    options: Options
    sides: tuple[Side, Side]
    components: str
    clock: Clock | None
    signed: bool
    #: For the games of the next round.
    witness: Witness | None
    round_days: int
    assistants: list[str]
    entrants: list[EntrantView]
    invitations: list[InvitationView]
    rounds: list[RoundView]
    standings: list[Standing]
    tie_breaks: str
    wins_by_side: dict[Side, int]
    write_up: str

    @classmethod
    def with_codes(cls, tournament: Tournament, codes: dict[str, str]) -> "TournamentView":
        created, seeds = tournament.created, tournament.seeds
        entrants = [
            EntrantView(**asdict(each), seed=seeds.get(name))
            for name, each in tournament.entrants.items()
        ]
        return cls(
            **asdict(TournamentCard.of(tournament)),
            about=created.about,
            scenario=created.scenario,
            options=created.options,
            sides=created.sides,
            components=created.components,
            clock=created.clock,
            signed=created.signed,
            witness=tournament.witness,
            round_days=created.round_days,
            assistants=tournament.assistants,
            entrants=sorted(entrants, key=lambda each: (each.stand_in, each.seed or 0)),
            invitations=[
                InvitationView(each.name, each.player, each.rating, each.stand_in, codes.get(id))
                for id, each in tournament.invitations.items()
            ],
            rounds=[RoundView.of(tournament, each) for each in tournament.rounds],
            standings=standings(tournament),
            tie_breaks=TIE_BREAKS,
            wins_by_side=wins_by_side(tournament),
            write_up=tournament.write_up,
        )


class ToSign(Struct):
    """A command that the service cannot give for you. Sign it, and send it to the game."""

    game: str
    command: Json


class Directed(TournamentView, kw_only=True):
    #: Null in a preview.
    receipt: Receipt | None
    #: After a withdrawal, or in an award's preview.
    to_sign: list[ToSign]


class UnfinishedGame(Struct, kw_only=True):
    id: str
    seats: dict[Side, str]
    judge: str | None
    stage: str
    waiting_for: list[Side]
    #: What the scores count; null for a title that has none.
    measure: str | None
    scores: dict[Side, float]
    #: In seconds, up to now.
    time_used: dict[Side, int]


class Unfinished(Struct):
    games: list[UnfinishedGame]
