import pytest
from playwright.sync_api import expect

from tests.web.test_signing import roll, start, write
from tests.web.visitor import PHONE


@pytest.mark.long
def test_sealed_bids_by_the_form_and_by_text(visit):
    anna, bela = visit("anna"), visit("bela")
    start(anna, bela, signed=True, bids="sealed")
    anna.wants("Bid for a side")
    anna.look("bidding")
    anna.page.get_by_label("Your bid").fill("1.5")
    anna.press("Bid")
    anna.wants("Waiting for")
    bela.glance()
    expect(bela.log).to_contain_text("put in a sealed bid")
    write(bela, "bid 2 for first")
    expect(bela.log).to_contain_text(f"{bela.name} took first")
    roll(bela, "the first attack")
    anna.glance()
    expect(anna.page.get_by_role("region", name="Players")).to_contain_text("2, bid for first")
    for player in anna, bela:
        expect(player.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.long
def test_open_bids_rise_until_one_passes(visit):
    anna, bela = visit("anna", viewport=PHONE), visit("bela", keyboard=True)
    start(anna, bela, "visegrad", bids="open")
    anna.page.get_by_label("Your bid").fill("2")
    anna.press("Bid")
    bela.wants("To raise it")
    bela.look("open-bids")
    bela.press("Bid")
    anna.wants(f"{bela.name} bids")
    anna.press("Pass")
    expect(anna.page.get_by_role("region", name="Players")).to_contain_text("bid for Russia")
    assert anna.api("GET", anna.game)["seats"]["russia"] == bela.name
