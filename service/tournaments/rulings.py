"""What a tournament's commands do to its games, and only in their sender's own name."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from engine.record.canon import plain
from engine.table.core.commands import AppointJudge, Ruling
from engine.table.core.types import Command, Refusal, Side, type_name
from engine.table.game import Game
from engine.table.rules.disputes import may_assign_judge
from engine.table.rules.signing import must_sign
from engine.tournament import events as e
from engine.tournament.awards import VOID, forfeit
from engine.tournament.results import paired
from engine.tournament.staff import judge_for
from engine.tournament.state import Tournament
from service.errors import Denied
from service.games.repository import GameRepository
from service.games.submissions import Submissions
from service.games.writer import GameWriter
from service.store import Store
from service.tournaments.responses import ToSign

#: A command, or how to make it from the game's sides, which its bids can change at any moment.
Order = Command | Callable[[Mapping[Side, str]], Command]


class Rulings:
    def __init__(
        self, store: Store, repository: GameRepository, writer: GameWriter, submissions: Submissions
    ) -> None:
        self._store = store
        self._repository = repository
        self._writer = writer
        self._submissions = submissions

    def has_begun(self, game: str) -> bool:
        if not self._store.logs.head(game):
            return False
        with self._repository.open(game) as opened:
            return opened.table.started

    def was_sent(self, game: str, player: str, key: str) -> bool:
        return self._submissions.has(game, player, key)

    def follow(self, tournament: Tournament, sender: str) -> Iterator[ToSign]:
        """Do what the log's last entry calls for. A game that the sender cannot end, or hand on,
        is left to its judge."""
        for game, command in self._called_for(tournament, sender):
            with suppress(Refusal, Denied):
                with self._repository.open(game) as opened:
                    ended = opened.table.result  # The request may be a retry, sent long after.
                yield from () if ended else self.send(tournament, game, sender, command)

    def _called_for(self, tournament: Tournament, sender: str) -> Iterator[tuple[str, Order]]:
        match tournament.events[-1]:
            case e.Withdrew(player=gone) | e.Disqualified(player=gone):
                for fixture in tournament.unfinished:
                    if gone in fixture.seats.values():
                        yield fixture.game, partial(forfeit, sender=sender, gone=gone)
            case e.RoundStarted():
                void = (each.game for each in tournament.to_award if each.game in tournament.void)
                yield from ((game, VOID) for game in void)
            case e.Dismissed() | e.HandedOver():
                for fixture in tournament.unfinished:
                    judge = judge_for(tournament, fixture.seats.values())
                    left = tournament.judge(fixture) in tournament.ever_staff - {*tournament.staff}
                    if judge and left and not self._assign(fixture.game, judge):
                        reasons = "The tournament has another director."
                        yield fixture.game, AppointJudge(reasons=reasons, player=judge)

    def send(
        self,
        tournament: Tournament,
        game: str,
        player: str,
        order: Order,
        preview: bool = False,
        key: str | None = None,
    ) -> list[ToSign]:
        """Any of the staff becomes the judge of a game on which they rule, if that takes no
        signature. A command that needs their own is only checked, and handed back."""
        with self._repository.open(game) as opened:
            seats = paired(opened.table)
            command = order(seats) if callable(order) else order
            after, signs = (
                opened.table.seq,
                must_sign(opened.table, player, type_name(type(command))),
            )
        if isinstance(command, Ruling) and player in {*tournament.staff} - {*seats.values()}:
            if self._assign(game, player, preview):
                return [] if preview else self.send(tournament, game, player, order, key=key)
        sent: Any = plain(command)
        if preview or signs:
            self._submissions.preview(game, player, after, [sent])
        else:
            self._submissions.submit(game, player, after, [sent], key)
        return [ToSign(game, sent)] if signs else []

    def _assign(self, id: str, judge: str, preview: bool = False) -> bool:
        def assign(game: Game[Any]) -> bool:
            if (may := may_assign_judge(game.table, judge)) and not preview:
                self._writer.assign_judge(game, judge)
            return may

        return self._writer.update(id, assign)
