"""A card game, by clicks."""

from PIL import Image
from playwright.sync_api import expect


def test_a_deck_a_hand_a_choice_a_counter_and_a_picture(visit, tmp_path):
    anna, bela = visit("Anna"), visit("Béla")
    anna.new_game("freeform", "player", bela)
    bela.api("POST", f"{anna.game}/join", {"side": "second", "seed": "x"})
    anna.wants("Your turn")
    anna.unfold("Cards, choices and counters")
    anna.page.get_by_label("The deck's name").fill("Early")
    anna.page.get_by_label("Its cards").fill('Talks, <b>Then</b> Tanks\nThe "Quiet" Coup')
    anna.press("Shuffle them in")
    anna.page.get_by_label("How many").fill("2")
    anna.press("Draw into my hand")
    anna.page.get_by_label("Talks, <b>Then</b> Tanks").check()
    anna.page.get_by_label("Secretly").check()
    anna.press("Give to them")
    expect(anna.log).to_contain_text("first gave 1 item of early to second")
    anna.page.get_by_label("The counter's name").fill("VP")
    anna.press("Set the counter")
    anna.press("VP +1")
    expect(anna.log).to_contain_text("set VP from 0 to 1")
    Image.new("RGB", (300, 120), "teal").save(tmp_path / "доска.png")
    anna.page.get_by_label("Your move").fill("See the board.")
    anna.page.get_by_label("A file to go").set_input_files(tmp_path / "доска.png")
    anna.press("Post the move")
    (picture := anna.page.get_by_alt_text("доска.png")).scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 300)
    anna.page.get_by_label("The choice's name").fill("bid")
    anna.press("Call the choice")
    anna.page.get_by_label("Your choice for bid").fill("Five")
    anna.press("Seal my choice")
    expect(anna.log).to_contain_text("first sealed a choice for bid")
    anna.look("cards")
