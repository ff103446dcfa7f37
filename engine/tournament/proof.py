"""Checks of a tournament's log, and of a game's record against it."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.record import proof
from engine.record.canon import digest
from engine.record.file import Record
from engine.record.findings import Finding, doubt
from engine.table.game import PUBLIC, Game
from engine.table.title.definition import Title
from engine.tournament.events import Fixture
from engine.tournament.results import absentees, outcome_of, settled
from engine.tournament.standings import standings
from engine.tournament.state import Tournament
from engine.tournament.terms import RULES


def check_log(log: Record, key: str | None) -> Iterator[Finding]:
    """With no fault here, `Tournament(log.entries)` can be used."""
    if broken := list(proof.check_chain(log.entries)):
        yield from broken
        return
    if isinstance(rules := (log.entries[0].body or {}).get("rules"), int) and rules > RULES:
        message = f"Its rules of placing are version {rules}; this hexlog has {RULES}."
        yield doubt(1, "other-rules", message)
    try:
        tournament = Tournament(log.entries)
        standings(tournament)
    except (ValueError, LookupError, TypeError) as error:
        yield Finding(None, "bad-entry", f"The log cannot be replayed ({error!r}).")
        return
    created = tournament.created
    yield from proof.check_signature(log, tournament.id, created.key, key)
    if digest(log.components).hex() != created.components:
        yield Finding(1, "bad-components", "The map, counters or tables were changed.")


def check_game(
    tournament: Tournament, fixture: Fixture, record: Record, titles: Mapping[str, Title[Any]]
) -> Iterator[Finding]:
    """For a record that is sound by itself."""
    created, terms = record.created, tournament.created
    if created.game != fixture.game:
        yield Finding(None, "swapped-game", f"Its file holds another game, {created.game}.")
        return
    if created.scenario != tournament.round_of(fixture).scenario:
        yield Finding(1, "other-terms", "Its scenario is not the round's.")
    for field in "title", "options", "components", "clock", "key":
        if getattr(created, field) != getattr(terms, field):
            yield Finding(1, "other-terms", f"Its {field} is not the tournament's.")
    if created.bids != tournament.bids(fixture):
        yield Finding(1, "other-terms", "Its bids for sides are not the tournament's.")
    if created.signed != terms.signed:
        message = "It differs from the tournament in whether orders must be signed."
        yield Finding(1, "other-terms", message)
    if created.witness != tournament.round_of(fixture).witness:
        yield Finding(1, "other-terms", "Its witness is not the tournament's.")
    if (created.judge, created.judge_key) != (fixture.judge, fixture.judge_key):
        yield Finding(1, "other-terms", "Its judge, or the judge's key, is not the round's.")
    if (created.tournament, created.seats) != (tournament.id, fixture.seats):
        yield Finding(1, "other-terms", "It is not between the players that the round paired.")
    for receipt in tournament.receipts.get(fixture.game, ()):
        for found in proof.check_receipt(record, fixture.game, terms.key, receipt):
            yield Finding(found.seq, found.code, found.message)
    noted = tournament.games.get(fixture.game)
    if noted and noted.absent not in (None, absentees(record.entries)):
        yield Finding(None, "other-result", "The log is wrong about who had joined it.")
    if created.title in titles:
        yield from _check_outcome(tournament, fixture, record, titles[created.title])


def _check_outcome(
    tournament: Tournament, fixture: Fixture, record: Record, title: Title[Any]
) -> Iterator[Finding]:
    game = Game.replay(title, title.board(record.components), record.entries, [PUBLIC])
    found, logged = outcome_of(game), tournament.outcome(fixture)
    if (bids := tournament.settled(fixture)) != settled(game.table) and (bids or logged):
        yield Finding(None, "other-result", "Its bids came to other sides, or another handicap.")
    if found == logged:
        return
    message = "Its result or its score is not the one that the standings count."
    same_winner = found and logged and found.winner == logged.winner
    if same_winner and game.table.rules != title.rules:
        yield doubt(None, "other-result", f"{message} It was played under other rules.")
    else:
        yield Finding(None, "other-result", message)
