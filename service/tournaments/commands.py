"""Take the commands of a tournament's staff and its players."""

import secrets
from collections.abc import Mapping, Sequence
from functools import cache

import msgspec
from msgspec.structs import asdict, replace

from engine.record.canon import canon
from engine.record.entries import Witness
from engine.record.invalid import in_words
from engine.table.core.blank_text import check_not_blank
from engine.table.core.commands import Award
from engine.table.core.types import Malformed, Side
from engine.table.rules.signing import check_witness
from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.awards import check_class, classify, fixture_named, side_meant
from engine.tournament.directing import Outside, carry_out
from engine.tournament.entering import enter
from engine.tournament.roster import Invitee, read_roster
from engine.tournament.staff import check_staff
from engine.tournament.state import Tournament
from service.clock import now
from service.errors import Invalid
from service.games.components import ComponentSets
from service.games.setup import new_id
from service.limits import log_length
from service.limits.quotas import INVITATIONS, YEAR
from service.players.contacts import checked_address
from service.players.registry import Registry
from service.settings import Settings
from service.store import Store
from service.store.invitations import InvitationCode
from service.tournaments.queries import admit, invitation_with, load, view
from service.tournaments.responses import Directed, ToSign
from service.tournaments.rulings import Rulings
from service.tournaments.writer import TournamentWriter
from service.witness.asking import Witnesses

_ReachingGames = c.StartRound | c.Withdraw | c.Disqualify | c.Dismiss | c.HandOver


class TournamentCommands:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        component_sets: ComponentSets,
        registry: Registry,
        rulings: Rulings,
        writer: TournamentWriter,
        witnesses: Witnesses,
    ) -> None:
        self._store = store
        self._settings = settings
        self._component_sets = component_sets
        self._registry = registry
        self._rulings = rulings
        self._writer = writer
        self._witnesses = witnesses

    def command(
        self, id: str, player: str, sent: object, preview: bool, key: str | None = None
    ) -> Directed:
        command = self._read(sent)
        if isinstance(command, c.Award):
            return self._award(id, player, command, preview, key)
        if isinstance(command, c.TakeResults):
            admit(load(self._store, id), player)
            return self.answer(self._writer.catch_up(id), player, preview)
        # The witness is asked once, however often a race is lost.
        outside = Outside(new_id, self.key_of, cache(self.witness_at), self._rulings.has_begun)

        def change(tournament: Tournament) -> None:
            log_length.check_tournament(tournament, player, command)
            if isinstance(command, c.Enter):
                coded = invitation_with(self._store, id, command.invitation)
                tournament.append(enter(tournament, player, command, coded, now()))
                return
            created = admit(tournament, player).created
            if isinstance(command, c.StartRound) and command.scenario:
                self._component_sets.title(created.title).settings(command.scenario, {})
            carry_out(tournament, player, command, now(), outside)

        thorough = isinstance(command, c.StartRound | c.Close)
        before = self._writer.catch_up(id, None if thorough else self._game_named(id, command))
        if preview:
            change(admit(before, player))
            return self.answer(before, player, preview)
        tournament = self._writer.update(id, change, key)
        if not isinstance(command, _ReachingGames):
            return self.answer(tournament, player)
        to_sign = list(self._rulings.follow(tournament, player))
        after = self._writer.catch_up(id, "")
        known = {each.game for each in before.to_award} | {each.game for each in to_sign}
        self._writer.tell_judges(after, known)
        return self.answer(after, player, to_sign=to_sign)

    def invite_roster(self, id: str, player: str, content: bytes, key: str | None) -> Directed:
        if self._writer.done(id, key):
            return self.answer(load(self._store, id), player)

        def read(tournament: Tournament) -> list[Invitee]:
            check_staff(admit(tournament, player), player)
            return read_roster(tournament, content, _address)

        rows = {new_id(): row for row in read(load(self._store, id))}

        def change(tournament: Tournament) -> None:
            read(tournament)  # Another writer may have invited one of them since.
            for invitation, row in rows.items():
                registered = self._store.players.named(row.name)
                tournament.append(
                    e.Invited(
                        at=now(),
                        by=player,
                        invitation=invitation,
                        name=row.name,
                        player=registered,
                        rating=row.rating,
                        area_id=row.area_id or None,
                    )
                )

        mails = sum(bool(row.email) for row in rows.values()) if self._settings.smtp else 0
        with INVITATIONS.reserved(self._store.counts, player, mails):
            self._issue_codes(id, rows)
            tournament = self._writer.update(id, change, key)
        return self.answer(tournament, player)

    def _issue_codes(self, id: str, rows: Mapping[str, Invitee]) -> None:
        codes = {
            key: InvitationCode(secrets.token_hex(12), row.email and checked_address(row.email))
            for key, row in rows.items()
        }
        self._store.invitations.put(id, codes)
        for issued in codes.values():
            self._store.players.admit(issued.code, YEAR, id)

    def _read(self, sent: object) -> c.TournamentCommand:
        try:
            command: c.TournamentCommand = msgspec.convert(sent, c.TournamentCommand)
        except msgspec.ValidationError as error:
            message = in_words(error, sent, c.TournamentCommand)
            raise Invalid("malformed-command", message) from error
        check_not_blank(command)
        if isinstance(command, c.Invite | c.Appoint | c.HandOver):
            return replace(command, player=self._registry.find(command.player))
        return command

    def _game_named(self, id: str, command: c.TournamentCommand) -> str:
        if not isinstance(command, c.Award | c.Classify):
            return ""
        games = load(self._store, id).fixtures
        return next((each for each in games if each.startswith(command.game.lower())), "")

    def key_of(self, player: str) -> str | None:
        return self._registry.show(player).key

    def witness_at(self, url: str) -> Witness:
        check_witness(witness := self._witnesses.find(url), self._writer.key)
        return witness

    def _award(
        self, id: str, player: str, command: c.Award, preview: bool, key: str | None
    ) -> Directed:
        tournament = admit(self._writer.catch_up(id, self._game_named(id, command)), player)
        fixture = fixture_named(tournament, command.game)
        game, winner = fixture.game, side_meant(tournament.seats(fixture), command.winner)
        check_class(tournament, bool(winner), command.level, command.ending)
        amends = game in tournament.results

        def ruling(seats: Mapping[Side, str]) -> Award:
            return Award(reasons=command.reasons, winner=side_meant(seats, command.winner))

        if not (key and self._rulings.was_sent(game, player, key)):
            to_sign = self._rulings.send(tournament, game, player, ruling, preview, key)
            if preview:
                return self.answer(tournament, player, preview, to_sign)
            if to_sign:
                message = "Nothing was awarded: in this game, a ruling needs your signature."
                ruled = canon(to_sign[0].command).decode()
                hint = f"Sign {ruled} and POST it to /v1/games/{game}/commands."
                raise Invalid("unsigned", message, hint)

        def note(tournament: Tournament) -> None:
            self._writer.note_games(tournament, game)
            if (result := tournament.results.get(game)) is None:
                return
            # An award that the record already had can still undo a double forfeit.
            undone = result.ending == "double-forfeit" and (amends or bool(winner))
            ending = command.ending or ("adjudicated" if undone else None)
            if ending or command.level:
                stated = c.Classify(game, command.level, ending)
                tournament.append(classify(tournament, player, stated, now()))

        return self.answer(self._writer.update(id, note, key), player)

    def answer(
        self,
        tournament: Tournament,
        player: str,
        preview: bool = False,
        to_sign: Sequence[ToSign] = (),
    ) -> Directed:
        receipt = None if preview else self._writer.receipt(tournament)
        shown = asdict(view(self._store, tournament, player))
        return Directed(**shown, receipt=receipt, to_sign=list(to_sign))


def _address(typed: str) -> str:
    try:
        return checked_address(typed)
    except Invalid as error:
        raise Malformed(error.message) from error
