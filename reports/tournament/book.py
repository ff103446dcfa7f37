"""The tournament book."""

from collections.abc import Iterable, Iterator

from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer

from engine.record.file import SUFFIX, Record, write_record
from engine.record.signatures import fingerprint
from engine.table.title.presentation import capital, listed, when
from engine.table.verify.remarks import remarks
from engine.table.verify.trust import Trust, trust
from engine.titles import TITLES
from engine.tournament.endings import Result
from engine.tournament.events import Fixture
from engine.tournament.results import decide
from engine.tournament.standings import standings
from engine.tournament.state import Round, Tournament
from engine.tournament.trust import combined
from reports.edition import Edition, Paper, Progress, part, unwatched
from reports.judging import TRUST_HEADING
from reports.pdf import map_printer_for
from reports.pdf.archival import PRODUCER, Source, archived
from reports.pdf.contents import Contents
from reports.pdf.fonts import own_font
from reports.pdf.maps import MapPrinter
from reports.pdf.pagination import bind, page_height
from reports.pdf.story import Story
from reports.pdf.summary import summary
from reports.pdf.typeset import (
    LEAD,
    RESULT,
    depth,
    fields,
    heading,
    paragraph,
    prose,
    subheading,
    table,
)
from reports.plain import lines
from reports.tournament import front
from reports.tournament.bracket import brackets
from reports.tournament.crosstable import crosstable
from reports.tournament.directions import directions
from reports.tournament.event_rules import rules
from reports.tournament.text import BRACKETS

_HOW = {
    "games": "",
    "score": ", on the score",
    "seeding": ", on seeding",
    "bye": ", by a bye",
    "side": ", by the side that takes a draw",
    "draw": "Drawn",
    "double-forfeit": "Neither",
}
_IF_SOUND = "What follows holds for each game whose record verifies as sound."
_LEAST_MAP, _BESIDE_THE_MAP, _HEADING, _BETWEEN_GAMES = 200, 110, 60, 14


def make_book(
    log: Record,
    records: Iterable[Record],
    paper: Paper = "a4",
    progress: Progress = unwatched,
    font: str = "",
) -> bytes:
    """`records` are those of its games, in the order of its rounds."""
    with own_font(font):
        return _book(log, records, Edition(paper, font=font), progress)


def _book(log: Record, records: Iterable[Record], edition: Edition, progress: Progress) -> bytes:
    tournament, paper = Tournament(log.entries), edition.paper
    title, rows = TITLES[tournament.created.title], standings(tournament)
    games = _Games(tournament, page_height(paper))
    for n, record in enumerate(records):
        progress("Going through the games", 0.8 * n / len(tournament.fixtures))
        games.add(record)
    pages = [*front.opening(tournament, title, rows), Contents(), *rules(tournament, title)]
    if told := lines(tournament.write_up):
        pages += *heading("The director's account"), *map(paragraph, told)
    pages += front.entrants(tournament, title)
    if tournament.rounds and not tournament.rounds[0].knock_out:
        pages += *heading("Crosstable"), *crosstable(tournament, rows)
    if tournament.rounds and tournament.rounds[-1].knock_out:
        pages += brackets(tournament)
    if tournament.rounds:
        pages += *front.standings_table(tournament, rows), *heading("Matches", room=160)
        pages += (each for round in tournament.rounds for each in _matches(tournament, round))
    rulings = [*directions(tournament), *games.rulings] or ["There were none."]
    pages += *heading("Rulings", room=80), *map(paragraph, rulings), *_evidence(tournament)
    trusted = [_IF_SOUND, *combined(games.trusts).sentences]
    pages += *subheading(TRUST_HEADING), *map(paragraph, trusted)
    pages += games.pages()
    name = tournament.created.name
    pdf = bind(pages, name, paper, part(progress, 0.8, 1))
    source = Source(f"tournament{SUFFIX}", write_record(log), edition)
    return archived(pdf, name, tournament.at, source)


class _Games:
    """It keeps only the pages, since the records of a large event would fill the memory."""

    def __init__(self, tournament: Tournament, height: float) -> None:
        self._tournament, self._height = tournament, height
        self._fixtures = tournament.fixtures
        self._map_printer: MapPrinter | None = None
        self._pages: dict[str, list[Flowable]] = {}
        self._mapped: set[str] = set()
        self.rulings: list[str] = []
        self.trusts: dict[str, Trust] = {}

    def add(self, record: Record) -> None:
        story, fixture = Story(record), self._fixtures[record.created.game]
        self._map_printer = self._map_printer or map_printer_for(story)
        page = list(self._words(story, fixture))
        if self._map_printer and story.played and story.chapters[-1].pieces:
            room = self._height - depth(page) - _BESIDE_THE_MAP
            page += self._map_printer.position(story.chapters[-1], max(room, _LEAST_MAP))
            self._mapped.add(fixture.game)
        self._pages[fixture.game] = page
        self.trusts[fixture.game] = trust(record.entries)
        players = " against ".join(fixture.seats.values())
        self.rulings += (
            f"{players}, game {fixture.game}, entry {each.seq}. {each.message}"
            for each in remarks(record.entries)
        )

    def pages(self) -> Iterator[Flowable]:
        """A game with a map has a page to itself, and the others flow."""
        after_a_map = False
        for round in self._tournament.rounds:
            for n, fixture in enumerate(round.fixtures):
                page, mapped = self._pages[fixture.game], fixture.game in self._mapped
                if mapped or after_a_map:
                    yield PageBreak()
                elif n:
                    yield Spacer(0, _BETWEEN_GAMES)
                if n == 0:
                    room = 0 if mapped else depth(page) + _HEADING
                    yield from heading(f"The games of round {round.number}", room)
                yield KeepTogether(page)
                after_a_map = mapped

    def _words(self, story: Story, fixture: Fixture) -> Iterator[Flowable]:
        sides, last = self._tournament.created.sides, story.record.entries[-1]
        players = self._tournament.seats(fixture)
        seats = (f"{players[side]} ({story.presentation.name(side)})" for side in sides)
        unsettled = self._tournament.created.bids and not self._tournament.settled(fixture)
        yield paragraph(" against ".join(players.values() if unsettled else seats), RESULT)
        if (bids := self._tournament.settled(fixture)) and bids.side:
            handicap = TITLES[self._tournament.created.title].currency.amount(bids.halves)
            yield paragraph(f"By a house rule, {players[bids.side]} bid {handicap} for the side.")
        yield paragraph(story.narrator.outcome(), LEAD)
        if (result := self._tournament.results.get(fixture.game)) and (
            result.level or result.ending in ("no-show", "withdrawn", "double-forfeit")
        ):
            winner = f"{result.seats[result.winner]} has the game" if result.winner else "no winner"
            yield paragraph(f"In the tournament: {winner} ({_ending(result)}).")
        yield prose(summary(story))
        yield fields(
            {
                "Game": f"{fixture.game}, judged by {story.table.judge}",
                "Last entry": f"{last.seq}, {when(story.table.at)}",
                f"Hash of entry {last.seq}": last.hash,
            }.items()
        )


def _matches(tournament: Tournament, round: Round) -> Iterator[Flowable]:
    rows = []
    for match in (each for each in round.matches if each.players):
        names = [name + " (stand-in)" * (name == match.stand_in) for name in match.players]
        bracket = f" ({BRACKETS[match.bracket]})" if match.bracket in BRACKETS else ""
        decided = decide(tournament, match)
        result = (decided.winner or "") + _HOW[decided.how] if decided else "Unfinished"
        results = [tournament.results[f.game] for f in match.games if f.game in tournament.results]
        how = "; ".join(map(_ending, results))
        games = ", ".join(fixture.game for fixture in match.games)
        rows.append((" against ".join(names) + bracket, result, capital(how), games))
    yield from subheading(f"Round {round.number}, {round.started[:10]} to {round.deadline[:10]}")
    if round.scenario != tournament.created.scenario or tournament.created.scenarios:
        yield paragraph(f"Scenario: {round.scenario}.")
    if round.skipping:
        yield paragraph(f"Skipped by {listed(round.skipping)}.")
    yield table(("Match", "Winner", "Ending", "Games"), rows, (4.4, 2.6, 2.6, 2.4))


def _ending(result: Result) -> str:
    unbegun = not result.begun and result.ending != "no-show"
    words = result.ending if result.ending == "no-show" else result.ending.replace("-", " ")
    return ", ".join([words, *["never begun"] * unbegun, *filter(None, [result.level])])


def _evidence(tournament: Tournament) -> Iterator[Flowable]:
    last, key = tournament.entries[-1], tournament.created.key
    yield from heading("Checking this tournament", room=190)
    yield paragraph(
        "The tournament's log is attached to this file, and holds a receipt for each game. Run "
        "“hexlog verify” on the tournament's archive to check every game, the standings and "
        "these pages."
    )
    named = {"Tournament": tournament.id, f"Hash of entry {last.seq}": last.hash}
    yield fields(
        (named | {"Key": key, "Fingerprint": fingerprint(key), "Printed by": PRODUCER}).items()
    )
