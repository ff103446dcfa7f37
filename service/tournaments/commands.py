"""Create a tournament, and take the commands of its director and its players."""

import hmac
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from engine.record.canon import Json, canon, digest, plain
from engine.record.entries import Clock, Witness
from engine.record.invalid import in_words
from engine.table.core.commands import Award
from engine.table.core.time_used import check_clock
from engine.table.core.types import Malformed, Refusal
from engine.table.rules.signing import check_witness
from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.directing import award_of, check_director, event_for, forfeit
from engine.tournament.entering import enter, refusal
from engine.tournament.roster import Invitee, read_roster
from engine.tournament.rounds import judge_key
from engine.tournament.state import Tournament
from service.clock import now
from service.errors import Denied, Invalid
from service.games.components import ComponentSets
from service.games.setup import new_id
from service.games.submissions import Submissions
from service.limits import log_length
from service.limits.quotas import INVITATIONS, TOURNAMENTS, YEAR
from service.players.contacts import checked_address
from service.players.registry import Registry
from service.settings import Settings
from service.store import Store
from service.store.invitations import InvitationCode
from service.store.logs import HeadMoved
from service.tournaments.queries import admit, load, view
from service.tournaments.responses import Directed, ToSign
from service.tournaments.writer import TournamentWriter
from service.witness.asking import Witnesses


class TournamentCommands:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        component_sets: ComponentSets,
        registry: Registry,
        submissions: Submissions,
        writer: TournamentWriter,
        witnesses: Witnesses,
    ) -> None:
        self._store = store
        self._settings = settings
        self._component_sets = component_sets
        self._registry = registry
        self._submissions = submissions
        self._writer = writer
        self._witnesses = witnesses

    def create(
        self,
        player: str,
        key: str | None,
        *,
        title: str,
        scenario: str | None,
        options: Mapping[str, object],
        sides: list[str] | None,
        components: str | None,
        clock: Clock | None,
        assistants: list[str],
        witness: str | None = None,
        **terms: Any,
    ) -> Directed:
        """The same key gives the same tournament."""
        id = f"t{key[:16] if key else new_id()}"
        if self._store.tournaments.head(id):
            return self._answer(load(self._store, id), player)
        rules = self._component_sets.title(title)
        chosen = self._component_sets.for_game(rules, components)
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
                tournament=id,
                director=player,
                assistants=[name for name in named if name != player],
                title=title,
                scenario=scenario,
                options=settings,
                sides=(first, second),
                components=digest(chosen).hex(),
                clock=clock,
                key=self._writer.key,
                witness=None if witness is None else self._witness_at(witness),
                **terms,
            )
        )
        for judge in tournament.staff:
            judge_key(tournament, judge, self._key_of)
        # A twin of this request may be quicker.
        with suppress(HeadMoved), TOURNAMENTS.reserved(self._store.counts, player):
            self._store.components.put(chosen)
            self._writer.append(tournament, 0)
        return self._answer(load(self._store, id), player)

    def command(
        self, id: str, player: str, sent: object, preview: bool, key: str | None = None
    ) -> Directed:
        command = self._read(sent)
        if isinstance(command, c.Award):
            return self._award(id, player, command, preview, key)
        if isinstance(command, c.TakeResults):
            admit(load(self._store, id), player)
            return self._answer(self._writer.catch_up(id), player, preview)
        witness_at = cache(self._witness_at)  # Asked once, however often a race is lost.

        def change(tournament: Tournament) -> None:
            log_length.check_tournament(tournament, player, command)
            if isinstance(command, c.Enter):
                coded = self._invitation(tournament, command.invitation)
                tournament.append(enter(tournament, player, command, coded, now()))
            else:
                admit(tournament, player)
                tournament.append(
                    event_for(tournament, player, command, now(), new_id, self._key_of, witness_at)
                )

        before = self._writer.catch_up(id)
        if preview:
            change(admit(before, player))
            return self._answer(before, player, preview)
        tournament, to_sign = self._writer.update(id, change, key), []
        if isinstance(event := e.read_event(tournament.entries[-1]), e.Withdrew):
            to_sign = list(self._forfeit(tournament, player, event.player))
        return self._answer(self._writer.catch_up(id), player, to_sign=to_sign)

    def invite_roster(self, id: str, player: str, content: bytes, key: str | None) -> Directed:
        if self._writer.done(id, key):
            return self._answer(load(self._store, id), player)

        def read(tournament: Tournament) -> list[Invitee]:
            check_director(admit(tournament, player), player)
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
                    )
                )

        mails = sum(bool(row.email) for row in rows.values()) if self._settings.smtp else 0
        with INVITATIONS.reserved(self._store.counts, player, mails):
            self._issue_codes(id, rows)
            tournament = self._writer.update(id, change, key)
        return self._answer(tournament, player)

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
        if isinstance(command, c.Invite | c.Appoint):
            return replace(command, player=self._registry.find(command.player))
        return command

    def _invitation(self, tournament: Tournament, code: str | None) -> str | None:
        typed = (code or "").strip().lower().encode()
        codes = self._store.invitations.of(tournament.id).items()
        return next((id for id, e in codes if hmac.compare_digest(e.code.encode(), typed)), None)

    def _key_of(self, player: str) -> str | None:
        return self._registry.show(player).key

    def _witness_at(self, url: str) -> Witness:
        check_witness(witness := self._witnesses.find(url), self._writer.key)
        return witness

    def _award(
        self, id: str, player: str, command: c.Award, preview: bool, key: str | None
    ) -> Directed:
        game, winner = award_of(admit(load(self._store, id), player), command)
        ruling = plain(Award(reasons=command.reasons, winner=winner))
        if key and self._submissions.has(game, player, key):
            return self._answer(self._writer.catch_up(id), player)
        to_sign = self._rule(game, player, ruling, preview, key)
        if to_sign and not preview:
            message = (
                "Nothing was awarded: you sign your rulings in this game. Use a present hexlog "
                f"client, or sign {canon(ruling).decode()} and POST it to "
                f"/v1/games/{game}/commands."
            )
            raise refusal(message, "unsigned")
        return self._answer(self._writer.catch_up(id), player, preview, to_sign)

    def _forfeit(self, tournament: Tournament, sender: str, gone: str) -> Iterator[ToSign]:
        """Only in the sender's own name. A game is left to its judge if they cannot end it, or if
        the opponent withdrew first."""
        for fixture in (each for each in tournament.unfinished if gone in each.seats.values()):
            if all(tournament.entrants[each].withdrawn for each in fixture.seats.values()):
                continue
            command = plain(forfeit(fixture.seats, sender, gone))
            with suppress(Refusal, Denied):
                yield from self._rule(fixture.game, sender, command)

    def _rule(
        self, game: str, player: str, command: Json, preview: bool = False, key: str | None = None
    ) -> list[ToSign]:
        """A command that needs the player's signature is only checked, and handed back."""
        after = self._store.logs.head(game)
        signs = self._writer.must_sign(game, player, command["type"])
        if preview or signs:
            self._submissions.preview(game, player, after, [command])
        else:
            self._submissions.submit(game, player, after, [command], key)
        return [ToSign(game, command)] if signs else []

    def _answer(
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
