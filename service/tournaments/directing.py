"""Create a tournament, and take the commands of its director and its players."""

import hmac
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

import msgspec
from msgspec.structs import asdict, replace

from engine.record.canon import digest
from engine.record.entries import Clock
from engine.table.clocks import check_clock
from engine.table.terms import Malformed, Refusal, type_name
from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.directing import award_of, check_director, event_for
from engine.tournament.entering import enter
from engine.tournament.roster import read_roster
from engine.tournament.state import Tournament
from service import log_length
from service.accounts import checked_address
from service.catalogue import Catalogue
from service.clerk import now
from service.errors import Denied, Invalid
from service.lobby import new_id
from service.players import Registry
from service.quotas import INVITATIONS, YEAR
from service.settings import Settings
from service.store import Store
from service.store.invitations import Envelope
from service.submissions import Submissions
from service.tournaments.noticeboard import admit, load, view
from service.tournaments.secretary import Secretary
from service.tournaments.views import Directed


class Directing:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        catalogue: Catalogue,
        registry: Registry,
        submissions: Submissions,
        secretary: Secretary,
    ) -> None:
        self._store = store
        self._settings = settings
        self._catalogue = catalogue
        self._registry = registry
        self._submissions = submissions
        self._secretary = secretary

    def create(
        self,
        player: str,
        *,
        title: str,
        scenario: str | None,
        options: Mapping[str, object],
        sides: list[str] | None,
        components: str | None,
        clock: Clock | None,
        assistants: list[str],
        **terms: Any,
    ) -> Directed:
        rules = self._catalogue.title(title)
        chosen = self._catalogue.for_game(rules, components)
        scenario, settings = rules.settings(scenario, options)
        first, second = rules.check_sides(sides or rules.sides)
        if clock:
            check_clock(clock)
        if terms["rounds"] and terms["format"] != "swiss":
            raise Malformed("Only a Swiss event has a set number of rounds.")
        if not terms["name"].strip() or not terms["name"].isprintable():
            raise Malformed("A tournament's name is one line of printable characters.")
        named = dict.fromkeys(map(self._registry.find, assistants))
        tournament = Tournament.begin(
            e.Created(
                at=now(),
                by=player,
                tournament=f"t{new_id()}",
                director=player,
                assistants=[name for name in named if name != player],
                title=title,
                scenario=scenario,
                options=settings,
                sides=(first, second),
                components=digest(chosen).hex(),
                clock=clock,
                key=self._secretary.key,
                **terms,
            )
        )
        self._store.components.put(chosen)
        self._secretary.file(tournament, 0)
        return self._answer(tournament, player)

    def command(self, id: str, player: str, sent: object, preview: bool) -> Directed:
        command = self._read(sent)
        if isinstance(command, c.Award):
            game, winner = award_of(admit(load(self._store, id), player), command)
            self._rule(game, player, _award(winner, command.reasons), preview)
            return self._answer(self._secretary.catch_up(id), player, preview)

        def change(tournament: Tournament) -> None:
            log_length.check_tournament(tournament, player, command)
            if isinstance(command, c.Enter):
                coded = self._invitation(tournament, command.invitation)
                tournament.append(enter(tournament, player, command, coded, now()))
            else:
                tournament.append(
                    event_for(admit(tournament, player), player, command, now(), new_id)
                )

        before = self._secretary.catch_up(id)
        if preview:
            change(admit(before, player))
            return self._answer(before, player, preview)
        tournament = self._secretary.amend(id, change)
        if isinstance(event := e.read_event(tournament.entries[-1]), e.Withdrew):
            self._forfeit(tournament, player, event.player)
        return self._answer(self._secretary.catch_up(id), player)

    def invite_roster(self, id: str, player: str, content: bytes) -> Directed:
        def change(tournament: Tournament) -> None:
            check_director(admit(tournament, player), player)
            rows = {new_id(): row for row in read_roster(tournament, content, _objection)}
            mails = sum(bool(row.email) for row in rows.values()) if self._settings.smtp else 0
            INVITATIONS.take(self._store.counts, player, mails)
            envelopes = {
                key: Envelope(secrets.token_hex(12), row.email and checked_address(row.email))
                for key, row in rows.items()
            }
            self._store.invitations.put(id, envelopes)
            for envelope in envelopes.values():
                self._store.players.admit(envelope.code, YEAR, id)
            for key, row in rows.items():
                registered = self._store.players.named(row.name)
                tournament.append(
                    e.Invited(
                        at=now(),
                        by=player,
                        invitation=key,
                        name=row.name,
                        player=registered,
                        rating=row.rating,
                    )
                )

        return self._answer(self._secretary.amend(id, change), player)

    def _read(self, sent: object) -> c.TournamentCommand:
        try:
            command: c.TournamentCommand = msgspec.convert(sent, c.TournamentCommand)
        except msgspec.ValidationError as error:
            types = ", ".join(sorted(map(type_name, get_args(c.TournamentCommand))))
            raise Invalid("malformed-command", f"{error}. The types are {types}.") from error
        if isinstance(command, c.Invite | c.Appoint):
            return replace(command, player=self._registry.find(command.player))
        return command

    def _invitation(self, tournament: Tournament, code: str | None) -> str | None:
        typed = (code or "").strip().lower().encode()
        envelopes = self._store.invitations.of(tournament.id).items()
        return next(
            (id for id, e in envelopes if hmac.compare_digest(e.code.encode(), typed)), None
        )

    def _forfeit(self, tournament: Tournament, sender: str, gone: str) -> None:
        """Only in the sender's own name. A game is left to its judge if they cannot end it, or if
        the opponent withdrew first."""
        for fixture in (each for each in tournament.unfinished if gone in each.seats.values()):
            winner = next(side for side, player in fixture.seats.items() if player != gone)
            if tournament.entrants[fixture.seats[winner]].withdrawn:
                continue
            award = _award(winner, f"{gone} was withdrawn from the tournament.")
            with suppress(Refusal, Denied):
                self._rule(fixture.game, sender, {"type": "resign"} if sender == gone else award)

    def _rule(self, game: str, player: str, command: object, preview: bool = False) -> None:
        after = self._store.logs.head(game)
        if preview:
            self._submissions.preview(game, player, after, [command])
        else:
            self._submissions.submit(game, player, after, [command], None)

    def _answer(self, tournament: Tournament, player: str, preview: bool = False) -> Directed:
        receipt = None if preview else self._secretary.receipt(tournament)
        return Directed(**asdict(view(self._store, tournament, player)), receipt=receipt)


def _award(winner: str | None, reasons: str) -> object:
    return {"type": "award", "winner": winner, "reasons": reasons}


def _objection(email: str) -> str | None:
    try:
        checked_address(email)
    except Invalid as error:
        return error.message
    return None
