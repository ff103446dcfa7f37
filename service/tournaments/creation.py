"""Create a tournament."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from engine.record.canon import Json, digest
from engine.record.entries import Bids, Clock
from engine.table.core.time_used import check_clock
from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.creating import bids_for, check_terms
from engine.tournament.entering import invite
from engine.tournament.staff import judge_key
from engine.tournament.state import Tournament
from engine.tournament.terms import (
    RULES,
    SEEDS,
    USUAL_TIE_BREAKS,
    PointsTable,
    TieBreak,
    read_points,
)
from service.clock import now
from service.games.components import ComponentSets
from service.games.setup import new_id
from service.limits.quotas import TOURNAMENTS
from service.players.registry import Registry
from service.store import Store
from service.store.logs import HeadMoved
from service.tournaments.commands import TournamentCommands
from service.tournaments.queries import load
from service.tournaments.responses import Directed
from service.tournaments.writer import TournamentWriter


class TournamentCreation:
    def __init__(
        self,
        store: Store,
        component_sets: ComponentSets,
        registry: Registry,
        writer: TournamentWriter,
        commands: TournamentCommands,
    ) -> None:
        self._store = store
        self._component_sets = component_sets
        self._registry = registry
        self._writer = writer
        self._commands = commands

    def create(self, player: str, key: str | None, **terms: Any) -> Directed:
        """The same key gives the same tournament."""
        id = f"t{key[:16] if key else new_id()}"
        if not self._store.tournaments.head(id):
            tournament, chosen = self._begun(id, player, **terms)
            # A twin of this request may be quicker.
            with suppress(HeadMoved), TOURNAMENTS.reserved(self._store.counts, player):
                self._store.components.put(chosen)
                self._writer.append(tournament, 0)
        return self._commands.answer(load(self._store, id), player)

    def preview(self, player: str, **terms: Any) -> Directed:
        tournament, _ = self._begun(f"t{new_id()}", player, **terms)
        return self._commands.answer(tournament, player, preview=True)

    def _begun(
        self, id: str, player: str, *, components: str | None, **terms: Any
    ) -> tuple[Tournament, Json]:
        """With its set of components. Neither is stored yet."""
        title = self._component_sets.title(terms["title"])
        chosen = self._component_sets.for_game(title, components)
        created = self._created(id, player, components=digest(chosen).hex(), **terms)
        check_terms(created)
        tournament = Tournament.begin(created)
        for judge in tournament.staff:
            judge_key(tournament, judge, self._commands.key_of)
        if created.stand_in:
            stand_in = c.Invite(created.stand_in, stand_in=True)
            tournament.append(invite(tournament, player, stand_in, created.at, new_id()))
        return tournament, chosen

    def _created(
        self,
        id: str,
        player: str,
        *,
        title: str,
        scenario: str | None,
        options: Mapping[str, object],
        sides: list[str] | None,
        clock: Clock | None,
        assistants: list[str],
        witness: str | None = None,
        scenarios: Sequence[str] = (),
        points: PointsTable | None = None,
        tie_breaks: Sequence[TieBreak] = USUAL_TIE_BREAKS,
        draws_to: str | None = None,
        stand_in: str | None = None,
        bids: Bids | None = None,
        **terms: Any,
    ) -> e.Created:
        rules = self._component_sets.title(title)
        scenario, settings = rules.settings(scenario, options)
        first, second = rules.check_sides(sides or rules.sides)
        if clock:
            check_clock(clock)
        named = dict.fromkeys(map(self._registry.find, assistants))
        takers = {each.casefold(): each for each in (first, second, *SEEDS)}
        return e.Created(
            at=now(),
            by=player,
            tournament=id,
            director=player,
            assistants=[name for name in named if name != player],
            title=title,
            scenario=scenario,
            scenarios=[rules.settings(each, options)[0] for each in scenarios],
            options=settings,
            sides=(first, second),
            clock=clock,
            key=self._writer.key,
            witness=None if witness is None else self._commands.witness_at(witness),
            rules=RULES,
            points=read_points(points or {}),
            tie_breaks=list(tie_breaks),
            unplayed="fide-2026" if terms["format"] == "swiss" else "nothing",
            draws_to=draws_to and takers.get(draws_to.casefold(), draws_to),
            stand_in=stand_in and self._registry.find(stand_in),
            bids=bids and bids_for(rules, (first, second), bids),
            **terms,
        )
