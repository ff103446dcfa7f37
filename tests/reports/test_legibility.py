"""Printed maps can be read: in grey, at their size, and with nothing cut or covered."""

from itertools import combinations
from typing import get_args

import pytest

from engine.table.title.presentation import Trail
from engine.table.title.shapes import Group, Label
from engine.titles.beartrap.state import Piece
from engine.titles.visegrad.sheets import UnitType
from engine.titles.visegrad.symbols import symbol
from reports.pdf.arrows import arrow_keys
from reports.pdf.chapters import Chapter
from reports.pdf.framing import WIDEST
from reports.pdf.lettering import encloses, extent, overlap
from reports.pdf.maps import MapPrinter
from reports.pdf.typeset import WIDTH
from tests.reports.games import BEARTRAP, VISEGRAD, grozny, played_to


def luminance(colour):
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def crowded_grozny():
    russians = ["LUBYENKO", "KALIN", "INF-10", "INF-19", "INF-22", "BTR-12"]
    pieces = {
        unit: Piece("russia", unit, hex="1913", activated=n > 2) for n, unit in enumerate(russians)
    }
    pieces |= {f"C-{n}": Piece(hex="1711", counter=f"CH-RPG-{n}") for n in range(1, 4)}
    pieces["C-4"] = Piece(hex="1711", counter="CH-RPG-4", activated=True)
    return grozny(pieces | {"C-5": Piece(hex="1712", shown=False)})


@pytest.fixture(scope="module", params=["visegrad", "beartrap"])
def scene(request):
    if request.param == "visegrad":
        presentation, state = VISEGRAD.presentation, played_to("cyber").game.state
    else:
        presentation, state = BEARTRAP.presentation, crowded_grozny()
    chapter = Chapter(
        "", pieces=[*presentation.pieces(state)], counters=[*presentation.counters(state)]
    )
    return MapPrinter(presentation.base_map(state.board), presentation.parties), chapter


def units(shapes):
    return [each for each in shapes if isinstance(each, Group) and "unit" in each.about]


def test_the_sides_counters_differ_in_lightness(scene):
    faces = {(each.about["side"], each.shapes[0].fill) for each in units(scene[1].counters)}
    opposed = [(a, b) for (side, a), (other, b) in combinations(faces, 2) if side != other]
    assert min(contrast(*pair) for pair in opposed) > 4


def test_the_sides_arrows_differ_in_lightness(scene):
    parties = scene[0].parties
    keys = arrow_keys([Trail(side, ()) for side in parties], parties)
    assert contrast(*(key.sample[-1].fill for key in keys)) > 4


def test_no_counter_has_letters_under_five_points(scene):
    shapes = (shape for each in units(scene[1].counters) for shape in each.shapes)
    assert min(each.size for each in shapes if isinstance(each, Label)) * WIDTH / WIDEST >= 5


@pytest.mark.parametrize("height", [200, 490])
def test_a_map_keeps_to_its_height_and_no_word_is_cut_or_covered(scene, height):
    map_printer, chapter = scene
    picture, _ = map_printer.position(chapter, height)
    assert picture.height <= height + 1e-6
    words = [extent(each) for each in picture.shapes if isinstance(each, Label)]
    counters = [*map(extent, units(picture.shapes))]
    assert words
    assert counters
    assert all(encloses(picture.box, each) for each in words + counters)
    assert not any(overlap(each, words[:n] + counters) for n, each in enumerate(words))


def test_a_close_up_is_framed_by_its_hexes_alone(scene):
    map_printer, chapter = scene
    [before] = map_printer.close_up(Chapter(""), ["1913", "1711"], 230)
    [after] = map_printer.close_up(chapter, ["1711", "1913", "1711"], 230)
    assert before.box == after.box
    assert after.height <= 230 + 1e-6
    assert after.box.width < WIDEST
    assert all(map_printer.overlay.shows(after.box, hex) for hex in ("1913", "1711"))


def test_each_type_of_unit_has_its_own_symbol():
    types = get_args(UnitType)
    assert len({str(symbol(each, 3, 2)) for each in types}) == len(types)


def test_hex_numbers_have_six_points_on_the_widest_map(scene):
    assert (
        min(label.size for label, _ in scene[0].overlay.numbers if label.text.isdigit())
        * WIDTH
        / WIDEST
        >= 6
    )
