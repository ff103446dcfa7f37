"""What a client is given to draw: marks for the story's lines, counters, the score and overlays."""

from xml.etree.ElementTree import fromstring, tostring

import pytest

from engine.table.narration.narrator import Narrator
from engine.titles import TITLES
from engine.titles.beartrap.sight import sees
from engine.titles.beartrap.state import Piece
from engine.titles.visegrad.supply import has_supply_path
from reports.spectating import scene, steps
from reports.svg import counters_svg
from tests.engine.playing import until, whole_game
from tests.reports.games import BEARTRAP, VISEGRAD, facts, grozny


@pytest.mark.parametrize(
    ("title", "placed", "taken"),
    [("visegrad", "deployed", "city-taken"), ("beartrap", "placed", "control-changed")],
)
def test_each_placement_loss_and_capture_says_where_it_was(title, placed, taken):
    play = whole_game(title)
    record = play.record()
    lines = {line.seq: line for step in steps(Narrator(TITLES, record)) for line in step.lines}

    def told(kind):
        return [(lines[seq], fact) for seq, fact in facts(record, kind) if seq in lines]

    assert told(placed)
    assert all(line.trail == (f["hex"],) for line, f in told(placed) if not f.get("carrier"))
    assert all(line.ground == fact["hex"] for line, fact in told(taken))
    lost = [(line.loss.unit, line.loss.hex, line.loss.eliminated) for line, _ in told("eliminated")]
    assert lost == [(fact["unit"], fact["hex"], True) for _, fact in facts(record, "eliminated")]
    assert any(line.origins and line.combat not in line.origins for line in lines.values())


def test_the_scene_has_the_score_and_its_breakdown():
    game = whole_game("beartrap").game
    shown = scene(BEARTRAP, game.state, game.table.seq, "")
    points = shown.figures[0].values
    assert {each.side: float(each.total) for each in shown.tallies} == points
    assert {each.side: sum(float(n) for n, _ in each.lines) for each in shown.tallies} == points


@pytest.mark.parametrize(
    ("side", "left"),
    [
        ("russia", "Russian air supply and combat, then the Allied turn"),
        ("allies", "Allied air supply and combat"),
    ],
)
def test_the_scene_says_what_is_left_of_the_turn(side, left):
    state = until("movement", side=side).game.state
    assert scene(VISEGRAD, state, 0, "").ahead == f"Still to come in turn 1 of 10: {left}."


def tile(state, unit):
    return fromstring(counters_svg(BEARTRAP, state)).find(f".//*[@data-unit='{unit}']")


def words(element):
    return [each.text for each in element.findall(".//{*}text")]


def test_a_counter_on_a_screen_has_its_factors_unless_it_is_unknown():
    state = grozny(
        {"C-1": Piece(hex="1913", shown=False), "C-2": Piece(hex="1914", counter="CH-RPG-1")}
    )
    rpg = state.counter("C-2")
    assert words(tile(state, "C-2")) == ["C-2", f"{rpg.cf}-{rpg.movement}"]
    assert words(tile(state, "C-1")) == ["C-1", "?"]


def test_each_condition_changes_the_counter_on_a_screen():
    state = grozny({"BTR-1": Piece("russia", "BTR-1", hex="1914", facing="e")})
    changes = [("facing", facing) for facing in ("e", "se", "sw", "w", "nw", "ne")]
    changes += [("status", each) for each in ("suppressed", "pinned", "disrupted", "inactive")]
    changes += [("level", "upper"), ("activated", True), ("unseen", 2)]
    looks = set()
    for name, value in changes:
        setattr(state.pieces["BTR-1"], name, value)
        looks.add(b"".join(map(tostring, tile(state, "BTR-1"))))
    assert len(looks) == len(changes)


def test_the_overlay_of_sight_agrees_with_the_rule():
    state = grozny({"BTR-1": Piece("russia", "BTR-1", hex="1914")})
    overlay = BEARTRAP.enquiries.overlays["russian-sight"](state, "BTR-1")
    assert overlay.hexes == sorted(hex for hex in state.board.hexes if sees(state, "BTR-1", hex))
    assert 1 < len(overlay.hexes) < len(state.board.hexes)


def test_the_overlay_of_supply_agrees_with_the_rule():
    state = until("movement", side="allies").game.state
    unit = next(state.on_map("allies"))[0]
    overlay = VISEGRAD.enquiries.overlays["allied-supply"](state, unit)
    free = set(state.board.land) - {hex for _, hex in state.on_map("russia")}
    assert set(overlay.hexes) & free == {hex for hex in free if has_supply_path(state, unit, hex)}
    assert free - set(overlay.hexes)


def test_an_overlay_is_of_the_whole_side_if_the_unit_is_not_its_own_or_not_in_view():
    state = grozny({"BTR-1": Piece("russia", "BTR-1", hex="1914")})
    sight = BEARTRAP.enquiries.overlays["chechen-sight"]
    assert sight(state, "BTR-1") == sight(state, "C-1") == sight(state, None)
