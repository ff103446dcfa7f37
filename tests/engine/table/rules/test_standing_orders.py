import pytest

from engine.table.core.types import Refusal
from engine.table.game import EVERYTHING
from engine.table.live.selfplay import Selfplay
from engine.table.rules.standing_orders import cover
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.playing import VISEGRAD, logged, send, until


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_game_of_visegrad_takes_at_most_25_hand_overs(seed):
    play = Selfplay(VISEGRAD, seed).with_defaults().finish()
    assert play.game.state.turn < play.hand_overs <= min(25, 2 * play.game.state.turn)
    assert {"support/standing-order", "retreat/standing-order"} <= {*logged(play.game.entries())}
    assert verify(play.record(), TITLES).verdict == "sound"


def test_bear_trap_under_its_defaults_verifies():
    play = Selfplay(TITLES["beartrap"], 1).with_defaults().finish()
    assert {"first-chit/standing-order", "end/standing-order"} <= {*logged(play.game.entries())}
    assert verify(play.record(), TITLES).verdict == "sound"


def test_orders_are_one_sealed_entry_and_act_at_once():
    play = until("cyber")
    outcome = send(
        play, "allies", "standing cyber 4 alone 1\nstanding ma all hold\nstanding defaults"
    )
    assert logged(outcome.entries) == ["standing", "cyber/standing-order"]
    assert play.game.readable(outcome.entries, "russia")[0].body is None
    send(play, "russia", "cyber 0")
    assert play.game.state.forces["allies"].level == 1
    for reader in "russia", "allies", EVERYTHING:
        assert not [each for each in verify(play.record(reader), TITLES).findings if each.fault]


def test_a_direct_order_in_the_same_text_beats_the_standing_one():
    play = until("cyber")
    assert logged(send(play, "russia", "cyber 2\nstanding cyber 5").entries) == [
        "standing",
        "cyber",
    ]


def test_new_orders_amend_the_old_until_they_are_cleared():
    play = until("deployment")
    send(play, "allies", "standing defaults\nsupport all always\nsupport 2017 never\nask ma")
    send(play, "allies", "standing support all opposed\nstanding ma all hold")
    assert cover(play.game, "allies").orders == [
        "standing defaults",
        "standing support 2017 never",
        "standing support all opposed",
        "standing ma all hold",
    ]
    send(play, "allies", "standing none\nstanding lose weakest")
    assert cover(play.game, "allies").orders == ["standing lose weakest"]


def test_an_interdiction_order_serves_one_phase():
    play = until("combat", side="russia")
    send(play, "russia", "standing interdict LT-IW 0904 LT-IW\nend combat")
    send(play, "allies", "end replacement")
    flown = [
        e.body["command"]
        for e in play.game.entries()
        if e.kind == "command" and e.body.get("via") == "standing-order"
    ]
    assert flown == [{"type": "interdict", "hex": "1415"}, {"type": "end", "phase": "interdiction"}]
    assert cover(play.game, "russia").orders == []


def test_the_gaps_and_the_warning_about_defaults():
    play = until("deployment")
    assert len(cover(play.game, "allies").uncovered) == 8
    send(play, "allies", "standing cyber 3\nstanding support cities always")
    gaps = {gap.kind: gap.about for gap in cover(play.game, "allies").uncovered}
    assert "cyber" not in gaps and "PL-7" in gaps["support"] and "PL-20" not in gaps["support"]
    send(play, "allies", "standing defaults\nstanding ask retreat")
    found = cover(play.game, "allies")
    assert [gap.kind for gap in found.uncovered] == ["retreat"]
    assert "never interdict or intercept or bid" in found.warnings[0]


@pytest.mark.parametrize(
    "order",
    ["support RU-4 always", "interdict PL-7", "support all always odds 400-100", "ma 0919 hold"],
)
def test_an_order_that_could_never_act_is_refused(order):
    with pytest.raises(Refusal):
        send(until("deployment"), "allies", f"standing {order}")
