"""The address of an explanation."""

import pytest
from playwright.sync_api import expect

from tests.web.matches import Match
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long


def test_each_air_combat_has_an_address_that_opens_it(visit):
    anna, bela = visit("Anna", keyboard=True), visit("Béla", viewport=PHONE)
    match = Match("visegrad", anna, bela, public=True)

    def most_combats():
        steps = anna.api("GET", f"{match.path}/story")["steps"]
        return max(
            ([line for line in each["lines"] if "combat" in line] for each in steps), key=len
        )

    while len(fought := most_combats()) < 2:
        match.send(
            match.play_until(lambda side, view, command: command["type"] in ("pass", "support"))
        )
    reader = visit()
    for player in anna, bela, reader:
        player.page.goto(match.path)
        step = player.log.locator("li", has_text=fought[0]["text"]).last
        addresses = []
        for n, line in enumerate(fought[:2]):
            player.use(step.locator(".combat").nth(n))
            expect(player.dialog).to_contain_text(line["text"])
            addresses.append(player.page.url)
            player.press("Close")
            expect(player.dialog).to_have_count(0)
            assert "explain" not in player.page.url
        assert addresses[0] != addresses[1]
        player.page.goto(addresses[1])
        expect(player.dialog).to_contain_text(fought[1]["text"])
        expect(player.dialog.locator("[aria-pressed=true]")).to_have_text("Combat 2")
        player.press("Combat 1")
        expect(player.dialog).to_contain_text(fought[0]["text"])
        assert player.page.url == addresses[0]
    reader.look("air-combat")
    reader.page.goto(f"{match.path}?explain=999999")
    expect(reader.dialog.get_by_role("alert")).to_contain_text("The record has entries 1 to")
