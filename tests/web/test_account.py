"""The dialog under a player's name, and signing in and out."""

import pytest
from playwright.sync_api import expect

from tests.service.processes import eventually
from tests.web.test_freeform import seated

pytestmark = pytest.mark.long


def reopen(player):
    player.press("Close")
    player.press(player.name)


def test_the_dialog_shows_the_mail_as_it_stands(visit, serve, post_office):
    anna = visit("Anna", at=serve(**post_office.environment))
    anna.press(anna.name)
    anna.page.get_by_label("E-mail address").fill("anna@example.org")
    anna.press("Send me a code")
    expect(code := anna.page.get_by_label("The code for anna@example.org")).to_be_visible()
    reopen(anna)
    code.fill(eventually(lambda: post_office.code_for("anna@example.org")))
    anna.look("account")
    anna.press("Confirm")
    expect(anna.dialog).to_contain_text("Notices go to anna@example.org")
    reopen(anna)
    expect(anna.dialog).to_contain_text("Notices go to anna@example.org")
    expect(code).to_have_count(0)


def test_a_token_is_replaced_and_a_dead_one_is_never_saved(visit, tmp_path):
    anna = visit("Anna", keyboard=True)
    anna.download("Save my token", tmp_path)
    anna.press(anna.name)
    anna.press("Replace my token")
    expect(anna.dialog).to_contain_text("You have a new token")
    assert anna.site.call("GET", "/v1/me", anna.token).status_code == 401
    anna.press("Close")
    anna.token = anna.download("Save my token", tmp_path).read_text().split()[0]

    anna.press(anna.name)
    expect(anna.dialog).to_contain_text("Its fingerprint")
    anna.api("POST", "/me/token")
    anna.press("Save my token")
    expect(anna.dialog.get_by_role("alert")).to_contain_text("no longer works")


def test_a_new_token_whose_answer_was_lost_is_fetched_again(visit):
    anna = visit("Anna")
    anna.page.route("**/me/token", lambda route: (route.fetch(), route.abort()), times=1)
    anna.press(anna.name)
    anna.press("Replace my token")
    expect(anna.dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    assert anna.site.call("GET", "/v1/me", anna.token).status_code == 401
    anna.page.reload()
    expect(anna.page.locator("#who")).to_have_text(anna.name)


def test_signing_out_leaves_no_secret_and_a_public_game_has_a_way_in(visit, tmp_path):
    anna, bela = visit("Anna"), visit("Béla")
    seated(anna, bela, public=True)
    game, page = anna.game, anna.page
    anna.unfold("Sealed orders")
    page.get_by_label("The order, secret").fill("Attack at dawn")
    (other_tab := page.context.new_page()).goto(game)
    expect(other_tab.get_by_label("The order, secret")).to_have_value("Attack at dawn")
    anna.press(anna.name)
    anna.press("Sign out")
    expect(page.get_by_label("Your name")).to_be_visible()
    assert "not sent will be deleted" in anna.questions[-1]
    stored = page.evaluate("JSON.stringify(localStorage)")
    assert "dawn" not in stored and anna.token not in stored
    expect(other_tab.locator("#who")).to_have_text("Sign in or register")
    other_tab.close()

    page.goto(game)
    anna.unfold("Downloads")
    assert anna.download("Report (PDF)", tmp_path).read_bytes().startswith(b"%PDF")
    expect(said := page.get_by_text("This is an interim report")).not_to_contain_text("newer")
    after = bela.api("GET", game)["seq"]
    bela.api("POST", f"{game}/commands", {"after": after, "orders": 'note "Since then"'})
    anna.glance()
    expect(anna.log).to_contain_text("Since then")
    anna.download("Report (PDF)", tmp_path)
    expect(said).to_contain_text(f"entry {after} of {after + 1}, since a newer one")

    anna.press("Sign in or register")
    anna.look("sign-in")
    page.get_by_label("Your token").fill(anna.token)
    anna.press("Sign in")
    anna.wants("Your turn")
