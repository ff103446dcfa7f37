from copy import deepcopy

from tests.engine.playing import VISEGRAD


def test_equal_components_share_a_board_and_edited_ones_do_not():
    components = deepcopy(VISEGRAD.stand_ins())
    board = VISEGRAD.board(components)
    assert VISEGRAD.board(VISEGRAD.stand_ins()) is board
    dropped = components["units"].pop()["unit"]
    assert dropped in board.counters and dropped not in VISEGRAD.board(components).counters
