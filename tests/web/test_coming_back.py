"""A player returns to a game that has gone on, and follows it."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.matches import Match
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long


def away_for_russias_turn(visit, **options):
    """The Allies answer by standing orders, so all of Russia's first turn is news to them."""
    anna, bela = visit("Anna"), visit("Béla", **options)
    match = Match("visegrad", anna, bela)
    read = bela.api("POST", f"{match.path}/orders", {"orders": "standing defaults"})
    after = bela.api("GET", match.path)["seq"]
    bela.api("POST", f"{match.path}/commands", {"after": after, "commands": read["commands"]})
    match.play_until(lambda side, view, command: side == "allies" and view.side == "allies")
    since = bela.api("GET", f"{match.path}/seen")["seq"]
    steps = bela.api("GET", f"{match.path}/story?after={since}")["steps"]
    bela.page.goto(match.path)
    return bela, steps, [line for step in steps for line in step["lines"]]


def situation(player):
    return player.page.get_by_role("region", name="The situation")


def test_the_page_opens_on_the_news_and_keeps_it_until_it_is_put_away(visit):
    bela, steps, lines = away_for_russias_turn(visit)
    news = situation(bela)
    expect(news).to_contain_text("Since you last looked")
    taken = [line for line in lines if "ground" in line]
    assert taken
    for line in taken:
        expect(news.get_by_role("link", name=line["text"])).to_be_visible()
    for line in (line for line in lines if "loss" in line):
        expect(news).to_contain_text(f"({line['loss']['unit']})")
    expect(news).to_contain_text(re.compile(r"factors on the map: Russia \d+ \(\+\d+\)"))
    expect(news).to_contain_text("Still to come in turn 1 of 10: Allied")
    moves = [line for line in lines if len(line.get("trail", ())) > 1]
    assert len(steps) > 40
    expect(bela.page.locator(".trails .moved")).to_have_count(len(moves))
    assert bela.page.locator(".trails .placed").count()
    bela.look("news")

    bela.page.reload()
    bela.press("Mark as read")
    bela.page.reload()
    bela.press("Details")
    expect(news).to_contain_text("How it stands")
    expect(news).not_to_contain_text("Since you last looked")


def test_the_news_is_played_on_the_map_which_follows_it(visit):
    bela, steps, _ = away_for_russias_turn(visit, keyboard=True)
    bela.press("Play it on the map")
    for step in steps[:3]:
        expect(bela.page).to_have_url(re.compile(rf"\?at={step['through']}$"))
    bela.press("Pause")
    fought = next(step for step in steps if any("origins" in line for line in step["lines"]))
    bela.page.goto(f"{bela.game}?at={fought['seq'] - 1}")
    bela.press("Play")
    hex = next(line["combat"] for line in fought["lines"] if "origins" in line)
    expect(bela.page.locator(f".trails .fought[data-mark='{hex}']")).to_be_in_viewport()
    bela.press("1\N{MULTIPLICATION SIGN}")
    bela.press("2\N{MULTIPLICATION SIGN}")
    expect(bela.page).to_have_url(re.compile(f"{bela.game}$"), timeout=60_000)
    expect(bela.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_on_a_phone_the_last_roll_is_beside_the_map(visit):
    bela, _, lines = away_for_russias_turn(visit, viewport=PHONE)
    bela.press("Mark as read")
    roll = bela.page.get_by_role("region", name="The latest")
    expect(roll).to_contain_text([line for line in lines if "combat" in line][-1]["text"])
    expect(roll).to_be_in_viewport(ratio=1)
    expect(bela.page.locator(".board")).to_be_in_viewport(ratio=1)


def test_a_move_arrives_by_the_long_poll_and_an_idle_page_asks_nothing(visit):
    anna, bela = visit("Anna"), visit("Béla")
    match = Match("visegrad", anna, bela)
    with bela.page.expect_request(re.compile("wait=")):
        bela.page.goto(match.path)
    asked = []
    bela.page.on("request", lambda request: asked.append(request.url))
    bela.page.wait_for_timeout(2500)
    assert asked == []
    match.send(command := match.play_until(lambda side, view, command: True))
    expect(bela.page.locator(f"[data-unit='{command['unit']}']")).to_be_attached()


@pytest.mark.parametrize(
    ("title", "name"), [("visegrad", "allied-supply"), ("beartrap", "russian-sight")]
)
def test_an_overlay_shades_a_sides_hexes_or_one_units_and_answers_about_a_hex(visit, title, name):
    anna, bela = visit("Anna"), visit("Béla")
    match = Match(title, anna, bela)
    match.play_until(lambda side, view, c: c["type"] == "move" and any(view.stacks.values()))
    anna.page.goto(match.path)
    anna.page.get_by_label("Show on the map").select_option(name)
    whole = anna.api("GET", f"{match.path}/overlays/{name}")
    shaded = anna.page.locator(".overlay .shaded")
    expect(shaded).to_have_count(len(whole["hexes"]))
    units = anna.api("GET", f"{match.path}/scene")["units"]
    unit = next(each for each in units if each["hex"] and each["side"] == whole["side"])
    alone = anna.api("GET", f"{match.path}/overlays/{name}?unit={unit['id']}")
    planning, find = anna.page.get_by_label("Planning"), anna.page.get_by_placeholder("Hex")
    find.fill(unit["hex"])
    find.press("Enter")
    expect(planning).to_contain_text(alone["about"])
    expect(shaded).to_have_count(len(alone["hexes"]))
    held = {each["hex"] for each in units}
    find.fill(hex := next(each for each in alone["hexes"] if each not in held))
    find.press("Enter")
    expect(planning).to_contain_text(hex)
    anna.look(f"overlay-{title}")
