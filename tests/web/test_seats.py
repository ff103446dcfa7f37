"""Invitations, seats, clocks and the home page."""

import re

import pytest
from playwright.sync_api import expect

from engine.record.file import LARGEST_ATTACHMENT
from tests.web.test_freeform import does, seated
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long
#: In seconds: enough to take the seats in.
SHORT_CLOCK = 8


def test_an_invitation_names_its_game_and_is_offered_once(visit, tmp_path):
    anna, bela, late = visit("Anna", keyboard=True), visit(viewport=PHONE), visit()
    anna.new_game("freeform", "link", clock="answer 3d", holiday="7d")
    link = anna.page.get_by_label("Send this link").input_value()
    bela.page.goto(link)
    expect(bela.page.locator("h1")).to_have_text(f"{anna.name} invites you to Freeform")
    expect(bela.page.locator("dl")).to_contain_text("3 days to answer, and 7 days of holiday")
    bela.look("invitation-stranger")
    bela.register("Béla")
    reminder = bela.page.get_by_label("Your token is not saved")
    expect(reminder).to_contain_text("Save your token")
    bela.look("invitation-registered")
    bela.press("Take the seat")
    expect(bela.play).to_be_visible()
    bela.look("unsaved-in-a-game")
    assert bela.download("Save my token", tmp_path).read_text().startswith(bela.token)
    expect(reminder).to_have_count(0)

    late.page.goto(link)
    expect(late.page.locator("h1")).to_have_text("This invitation has been used")
    late.register("Late")
    expect(late.page.locator("h1")).to_have_text("This invitation has been used")
    late.page.goto("/")
    late.page.goto(link[:-4])
    expect(late.page.locator("h1")).to_have_text("This is not a whole invitation")


def test_a_seat_that_is_kept_by_name_shows_its_terms_and_can_be_declined(visit):
    anna, bela = visit("Anna"), visit("Béla", viewport=PHONE)
    anna.new_game("visegrad", "player", bela, clock="answer 3d")
    bela.use(bela.page.get_by_role("region", name="Waiting for you").get_by_role("link"))
    expect(bela.page.locator("dl.terms")).to_contain_text("3 days to answer")
    bela.look("seat-kept")
    bela.press("Decline")
    expect(bela.page.locator("dl.terms")).to_have_count(0)
    assert anna.api("GET", anna.game)["result"]["reason"] == "cancelled"


def test_a_seat_that_comes_twice_is_refused(visit):
    anna = visit("Anna")
    anna.page.locator("[name=title]").first.select_option("freeform")
    anna.page.get_by_label("Against").select_option("link")
    anna.page.get_by_label("Seats, in order").fill("Red, red, Blue")
    anna.press("Start the game")
    expect(anna.page.get_by_role("alert")).to_contain_text("Two seats are called red")
    assert anna.api("GET", "/games?player=me")["games"] == []


def test_a_holiday_a_gift_of_time_and_a_seat_that_resigns(visit):
    anna, bela, cili = visit("Anna", viewport=PHONE), visit("Béla"), visit("Cili")
    seated(anna, bela, cili, clock={"bank": "30d", "holiday": "7d"})
    anna.unfold("Clocks")
    does(anna, "Take a holiday", "holiday", days="2")
    does(anna, "Give time", "Blue", amount="3")
    expect(anna.page.get_by_role("row", name="Green")).to_contain_text("33 days")
    expect(anna.page.get_by_label("of the 5 that you have")).to_be_visible()
    anna.look("clocks")
    anna.press("Resign")
    expect(anna.page.get_by_text("You have left this game")).to_be_visible()
    for gone in "Resign", "Roll", "Give time", "Take a holiday":
        expect(anna.page.get_by_role("button", name=gone, exact=True)).to_have_count(0)
    anna.look("resigned")
    bela.wants("Your turn")
    expect(bela.page.locator(".seats li").first).to_contain_text("has left the game")


def test_the_home_page_keeps_up_and_says_what_is_wanted(visit):
    anna, bela = visit("Anna"), visit("Béla")
    waiting = bela.page.get_by_role("region", name="Waiting for you")
    others = bela.page.get_by_role("region", name="Your other games")
    expect(waiting).to_contain_text("Nothing waits")
    bela.page.get_by_label("Your side").focus()
    terms = {"title": "freeform", "seats": {"Red": anna.name, "Blue": bela.name}}
    path = f"/games/{anna.api('POST', '/games', terms)['id']}"
    expect(waiting).to_contain_text("Take your seat")
    expect(bela.page.get_by_label("Your side")).to_be_focused()

    def send(orders):
        anna.api(
            "POST", f"{path}/commands", {"after": anna.api("GET", path)["seq"], "orders": orders}
        )

    bela.api("POST", f"{path}/join", {"side": "Blue", "seed": "x"})
    expect(others).to_contain_text(f"Waiting for {anna.name} to join")
    anna.api("POST", f"{path}/join", {"side": "Red", "seed": "x"})
    send('note "Hello"')
    expect(waiting).to_contain_text("a new note")
    send("pass")
    expect(waiting).to_contain_text("Your turn")
    send("offer-take-back")
    expect(waiting).to_contain_text("Answer a request to take back")
    bela.look("home-waiting")
    send("resign")
    expect(others).to_contain_text("Blue won")
    expect(waiting).to_contain_text("Nothing waits")


def test_a_strangers_home_page_keeps_up(visit):
    anna, stranger = visit("Anna"), visit()
    stranger.page.clock.install()
    stranger.page.goto("/")
    games = stranger.page.get_by_role("region", name="Public games")
    expect(games).not_to_contain_text("Loading")
    seats = {"Red": anna.name, "Blue": None}
    anna.api("POST", "/games", {"title": "freeform", "seats": seats, "public": True})
    stranger.page.clock.fast_forward("01:00")
    expect(games).to_contain_text(anna.name)


def test_a_late_opponent_is_given_time_or_the_win_is_claimed(visit):
    anna, bela = visit("Anna"), visit("Béla", keyboard=True)
    late = bela.page.get_by_text("Your opponent is out of time")
    for button, logged in ("Give a day more", "Red received 1 day"), ("Claim the win", "Blue won"):
        seated(anna, bela, clock={"bank": SHORT_CLOCK})
        expect(late).to_be_visible(timeout=60_000)
        bela.look("late")
        bela.press(button)
        expect(bela.log).to_contain_text(logged)
        expect(late).to_have_count(0)
    expect(anna.page.locator(".seats .gone")).to_contain_text("lost on time")


def test_the_seat_whose_resignation_ends_a_game_looks_resigned(visit):
    anna = visit("Anna", viewport=PHONE)
    anna.new_game("visegrad", "bot")
    anna.press("Resign")
    expect(anna.page.locator(".seats .gone")).to_contain_text(f"{anna.name} (you) · resigned")
    expect(anna.page.locator(".seats .awaited")).to_have_count(0)
    expect(anna.play.get_by_role("button")).to_have_count(0)
    expect(anna.page.get_by_role("button", name=re.compile("Resign|ake back"))).to_have_count(0)
    anna.look("resigned-and-over")


def test_a_wrong_field_and_a_large_file_are_refused_in_words(visit):
    anna, bela = visit("Anna"), visit("Béla")
    anna.page.get_by_label("Against").select_option("player")
    anna.page.get_by_label("Their name").fill("  ")
    anna.press("Start the game")
    alert = anna.page.get_by_role("alert")
    expect(alert).to_have_text("The name of the player for allies must not be empty.")
    anna.look("wrong-field")
    seated(anna, bela)
    file = {"name": "board.png", "mimeType": "image/png", "buffer": bytes(LARGEST_ATTACHMENT + 1)}
    anna.page.get_by_label("A file to go").set_input_files(file)
    anna.page.get_by_label("Your move").fill("See the board.")
    anna.press("Post the move")
    expect(alert.filter(has_text="too large")).to_contain_text(f"{LARGEST_ATTACHMENT >> 20} MiB")
    expect(anna.page.get_by_label("Your move")).to_have_value("See the board.")
