"""Keys, signed orders and the witness, as a player meets them."""

import json
from math import inf
from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from engine.record.entries import Entry
from engine.record.file import read_record
from engine.record.signatures import Signer, fingerprint
from engine.table.game import Game
from engine.table.live.actions import bot_player
from engine.table.order_text import write_order
from engine.titles import TITLES
from service.hosting.folder import DataFolder
from tests.service.processes import hexlog
from tests.web.test_playing import order


def start(anna, bela, title="freeform", **terms):
    anna.new_game(title, "player", bela, **terms)
    bela.page.goto(anna.game)
    bela.press("Take your seat")
    expect(bela.log).to_contain_text(f"{bela.name} sat down")
    anna.glance()
    expect(anna.log).to_contain_text(f"{bela.name} sat down")


def write(player, orders):
    player.unfold("Orders as text")
    player.page.get_by_label("One order to a line").fill(orders)
    player.press("Send")


def roll(player, purpose):
    player.page.get_by_label("What for").fill(purpose)
    player.press("Roll")
    expect(player.log).to_contain_text(f"rolled 2d6 for “{purpose}”")


def bodies(player, kind):
    entries = player.api("GET", f"{player.game}/events")["entries"]
    return [each["body"] for each in entries if each.get("body", {}).get("kind") == kind]


def signed_orders(player):
    return ["signed" in body for body in bodies(player, "command") if "via" not in body]


def assert_sound_and_signed(player, folder):
    player.unfold("Downloads")
    record, receipt = (player.download(name, folder) for name in ("Record", "My last receipt"))
    verdict = json.loads(hexlog("verify", record, "--receipt", receipt, "--json").stdout)
    assert verdict["verdict"] == "sound", verdict
    assert all(signed_orders(player))
    assert len(bodies(player, "share")) > 1
    expect(player.warnings.get_by_role("listitem")).to_have_count(0)
    expect(player.warnings.get_by_role("alert")).to_have_count(0)


def propose(player, ruling, /, press="Propose", **fields):
    player.unfold("Disputes and audit")
    player.page.locator("[name=type]").select_option(ruling)
    for name, value in fields.items():
        control = player.page.locator(f"#disputes [name={name}]")
        control.fill(value) if name == "player" else control.select_option(value)
    player.page.get_by_label("Reasons").fill('It is "needed".\n# Truly.')
    player.press(press)


def test_freeform_is_played_to_its_end_signed_and_witnessed(visit, site, tmp_path):
    anna, bela = visit("Anna"), visit("Béla")
    anna.new_game("freeform", "link", signed=True, witness=site.witness.url)
    bela.page.goto(anna.page.get_by_label("Send this link").input_value())
    witness_key = site.witness.call("GET", "/v1/key").json()["fingerprint"]
    expect(bela.page.get_by_text("It gives the same key itself")).to_contain_text(witness_key)
    expect(bela.page.locator("main")).to_contain_text(" ".join(anna.api("GET", anna.game)["trust"]))
    bela.look("signed-invitation")
    bela.press("Take the seat")
    anna.wants("Your turn")

    sent = []

    def lose_the_first_answer(route):
        sent.append((route.request.post_data, route.request.headers["idempotency-key"]))
        answer = route.fetch()
        route.fulfill(response=answer) if sent[1:] else route.abort()

    anna.page.route("**/commands", lose_the_first_answer, times=2)
    anna.page.get_by_label("What for").fill("Łódź \u2028 🎲")
    anna.press("Roll")
    expect(anna.page.get_by_role("alert")).to_contain_text("cannot be reached")
    anna.press("Roll")
    expect(anna.page.get_by_label("What for")).to_have_value("")
    assert sent[0] == sent[1]

    anna.unfold("Write a note")
    anna.page.get_by_label("For the record").fill("A feint.")
    anna.page.get_by_label("Its number").fill("1")
    anna.page.get_by_label("until the game ends").check()
    anna.press("Add the note")
    expect(anna.page.get_by_label("For the record")).to_have_value("")
    anna.look("note")
    noted = anna.api("GET", f"{anna.game}/events")["entries"][-1]["body"]["command"]
    assert noted == {"type": "note", "text": "A feint.", "turn": 1, "secret": True}
    write(anna, 'note "Fine."\n\nreveal dawn')
    expect(anna.page.get_by_role("alert")).to_contain_text("Line 3")
    write(anna, 'seal dawn "Hold"\ncup events with Rain, Sun\ndraw 1 from events secretly\npass')
    bela.wants("Your turn")
    roll(bela, "morale")
    bela.unfold("Keys and witness")
    expect(bela.page.locator(".desk")).to_contain_text(fingerprint(anna.api("GET", "/me")["key"]))
    bela.look("keys")
    write(bela, "propose draw")
    expect(anna.play.get_by_role("button", name="Agree")).to_be_visible()
    write(anna, "agree")
    anna.wants("draw")
    assert_sound_and_signed(anna, tmp_path)
    anna.page.get_by_label("The moment in view").fill("4")
    anna.press("Explain")
    expect(anna.dialog).to_contain_text(fingerprint(anna.api("GET", "/me")["key"]))


class Adviser:
    """The title's bot, which follows the log as one player can read it."""

    def __init__(self, player, side):
        answer = player.site.call("GET", f"/v1{player.game}/record", player.token)
        record = read_record(answer.content)
        title = TITLES[record.entries[0].body["title"]]
        self.game = Game.replay(title, title.board(record.components), record.entries, [side])
        self.player, self.side, self.rng = player, side, Random(1)

    def catch_up(self):
        news = self.player.api("GET", f"{self.player.game}/events?after={self.game.table.seq}")
        self.game.extend(msgspec.convert(news["entries"], list[Entry]))
        return self.game

    def type_in(self, resign):
        game, page = self.catch_up(), self.player.page
        order = write_order(game.title, bot_player(game, self.side, self.rng))
        self.player.glance()
        page.wait_for_function(SHOWS, arg=f"entry {game.table.seq}")
        page.evaluate(TYPE_AND_SEND, "resign" if resign else order)
        page.wait_for_function(ANSWERED)
        assert page.locator("[role=alert]").all_inner_texts() == [], order


SHOWS = "words => document.querySelector('.caption a').textContent === words"
#: One call, where filling and pressing would take several for each of a game's many orders.
TYPE_AND_SEND = """orders => {
    const box = document.querySelector('[name=orders]');
    box.value = orders;
    box.form.requestSubmit(box.form.querySelector('[value=Send]'));
}"""
ANSWERED = "() => !document.querySelector('[aria-busy=true]')"


@pytest.mark.long
@pytest.mark.parametrize(
    ("title", "shares"),
    [
        ("visegrad", 1),
        ("beartrap", 1),
        *(pytest.param(each, inf, marks=pytest.mark.long) for each in TITLES),
    ],
)
def test_a_title_is_played_to_its_end_signed_and_witnessed(visit, site, title, shares, tmp_path):
    """A player resigns once the witness has given that many shares."""
    anna, bela = visit("Anna"), visit("Béla")
    start(anna, bela, title, signed=True, witness=site.witness.url)
    seats = anna.api("GET", anna.game)["seats"]
    advisers = {s: Adviser(anna if name == anna.name else bela, s) for s, name in seats.items()}
    last = advisers[min(advisers)]
    while not (game := last.catch_up()).table.result:
        last = advisers[game.waiting_for[0]]
        last.type_in(resign=game.table.witnessing.n >= shares)
    for each in anna, bela:
        each.page.reload()
        expect(each.play).to_be_visible()
        expect(each.warnings.locator(".problem")).to_have_count(0)
    assert_sound_and_signed(last.player, tmp_path)
    last.player.look(f"signed-{title}")


@pytest.mark.long
def test_token_and_key_move_together_and_a_lost_key_is_replaced(visit, tmp_path):
    anna, bela, phone = visit("Anna"), visit("Béla"), visit()
    anna.page.locator("[name=title]").select_option("freeform")
    anna.look("signed-form")
    saved = anna.download("Save my token", tmp_path)
    token, line = saved.read_text().splitlines()
    seed, key = line.removeprefix("hexlog-key:"), anna.api("GET", "/me")["key"]
    assert (token, Signer(bytes.fromhex(seed)).key) == (anna.token, key)
    start(anna, bela, signed=True)
    phone.page.on(
        "request", lambda r: seed in f"{r.headers}{r.post_data}" and phone.faults.append(r)
    )

    def sign_in(pasted):
        phone.page.goto(anna.game)
        phone.page.get_by_label("Your token").fill(pasted)
        phone.press("Sign in")

    def sign_out():
        phone.press(anna.name)
        phone.press("Sign out")
        expect(phone.page.get_by_label("Your name")).to_be_visible()

    sign_in(saved.read_text())
    roll(phone, "pasted")
    expect(anna.warnings).to_contain_text("Signed with your key, but not sent from this browser")
    sign_out()

    sign_in(token)
    expect(phone.warnings).to_contain_text("does not hold your key")
    phone.look("no-key")
    assert anna.api("GET", "/me")["key"] == key
    phone.page.get_by_label("Your saved token file").set_input_files(saved)
    phone.press("Load my key")
    expect(phone.page.get_by_text("does not hold your key")).to_have_count(0)
    roll(phone, "loaded")
    sign_out()

    sign_in(token)
    with phone.page.expect_navigation():
        phone.press("Make a new key")
    propose(phone, "replace-key", player=anna.name.lower())
    new = fingerprint(anna.api("GET", "/me")["key"])
    expect(bela.page.get_by_text("A ruling is proposed")).to_contain_text(new)
    bela.press("Agree to it")
    anna.glance()
    expect(anna.warnings).to_contain_text("a ruling replaced your key")
    phone.glance()
    expect(phone.page.get_by_text("does not hold your key")).to_have_count(0)
    roll(phone, "replaced")


@pytest.mark.long
def test_a_judge_replaces_a_lost_key_on_its_owners_word(visit):
    anna, bela, judit = visit("Anna"), visit("Béla"), visit("Judit")
    start(anna, bela, signed=True, judge=judit.name)
    anna.page.evaluate("name => localStorage.removeItem(`hexlog-keys-${name}`)", anna.name)
    anna.page.reload()
    with anna.page.expect_navigation():
        anna.press("Make a new key")
    judit.page.goto(anna.game)
    propose(judit, "replace-key", "Rule", player=anna.name)
    expect(judit.page.get_by_label("Reasons")).to_have_value("")
    assert fingerprint(anna.api("GET", "/me")["key"]) in judit.questions[-1]
    anna.glance()
    expect(anna.page.get_by_text("does not hold your key")).to_have_count(0)
    roll(anna, "morale")
    assert signed_orders(anna) == [True, True]


@pytest.mark.long
def test_a_signed_tournament_shows_its_terms_and_a_withdrawal_is_signed(visit, site):
    judit, anna, bela = visit("Judit"), visit("Anna"), visit("Béla")
    terms = {"name": "Sealed cup", "title": "freeform", "format": "elimination"}
    made = judit.api("POST", "/tournaments", terms | {"signed": True, "witness": site.witness.url})
    path = f"/tournaments/{made['id']}"
    for each in anna, bela:
        each.api("POST", f"{path}/commands", {"command": {"type": "enter"}})
    judit.api("POST", f"{path}/commands", {"command": {"type": "start-round"}})
    [game] = judit.api("GET", f"{path}/unfinished")["games"]
    for each in anna, bela:
        each.page.goto(f"/games/{game['id']}")
        each.press("Take your seat")
        expect(each.log).to_contain_text(f"{each.name} sat down")
    anna.page.goto(path)
    expect(anna.page.get_by_text("must be signed")).to_contain_text(
        fingerprint(made["witness"]["key"])
    )
    anna.look("signed-tournament")
    anna.press("Withdraw")
    anna.press("Withdraw me")
    expect(bela.log).to_contain_text("resigned")
    assert signed_orders(bela) == [True]


@pytest.mark.long
def test_plain_http_cannot_sign_and_plays_unsigned(visit):
    anna, bela = visit("Anna", secure=False), visit("Béla")
    expect(anna.page.get_by_text("This browser cannot sign")).to_be_visible()
    anna.page.locator("[name=against]").select_option("link")
    anna.page.get_by_label("Every order must be signed").check()
    anna.press("Start the game")
    expect(anna.page.get_by_role("alert")).to_contain_text("A signed game needs")
    anna.look("plain-http")
    start(anna, bela)
    roll(anna, "morale")
    order(anna, "Pass")
    bela.wants("Your turn")
    roll(bela, "weather")
    assert signed_orders(bela) == [False, False, True]
    expect(anna.warnings).to_have_text("")

    other = visit(secure=False)
    other.page.goto(bela.game)
    other.page.get_by_label("Your token").fill(bela.token)
    other.press("Sign in")
    other.press("Send my orders unsigned")
    roll(other, "supply")


@pytest.mark.long
def test_a_roll_waits_for_the_witness_and_the_judge_does_without(visit, serve, tmp_path):
    key = DataFolder(tmp_path / "data").signer().key
    witness = serve("--workers", "0", data=tmp_path / "witness", HEXLOG_WITNESS_FOR=key)
    host = serve(HEXLOG_WITNESSES=witness.url)
    host.witness = witness
    anna, bela, judit = (visit(name, at=host) for name in ("Anna", "Béla", "Judit"))
    start(anna, bela, signed=True, witness=witness.url, judge=judit.name)
    roll(anna, "morale")
    witness.stop()
    write(anna, "roll 2d6 for weather\npass")
    expect(anna.page.get_by_text("A roll waits for the witness. The order")).to_be_visible()
    expect(anna.page.get_by_label("One order to a line")).to_have_value("pass\n")
    anna.look("pending")

    judit.page.goto(anna.game)
    unlogged = {
        "json": {"n": 2, "share": "00" * 64},
        "headers": {"Access-Control-Allow-Origin": "*"},
    }
    judit.page.route("**/v1/witness/**", lambda route: route.fulfill(**unlogged), times=1)
    judit.agrees = False
    propose(judit, "set-witness", "Rule", witness="none")
    expect(judit.page.get_by_role("alert")).to_contain_text("share 2, which the log lacks")
    judit.agrees = True
    judit.press("Rule")
    expect(anna.log).to_contain_text("rolled 2d6 for “weather”")
    assert "does not answer" in judit.questions[-1]
    anna.press("Send")
    bela.wants("Your turn")
    expect(bela.warnings.locator(".problem")).to_have_count(0)
