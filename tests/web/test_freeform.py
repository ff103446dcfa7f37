"""Every command of freeform, by clicks."""

import re
from importlib.resources import files
from typing import get_args

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.table.core.types import type_name
from engine.titles.freeform.title import TITLE
from tests.web.test_signing import bodies
from tests.web.visitor import PHONE

COMMANDS = set(map(type_name, get_args(TITLE.commands)))
#: The actions list these whole, and the page makes a button of whatever is listed.
LISTED = {"pass", "agree", "call-off"}
TALKS = "Talks, <b>Then</b> Tanks"


def test_some_control_makes_each_command():
    scripts = (files("service.web") / "static" / "game").iterdir()
    made = {kind for each in scripts for kind in re.findall(r'type: "(.+?)"', each.read_text())}
    assert COMMANDS - made - LISTED == set()


def seated(*players, **terms):
    """A game in which each has joined, and has its page open."""
    seats = dict(zip(("Red", "Blue", "Green"), (each.name for each in players), strict=False))
    game = players[0].api("POST", "/games", {"title": "freeform", "seats": seats, **terms})
    for side, player in zip(seats, players, strict=True):
        player.api("POST", f"/games/{game['id']}/join", {"side": side, "seed": "x"})
    for player in players:
        player.page.goto(f"/games/{game['id']}")


def does(player, button, logged, *ticked, within=None, **typed):
    """Ticks some cards, fills fields by their names, presses, and finds the result in the log."""
    named = (within or player.page).get_by_role("button", name=button, exact=True)
    form = named.locator("xpath=ancestor::form")
    for card in ticked:
        box = form.get_by_label(card).first
        box.press("Space") if player.keyboard else player.use(box)
    for name, value in typed.items():
        form.locator(f"[name={name}]").fill(value)
    player.use(named)
    expect(player.log).to_contain_text(logged)
    expect(player.page.locator("[aria-busy=true]")).to_have_count(0)


def answers(player, words):
    """With one of the listed actions, which may ask to be confirmed."""
    before = len(bodies(player, "command"))
    player.glance()
    player.use(player.play.get_by_role("button", name=re.compile(words)))
    while len(bodies(player, "command")) == before:
        if player.dialog.count():
            player.press("Confirm")
            expect(player.dialog).to_have_count(0)


def test_a_sealed_order_is_seen_by_its_writer_alone_until_it_is_revealed(visit):
    anna, bela = visit("Anna"), visit("Béla")
    seated(anna, bela)
    anna.unfold("Sealed orders")
    does(anna, "Seal the order", "labelled at-dawn", label="At Dawn!", sealed="<i>Hold</i>")
    expect(anna.page.locator("details blockquote")).to_have_text("<i>Hold</i>")
    expect(anna.page.get_by_label("The order, secret")).to_have_value("")
    bela.glance()
    expect(bela.page.locator("main")).to_contain_text("Still sealed by Red: at-dawn")
    assert "Hold" not in bela.page.content()
    does(anna, "Reveal at-dawn", "revealed the order")
    bela.glance()
    expect(bela.log).to_contain_text("<i>Hold</i>")


@pytest.mark.long
def test_every_command_is_played_by_touch_or_by_keyboard(visit, tmp_path):
    anna, bela = visit("Anna", viewport=PHONE), visit("Béla", keyboard=True)
    seated(anna, bela)
    anna.unfold("Decks and hands")
    does(anna, "Shuffle them in", "made the cup early-war", name="Early War", cards=f"{TALKS}\nFog")
    does(anna, "Draw into my hand", "drew 2 items", count="2")
    does(anna, "Shuffle them in", "Rain x6 into early-war", name="early war", cards="Rain x6")
    does(anna, "Display to all", "let all see Fog", "Fog")
    does(anna, "Display to Blue alone", "let Blue see", "Fog")
    does(anna, "Give to Blue", "Red gave 1 item of early-war to Blue", TALKS, "secretly")

    anna.page.get_by_label("Fog").check()
    bela.glance()
    does(bela, "Look at the top", "Blue saw Rain")
    expect(bela.page.get_by_text("You have seen, from the top: Rain")).to_be_visible()
    does(bela, "Shuffle", "Blue shuffled early-war")
    does(bela, "Draw openly", "Blue drew Rain x2", count="2")
    does(bela, "Take these out of play", "took Rain", "Rain")
    does(bela, "Bring these back into play", "Blue shuffled Rain into", "Rain")
    does(bela, "Shuffle all back in", "put Rain back")
    does(bela, "Draw into my hand", "Blue drew 2 items", count="2")
    does(bela, "Put back", "shuffled Rain back", "Rain")
    expect(bela.page.get_by_role("button", name="Put back")).to_be_focused()
    does(bela, "Play", "Blue played Rain", "Rain")
    anna.glance()
    expect(anna.log).to_contain_text("Blue played Rain")
    expect(anna.page.get_by_label("Fog")).to_be_checked()

    anna.unfold("Choose at the same time")
    does(anna, "Call the choice", "for bid", name="bid")
    does(anna, "Seal my choice", "Red sealed a choice", choice="Five")
    expect(anna.page.locator(".notice", has_text="You chose for bid")).to_contain_text("Five")
    answers(bela, "^Call the choice off$")
    anna.wants("Your turn")
    anna.page.locator("[name=cup]").select_option("early-war")
    does(anna, "Call the choice", "for headline", name="Headline")
    anna.look("freeform-cards")
    answers(anna, "^Choose Fog$")
    answers(bela, "Talks")
    does(bela, "Draw into my hand", "The choices for headline were opened")
    anna.glance()
    anna.unfold("Pick from a hand")
    does(anna, "Pick into my hand", "at random from the hand of Blue")

    bela.unfold("Counters")
    does(bela, "Set the counter", "set VP to 3", name="VP", amount="3")
    does(bela, "VP +1", "from 3 to 4")
    does(bela, "Add to it", "from 4 to -6", name="vp", amount="-10")
    bela.unfold("Sealed orders")
    does(bela, "Seal the order", "labelled dawn", label="dawn", sealed="Hold")
    bela.look("freeform-sealed")
    does(bela, "Reveal dawn", "revealed the order")
    does(bela, "Roll", "rolled 2d6", purpose="the weather")

    anna.glance()
    expect(anna.log).to_contain_text("the weather")
    Image.new("RGB", (300, 120), "teal").save(tmp_path / "доска.png")
    anna.page.get_by_label("A file to go").set_input_files(tmp_path / "доска.png")
    does(anna, "Post the move", "See the board.", move="See the board.")
    (picture := anna.page.get_by_alt_text("доска.png")).scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 300)
    answers(anna, "^Pass")

    for player in anna, bela:
        player.unfold("Agree on the result")
    bela.wants("Your turn")
    bela.press("Turn down all results unasked")
    expect(bela.page.get_by_text("is turned down in your name")).to_be_visible()
    does(anna, "Propose this result", "Blue turned the result down")
    bela.glance()
    expect(bela.log).to_contain_text("Blue turned the result down")
    bela.press("Ask me again")
    expect(bela.page.get_by_text("is turned down in your name")).to_have_count(0)
    anna.press("Propose this result")
    does(anna, "Withdraw my agreement", "Red turned the result down")
    anna.press("Propose this result")
    # Or Béla's page may still show the proposal that was withdrawn.
    expect(bela.log).to_contain_text(re.compile("Red turned the result down.*a win for Red", re.S))
    bela.wants("proposes a win for Red")
    answers(bela, "^Agree")
    expect(bela.log).to_contain_text("agreed on a win for Red")
    sent = {body["command"]["type"] for body in bodies(bela, "command") if "via" not in body}
    assert COMMANDS - sent == set()
