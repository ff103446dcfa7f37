"""The shapes in which the service tells of a tournament."""

from msgspec import Struct, json
from msgspec.structs import asdict

from engine.record.canon import Json
from engine.record.entries import Bids, Clock, Witness
from engine.record.receipts import Receipt
from engine.table.core.types import Side
from engine.table.title.definition import Options
from engine.tournament.events import Bracket, Ending, Fixture, Invited, Match
from engine.tournament.figures import Figures, figures, wins_by_side
from engine.tournament.pairing import status, swiss_rounds
from engine.tournament.results import decide, points
from engine.tournament.scoring import forfeits
from engine.tournament.standings import Standing, standings, winner
from engine.tournament.state import Round, Status, Tournament
from engine.tournament.terms import Format, TieBreak, Unplayed
from engine.tournament.tie_breaks import in_words
from service.responses import Points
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
    assistants: list[str] = []
    #: Games that go on although they are void, or a player has left the tournament.
    to_award: list[str] = []

    @classmethod
    def of(cls, tournament: Tournament) -> "TournamentCard":
        created, rounds = tournament.created, tournament.rounds
        return TournamentCard(
            id=tournament.id,
            name=created.name,
            director=tournament.director,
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
            assistants=tournament.assistants,
            to_award=[each.game for each in tournament.to_award],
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
    area_id: str | None
    late: bool
    #: Withdrawn by the staff, or disqualified.
    removed: bool
    disqualified: bool
    #: The rounds that they skip.
    skips: list[int]


class InvitationView(Struct):
    name: str
    player: str | None
    rating: int | None
    stand_in: bool
    #: For the staff alone.
    code: str | None
    #: Who invites.
    by: str

    @classmethod
    def of(cls, tournament: Tournament, to: Invited, code: str | None) -> "InvitationView":
        return cls(to.name, to.player, to.rating, to.stand_in, code, to.by or tournament.director)


class TournamentInvitation(Struct, kw_only=True):
    """What the holder of a code learns before accepting, even of a private tournament."""

    #: The tournament's.
    name: str
    title: str
    format: Format
    director: str
    about: str
    sides: tuple[Side, Side]
    signed: bool
    witness: Witness | None
    #: Who invites, and the name and the rating that they gave.
    by: str
    to: str
    rating: int | None

    @classmethod
    def of(cls, tournament: Tournament, invited: Invited) -> "TournamentInvitation":
        created = tournament.created
        return cls(
            name=created.name,
            title=created.title,
            format=created.format,
            director=tournament.director,
            about=created.about,
            sides=created.sides,
            signed=created.signed,
            witness=tournament.witness,
            by=invited.by or tournament.director,
            to=invited.name,
            rating=invited.rating,
        )


class FixtureView(Struct, kw_only=True):
    id: str
    seats: dict[Side, str]
    judge: str
    ended: bool
    #: Who has it in the tournament.
    winner: Side | None = None
    #: As the game's own record gives it.
    reason: str | None = None
    ending: Ending | None = None
    #: Whether both players had joined, and settled any bids, when it ended.
    begun: bool | None = None
    level: str | None = None
    #: Whether bids have yet to decide the sides. Till then `seats` says only where they sit.
    bidding: bool = False
    #: What the side that won the bidding gives the other.
    handicap: Points | None = None

    @classmethod
    def of(cls, tournament: Tournament, fixture: Fixture) -> "FixtureView":
        outcome, bids = tournament.outcome(fixture), tournament.settled(fixture)
        result = tournament.results.get(fixture.game)
        return cls(
            id=fixture.game,
            judge=tournament.judge(fixture),
            ended=bool(result),
            reason=outcome.reason if outcome else None,
            bidding=bool(tournament.created.bids and not bids),
            handicap=Points(bids.side, bids.halves / 2) if bids and bids.side else None,
            **asdict(result) if result else {"seats": tournament.seats(fixture)},
        )


class MatchView(Struct):
    players: list[str]
    stand_in: str | None
    games: list[FixtureView]
    winner: str | None
    #: `bye`, `games`, `score`, `seeding`, `side`, `draw` or `double-forfeit`; null until then.
    decided_by: str | None
    #: Null outside a knock-out.
    bracket: Bracket | None
    #: What it has brought each player, outside a knock-out.
    points: dict[str, float]

    @classmethod
    def of(cls, tournament: Tournament, match: Match) -> "MatchView":
        games = [FixtureView.of(tournament, each) for each in match.games]
        decided, brought = decide(tournament, match), {}
        counts = len(match.contenders) == 2 or tournament.created.format == "swiss"
        if decided and counts and not match.bracket:
            brought = {p: points(tournament, match, decided, p) / 2 for p in match.contenders}
        won, how = decided or (None, None)
        return cls(match.players, match.stand_in, games, won, how, match.bracket, brought)


class RoundView(Struct):
    number: int
    started: str
    deadline: str
    overdue: bool
    matches: list[MatchView]
    scenario: str
    skipping: list[str]
    #: In the first round of a play-off: its players, best first.
    qualifiers: list[str]

    @classmethod
    def of(cls, tournament: Tournament, round: Round) -> "RoundView":
        matches = [MatchView.of(tournament, each) for each in round.matches]
        when = round.number, round.started, round.deadline, round.overdue
        return cls(*when, matches, round.scenario, round.skipping, round.qualifiers)


class Forfeit(Struct):
    """In a round robin, a meeting that a withdrawal has prevented."""

    winner: str
    loser: str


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
    swiss_rounds: int | None
    #: Null if the number follows from the size of the field.
    set_rounds: int | None
    playoff: int | None
    third_place: bool
    points: dict[str, float | tuple[float, float]]
    tie_break_order: list[TieBreak]
    unplayed: Unplayed
    draws_to: str | None
    scenarios: list[str]
    skips: int
    unrated: int | None
    stand_in: str | None
    bids: Bids | None
    entrants: list[EntrantView]
    #: Disqualified before the first round, and so not among the entrants.
    barred: list[str]
    invitations: list[InvitationView]
    rounds: list[RoundView]
    standings: list[Standing]
    tie_breaks: str
    wins_by_side: dict[Side, int]
    write_up: str
    forfeits: list[Forfeit]
    #: Once it is over, if it has one.
    winner: str | None
    figures: Figures

    @classmethod
    def with_codes(cls, tournament: Tournament, codes: dict[str, str]) -> "TournamentView":
        created, seeds, rows = tournament.created, tournament.seeds, standings(tournament)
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
            swiss_rounds=swiss_rounds(tournament) if created.format == "swiss" else None,
            set_rounds=created.rounds,
            playoff=created.playoff,
            third_place=created.third_place,
            points=tournament.points.table,
            tie_break_order=list(tournament.tie_breaks),
            unplayed=created.unplayed,
            draws_to=created.draws_to,
            scenarios=created.scenarios,
            skips=created.skips,
            unrated=created.unrated,
            stand_in=created.stand_in,
            bids=created.bids,
            entrants=sorted(entrants, key=lambda each: (each.stand_in, each.seed or 0)),
            barred=sorted(tournament.barred),
            invitations=[
                InvitationView.of(tournament, each, codes.get(id))
                for id, each in tournament.invitations.items()
            ],
            rounds=[RoundView.of(tournament, each) for each in tournament.rounds],
            standings=rows,
            tie_breaks=in_words(tournament),
            wins_by_side=wins_by_side(tournament),
            write_up=tournament.write_up,
            forfeits=[Forfeit(*each) for each in forfeits(tournament)],
            winner=winner(tournament, rows),
            figures=figures(tournament, rows),
        )


class ToSign(Struct):
    """A command that the service cannot give for you. Sign it, and send it to the game."""

    game: str
    command: Json


class Directed(TournamentView, kw_only=True):
    #: Null in a preview.
    receipt: Receipt | None
    #: After a withdrawal, a new pairing or a new director, or in an award's preview.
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
