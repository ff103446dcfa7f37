"""Tournaments are created, entered and directed by clicks."""

from itertools import count
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from engine.titles import TITLES
from tests.service.processes import hexlog
from tests.web.member import Member
from tests.web.test_signing import write
from tests.web.visitor import PHONE

pytestmark = pytest.mark.long
_numbers = count(1)


def directing(visit, rivals=0, hands=None, **terms):
    """A director on the page of a new event, which so many rivals have entered by the API."""
    judit = Member(visit("Judit", **hands or {}))
    made = judit.api("POST", "/tournaments", {"name": "Cup", "title": "freeform"} | terms)
    judit.page.goto(f"/tournaments/{made['id']}")
    return judit, *(rival(judit) for _ in range(rivals))


def rival(director, **fields):
    name = f"Rival {next(_numbers)}x"
    token = director.api("POST", "/players", {"name": name})["token"]
    body = {"command": {"type": "enter", **fields}}
    assert director.site.call("POST", f"/v1{director.path}/commands", token, body).is_success
    return name


def entrant(visit, director, name, **hands):
    player = Member(visit(name, **hands))
    player.page.goto(director.path)
    player.press("Enter")
    expect(player.card("Your entry")).to_be_visible()
    return player


def running(director):
    return director.api("GET", f"{director.path}/unfinished")["games"]


@pytest.mark.parametrize(
    "hands", [{}, {"viewport": PHONE}, {"keyboard": True}], ids=["mouse", "touch", "keyboard"]
)
def test_a_whole_event_is_directed_by_clicks(visit, hands, tmp_path):
    judit, anna, bela = (Member(visit(name, **hands)) for name in ("Judit", "Anna", "Béla"))
    judit.use(judit.reach(judit.page.get_by_role("link", name="direct a tournament")))
    judit.set(name="<i>Winter</i> Cup", title="freeform", format="swiss", rounds=2, playoff=2)
    judit.set(about="Be <b>kind</b>.", invited=True)
    judit.unfold("Points and tie-breaks")
    judit.press("Add a level")
    judit.set(level="decisive", won=3, lost=0, win=2)
    judit.look("new-tournament")
    judit.press("Review the terms")
    expect(judit.dialog).to_contain_text("Decisive 3 and 0; win 2; draw 1")
    judit.look("tournament-terms")
    judit.create()
    expect(judit.page.get_by_role("heading", level=1)).to_have_text("<i>Winter</i> Cup")

    judit.press("Invite a roster")
    judit.set(roster="name,rating\nCsaba,high\n")
    judit.press("Invite them all")
    expect(judit.dialog.get_by_role("alert")).to_contain_text("Nobody was invited")
    judit.look("bad-roster")
    rows = f"name,rating\n{anna.name},5400\nCsaba,5200\nDóra,5100\nEmil,\n"
    judit.confirm("Invite them all", roster=rows)
    judit.press("Invite a player")
    judit.confirm("Invite them", player=bela.name, rating=5000)
    judit.look("invitations")
    for each in anna, bela:
        each.page.goto(judit.path)
        each.look("invited")
        each.press("Accept the invitation")
    guests = []
    for name in "Csaba", "Dóra":
        judit.press(f"Link: {name}")
        guest = visit()
        guest.page.goto(judit.dialog.get_by_label("Its link").input_value())
        judit.press("Close")
        expect(guest.page.get_by_text(f"{judit.name} invites {name} to play")).to_be_visible()
        guest.register(name).press("Accept the invitation")
        expect(judit.card("Entrants")).to_contain_text(guest.name)
        guests.append(guest.name)
        guest.page.close()
    csaba, dora = guests
    judit.manage(bela.name, "Change the rating")
    judit.confirm("Save", rating=5300)
    expect(anna.card("Entrants")).to_contain_text(f"{bela.name}Seed 2 · rated 5300")

    judit.press("Pair the next round")
    judit.unfold("Pair by hand")
    judit.press("Pair two players")
    judit.set(one=anna.name, other=dora)
    expect(
        judit.dialog.get_by_role("listitem").filter(has_text=") against ").first
    ).to_contain_text(dora)
    judit.look("pairing")
    judit.confirm("Start it", "It creates 2 games", "These invitations lapse: Emil.")
    expect(anna.card("Your entry")).to_contain_text(f"Round 1: your game against {dora}")
    anna.look("entrant")
    judit.press("Move the deadline")
    year = int(judit.view["deadline"][:4]) + 1
    judit.confirm("Move it", deadline=f"{year}-06-15")
    expect(anna.card("Your entry")).to_contain_text(str(year))
    judit.look("directing")
    judit.on_game("Award", anna.name)
    expect(judit.dialog).to_contain_text("Not begun")
    judit.set(outcome=f"{anna.name} wins")
    judit.look("award")
    judit.confirm("Award the game", level="decisive", reasons="Far ahead.")
    judit.award(bela.name)

    judit.start_round("Round 2")
    judit.manage(dora, "Withdraw")
    judit.look("withdrawing")
    judit.confirm("Withdraw them", f"Their running game is awarded to {csaba}.")
    judit.award(anna.name)
    judit.start_round("Round 3", "It creates 1 game,")
    expect(bela.card("Your entry")).to_contain_text("Round 3: your game")
    bela.press("Withdraw")
    bela.confirm("Withdraw me", f"You lose your game against {anna.name}.")
    expect(judit.card("Directing")).to_contain_text("A player has left: it needs an award.")
    judit.award(anna.name)
    expect(judit.card("Directing")).to_contain_text("The event is over.")
    judit.press("Write up")
    judit.confirm("Save", **{"write-up": "It <b>snowed</b>.\nAnna won."})
    expect(anna.card("The director's account")).to_contain_text("It <b>snowed</b>.")
    judit.look("event-over")
    places = [(row["player"], row["points"]) for row in judit.view["standings"]]
    assert places == [(anna.name, 5), (bela.name, 2), (csaba, 2), (dora, 0)]
    archive = judit.download("The archive (zip)", tmp_path)
    assert sum(name.endswith(".hexlog.jsonl") for name in ZipFile(archive).namelist()) == 6
    assert anna.download("The book (PDF)", tmp_path).read_bytes().startswith(b"%PDF")


def test_every_term_has_a_field(visit, site):
    judit, sam = Member(visit("Judit")), visit("Sam")
    judit.page.goto("/tournaments/new")
    judit.set(name="BPA", title="freeform", sides="British", scenario="Guilford", about="Ours.")
    judit.press("Add a round's scenario")
    judit.set(scenarios="Saratoga", format="swiss", rounds=3, skips=2, playoff=3)
    judit.set(stand_in=sam.name, third_place=True, round_days=30, draws_to="Side 2")
    judit.unfold("Points and tie-breaks")
    judit.set(win=4, draw=1.5, loss=-1, bye=3, skip=0.5)
    judit.press("Remove")
    judit.set(tie_breaks="wins", invited=True, private=True, unrated=5000)
    judit.press("Add an assistant")
    judit.set(assistants=sam.name, clock="answer", hours=50, holiday="7d", timeout="forfeit")
    judit.set(reminder=5, bids="sealed", step=1.5, ties=2, signed=True, witness=site.witness.url)
    judit.press("Review the terms")
    expect(judit.page.get_by_role("alert")).to_contain_text("a play-off of four or more")
    judit.set(playoff=4)
    judit.press("Review the terms")
    judit.create()
    clock = {"answer": 180_000, "reminder": 18_000, "holiday": 604_800, "timeout": "forfeit"}
    wanted = {
        "sides": ["first", "British"],
        "scenario": "Guilford",
        "scenarios": ["Saratoga"],
        "about": "Ours.",
        "format": "swiss",
        "set_rounds": 3,
        "skips": 2,
        "playoff": 4,
        "stand_in": sam.name,
        "third_place": True,
        "round_days": 30,
        "draws_to": "British",
        "open": False,
        "public": False,
        "unrated": 5000,
        "assistants": [sam.name],
        "points": {"win": 4, "draw": 1.5, "loss": -1, "bye": 3, "skip": 0.5},
        "tie_break_order": ["head-to-head", "wins"],
        "bids": {"method": "sealed", "step_halves": 3, "ties": 2},
        "clock": clock,
        "signed": True,
    }
    view = judit.view
    assert {name: view[name] for name in wanted} == wanted
    assert view["witness"]["url"] == site.witness.url

    judit.page.goto("/tournaments/new")
    judit.set(name="Mirror", title="visegrad", format="double-elimination", mirror=True)
    judit.unfold("Options and components")
    option = judit.page.locator("[name^=option-]").first
    option.select_option(index=1)
    name = option.get_attribute("name").removeprefix("option-")
    judit.press("Review the terms")
    judit.create()
    expect(judit.page.locator(".lead")).to_contain_text("Double elimination in mirror matches")
    assert judit.view["options"][name] == TITLES["visegrad"].options[name].values[1]


def test_a_refresh_keeps_what_is_typed_and_the_focus(visit):
    judit, first = directing(visit, 1)
    anna = Member(visit("Anna"))
    anna.page.goto(judit.path)
    rating = anna.page.get_by_label("Your rating")
    rating.press_sequentially("51")
    manage = judit.page.get_by_role("button", name=f"Manage: {first}")
    manage.focus()
    second = rival(judit, rating=6000)
    for each in anna, judit:
        expect(each.card("Entrants")).to_contain_text(second)
    expect(manage).to_be_focused()
    anna.page.keyboard.type("00\n")
    expect(anna.card("Entrants")).to_contain_text("rated 5100")

    judit.press("Write up")
    judit.page.keyboard.type("So far")
    third = rival(judit)
    expect(judit.page.locator("main")).to_contain_text(third)
    judit.page.keyboard.type(", so good.")
    judit.page.keyboard.press("Escape")
    expect(judit.page.get_by_role("button", name="Write up")).to_be_focused()
    judit.page.reload()
    judit.press("Write up")
    judit.confirm("Save")
    assert judit.view["write_up"] == "So far, so good."

    judit.page.context.set_offline(True)
    judit.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(judit.page.get_by_role("alert")).to_contain_text("This page may be out of date")
    judit.page.context.set_offline(False)
    expect(judit.page.get_by_role("alert")).to_have_count(0)


def test_nothing_is_sent_whose_effect_changed_since_it_was_read(visit):
    judit, first, _ = directing(visit, 2, format="round-robin")
    judit.press("Pair the next round")
    expect(judit.dialog).to_contain_text("It creates 1 game,")
    rival(judit), rival(judit)
    judit.press("Start it")
    expect(judit.dialog.get_by_role("alert")).to_contain_text("nothing was sent")
    assert judit.view["round"] == 0
    judit.confirm("Start it", "It creates 2 games")

    game = next(each for each in running(judit) if first in each["seats"].values())
    judit.on_game("Award", first)
    judit.set(outcome="A draw", reasons="Level.")
    expect(judit.dialog).to_contain_text("as a draw")
    judit.order("award", game=game["id"], winner=first, reasons="By another of the staff.")
    judit.press("Award the game")
    expect(judit.dialog.get_by_role("alert")).to_contain_text("nothing was sent")
    expect(judit.dialog.locator(".effect")).to_contain_text(f"{first} won")
    assert judit.view["standings"][0]["won"] == 1


def test_a_command_whose_answer_was_lost_is_done_once(visit):
    judit = Member(visit("Judit"))
    judit.page.goto("/tournaments/new")
    judit.set(name="Once")
    judit.press("Review the terms")
    judit.page.route("**/v1/tournaments", lambda route: (route.fetch(), route.abort()), times=1)
    judit.press("Create the tournament")
    expect(judit.dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    judit.create()
    assert len(judit.api("GET", "/tournaments?player=me")["tournaments"]) == 1


def test_the_rarer_commands_have_clicks(visit, site):
    judit, one, two, _, four = directing(
        visit, 4, format="swiss", rounds=3, skips=1, points={"big": [2, 0], "win": 1}
    )
    anna, sam = entrant(visit, judit, "Anna"), Member(visit("Sam"))
    anna.press("Prefer a side")
    anna.confirm("Save", side="second")
    anna.press("Skip a round")
    anna.confirm("Skip it", "sit out round 2", round="2")
    expect(judit.card("Entrants")).to_contain_text("prefers second · skips round 2")
    anna.press("Play a skipped round")
    anna.confirm("Play it", "paired in round 2")
    judit.manage(one, "Skip a round")
    judit.confirm("Skip it", round="3")
    judit.manage(one, "Change the AREA id")
    judit.confirm("Save", area_id="61234.01")
    expect(judit.card("Entrants")).to_contain_text("AREA id 61234.01 · skips round 3")
    judit.manage(four, "Disqualify")
    judit.confirm("Disqualify them", "cannot enter again", reasons="Twice entered.")
    judit.press(f"Manage: {four}")
    judit.look("manage")
    judit.press("Reinstate")
    judit.confirm("Reinstate them", "no longer barred")
    expect(judit.card("Entrants")).not_to_contain_text(four)

    sam.page.goto(judit.path)
    for answer in "declined", "cancelled", "accepted":
        judit.press("Invite a player")
        judit.confirm("Invite them", player=sam.name, stand_in=True)
        expect(sam.card("Enter")).to_contain_text("invites you to stand in")
        if answer == "declined":
            sam.press("Decline")
            sam.confirm("Decline it")
        elif answer == "cancelled":
            judit.press(f"Cancel: {sam.name}")
            judit.confirm("Cancel the invitation")
        else:
            sam.press("Accept the invitation")
        expect(judit.card("Invitations")).to_contain_text("No invitation is open")
    judit.press("Change the witness")
    judit.confirm("Change it", site.witness.url, reasons="The host plays.")
    expect(anna.page.get_by_text("Orders need not")).to_contain_text(site.witness.url)

    judit.start_round()
    judit.press("Pair the round again")
    judit.unfold("Pair by hand")
    judit.press("Give a bye")
    judit.press("Fill a bye with a stand-in")
    judit.set(bye=one, stand_in=sam.name)
    judit.unfold("Deadline and scenario")
    effects = f"{one} has a bye", f"{sam.name} stands in", "This voids 2 games"
    judit.confirm("Pair it again", *effects, scenario="Snow")
    assert judit.view["rounds"][0]["scenario"] == "Snow"
    judit.press("Scores and time used")
    expect(judit.dialog.get_by_role("link")).to_have_count(2)
    judit.press("Close")
    judit.on_game("Award", sam.name)
    judit.confirm("Award the game", "a loss for both", outcome="double-forfeit", reasons="Idle.")
    judit.award(two)
    judit.on_game("Classify", two)
    judit.confirm("Save", ending="conceded", level="big")
    expect(judit.card("Directing")).to_contain_text(f"{two} won: conceded, big")

    judit.start_round()
    judit.press("Earlier results")
    judit.look("earlier-results")
    judit.on_game("Amend", two)
    judit.confirm("Amend the result", "not who has been paired", outcome="draw", reasons="Wrong.")
    assert next(row for row in judit.view["standings"] if row["player"] == two)["drawn"] == 1
    judit.press("Appoint an assistant")
    judit.confirm("Appoint them", player=anna.name)
    expect(anna.card("Directing")).to_be_visible()
    expect(anna.page.get_by_role("button", name="Hand over")).to_have_count(0)
    judit.press(f"Dismiss: {anna.name}")
    judit.confirm("Dismiss them")
    expect(anna.card("Directing")).to_have_count(0)
    for game in running(judit):
        judit.order("award", game=game["id"], winner=None, reasons="Level.")
    judit.press("End early")
    judit.confirm("End it for good", "cannot be opened again", reasons="Spring came.")
    expect(anna.page.locator(".lead")).to_contain_text("over")


def test_a_signed_event_is_directed_with_the_browsers_key(visit, site, tmp_path):
    terms = {"format": "round-robin", "signed": True, "points": {"big": [2, 0], "win": 1}}
    (judit,) = directing(visit, **terms, bids="open")
    anna, bela, sam = (entrant(visit, judit, name) for name in ("Anna", "Béla", "Sam"))
    judit.start_round()
    (void,) = running(judit)
    judit.press("Pair the round again")
    judit.unfold("Pair by hand")
    judit.press("Give a bye")
    judit.set(bye=sam.name)
    judit.confirm("Pair it again", "This voids 1 game.")
    assert judit.api("GET", f"/games/{void['id']}")["result"]["reason"] == "awarded"

    (game,) = running(judit)
    for each in anna, bela:
        each.use(each.card("Your entry").get_by_role("link"))
        each.visitor.press("Take your seat")
        expect(each.log).to_contain_text(f"{each.name} sat down")
    (taken,) = (side for side, name in game["seats"].items() if name == anna.name)
    for each, order in (bela, f"bid {taken} 1"), (anna, "pass"):
        each.page.reload()
        write(each.visitor, order)
        expect(each.log).to_contain_text(f"{each.name} {order[:3]}")
    assert judit.api("GET", f"/games/{game['id']}")["seats"][taken] == bela.name
    judit.award(anna.name, level="big")
    leader = judit.view["standings"][0]
    assert (leader["player"], leader["points"]) == (anna.name, 2)

    judit.start_round()
    heir = Member(visit("Heir"))
    heir.page.goto(judit.path)
    judit.press("Hand over")
    judit.confirm("Hand it over", "the 1 running game that you judge", player=heir.name)
    expect(heir.card("Directing").get_by_role("button", name="Award")).to_be_visible()
    heir.manage(sam.name, "Disqualify")
    heir.confirm("Disqualify them", "Their running game is awarded to", reasons="Absent.")
    expect(heir.card("Directing")).to_contain_text("The event is over")
    verdict = hexlog("verify", heir.download("The archive (zip)", tmp_path))
    assert verdict.returncode == 0, verdict.stdout


def test_the_host_cannot_choose_what_a_director_signs(visit):
    judit, first, *_, fourth = directing(visit, 4, signed=True)
    judit.start_round()
    (other,) = (each for each in running(judit) if first not in each["seats"].values())

    def misdirect(route):
        answer = route.fetch().json()
        award = {"type": "award", "winner": "first", "reasons": "Forged."}
        route.fulfill(json=answer | {"to_sign": [{"game": other["id"], "command": award}]})

    judit.page.route("**/commands", misdirect, times=1)
    judit.manage(first, "Withdraw")
    judit.press("Withdraw them")
    expect(judit.page.get_by_role("alert")).to_contain_text("so nothing was signed")
    judit.press("Close")
    assert len(running(judit)) == 2
    expect(judit.card("Directing")).to_contain_text("it needs an award")
    judit.award(fourth)
    assert [each["id"] for each in running(judit)] == [other["id"]]


def test_an_old_book_says_that_it_is_old(visit, tmp_path):
    judit, *_ = directing(visit, 2)
    reader = Member(visit())
    reader.page.goto(judit.path)
    said = reader.card("Downloads").get_by_role("status")
    assert "outdated" not in reader.download("The book (PDF)", tmp_path).name
    expect(said).to_have_text("This book shows the event so far. It is not over.")
    judit.start_round()
    refusal = {"status": 429, "code": "too-many-books", "detail": "Too many."}
    reader.page.route("**/book.pdf?seq=*", lambda route: route.fulfill(status=429, json=refusal))
    assert "outdated" in reader.download("The book (PDF)", tmp_path).name
    expect(said).to_contain_text(
        "This book is old: the event has gone on since. It was made before"
    )


def test_a_private_invitation_tells_of_the_event_until_it_is_used(visit):
    (judit,) = directing(visit, public=False, about="No draws.")
    judit.press("Invite a roster")
    file = {"name": "r.csv", "mimeType": "text/csv", "buffer": b"name\nGuest\n"}
    judit.dialog.get_by_label("A CSV file").set_input_files(file)
    judit.confirm("Invite them all")
    judit.press("Link: Guest")
    link, guest, late = judit.dialog.get_by_label("Its link").input_value(), visit(), visit("Late")
    guest.page.goto(link)
    expect(guest.page.locator("main")).to_contain_text(f"directed by {judit.name}No draws.")
    guest.look("private-invitation")
    guest.register("Guest").press("Accept the invitation")
    expect(guest.page.get_by_text("are for its staff")).to_be_visible()
    late.page.goto(link)
    expect(late.page.get_by_role("alert")).to_contain_text("This invitation has been used")
