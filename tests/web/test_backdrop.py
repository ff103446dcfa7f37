from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.photographs import photograph
from tests.service.cli.players import Player


@pytest.mark.long
def test_a_set_uploaded_from_a_folder_is_played_on_its_picture(visit, site, tmp_path):
    content, points = photograph("visegrad")
    (tmp_path / "map.jpg").write_bytes(content)
    (tmp_path / "backdrop.csv").write_text(points)
    owner, anna = Player("owner", tmp_path, site), visit("Anna")
    digest = owner.json("components", "upload", tmp_path, "--title=visegrad")["digest"]
    terms = "--components", digest, "--side=allies", "--against", anna.name
    id = owner.json("new", "visegrad", *terms)["id"]
    anna.api("POST", f"/games/{id}/join", {"side": "russia", "seed": "anna"})

    anna.page.goto(f"/games/{id}")
    anna.wants("Set up your units")
    anna.click_hex(place := anna.marked("reach")[0])
    expect(anna.page.locator(f"[data-unit='RU-27'][data-hex='{place}']")).to_be_attached()
    anna.look("backdrop")
    seen = Image.open(BytesIO(anna.page.locator(".board").screenshot())).convert("RGB")
    spots = [n for n, (red, green, blue) in seen.getcolors(10**7) if min(red, blue) - green > 200]
    assert sum(spots) > 1000
