"""Games of Visegrad that commit bb33604 played, under version 1 of the rules."""

import lzma
from pathlib import Path

import pytest

from engine.record.file import read_record
from engine.table.game import PUBLIC, Game, fact_of
from engine.table.live.selfplay import Selfplay
from engine.table.live.umpire import Umpire
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.forging import first, forged
from tests.engine.playing import VISEGRAD, send


@pytest.fixture(scope="module")
def record():
    """Selfplay seed 0. Flying units have retreated into enemy zones, and the Allies have yet to
    answer an attack that came with `bid max 2 lead 1 keep 1` and an advance."""
    path = Path(__file__).with_name("record-1-visegrad-in-battle.hexlog.jsonl.xz")
    return read_record(lzma.decompress(path.read_bytes()))


def test_a_game_goes_on_from_mid_battle_with_its_own_components_and_options(record):
    play = Selfplay(VISEGRAD, 0, components=record.components)
    play.game = game = Game.replay(VISEGRAD, play.game.board, record.entries)
    play.umpire = Umpire(game, play.umpire._secrets, bytes, game.table.at)
    assert game.state.options["flying-zoc"] == "move" and game.board.counters["BY-38"].flying
    assert verify(play.record(), TITLES).findings == []

    entries = send(play, "allies", "support cas").entries
    assert {"type": "marker-bid", "side": "russia"} in map(fact_of, entries)
    while game.state.turn < 4:
        play.step()
    attacks = [e for e in game.entries() if (e.body.get("command") or {}).get("type") == "attack"]
    assert {(e.body["rules"], bool(e.audience)) for e in attacks} == {(1, False), (2, True)}
    for reader in PUBLIC, *game.table.sides:
        assert {each.code for each in verify(play.record(reader), TITLES).findings} == {"sealed"}
    send(play, "allies", "resign")
    assert verify(play.record(PUBLIC), TITLES).findings == []


def test_a_forgery_gains_nothing_by_naming_the_earlier_rules(record):
    def change(entries):
        first(entries, "fact", "combat-rolled").body["fact"]["attack"] += 1

    verdict = verify(forged(record, change), TITLES)
    assert (verdict.verdict, verdict.findings[0].code) == ("unsound", "wrong-outcome")
