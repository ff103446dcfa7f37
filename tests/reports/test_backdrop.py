from io import BytesIO
from math import dist
from statistics import fmean

import pytest
from PIL import Image

from engine.table.components.backdrop import Scan
from engine.table.components.sets import BadComponents
from engine.titles import TITLES
from reports.backdrop import MOST_BYTES, BadPicture, measured, straightened
from tests.photographs import SIZE, photograph, stand_in

VISEGRAD, SCAN = TITLES["visegrad"], Scan("0" * 64, 4000, 4000)


def saved(picture, format="PNG"):
    picture.save(file := BytesIO(), format)
    return file.getvalue()


@pytest.mark.parametrize("title", ["visegrad", "beartrap"])
def test_every_centre_of_a_skewed_photograph_lies_within_a_tenth_of_a_hex(title):
    (content, points), base = photograph(title), stand_in(title)
    scan = measured(content)
    assert scan[1:] == SIZE
    components = TITLES[title].component_format.read({"backdrop.csv": points.encode()}, scan)
    jpeg = straightened(content, TITLES[title], components)
    assert b"Anna" in content and b"Anna" not in jpeg
    flat, box = Image.open(BytesIO(jpeg)), base.bounds
    pixels, scale = flat.load(), flat.width / box.width
    reach = range(-int(scale / 4), int(scale / 4) + 1)
    for hex in base.grid.axial:
        x, y = base.grid.centre(hex)
        x, y = (x - box.left) * scale, (y - box.top) * flat.height / box.height
        near = ((int(x) + i, int(y) + j) for i in reach for j in reach)
        spot = [at for at in near if pixels[at][0] - pixels[at][1] > 130]
        middle = [fmean(each) + 0.5 for each in zip(*spot, strict=True)]
        assert dist(middle, (x, y)) / scale < 0.1, hex


def points(*hexes, moved=None):
    grid = stand_in("visegrad").grid
    left, top, *_ = stand_in("visegrad").bounds
    places = ((hex, grid.centre((moved or {}).get(hex, hex))) for hex in hexes)
    rows = (f"{hex},{(x - left) * 90:.2f},{(y - top) * 90:.2f}" for hex, (x, y) in places)
    return "\n".join(["hex,x,y", *rows])


FOUR = "0903", "0905", "2519", "2017"
MORE = *FOUR, "1620", "2218", "1005"


def read(text, scan=SCAN):
    return VISEGRAD.component_format.read({"backdrop.csv": text.encode()} if text else {}, scan)


@pytest.mark.parametrize(
    ("text", "row", "message"),
    [
        ("", None, "A picture needs this file"),
        (points(*FOUR[:3]), None, "from 4 to 100 hexes"),
        (points("0903", "0904", "0905", "2519"), None, "in a line"),
        (points(*FOUR, moved={"0903": "0905", "0905": "0903"}), None, "No view of a flat map"),
        (points(*FOUR).replace("x,y", "y,x"), None, "No view of a flat map"),
        (points(*FOUR, moved=dict.fromkeys(FOUR, "0903")), None, "No view of a flat map"),
        (points(*MORE, moved={"2218": "2219"}), 7, "put the centre of 2218 at"),
        (points(*FOUR) + "\n9999,5,5", 6, "not in hexes.csv"),
        (points(*FOUR) + "\n1620,4001,5", 6, "outside the picture"),
        (points(*FOUR) + '\n1620,"1,234",5', 6, "no separator"),
        (points(*FOUR, "0903"), 6, "Row 2 is already for 0903"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_points_that_fit_nothing_get_their_cause(text, row, message):
    with pytest.raises(BadComponents) as caught:
        read(text)
    [fault] = caught.value.faults
    assert (fault.file, fault.row) == ("backdrop.csv", row) and message in fault.message


def test_a_backdrop_is_all_that_it_adds_to_a_set_however_its_points_are_saved():
    components = read(points(*MORE))
    assert components == read(points(*MORE).replace(",", ";").replace(".", ",").upper())
    assert components.pop("backdrop")["picture"] == SCAN.sha256
    assert components == VISEGRAD.stand_ins()


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("I;16", 128 * 257, 128), ("RGBA", (0, 0, 0, 0), 255), ("1", 0, 0)]
)
def test_what_scanners_save_keeps_its_shade(mode, colour, grey):
    small = "hex,x,y\n" + "\n".join(
        f"{hex},{float(x) / 9:.1f},{float(y) / 9:.1f}"
        for hex, x, y in (row.split(",") for row in points(*MORE).splitlines()[1:])
    )
    content = saved(Image.new(mode, (500, 500), colour))
    flat = Image.open(BytesIO(straightened(content, VISEGRAD, read(small, measured(content)))))
    assert flat.getpixel((flat.width // 2, flat.height // 2)) == (grey,) * 3


def test_a_picture_past_a_limit_is_refused_by_its_header_and_a_damaged_one_by_name():
    small = saved(Image.effect_noise((64, 64), 50), "JPEG")
    claiming = lambda side: small.replace(b"\x08\0\x40\0\x40", b"\x08" + side.to_bytes(2) * 2)  # noqa: E731
    for content, message in (
        *((claiming(side), "40 megapixels") for side in (6325, 10_000, 60_000)),
        (small + bytes(MOST_BYTES), "10 MiB"),
        (small[:-500], "not a whole PNG or JPEG"),
        (saved(Image.new("P", (9, 9)), "GIF"), "not a whole PNG or JPEG"),
    ):
        with pytest.raises(BadPicture, match=message):
            measured(content)
