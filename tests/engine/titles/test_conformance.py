"""What every title must do, under seeded random play."""

from random import Random
from typing import get_args

import pytest

from engine.record.canon import plain
from engine.record.entries import seen_by
from engine.record.file import read_record, write_record
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.facts import TABLE_FACTS
from engine.table.core.types import Refusal, type_name
from engine.table.game import EVERYTHING, PUBLIC, Game
from engine.table.live.actions import actions, bot_player, random_player
from engine.table.live.selfplay import Selfplay
from engine.table.order_text import read_orders, write_order
from engine.table.rules.dispatch import check
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.playing import rebuilt

MOST_COMMANDS = 20_000
SETTINGS = [
    # The short run has the first scenario, with the usual options.
    pytest.param(
        title,
        scenario,
        options,
        id=f"{title.id}-{scenario}-{name}",
        marks=[pytest.mark.long] * bool(row or column),
    )
    for title in TITLES.values()
    for row, scenario in enumerate(title.scenarios)
    for column, (name, options) in enumerate(
        [
            ("defaults", {}),
            ("alternatives", {name: option.values[-1] for name, option in title.options.items()}),
        ]
    )
]


def check_listed_actions(game, side, rng):
    listed = actions(game, side)
    assert listed.prompt and listed.commands
    commands = listed.commands
    if listed.units:
        own = actions(game, side, rng.choice(listed.units)).commands
        assert own
        commands = commands + own
    for command in rng.sample(commands, min(len(commands), 12)):
        check(game, side, game.title.read_command(plain(command)))
        text = write_order(game.title, command)
        assert [order.command for order in read_orders(game.title, game.board, text)] == [command]


def count_refusals(play, side, commands):
    """Old commands, sent by anyone at any time, are mostly illegal and never crash the check."""
    before, refused = play.game.snapshot(), 0
    for command in commands:
        try:
            check(play.game, side, command)
        except Refusal as refusal:
            assert refusal.rule and refusal.message
            with pytest.raises(Refusal):
                play.send(side, [command])
            refused += 1
    assert play.game.snapshot() == before
    return refused


def check_views(game):
    log = game.entries()
    for reader in PUBLIC, *game.table.sides:
        own = Game.replay(game.title, game.board, seen_by(log, reader), readers=())
        assert own.state == game.positions[reader]
    assert rebuilt(game).snapshot() == game.snapshot()


@pytest.mark.parametrize(("title", "scenario", "options"), SETTINGS)
def test_random_play(title, scenario, options):
    play, rng = Selfplay(title, 1, scenario, options), Random(2)
    game, sent, snapshots, refused = play.game, [], [], 0
    while game.waiting_for:
        assert len(sent) < MOST_COMMANDS
        side = rng.choice(game.waiting_for)
        if len(sent) < 10 or rng.random() < 0.2:
            check_listed_actions(game, side, rng)
            old = rng.sample(sent, min(len(sent), 6))
            refused += count_refusals(play, rng.choice(game.table.sides), old)
        if len(sent) in (1, 20, 150, 500):
            snapshots.append((game.table.seq, game.snapshot()))
            check_views(game)
        sent.append(random_player(game, side, rng))
        assert play.send(side, sent[-1:]).accepted == 1
    assert game.table.status == "ended" and refused and snapshots

    record = read_record(write_record(play.record()))
    for replayed in Game.replay(title, game.board, record.entries), rebuilt(game):
        assert (replayed.table, replayed.positions) == (game.table, game.positions)
    for seq, snapshot in snapshots:
        resumed = Game.restore(title, game.board, snapshot, lambda: record.entries)
        resumed.extend(record.entries[seq:])
        assert (resumed.table, resumed.positions) == (game.table, game.positions)
    assert verify(record, TITLES).findings == []


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_bots_finish_and_a_running_view_has_no_faults(title):
    play = Selfplay(title, 3)
    for _ in range(150):
        if play.game.waiting_for:
            play.step(bot_player)
    for reader in EVERYTHING, PUBLIC, *play.game.table.sides:
        assert [each for each in verify(play.record(reader), TITLES).findings if each.fault] == []
    assert verify(play.finish().record(PUBLIC), TITLES).verdict == "sound"


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_a_title_is_complete_and_keeps_off_the_tables_names(title):
    facts, commands = set(get_args(title.facts)), set(get_args(title.commands))
    assert title.apply.by_type.keys() == facts
    assert {form.makes for form in title.forms} >= commands
    assert not set(map(type_name, facts)) & {*TABLE_FACTS, "asked", "answered"}
    assert set(map(type_name, commands)) & TABLE_COMMANDS == {"standing"}
