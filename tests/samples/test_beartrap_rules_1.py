"""Games of Into a Bear Trap that commit bb33604 began, under version 1 of its rules."""

import lzma
from pathlib import Path

import pytest

from engine.record.file import read_record
from engine.table.game import EVERYTHING, PUBLIC, Game
from engine.table.live.selfplay import Selfplay
from engine.table.verify.verdict import verify
from engine.titles import TITLES

TITLE = TITLES["beartrap"]
OPTIONS = {"indirect-fire": "all", "tank-passengers": True}


def resumed(name, seed, scenario, options):
    """The samples are selfplay's, so the same seed gives their dice and their host's key."""
    path = Path(__file__).parent / f"rules-1-beartrap-{name}.hexlog.jsonl.xz"
    record, play = read_record(lzma.decompress(path.read_bytes())), Selfplay(TITLE, seed, scenario)
    play.components = record.components
    play.game = play.umpire.game = Game.replay(TITLE, TITLE.board(play.components), record.entries)
    assert options.items() <= play.game.state.options.items()
    return play


@pytest.mark.parametrize(
    "sample",
    [
        # A tank has stopped on the entry hex, which rules 1 allowed, and the BMPs are to enter.
        ("convoy", 1, "historical", {}),
        # Both sides have standing orders, and a unit is in the middle of its action.
        ("variant", 2, "variant", OPTIONS),
    ],
    ids=lambda sample: sample[0],
)
def test_a_game_goes_on_under_later_rules_and_only_its_older_part_is_in_doubt(sample):
    play = resumed(*sample)
    stored, turn = play.game.table.seq, play.game.state.turn
    while play.game.state.turn == turn:
        play.step()
    assert play.game.table.rules == TITLE.rules
    for reader in EVERYTHING, PUBLIC, *TITLE.sides:
        verdict = verify(play.record(reader), TITLES)
        assert verdict.verdict == "unconfirmed"
        assert all(each.seq <= stored for each in verdict.findings if each.code == "not-confirmed")
