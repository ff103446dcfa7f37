"""What the log strikes out, and asking to take back."""

import pytest
from playwright.sync_api import expect

from tests.web.matches import Match
from tests.web.test_freeform import seated
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long
HANDS = pytest.mark.parametrize(
    "hand", [{}, {"viewport": PHONE}, {"keyboard": True}], ids=["mouse", "touch", "keyboard"]
)


def sends(player, orders):
    """Not from the page, which has to catch up. Returns the entry of the first."""
    after = player.api("GET", player.game)["seq"]
    player.api("POST", f"{player.game}/commands", {"after": after, "orders": orders})
    return after + 1


def requests(player):
    return player.page.get_by_role("region", name="Requests")


def test_a_placement_that_is_taken_back_is_all_that_the_opponent_sees_struck(visit):
    russia, chechen = visit("Anna"), visit("Béla", viewport=PHONE)
    match = Match("beartrap", russia, chechen)

    def has_three_to_place(side, view, command):
        return command["type"] == "place" and len(view.those("arriving", side)) > 2

    match.send(match.play_until(has_three_to_place))
    actions = f"{match.path}/actions"
    unit = chechen.api("GET", actions)["units"][0]
    place = chechen.api("GET", f"{actions}?unit={unit}")["commands"][0]
    after = chechen.api("GET", match.path)["seq"]
    chechen.api("POST", f"{match.path}/commands", {"after": after, "commands": [place]})
    for each in russia, chechen:
        each.page.goto(match.path)
    expect(russia.log).to_be_visible()
    chechen.press("Take back")
    expect(russia.log).to_contain_text("took back 1 command")
    expect(chechen.log.locator("li:has(del)")).to_have_count(1)
    live = russia.log.locator("li").all_inner_texts()
    expect(russia.log.locator("del")).to_have_count(1)
    expect(russia.log.locator("del")).to_contain_text(unit)
    russia.page.reload()
    expect(russia.log).to_contain_text("took back 1 command")
    assert russia.log.locator("li").all_inner_texts() == live
    russia.look("struck-placement")


@HANDS
def test_a_sealed_order_has_its_own_step_and_takes_no_roll_with_it(visit, hand):
    anna, bela = visit("Anna", **hand), visit("Béla")
    seated(anna, bela)
    sends(anna, 'roll d6 for "weather"')
    sealed = sends(bela, 'seal plan "Ambush."')
    step = anna.log.locator("li", has_text="plan")
    expect(step.locator(".entry")).to_have_text(str(sealed))
    expect(step).not_to_contain_text("weather")
    anna.press("Explain")
    expect(anna.dialog).to_contain_text("The order is sealed")
    expect(anna.dialog).not_to_contain_text("Ambush")
    anna.press("Close")
    expect(bela.log).to_contain_text("Ambush.")
    bela.press("Take back")
    expect(step).to_contain_text("taken back")
    expect(anna.log.locator("del")).to_have_count(1)
    anna.look("struck-seal")


@HANDS
def test_a_request_shows_both_what_it_undoes_and_the_asker_its_answer(visit, hand):
    anna, bela = visit("Anna", **hand), visit("Béla", **hand)
    seated(anna, bela)
    anna.press("Ask to take back")
    expect(anna.page.get_by_role("alert")).to_contain_text("no move to take back")
    first, second, _ = (sends(anna, f'roll d6 for "{each}"') for each in ("sun", "mud", "snow"))
    sends(bela, 'note "Bad luck."')
    expect(anna.log).to_contain_text("Bad luck.")

    anna.page.goto(f"{anna.game}?at={second - 1}")
    anna.press("Ask to take back")
    expect(anna.dialog.get_by_label("Go back to before")).to_have_value(str(second))
    expect(anna.dialog.get_by_role("listitem")).to_contain_text(["mud", "snow"])
    expect(anna.dialog.get_by_role("listitem")).to_have_count(2)
    anna.dialog.get_by_label("Go back to before").select_option(str(first))
    expect(anna.dialog.get_by_role("listitem")).to_have_count(3)
    anna.look("asking")
    anna.press("Ask")
    for each in anna, bela:
        expect(requests(each).get_by_role("listitem")).to_contain_text(["sun", "mud", "snow"])
    bela.look("asked")
    bela.press("Decline")
    anna.wants(f"The take-back that you asked for was declined by {bela.name}.")
    expect(anna.log.locator("li").last).to_contain_text("declined the take-back")
    expect(anna.log.locator("del")).to_have_count(0)

    anna.press("Ask to take back")
    anna.press("Ask")
    bela.press("Accept")
    anna.wants(f"was accepted by {bela.name}.")
    for each in anna, bela:
        expect(each.log.locator("del")).to_contain_text(["snow"])
        expect(each.log.locator("del")).to_have_count(1)


def test_after_an_attack_the_whole_combat_is_asked_for(visit):
    anna, bela = visit("Anna"), visit("Béla", viewport=PHONE)
    match = Match("visegrad", anna, bela)

    def follows_an_attack(side, view, command):
        return command["type"] in ("retreat", "advance")

    match.send(match.play_until(follows_an_attack))
    asker = match.players[match.side]
    other = bela if asker is anna else anna
    attack = max(
        step["seq"]
        for each in (anna, bela)
        for step in each.api("GET", f"{match.path}/story")["steps"]
        if step["command"] == "attack"
    )
    for each in anna, bela:
        each.page.goto(match.path)
    combat = asker.log.locator(".combat").last.inner_text()
    asker.press("Ask to take back")
    expect(asker.dialog.get_by_label("Go back to before")).to_have_value(str(attack))
    expect(asker.dialog).to_contain_text(combat)
    asker.look("asking-combat")
    asker.press("Ask")
    expect(requests(other)).to_contain_text(combat)
    other.look("asked-combat")
    other.press("Accept")
    expect(asker.log.locator("del .combat").last).to_have_text(combat)
    asker.look("struck-combat")
