import re

import pytest
from playwright.sync_api import expect

from tests.service.processes import hexlog
from tests.web.visitor import PHONE

MARKUP = "<img src=x onerror=alert(1)><b>Łukasz</b>"


def defend(player):
    """The other side answers by standing orders, and so need not be at the screen."""
    player.unfold("Standing orders")
    player.press("Use the defaults")
    expect(player.page.locator(".filed", has_text="The defaults")).to_be_visible()


def order(player, words, confirm=True):
    player.press(words, player.play)
    if confirm:
        confirmed(player)


def confirmed(player):
    player.press("Confirm")
    expect(player.dialog).to_have_count(0)


def test_two_players_play_replay_and_settle_a_turn_of_visegrad(visit, tmp_path):
    anna, judit = visit("Anna"), visit("Judit")
    anna.new_game("visegrad", "link", judge=judit.name)
    link = anna.page.get_by_label("Send this link").input_value()
    anna.look("invitation")
    bela = visit()
    bela.page.goto(link)
    bela.register("Béla").press("Take the seat")
    defend(bela)

    anna.wants("Set up your units")
    anna.click_hex(place := anna.marked("reach")[0])
    expect(anna.page.locator(f"[data-unit='RU-27'][data-hex='{place}']")).to_be_attached()
    anna.press("Take back")
    expect(anna.page.locator("[data-unit='RU-27']")).to_have_count(0)
    anna.unfold("Orders as text")
    box = anna.page.get_by_label("One order to a line")
    box.fill("deplay RU-27 in Kaliningrad")
    anna.press("Preview")
    expect(anna.page.get_by_role("alert")).to_contain_text("deploy")
    box.fill(
        "deploy RU-27 RU-25 RU-138 in Kaliningrad\ndeploy RU-9A RU-288 in 1417\n"
        "deploy UA-1 UA-17 UA-24 in Lviv\ndeploy UA-79 in Kiev\n"
        "deploy BY-6 BY-11 BY-120 in Brest\ndeploy BY-38 BY-103 in Minsk"
    )
    anna.press("Preview")
    expect(anna.page.get_by_text("Every line can be read")).to_be_visible()
    anna.press("Send")
    order(anna, "Level 4", confirm=False)
    anna.page.get_by_label("If the enemy's Level is 0").select_option("2")
    confirmed(anna)
    order(anna, "End replacement")

    anna.wants("Move your units")
    while "These must enter" in (prompt := anna.play.locator(".prompt").inner_text()):
        anna.press("Order", anna.play)
        expect(anna.play.locator(".prompt")).not_to_have_text(prompt)
    anna.page.get_by_placeholder("Hex").fill("Minsk")
    anna.page.keyboard.press("Enter")
    anna.page.locator("[data-unit='BY-38']").click()
    expect(anna.page.get_by_role("region", name="Hex details")).to_contain_text("BY-103")
    expect(anna.page.locator(".selected")).to_have_attribute("data-unit", "BY-38")
    assert "1514" in anna.marked("reach")
    anna.look("moving")
    anna.click_hex("1514")
    expect(bela.page.locator("[data-unit='BY-38'][data-hex='1514']")).to_be_attached()
    order(anna, "End movement", confirm=False)
    # Whether a capital is left empty, which brings a warning, depends on the dice.
    expect(anna.dialog.or_(anna.play.get_by_text("Attack enemy hexes")).first).to_be_visible()
    if anna.dialog.count():
        confirmed(anna)

    anna.wants("Attack enemy hexes")
    anna.click_hex(anna.marked("target")[0])
    expect(anna.dialog.get_by_role("table", name="Chances")).to_contain_text("%")
    anna.look("odds")
    anna.unfold("More options")
    anna.dialog.get_by_label("Combat table").select_option(label="Assault")
    confirmed(anna)

    bela.log.locator(".combat").last.click()
    expect(bela.dialog).to_contain_text("HMAC-SHA-256")
    bela.look("explanation")
    bela.press("Close")
    bela.unfold("Disputes and audit")
    fought = bela.log.locator("li:has(.combat) .entry").last.inner_text()
    expect(bela.page.get_by_label("Entry", exact=True)).to_have_value(fought)
    bela.page.get_by_label("What is wrong").fill(MARKUP)
    bela.press("Raise a dispute")
    anna.page.get_by_label("Your statement").fill("It was fair.")
    anna.press("Answer")

    judit.page.reload()
    judit.page.get_by_role("region", name="Waiting for you").get_by_role("link").click()
    expect(judit.page.locator(".desk blockquote")).to_have_text([MARKUP, "It was fair."])
    judit.press("Audit the record")
    expect(judit.page.locator(".verdict").last).to_contain_text("Sound")
    judit.look("judging")
    judit.page.get_by_label("Ruling").select_option("award")
    judit.page.locator("[name=winner]").select_option("allies")
    judit.page.get_by_label("Reasons").fill("To end the test.")
    judit.press("Rule")
    anna.wants("awarded to the Allies")

    anna.page.get_by_label("Step by").select_option("turn")
    anna.log.focus()
    anna.page.keyboard.press("ArrowLeft")
    expect(anna.page.locator("[data-unit='BY-38'][data-hex='1513']")).to_be_attached()
    expect(anna.page).to_have_url(re.compile(r"\?at=\d+$"))
    bela.page.goto(anna.page.url)
    expect(bela.page.locator(".caption")).to_contain_text("Turn 1, cyberwar")
    bela.look("replay")
    bela.page.get_by_label("The moment in view").fill("0")
    expect(bela.page.locator("[data-unit]")).to_have_count(0)
    bela.unfold("Downloads")
    assert hexlog("verify", bela.download("Report (PDF)", tmp_path)).returncode == 0


@pytest.mark.long
def test_two_players_play_a_turn_of_bear_trap_and_see_no_secret(visit):
    anna, bela = visit("Anna"), visit("Béla")
    anna.new_game("beartrap", "player", bela)
    bela.page.goto(anna.game)
    bela.press("Take your seat")
    order(anna, "Lead with 1/81")
    placed = None
    for _ in range(200):
        game = anna.api("GET", anna.game)
        if game["state"]["turn"] > 1:
            break
        player = anna if game["waiting_for"] == ["russia"] else bela
        actions = player.api("GET", f"{anna.game}/actions")
        command, hex = actions["commands"][0], actions["hexes"][0]
        if hex and placed:
            body = {"after": game["seq"], "commands": [command]}
            player.api("POST", f"{anna.game}/commands", body)
            continue
        player.wants(actions["prompt"])
        expect(player.page.locator(".caption a")).to_have_text(f"entry {game['seq']}")
        if hex:
            player.click_hex(hex)
        else:
            player.press(actions["labels"][0], player.play)
        if player.page.wait_for_function(SENT_OR_ASKED, arg=game["seq"]).json_value() == "asked":
            confirmed(player)
        expect(player.page.locator(".caption")).not_to_have_text(re.compile(f" {game['seq']}$"))
        if command["type"] == "place":
            placed = f"[data-unit='{command['unit']}']"
            anna.glance()
            expect(anna.page.locator(placed)).to_have_attribute("data-type", "unknown")
            expect(bela.page.locator(placed)).to_have_attribute(
                "data-type", re.compile("^(?!unknown).")
            )
    assert placed
    anna.glance()
    expect(anna.page.locator(".caption")).to_contain_text("Turn 2")
    anna.look("beartrap")


SENT_OR_ASKED = """seq => document.querySelector('dialog') ? 'asked'
    : parseInt(document.querySelector('.caption a').textContent.slice(6)) > seq && 'sent'"""


@pytest.mark.long
def test_freeform_is_a_journal_with_a_dice_box(visit, tmp_path):
    anna, bela = visit("Anna", viewport=PHONE), visit("Béla")
    anna.new_game("freeform", "player", bela)
    bela.page.reload()
    bela.page.get_by_role("region", name="Waiting for you").get_by_role("link").click()
    bela.press("Take your seat")
    (tmp_path / "Turn 1.vlog").write_bytes(b"moves")
    anna.page.get_by_label("Your move").fill(MARKUP)
    anna.page.get_by_label("A file").set_input_files(tmp_path / "Turn 1.vlog")
    anna.press("Post the move")
    expect(anna.log.locator("blockquote")).to_have_text(MARKUP)
    anna.page.get_by_label("What for").fill("the attack on Riga")
    anna.page.keyboard.press("Enter")
    expect(anna.log).to_contain_text("rolled 2d6 for “the attack on Riga”")
    order(anna, "Pass")
    bela.wants("Your turn")
    assert bela.download("Download Turn 1.vlog", tmp_path).read_bytes() == b"moves"
    bela.unfold("Write a note")
    bela.page.get_by_label("For the record").fill("Half written")
    bela.page.reload()
    expect(bela.page.get_by_label("For the record")).to_have_value("Half written")
    bela.look("freeform")


@pytest.mark.long
def test_a_newcomer_gets_to_a_first_attack_on_the_bot(visit):
    anna = visit("Anna")
    anna.look("home")
    anna.press("Start the game")
    anna.press("Player's aid")
    expect(anna.dialog).to_contain_text("Sequence of play")
    anna.look("aid")
    anna.page.keyboard.press("Escape")
    advice = anna.play.get_by_text("Let the bot do this for me")
    for _ in range(40):
        expect(advice).to_be_visible()
        if "Attack enemy" in anna.play.inner_text() and anna.page.locator(".target").count():
            break
        advice.click()
        confirmed(anna)
    anna.look("game")
    anna.press("Order", anna.play)
    confirmed(anna)
    expect(
        anna.log.locator("li", has_text=re.compile(r"(RU|BY|UA)-\w+ attacked")).first
    ).to_be_attached()


@pytest.mark.long
def test_an_answer_that_is_lost_rolls_no_second_die(visit):
    anna, bela = visit("Anna"), visit("Béla")
    anna.new_game("freeform", "player", bela)
    bela.api("POST", f"{anna.game}/join", {"side": "second", "seed": "x"})
    anna.page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    anna.page.get_by_label("What for").fill("morale")
    anna.press("Roll")
    expect(anna.page.get_by_role("alert")).to_contain_text("cannot be reached")
    anna.press("Roll")
    expect(anna.page.get_by_label("What for")).to_have_value("")
    assert anna.log.inner_text().count("rolled 2d6") == 1


@pytest.mark.long
def test_the_forms_follow_a_judge_appointed_in_mid_game(visit):
    anna = visit("Anna")
    anna.api("POST", "/players", {"name": (judit := "A late judge")})
    anna.press("Start the game")
    anna.wants("Set up your units")
    anna.unfold("Disputes and audit")
    anna.page.get_by_label("Ruling").select_option("appoint-judge")
    anna.page.locator("[name=player]").fill(judit)
    anna.page.get_by_label("Reasons").fill("We need one.")
    anna.press("Propose")
    expect(anna.page.get_by_text("Propose a ruling")).to_have_count(0)
    expect(anna.page.get_by_role("region", name="Players")).to_contain_text(judit)
    expect(anna.page.get_by_text("Propose a ruling")).to_have_count(0)
