"""The map editor."""

from hashlib import sha256

import pytest
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import expect

from engine.record.canon import digest
from engine.titles import TITLES
from service.cli.components import components
from tests.web.owner import Owner, read, rows

#: Where the editor, from the points that it wrote, finds each pixel: less the hex's own centre.
MISSES = """async ([layout, points, pixels]) => {
  const [{ fit }, { Grid, distance }] = await Promise.all(
    ["fit", "grid"].map((name) => import(`/static/editor/${name}.js`)));
  const grid = new Grid(layout);
  const { toGrid } = fit(grid, points.map(({ hex, x, y }) => ({ hex, x: +x, y: +y })));
  return Object.entries(pixels).map(([hex, pixel]) => distance(toGrid(pixel), grid.centre(hex)));
}"""


def worst_miss(owner, folder):
    photograph, grid = owner.photograph, owner.grid
    pixels = {hex: photograph.pixel(grid.centre(hex)) for hex in grid.axial}
    layout = photograph.title.stand_ins()["settings"]["grid"]
    misses = owner.page.evaluate(MISSES, [layout, rows(folder / "backdrop.csv"), pixels])
    assert len(misses) == len(grid.axial)
    print(f"\nThe worst centre is {max(misses):.3f} of a hex out.")
    return max(misses)


def test_after_fitting_a_photograph_every_centre_is_within_a_tenth_of_a_hex(visit, tmp_path):
    owner = Owner(visit("anna"), "visegrad")
    owner.fit(tmp_path)
    folder = owner.download(tmp_path)
    assert worst_miss(owner, folder) < 0.1
    assert digest(read("visegrad", folder)) == digest(TITLES["visegrad"].stand_ins())


@pytest.mark.long
def test_a_map_is_painted_kept_and_written(visit, tmp_path):
    owner = Owner(visit("anna"), "visegrad")
    page, grid = owner.page, owner.grid
    owner.fit(tmp_path)
    owner.press("Paint", "mountain")
    owner.over("2010", "2012")
    owner.over("2110", "2112")
    page.keyboard.press("Control+z")
    page.get_by_label("What to paint").select_option("country")
    owner.press("none")
    owner.over("2015")
    expect(owner.faults).to_contain_text("Hex 2015: A land hex needs a country.")
    owner.press("Undo", "Roads", "e77")
    owner.over("1820", "1822")
    owner.press("Rivers")
    owner.drag(grid.corners("1915")[:3])
    owner.press("Places")
    owner.over("1917")
    owner.type('=Łódź, "new"')
    expect(page.locator(".kept")).to_contain_text("kept")
    page.reload()
    expect(owner.faults).to_contain_text("No faults")
    folder = owner.download(tmp_path)

    assert (folder / "map.jpg").read_bytes() == (tmp_path / "IMG_0001.JPG").read_bytes()
    assert '"\t=Łódź' in (folder / "hexes.csv").read_text("utf-8")
    before, after = TITLES["visegrad"].stand_ins(), read("visegrad", folder)
    new = {name: [r for r in after[name] if r not in before[name]] for name in before}
    changed = {row["hex"]: row for row in new["hexes"]}
    assert changed.pop("1917")["city"] == '=Łódź, "new"'
    assert {hex: list(row["terrain"]) for hex, row in changed.items()} == {
        hex: ["mountain"] for hex in ("2010", "2011", "2012")
    }
    links = [(row["kind"], row["from"], row["to"]) for row in new["roads"]]
    assert links == [("e77", "1820", "1821"), ("e77", "1821", "1822")]
    assert [{row["from"], row["to"]} for row in new["rivers"]] == [
        {"1915", other} for other in grid.ring["1915"][:2]
    ]
    assert after["stand_ins"] == ["terrain", "units", "combat", "replacements"]


@pytest.mark.long
def test_a_set_is_opened_mended_uploaded_and_played(visit, tmp_path):
    anna = visit("anna")
    anna.page.get_by_role("link", name="map editor").click()
    expect(anna.page.locator("canvas")).to_be_visible()
    owner = Owner(anna, "beartrap")
    page = owner.page
    owner.fit(tmp_path)
    anna.look("editor-fitted")
    folder = owner.download(tmp_path)
    assert worst_miss(owner, folder) < 0.1
    assert digest(read("beartrap", folder)) == digest(TITLES["beartrap"].stand_ins())

    units = (
        (folder / "units.csv")
        .read_text()
        .replace("infantry,1 of 81,81,4", "infantry,1 of 81,81,x", 1)
    )
    (folder / "units.csv").write_text(units.replace(",", ";"), "utf-8-sig", newline="\r\n")
    owner.press("Picture", "Remove the picture", "Files")
    owner.choose("Open files", *folder.iterdir())
    expect(owner.faults).to_contain_text("Faults: 1")
    owner.press("Upload")
    expect(page.get_by_role("alert")).to_contain_text("Mend the faults first. units.csv")
    owner.press("units.csv, row 2")
    expect(page.get_by_label("cf, row 2", exact=True)).to_be_focused()
    anna.look("editor-tables")
    page.get_by_label("cf, row 2", exact=True).fill("9")
    page.keyboard.press("Enter")
    expect(owner.faults).to_contain_text("No faults")
    owner.press("Picture")
    expect(page.locator(".fit")).to_contain_text("The grid is fitted")
    mended = owner.download(tmp_path / "mended")
    owner.press("Upload")
    expect(page.get_by_text("Its digest is")).to_be_visible()
    anna.look("editor-files")
    page.get_by_role("link", name="Start a game with this set").click()
    anna.press("Start the game")
    expect(anna.play).to_be_visible()
    stored = anna.api("GET", f"/components/{anna.api('GET', anna.game)['components']}")
    assert (stored["units"][0]["cf"], "units" in stored["stand_ins"]) == (9, False)
    assert stored["backdrop"]["picture"] == sha256((folder / "map.jpg").read_bytes()).hexdigest()
    checked = CliRunner().invoke(components, ["check", str(mended)])
    assert checked.stdout.split()[-1] == anna.api("GET", anna.game)["components"]


@pytest.mark.long
def test_what_is_no_picture_or_too_large_is_refused(visit, tmp_path):
    owner = Owner(visit("anna"), "visegrad")
    Image.new("1", (8000, 5001)).save(tmp_path / "wide.png")
    Image.new("L", (8000, 5001)).save(tmp_path / "wide.jpg", progressive=True)
    (tmp_path / "heavy.png").write_bytes(bytes(10 * 1024**2 + 1))
    (tmp_path / "text.png").write_text("This is a text, and not a picture.")
    Image.new("1", (80, 50)).save(cut := tmp_path / "cut.png")
    cut.write_bytes(cut.read_bytes()[:30])
    for name, said in {
        "wide.png": "wide.png has 8000 by 5001 pixels. The limits are 10 MiB and 40 megapixels",
        "wide.jpg": "wide.jpg has 8000 by 5001 pixels",
        "heavy.png": "has 10.1 MiB",
        "text.png": "neither PNG nor JPEG",
        "cut.png": "is damaged",
    }.items():
        owner.choose("Load a picture", tmp_path / name)
        expect(owner.page.get_by_role("alert")).to_contain_text(said)
    expect(owner.page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.long
def test_another_numbering_the_lasso_erasing_pasting_and_a_second_tab(visit, tmp_path):
    owner = Owner(anna := visit("anna"), "visegrad")
    page, grid = owner.page, owner.grid
    owner.fit(tmp_path)
    expect(page.locator(".side")).to_contain_text("do not show which rows are staggered")
    for hex in "0804", "3318":
        owner.over(hex)
        owner.type(hex)
    expect(page.locator(".side")).to_contain_text("go on to Hexes")
    anna.unfold("How the hexes are numbered")
    for key, wrong in ("columns_grow", "east"), ("stagger", "odd"), ("orientation", "flat"):
        page.locator(f"[name={key}]").select_option(wrong)
        expect(page.locator(".notice .fit")).to_contain_text("Check the numbers")
        owner.press("Use the numbering that fits these points")
        expect(page.locator(".fit")).to_contain_text("The grid is fitted")
    owner.press("Hexes", "Wipe the map", "Paint", "Lasso")
    page.get_by_label("Or type one").fill("forest rough")
    (x, y), around = grid.centre("2015"), grid.within("2015", 1)
    owner.drag([(x + 2.4 * (cx - x), y + 2.4 * (cy - y)) for cx, cy in grid.corners("2015")])
    owner.press("Roads")
    owner.over("1810")
    page.keyboard.down("Shift")
    owner.over("1814")
    page.keyboard.up("Shift")
    owner.press("Erase")
    owner.over("1812", "1811")
    expect(owner.faults).to_contain_text("A land hex needs a country")
    anna.look("editor-faults")

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Tables").click()
    other.get_by_label("cost, row 2", exact=True).evaluate(
        """input => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "2\\t1\\tTRUE\\r\\n0,5\\t2\\tFALSE\\r\\n");
          input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    folder = owner.download(tmp_path)
    assert 'columns_grow = "west"' in (folder / "settings.toml").read_text()
    painted = {
        r["hex"]: r["terrain"] for r in rows(folder / "hexes.csv") if r["terrain"] != "clear"
    }
    assert painted == dict.fromkeys(around, "forest rough")
    links = [(row["from"], row["to"]) for row in rows(folder / "roads.csv")]
    assert links == [("1810", "1811"), ("1812", "1813"), ("1813", "1814")]
    assert [list(row.values()) for row in rows(folder / "terrain.csv")[:2]] == [
        ["clear", "2", "1", "yes"],
        ["forest", "0,5", "2", ""],
    ]
