"""The position in a mail, for each title that has a map."""

from io import BytesIO

import pytest
from PIL import Image

from engine.table.live.selfplay import Selfplay
from engine.table.title.shapes import Box, Label, rectangle
from engine.titles import TITLES
from reports.mail.position import position_sections
from reports.png import png
from tests.reports.games import facts

MAPPED = [id for id, title in TITLES.items() if title.presentation.base_map]


def sections(play, side, after):
    glance, detail = position_sections(play.record(side), side, after, "g")
    return {each.heading: each for each in glance + detail}


@pytest.mark.parametrize("title", MAPPED)
def test_losses_are_those_since_and_every_unit_is_listed(title):
    play = Selfplay(TITLES[title], 1)
    while len(fallen := facts(play.record(), "eliminated")) < 2:
        for _ in range(20):
            play.step()
    (seen, old), side = fallen[0], play.game.table.sides[1]
    found = sections(play, side, seen)
    rows = found["Losses since you last saw the game"].rows
    lost = {unit for unit, _, fate in rows if fate.startswith("eliminated")}
    assert lost == {fact["unit"] for _, fact in fallen[1:]} and old["unit"] not in lost
    pieces = play.game.title.presentation.pieces(play.game.positions[side])
    own = [each.unit for each in pieces if each.side == side]
    assert own and set(own) <= {row[0] for row in found["Your units"].rows}
    assert found["The score"].lines
    pictures = found["The map"].pictures
    assert all(each.width <= 1160 and len(each.content) < 250_000 for each in pictures)


@pytest.mark.parametrize("title", MAPPED)
def test_the_set_up_has_the_whole_map(title):
    play = Selfplay(TITLES[title], 1)
    (picture,) = sections(play, play.game.waiting_for[0], 0)["The map"].pictures
    bounds = play.game.title.presentation.base_map(play.game.board).bounds
    assert Image.open(BytesIO(picture.content)).width == picture.width == round(bounds.width * 64)


def test_a_picture_is_of_its_box_and_needs_no_font_of_the_system():
    shapes = [rectangle(Box(5, 3, 1, 1), "#ff0000"), Label((6.5, 4.8), "Ж", 0.8)]
    picture = Image.open(BytesIO(png(Box(5, 3, 2, 2), shapes, 50))).convert("RGB")
    assert picture.size == (100, 100)
    assert picture.getpixel((25, 25)) == (255, 0, 0) and min(picture.getpixel((75, 25))) > 250
    assert picture.crop((50, 50, 100, 100)).convert("L").getextrema()[0] < 80
