"""Each title is played against the bot with nothing but what the page shows, and no order typed.

HEXLOG_CLICKED_TURNS sets how many turns; with enough, a game is played to its end."""

import os
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE

TURNS = int(os.environ.get("HEXLOG_CLICKED_TURNS", "2"))
#: In one phase or chit, before it is ended.
ORDERS = 2
WAYS = {"mouse": {}, "touch": {"viewport": PHONE}, "keyboard": {"keyboard": True}}
SHOWN = "seq => parseInt(document.querySelector('.caption a').textContent.slice(6)) >= seq"


def played(visitor, click, confirm):
    """The entries of the order that `click` gives, once they show. Some want a `confirm` first."""
    page, sent = visitor.page, []

    def note(response):
        sent.extend([response] * response.url.endswith("/commands"))

    page.on("response", note)
    click()
    for _ in range(1000):
        if sent:
            break
        confirm() if visitor.dialog.count() else page.wait_for_timeout(20)
    page.remove_listener("response", note)
    entries = sent[0].json()["entries"]
    page.wait_for_function(SHOWN, arg=entries[-1]["seq"])
    return entries


class Clicker:
    def __init__(self, visitor):
        self.visitor, self.page, self.rng = visitor, visitor.page, Random(0)
        self.units = visitor.play.get_by_label("Units with orders")
        self.buttons = visitor.play.get_by_role("group", name="Orders").get_by_role("button")
        self.ends = self.buttons.filter(has_text=re.compile("^End "))
        self.given, self.dialogs = 0, set()

    def play(self):
        """Gives one order, once the bot has had its say. False if the turns have been played."""
        over = self.page.locator(".takebacks:not(:visible)")
        expect(self.page.locator(".play.due").or_(over)).to_be_attached(timeout=120_000)
        turn = re.search(r"Turn (\d+)", self.page.locator(".caption").inner_text())
        if over.count() or (turn and int(turn[1]) > TURNS):
            return False
        played(self.visitor, self._order, self._confirm)
        expect(self.page.locator(".problem")).to_have_count(0)
        return True

    def _order(self):
        self.given += 1
        if self.ends.count() and (self.given > ORDERS or not self.units.count()):
            self.given = 0
            return self.visitor.use(self.ends)
        if (convoy := self.buttons.filter(has_text="Convoy")).count():
            return self.visitor.use(convoy)
        if self.units.count() and (self.ends.count() or not self.units.input_value()):
            self._select()
        marks = self.page.locator(".marks .target").all() or self.page.locator(".reach").all()
        if not marks:
            return self.visitor.use(self.buttons.filter(has_not_text="any hex").first)
        if self.visitor.keyboard:
            self.visitor.play.get_by_label("Orders on the map").press("End")
            return self.visitor.press("Order", self.visitor.play)
        hexes = [each.get_attribute("data-mark") for each in (marks[0], marks[-1])]
        own = [each.get_attribute("data-hex") for each in self.page.locator(".selected").all()]
        if hexes := [each for each in hexes if each not in own]:
            return self.visitor.click_hex(self.rng.choice(hexes))
        return self.visitor.press("Order", self.visitor.play)

    def _select(self):
        able = self.page.locator(".able").evaluate_all("all => all.map(each => each.dataset.hex)")
        if self.units.input_value():
            self.visitor.press("Deselect")
            expect(self.visitor.play.get_by_role("button", name="Deselect")).to_have_count(0)
        if self.visitor.keyboard:
            self.units.press(self.rng.choice(["ArrowDown", "End"]))
        elif able:
            self.visitor.click_stack(self.rng.choice(able))
        else:
            self.units.select_option(index=1)
        expect(self.visitor.play.get_by_role("button", name="Deselect")).to_be_visible()

    def _confirm(self):
        dialog = self.visitor.dialog
        expect(dialog.get_by_role("button", name="Confirm")).to_be_enabled()
        if (verb := dialog.locator("h2").inner_text().split()[0]) not in self.dialogs:
            self.dialogs.add(verb)
            self.visitor.look(f"clicks-{verb.lower()}")
        self.visitor.press("Confirm")
        expect(dialog).to_have_count(0)


@pytest.mark.long
@pytest.mark.parametrize(
    ("title", "side", "way"),
    [
        ("visegrad", "russia", "touch"),
        ("visegrad", "allies", "keyboard"),
        ("beartrap", "russia", "keyboard"),
        ("beartrap", "chechens", "touch"),
        ("visegrad", "allies", "mouse"),
        ("beartrap", "russia", "mouse"),
    ],
)
def test_a_title_is_played_by_clicks_alone(visit, title, side, way):
    anna = visit("Anna", **WAYS[way])
    anna.new_game(title, "bot", side=side)
    expect(anna.page.locator(".takebacks")).to_be_visible()  # Once the bot has sat down.
    clicker = Clicker(anna)
    while clicker.play():
        pass
    game = anna.api("GET", anna.game)
    assert game["result"] or game["state"]["turn"] > TURNS
    assert clicker.dialogs
    anna.look(f"clicks-{title}-{way}")
