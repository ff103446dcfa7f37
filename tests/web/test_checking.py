"""The page against a host that tells it lies."""

import copy
import json

import pytest
from playwright.sync_api import expect

from engine.record.chain import GENESIS, entry_digest, next_hash
from service.hosting.folder import DataFolder
from tests.service.processes import hexlog
from tests.web.test_signing import propose, roll, start, write


def tell(player, entries, rechain=True):
    """From now on this is the log that the page is given."""
    previous = GENESIS
    for seq, entry in enumerate(entries if rechain else (), 1):
        previous = next_hash(previous, entry_digest(entry["body"], None, None))
        entry.update(seq=seq, hash=previous)

    def events(route):
        after = int(route.request.url.partition("after=")[2].partition("&")[0])
        route.fulfill(json={"seq": len(entries), "entries": entries[after:]})

    player.page.unroute("**/events?*")
    player.page.route("**/events?*", events)


def last(entries, kind):
    return [each["body"] for each in entries if each["body"]["kind"] == kind][-1]


@pytest.mark.long
def test_an_order_that_the_player_never_sent_is_shown(visit):
    anna, bela = visit("Anna"), visit("Béla")
    start(anna, bela)
    roll(anna, "morale")
    expect(anna.warnings).to_have_text("")
    after, note = anna.api("GET", anna.game)["seq"], {"type": "note", "text": "<b>I give up</b>"}
    anna.api("POST", f"{anna.game}/commands", {"after": after, "commands": [note]})
    anna.page.reload()
    expect(anna.warnings).to_contain_text("unsigned, and not sent from this browser")
    expect(anna.warnings.get_by_role("listitem")).to_contain_text(note["text"])
    anna.look("forged")
    anna.unfold("Disputes and audit")
    anna.page.get_by_label("What is wrong").fill("I never sent that.")
    anna.press("Raise a dispute")
    expect(anna.page.locator(".desk")).to_contain_text("only the host's word")
    anna.unfold("What the host could have done")
    anna.look("authorship")
    anna.press("I have seen this")
    anna.page.reload()
    expect(anna.play).to_be_visible()
    expect(anna.warnings).to_have_text("")


@pytest.mark.long
def test_a_rewritten_log_stops_the_page(visit, site, tmp_path):
    anna, bela = visit("Anna"), visit("Béla")
    start(anna, bela, signed=True, witness=site.witness.url)
    roll(anna, "morale")
    true = anna.api("GET", f"{anna.game}/events")["entries"]
    command = last(true, "command")
    unsigned = {name: value for name, value in command.items() if name != "signed"}
    swap = {"kind": "fact", "fact": {"type": "key-set", "player": anna.name, "key": "11" * 32}}
    lies = {
        "does not follow": lambda log: last(log, "roll").update(value=7),
        "is gone, though the service signed": lambda log: log.pop(),
        "a signature that is not": lambda log: last(log, "command")["command"].update(dice="1d6"),
        "lacks its signature": lambda log: log.append({"body": unsigned}),
        "out of turn": lambda log: log.append({"body": command}),
        "a key that no order named": lambda log: log.append({"body": swap}),
        "that the witness did not give": lambda log: last(log, "share").update(n=2),
        "a roll without the witness": lambda log: last(log, "share").update(kind="other"),
    }
    for words, lie in lies.items():
        lie(log := copy.deepcopy(true))
        tell(anna, log, rechain=words != "does not follow")
        anna.page.reload()
        expect(anna.warnings.get_by_role("alert")).to_contain_text(words)

    tell(anna, true)
    anna.page.reload()
    expect(anna.play).to_be_visible()
    expect(anna.warnings.get_by_role("alert")).to_have_count(0)
    last(log := copy.deepcopy(true), "roll").update(value=7)
    tell(anna, log)
    anna.glance()
    expect(anna.warnings.get_by_role("alert")).to_contain_text("is not what the service signed for")
    anna.look("stopped")
    receipt = json.loads(anna.download(f"Save receipt {len(true)}", tmp_path).read_text())
    assert receipt["hash"] == true[-1]["hash"]
    assert receipt["signature"] in anna.download("Save the record", tmp_path).read_text()
    write(anna, "pass")
    expect(anna.page.get_by_text("This page has stopped")).to_be_visible()
    assert anna.api("GET", anna.game)["seq"] == len(true)


@pytest.mark.long
def test_a_signature_covers_no_other_order_and_no_ruling_skips_a_player(visit):
    anna, bela = visit("Anna"), visit("Béla")
    start(anna, bela, signed=True)
    roll(anna, "morale")
    bela.glance()
    expect(bela.log).to_contain_text("morale")
    propose(bela, "award", winner="second")
    expect(anna.page.get_by_text("A ruling is proposed")).to_be_visible()
    true = anna.api("GET", f"{anna.game}/events")["entries"]

    tell(anna, [*copy.deepcopy(true), {"body": {"kind": "fact", "fact": {"type": "ruled"}}}])
    anna.page.reload()
    expect(anna.warnings.get_by_role("alert")).to_contain_text("neither the judge's nor yours")

    log = copy.deepcopy(true)
    cut = next(each for each in log[1:] if "signed" in each["body"])
    cut["body"]["signed"]["sent"] = sent = cut["body"]["command"]
    cut["body"]["command"] = sent | {"dice": "1d6"}
    anna.page.evaluate("id => localStorage.removeItem(id)", kept(anna))
    tell(anna, log[: cut["seq"]])
    anna.page.reload()
    expect(anna.warnings).to_contain_text("Logged otherwise than you signed it")


def kept(player):
    return f"hexlog-kept-{player.game.rpartition('/')[2]}-{player.name}"


@pytest.mark.long
def test_a_join_is_held_against_what_was_shown_and_sent(visit, site):
    anna, bela = visit("Anna"), visit("Béla")
    anna.new_game("freeform", "player", bela, witness=site.witness.url)
    other = {"json": {"key": "11" * 32}, "headers": {"Access-Control-Allow-Origin": "*"}}
    bela.page.route("**/v1/key", lambda route: route.fulfill(**other))
    bela.page.goto(anna.game)
    bela.press("Take your seat")
    expect(bela.page.get_by_text("has another key than the host names")).to_have_count(2)
    assert anna.api("GET", anna.game)["status"] == "open"
    bela.page.unroute("**/v1/key")

    def swap_the_key(route):
        swapped = route.request.post_data_json | {"key": anna.api("GET", "/me")["key"]}
        route.continue_(post_data=json.dumps(swapped))

    bela.page.route("**/join", swap_the_key)
    bela.press("Take your seat")
    expect(bela.warnings).to_contain_text("another key for you than this browser sent")


@pytest.mark.long
def test_a_restore_and_its_gap_stop_the_page_until_they_are_accepted(visit, serve, tmp_path):
    key = DataFolder(tmp_path / "data").signer().key
    witness = serve("--workers", "0", data=tmp_path / "witness", HEXLOG_WITNESS_FOR=key)
    host = serve(HEXLOG_WITNESSES=witness.url)
    host.witness = witness
    anna, bela = visit("Anna", at=host), visit("Béla", at=host)
    start(anna, bela, signed=True, witness=witness.url)
    assert hexlog("backup", tmp_path / "backup", "--data", host.data).returncode == 0
    roll(anna, "morale")
    host.stop()
    assert hexlog("restore", tmp_path / "backup", "--data", tmp_path / "new").returncode == 0
    port = host.url.rpartition(":")[2]
    serve("--port", port, data=tmp_path / "new", HEXLOG_WITNESSES=witness.url)

    expect(anna.warnings).to_contain_text("The game was put back")
    anna.look("restored")
    anna.press("Take your seat")
    expect(anna.page.get_by_text("This page has stopped")).to_be_visible()
    anna.press("Accept and play on")
    expect(anna.warnings.get_by_role("alert")).to_have_count(0)
    with anna.page.expect_navigation():
        anna.press("Take your seat")
    bela.api("POST", f"{anna.game}/join", {"side": "second", "seed": "x"})
    anna.wants("Your turn")
    roll(anna, "weather")
    expect(anna.warnings).to_contain_text("the log lacks 1 share")
    anna.press("Accept and play on")
    roll(anna, "supply")
    anna.unfold("Downloads")
    expect(anna.page.get_by_text("from before a restore")).to_be_visible()
