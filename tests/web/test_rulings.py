"""Disputes and rulings."""

import pytest
from playwright.sync_api import expect

from tests.web.test_freeform import seated
from tests.web.test_take_backs import HANDS, requests, sends

pytestmark = pytest.mark.long


def rule(player, ruling, reasons, press):
    player.page.get_by_role("combobox", name="Ruling").select_option(ruling)
    player.page.get_by_label("Reasons").fill(reasons)
    player.press(press)


@HANDS
def test_a_dispute_is_raised_answered_and_upheld_by_a_confirmed_rewind(visit, hand):
    anna, bela, judit = (visit(name, **hand) for name in ("Anna", "Béla", "Judit"))
    seated(anna, bela, judge=judit.name)
    _, slip, _ = (sends(anna, f'roll d6 for "{each}"') for each in ("sun", "mud", "snow"))
    expect(bela.log).to_contain_text("snow")
    bela.unfold("Disputes and audit")
    bela.page.get_by_label("Entry", exact=True).fill(str(slip + 1))
    bela.page.get_by_label("What is wrong").fill("   ")
    bela.press("Raise a dispute")
    expect(bela.page.get_by_role("alert")).to_contain_text("spaces alone say nothing")
    assert bela.api("GET", bela.game)["dispute"] is None
    bela.page.get_by_label("What is wrong").fill("Too soon.")
    bela.press("Raise a dispute")

    anna.wants(f"A dispute of entry {slip + 1} waits for your answer.")
    anna.look("disputed")
    anna.press("Answer the dispute")
    expect(anna.page.get_by_label("Your statement")).to_be_focused()
    anna.page.keyboard.type("It was due.")
    anna.press("Answer")
    anna.wants("is open")

    judit.page.goto(anna.game)
    judit.press("Rule on the dispute")
    judit.page.get_by_role("combobox", name="Ruling").select_option("rewind")
    expect(judit.page.get_by_label("Go back to before")).to_have_value(str(slip))
    judit.page.get_by_label("Reasons").fill("Upheld.")
    judit.look("ruling")
    judit.press("Rule")
    expect(judit.dialog.get_by_role("listitem")).to_contain_text(["mud", "snow"])
    judit.look("rewinding")
    judit.press("Close")
    assert judit.api("GET", judit.game)["dispute"]
    judit.press("Rule")
    judit.press("Confirm the ruling")
    for each in anna, bela, judit:
        expect(each.log).to_contain_text(f"rewind to before entry {slip}")
        expect(each.log.locator("del")).to_contain_text(["mud", "snow"])
        expect(each.log.locator("del")).to_have_count(2)
        expect(requests(each).locator(".notice")).to_have_count(0)
    expect(anna.page.get_by_role("button", name="News (1)")).to_be_visible()
    anna.look("rewound")


@HANDS
def test_a_proposed_ruling_is_put_in_words_and_can_be_declined(visit, hand):
    anna, bela = visit("Anna", **hand), visit("Béla", **hand)
    seated(anna, bela)
    anna.unfold("Disputes and audit")
    rule(anna, "award", "I am ahead.", "Propose")
    expect(requests(bela)).to_contain_text(f"by {anna.name}: award the game to Red.")
    expect(requests(bela)).to_contain_text("I am ahead.")
    expect(requests(anna).get_by_role("button")).to_have_text(["Withdraw from it"])
    bela.look("proposed")
    bela.press("Decline it")
    anna.wants(f"Your proposed ruling was declined by {bela.name}.")
    expect(requests(anna).locator(".notice")).to_have_count(0)
    assert anna.api("GET", anna.game)["result"] is None

    anna.page.get_by_role("combobox", name="Ruling").select_option("appoint-judge")
    anna.page.get_by_label("Player", exact=True).fill(bela.name)
    anna.page.get_by_label("Reasons").fill("Who else?")
    anna.press("Propose")
    said = f"{bela.name} has, or had, another part in this game."
    expect(anna.page.get_by_role("alert")).to_have_text(said)
