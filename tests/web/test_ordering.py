"""Orders given by clicks: on the map, and in their dialogs."""

import re
from contextlib import suppress

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from engine.record.canon import plain
from engine.titles.beartrap import commands as c
from engine.titles.beartrap.activation import DEEDS, Activation, ready
from engine.titles.beartrap.controls.fields import costs
from engine.titles.beartrap.spotting import leaders
from engine.titles.visegrad.retreats import retreat_hexes
from tests.web.matches import Match
from tests.web.test_clicks_alone import played
from tests.web.test_playing import confirmed
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long
END = c.End("activation")
UNIT_AT = "at => document.elementFromPoint(...at).closest('[data-unit]')?.dataset.unit"


def counter(player, unit, hex=None):
    return player.page.locator(f"[data-unit='{unit}']" + f"[data-hex='{hex}']" * bool(hex))


def choose(player, unit):
    player.play.get_by_label("Units with orders").select_option(unit)
    expect(player.play).to_contain_text(f"{unit}: ")


def send(player, path, orders):
    body = {"after": player.api("GET", path)["seq"], "orders": orders}
    assert not player.api("POST", f"{path}/commands", body)["unplayed"]


def russia_to_move(visit, **options):
    """With UA-79 alone in Kiev, and BY-38 and BY-103 in Minsk."""
    anna, bela = visit("Anna", **options), visit("Béla")
    match = Match("visegrad", anna, bela)
    send(bela, match.path, "standing defaults")
    send(
        anna,
        match.path,
        "deploy RU-27 RU-25 RU-138 in Kaliningrad\ndeploy RU-9A RU-288 in 1417\n"
        "deploy UA-1 UA-17 UA-24 in Lviv\ndeploy UA-79 in Kiev\n"
        "deploy BY-6 BY-11 BY-120 in Brest\ndeploy BY-38 BY-103 in Minsk",
    )
    match.play_until(lambda side, view, command: view.phase == "movement")
    anna.page.goto(match.path)
    anna.wants("Move your units")
    return anna


def test_the_bot_plays_one_decision_however_often_it_is_pressed(visit):
    anna = visit("Anna")
    anna.new_game("visegrad", "bot")
    anna.play.get_by_text("Let the bot do this for me").click()
    anna.dialog.get_by_role("button", name="Confirm").dblclick()
    anna.wants("Seal your Cyberwar Level")
    expect(anna.dialog).to_have_count(0)
    anna.press("Let the bot do this for me")
    expect(anna.dialog).to_contain_text("Seal your Cyberwar Level")
    anna.look("bot-help")
    assert anna.api("GET", f"{anna.game}/actions")["decision"]["kind"] == "cyber"


def test_a_placement_that_is_taken_back_is_selected_again(visit):
    anna = visit("Anna")
    anna.new_game("visegrad", "bot")
    anna.wants("Set up your units")
    units = anna.play.get_by_label("Units with orders")
    first = units.input_value()
    anna.click_hex(anna.marked("reach")[0])
    expect(units).not_to_have_value(first)
    anna.press("Take back")
    expect(units).to_have_value(first)


def test_a_stack_is_gone_through_and_a_unit_moves_onto_a_friend(visit):
    anna = russia_to_move(visit)
    units = anna.play.get_by_label("Units with orders")
    anna.find("Minsk")
    top = anna.page.locator("[data-unit][data-hex='1513']").last
    under = ({"BY-38", "BY-103"} - {top.get_attribute("data-unit")}).pop()
    for unit in top.get_attribute("data-unit"), under:
        top.click()
        expect(units).to_have_value(unit)
    expect(anna.play).to_contain_text(re.compile(r"movement [1-9]\d* left of"))
    expect(anna.page.locator("[data-cost='1514']")).to_have_text(re.compile(r"^[\d½]+$"))
    anna.page.locator("#map [data-hex='1514'][data-terrain]").hover(force=True)
    expect(anna.page.locator(".route")).to_contain_text("movement points by 1514")
    anna.look("path")
    anna.click_hex("1514")
    expect(counter(anna, under, "1514")).to_be_attached()

    choose(anna, last := top.get_attribute("data-unit"))
    expect(anna.page.locator("[data-mark='1514'].reach")).to_be_attached()
    counter(anna, under).click()
    expect(anna.dialog).to_contain_text("Minsk (1513) is left empty")
    anna.look("empty-capital")
    confirmed(anna)
    expect(counter(anna, last, "1514")).to_be_attached()


def test_a_unit_retreats_onto_a_friend(visit):
    anna, bela = visit("Anna"), visit("Béla")

    def ways(view, unit):
        return [hex for hex in retreat_hexes(view, unit) if hex in view.stacks]

    def wanted(side, view, command):
        return command["type"] == "retreat" and ways(view, command["unit"])

    for _ in range(5):  # Nearly every game has such a retreat before it ends.
        match = Match("visegrad", anna, bela)
        with suppress(AssertionError):
            unit = match.play_until(wanted)["unit"]
            break
    [side] = anna.api("GET", match.path)["waiting_for"]
    player, hex = match.players[side], ways(match.views[side].positions[side], unit)[0]
    player.page.goto(match.path)
    choose(player, unit)
    first, *_ = played(player, lambda: player.click_stack(hex), lambda: confirmed(player))
    assert first["body"]["command"] == {"type": "retreat", "unit": unit, "hex": hex}


def test_a_standing_order_is_put_together_and_removed(visit):
    anna = russia_to_move(visit, viewport=PHONE)
    anna.unfold("Standing orders")
    anna.page.get_by_label("Kind of standing order").select_option(label="Retreat toward a goal")
    anna.press("Add…")
    expect(anna.dialog).to_contain_text("Still to choose: Toward")
    anna.use(anna.dialog.get_by_label("On the map: Toward"))
    anna.click_hex("1513")
    expect(anna.dialog.get_by_role("heading")).to_contain_text("toward Minsk")
    anna.look("standing-order")
    confirmed(anna)
    expect(anna.page.locator(".filed")).to_contain_text("toward Minsk")
    assert len(anna.api("GET", f"{anna.game}/actions")["standing"]["orders"]) == 1
    anna.look("standing-orders")
    anna.press("Remove")
    expect(anna.page.get_by_text("You have none")).to_be_visible()


def test_a_load_a_convoy_and_a_line_for_a_chit(visit):
    anna, bela = visit("Anna", viewport=PHONE), visit("Béla")
    match = Match("beartrap", anna, bela)
    anna.page.goto(match.path)
    anna.press("Lead with 1/81")
    anna.use(anna.dialog.get_by_label("Add one: Loads"))
    pick(anna.dialog, "Carrier", "BTR-1,")
    pick(anna.dialog, "A unit and a leader", "INF-1,")
    anna.use(anna.dialog.get_by_label("Add to: A unit and a leader"))
    expect(anna.dialog.get_by_role("button", name="Confirm")).to_be_enabled()
    anna.look("plan")
    confirmed(anna)
    assert sent(anna, "plan")["loads"][0]["passengers"] == ["INF-1"]

    match.play_until(lambda side, view, command: command["type"] in ("convoy", "move"))
    anna.wants("drive the column on")
    anna.press("Convoy")
    anna.use(anna.dialog.get_by_label("On the map: Destination"))
    anna.look("picking")
    anna.page.locator(".board > svg").press("Escape")
    anna.use(anna.dialog.get_by_label("On the map: Destination"))
    anna.click_hex("1612")
    expect(anna.dialog.get_by_role("heading")).to_contain_text("1612")
    anna.look("convoy")
    confirmed(anna)
    assert sent(anna, "convoy")["to"] == "1612"

    anna.unfold("Standing orders")
    anna.page.get_by_label("Kind of standing order").select_option(label="Unload")
    anna.press("Add…")
    pick(anna.dialog, "Carrier", "BTR-1,")
    expect(anna.dialog.get_by_role("heading")).to_contain_text("Unload BTR-1")
    anna.look("chit-line")
    confirmed(anna)
    expect(anna.page.locator(".filed")).to_contain_text(re.compile("1/81 chit.*Unload BTR-1"))


def until_legal(match, orders):
    """The first of Russia's `orders` that is ever legal. Till then it does as little as it may."""
    while True:
        command = match.play_until(
            lambda side, view, _: side == "russia" and view.decision_for(side).kind == "activation"
        )
        view = match.views["russia"].positions["russia"]
        legal = Activation().legal(view, view.decisions[0], [*orders(view), END])
        if (first := next(legal, None)) not in (None, END):
            match.players["russia"].page.goto(match.path)
            return first
        match.send(plain(first) if first else command)


def test_a_vehicle_is_given_its_final_facing_and_sets_down_one_of_two(visit):
    anna = visit("Anna")
    match = Match("beartrap", anna, visit("Béla"), scenario="variant")
    match.play_until(lambda side, view, command: command["type"] == "plan")
    send(anna, match.path, "plan\nstow INF-1 LDR-1 in BTR-1")

    def entries(view):
        for move in DEEDS[c.Move].offers(view, "BTR-1") if "BTR-1" in ready(view) else ():
            if (
                view.board.is_clear(move.to)
                and costs(view, view.decisions[0], "BTR-1")[move.to] < 3
            ):
                yield c.Move("BTR-1", move.to, face="se")

    move = until_legal(match, entries)
    choose(anna, "BTR-1")
    anna.play.get_by_label("options first").check()
    anna.click_hex(move.to)
    anna.dialog.get_by_label("Facing").select_option(label="South-east")
    expect(anna.dialog.get_by_role("heading")).to_contain_text("facing south-east")
    anna.look("facing")
    confirmed(anna)
    assert sent(anna, "move")["face"] == "se"

    expect(anna.play).to_contain_text(re.compile(r"movement [\d.½]+ left of"))
    anna.look("beartrap-selected")
    anna.find(move.to)
    arrow = counter(anna, "BTR-1").locator("polygon").last.bounding_box()
    head = [arrow["x"] + arrow["width"] * 0.7, arrow["y"] + arrow["height"] * 0.7]
    assert anna.page.evaluate(UNIT_AT, head) is None, "a click on the hex ahead is lost"
    anna.click_hex(move.to)
    anna.dialog.get_by_label(re.compile("^INF-1")).check()
    expect(anna.dialog.get_by_role("heading")).to_contain_text("Unload INF-1 from BTR-1")
    anna.look("unloading")
    confirmed(anna)
    assert sent(anna, "unload")["units"] == ["INF-1"]

    anna.click_stack(move.to)
    details = anna.page.get_by_role("region", name="Hex details")
    expect(details.get_by_role("listitem")).to_have_count(3)
    anna.look("stack")
    anna.use(details.get_by_role("button", name="BTR-1", exact=True))
    expect(anna.play.get_by_label("Units with orders")).to_have_value("BTR-1")


def test_an_empty_hex_is_interdicted_with_a_chosen_spotter(visit):
    anna = visit("Anna", keyboard=True)
    match = Match("beartrap", anna, visit("Béla"), options={"interdiction": True})

    def spotted(view):
        for leader in leaders(view, "russia") if view.chit.name == "artillery" else ():
            for hex in set(view.board.grid.within(view.where(leader), 3)) - view.stacks.keys():
                yield c.Interdict("ART-1", hex, leader)

    order = until_legal(match, spotted)
    anna.press("Interdict any hex…")
    anna.dialog.get_by_role("combobox", name="Target hex").select_option(label=order.hex)
    pick(anna.dialog, "Spotter", f"{order.spotter},")
    expect(anna.dialog).to_contain_text(f"{order.spotter} spots.")
    expect(anna.dialog.get_by_role("table", name="Chances")).to_contain_text("Laid")
    anna.look("interdiction")
    confirmed(anna)
    laid = sent(anna, "interdict")
    assert (laid["hex"], laid["spotter"]) == (order.hex, order.spotter)


def test_a_shot_shows_the_price_of_moving_on(visit):
    anna, bela = visit("Anna", viewport=PHONE), visit("Béla")
    match = Match("beartrap", anna, bela)

    def shots(view):
        for unit in (each for each in ready(view) if not view.pieces[each].activated):
            yield from (replace(each, moving=True) for each in DEEDS[c.Fire].offers(view, unit))

    shot = until_legal(match, shots)
    choose(anna, shot.unit)
    pick(anna.play, "Orders on the map", rf"Fire {shot.unit} at {shot.target}\b")
    anna.press("Order", anna.play)
    anna.dialog.get_by_label("After the shot").select_option(index=1)
    expect(anna.dialog).to_contain_text("+1 moving and firing")
    anna.look("shot")


def pick(within, name, start):
    menu = within.get_by_role("combobox", name=name)
    menu.select_option(label=menu.locator("option", has_text=re.compile(f"^{start}")).inner_text())


def sent(player, type):
    """The last such command in the log."""
    bodies = (
        each.get("body") or {} for each in player.api("GET", f"{player.game}/events")["entries"]
    )
    return [each["command"] for each in bodies if each.get("command", {}).get("type") == type][-1]
