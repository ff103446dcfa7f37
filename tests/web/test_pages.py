from zipfile import is_zipfile

import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_a_stranger_is_told_what_is_wrong_and_can_sign_in(visit):
    anna, stranger = visit("Anna"), visit()
    seats = {"russia": anna.name, "allies": None}
    id = anna.api("POST", "/games", {"title": "visegrad", "seats": seats})["id"]
    page = stranger.page
    page.goto("/")
    expect(page.get_by_role("region", name="Tournaments")).not_to_contain_text("Loading")
    stranger.look("welcome")
    page.goto("/games/0123")
    expect(page.get_by_role("heading", level=1)).to_have_text("Not found")
    page.goto(f"/games/{id}")
    page.get_by_label("Your token").fill("hexlog_guess")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No player has that token.")).to_be_visible()
    stranger.look("private")
    page.get_by_label("Your token").fill(f" {anna.token} ")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A seat is kept for you.")).to_be_visible()
    policy = stranger.site.call("GET", "/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.long
@pytest.mark.parametrize(
    ("format", "chart"),
    [("elimination", "Bracket"), pytest.param("swiss", "Crosstable", marks=pytest.mark.long)],
)
def test_a_tournament_is_entered_started_and_downloaded(visit, format, chart, tmp_path):
    judit, anna = visit("Judit"), visit("Anna")
    name = f"<i>{format}</i> cup"
    id = judit.api("POST", "/tournaments", {"name": name, "title": "freeform", "format": format})[
        "id"
    ]
    for n in range(4):
        token = judit.api("POST", "/players", {"name": f"{format} {n}"})["token"]
        judit.site.call(
            "POST", f"/v1/tournaments/{id}/commands", token, {"command": {"type": "enter"}}
        )
    anna.page.reload()
    anna.page.get_by_role("link", name=name).click()
    anna.page.get_by_label("Your rating").fill("5100")
    anna.press("Enter")
    expect(anna.page.get_by_role("region", name="Entrants")).to_contain_text("5100")
    judit.page.goto(f"/tournaments/{id}")
    for _ in range(2):
        for game in judit.api("GET", f"/tournaments/{id}/unfinished")["games"]:
            award = {"type": "award", "game": game["id"], "winner": "first", "reasons": "A test."}
            judit.api("POST", f"/tournaments/{id}/commands", {"command": award})
        judit.page.reload()
        judit.press("Pair the next round")
        judit.press("Start it")
        expect(judit.dialog).to_have_count(0)
    judit.look(format)
    assert is_zipfile(judit.download("The archive (zip)", tmp_path))
    anna.page.reload()
    assert anna.download("The book (PDF)", tmp_path).read_bytes().startswith(b"%PDF")
    anna.page.get_by_role("region", name=chart).get_by_role("link").first.click()
    expect(anna.page.get_by_role("link", name="Its tournament")).to_be_visible()


@pytest.mark.long
def test_a_tournaments_page_shows_forfeits_endings_and_a_play_off(visit):
    judit = visit("Director")
    terms = {"name": "Cup", "title": "freeform", "format": "round-robin", "playoff": 4}
    path = f"/tournaments/{judit.api('POST', '/tournaments', terms | {'third_place': True})['id']}"

    def order(type, **fields):
        return judit.api("POST", f"{path}/commands", {"command": {"type": type, **fields}})

    for n in range(5):
        token = judit.api("POST", "/players", {"name": f"rival {n}"})["token"]
        judit.site.call("POST", f"/v1{path}/commands", token, {"command": {"type": "enter"}})
    order("start-round")
    view = order("disqualify", player="rival 4", reasons="A test.")
    while view["status"] != "ended":
        if not (games := judit.api("GET", f"{path}/unfinished")["games"]):
            order("start-round")
        for game in games:
            view = order("award", game=game["id"], winner="first", reasons="A test.")
    judit.page.goto(path)
    for region, words in (
        ("Crosstable", "1F"),
        ("Standings", "rival 4 (disqualified)"),
        ("For third place", "Game, no-show"),
        ("Play-off", view["winner"]),
    ):
        expect(judit.page.get_by_role("region", name=region, exact=True)).to_contain_text(words)
    judit.look("play-off")


@pytest.mark.long
def test_a_link_lets_a_newcomer_into_a_private_round_robin(visit):
    judit, guest = visit("Judit"), visit()
    terms = {"name": "Ladder", "title": "freeform", "format": "round-robin", "public": False}
    path = f"/tournaments/{judit.api('POST', '/tournaments', terms)['id']}"
    headers = {"Authorization": f"Bearer {judit.token}"}
    invited = judit.page.request.post(f"/v1{path}/roster", data="name\nGuest", headers=headers)
    guest.page.goto(f"{path}#invitation={invited.json()['invitations'][0]['code']}")
    guest.register("W" * 60).press("Accept the invitation")
    expect(guest.page.get_by_role("region", name="Entrants")).to_contain_text(guest.name)
    token = judit.api("POST", "/players", {"name": "Rival"})["token"]
    judit.site.call("POST", f"/v1{path}/commands", token, {"command": {"type": "enter"}})
    judit.api("POST", f"{path}/commands", {"command": {"type": "start-round"}})
    guest.page.reload()
    expect(guest.page.get_by_role("region", name="Crosstable").get_by_role("link")).to_have_count(2)
    guest.look("round-robin")


@pytest.mark.long
def test_a_spectator_moves_the_map_and_outlasts_a_lost_connection(visit):
    anna, spectator = visit("Anna"), visit()
    terms = {"title": "visegrad", "seats": {"russia": anna.name, "allies": None}, "public": True}
    path, page = f"/games/{anna.api('POST', '/games', terms)['id']}", spectator.page
    page.goto(path)
    board = page.locator(".board > svg")

    def frame():
        return [float(each) for each in board.get_attribute("viewBox").split()]

    board.focus()
    left, _, width, _ = frame()
    page.keyboard.press("d")
    assert frame()[0] > left
    page.keyboard.press("+")
    assert frame()[2] < width
    top = frame()[1]
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(400, 300, steps=3)
    page.mouse.up()
    assert frame()[1] > top
    expect(page.get_by_role("region", name="Hex details")).to_be_hidden()

    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    anna.api("POST", f"{path}/join", {"side": "russia", "seed": "x"})
    page.context.set_offline(False)
    expect(spectator.log).to_contain_text("sat down to play Russia")
    expect(page.get_by_role("alert")).to_have_count(0)
