import json
import time

import pytest
from standardwebhooks import Webhook

from engine.table.core.time_used import stamp
from service.games import writer
from service.games.repository import GameRepository
from service.store import keys
from service.store.worker import work_off
from tests.engine.table.live.test_submission import SET_UP
from tests.service.club import SIGNER, game_id, problem
from tests.service.receivers import text_of
from workers import notify
from workers.rebuild import rebuild

ANNA, BELA = "anna@example.org", "bela@example.org"
DAY = 86_400


@pytest.fixture
def club(club, post_office, hook, monkeypatch, tmp_path):
    """anna and bela have confirmed addresses, and workers have the key."""
    (tmp_path / "signing.key").write_text(bytes(range(32)).hex())
    settings = {"HEXLOG_WEBHOOK_HOSTS": hook.host, "HEXLOG_DATA": str(tmp_path)}
    for name, value in (post_office.environment | settings).items():
        monkeypatch.setenv(name, value)
    club.restart(SIGNER)
    for player, address in ("anna", ANNA), ("bela", BELA):
        club.call("PUT", player, "/v1/me/email", {"email": address})
        work_off(club.store)
        club.post(player, "/v1/me/email/confirmation", {"code": post_office.code_for(address)})
    post_office.mail.clear()
    return club


@pytest.fixture
def later(club, monkeypatch):
    """Moves the service's time on by some days, and runs what has fallen due."""
    start = time.time()

    def skip(days):
        monkeypatch.setattr(time, "time", lambda: start + days * DAY)
        monkeypatch.setattr(writer, "now", lambda: stamp(int(time.time())))
        work(club)

    return skip


def work(club):
    club.store.work.sweep()
    work_off(club.store)


def deliveries(club, path, player="judit"):
    return club.get(player, f"{path}/deliveries").json["deliveries"]


def test_an_address_gets_nothing_until_it_is_confirmed(club, post_office):
    assert club.call("PUT", "bela", "/v1/me/email", {"email": "new@example.org"}).status_code == 202
    assert problem(club.post("bela", "/v1/me/email/confirmation", {"code": "é"})) == (
        422,
        "bad-code",
    )
    club.start()
    work(club)
    assert [m["Subject"][:7] for m in post_office.to("new@example.org")] == ["Confirm"]
    assert post_office.to(BELA, "A seat is kept for you")


def test_bad_addresses_and_floods_of_confirmations_are_refused(club):
    def ask(address):
        return club.call("PUT", "sam", "/v1/me/email", {"email": address})

    assert problem(ask("sam@example.org\r\nBcc: x@example.org")) == (422, "bad-email")
    assert [ask("sam@example.org").status_code for _ in range(6)] == [202] * 5 + [429]


def test_one_mail_for_a_hand_over_says_all_that_is_needed(club, post_office):
    path = club.start(clock={"answer": "3d"})
    for line in (SET_UP + "note <b>Dzień dobry</b>\ncyber 5").strip().splitlines():
        assert club.order("anna", path, line).status_code == 200
    work(club)
    work(club)
    (mail,) = post_office.to(BELA, "Your move")
    text, game = text_of(mail), club.get("bela", path).json
    link = "8000" + path.removeprefix("/v1")
    for part in "Seal your Cyberwar Level", "RU-25", "Kaliningrad", link, "Deadline: ":
        assert part in text
    assert game["time"]["allies"]["deadline"][:10] in text
    (receipt,) = mail.iter_attachments()
    held = json.loads(receipt.get_content())
    assert (
        club.get("bela", f"{path}/events").json["entries"][held["seq"] - 1]["hash"] == held["hash"]
    )
    assert ANNA not in club.get("judit", f"{path}/record").text


def test_a_failed_mail_is_tried_again_and_each_attempt_is_kept(club, post_office, later):
    post_office.answers["DATA"] = f"451 Not now, {BELA}"
    path = club.create().headers["Location"]
    work(club)
    work(club)
    assert [each["delivered"] for each in deliveries(club, path)] == [False]
    post_office.answers.clear()
    later(0.001)
    failed, sent = deliveries(club, path)
    assert (sent["delivered"], sent["player"], sent["notice"]) == (True, "bela", failed["notice"])
    assert "451" in failed["detail"] and BELA not in failed["detail"]
    assert deliveries(club, path, "anna") == []
    assert problem(club.get("sam", f"{path}/deliveries")) == (403, "private-game")


def test_a_notice_with_nowhere_to_go_is_recorded_without_a_job(club):
    path = club.create(seats={"russia": "anna", "allies": "sam"}).headers["Location"]
    assert (club.store.work.backlog(), club.store.redis.zcard(keys.DUE)) == (0, 0)
    (kept,) = deliveries(club, path)
    assert (kept["player"], kept["channel"], kept["delivered"]) == ("sam", None, False)


def test_so_is_one_whose_address_was_removed_before_its_job_ran(club, post_office):
    path = club.create().headers["Location"]
    club.store.contacts.change("bela", email=None)
    work(club)
    assert [(each["channel"], each["delivered"]) for each in deliveries(club, path)] == [
        (None, False)
    ]
    assert post_office.mail == []


@pytest.mark.parametrize("snapshot_first", [True, False])
def test_a_late_notice_tells_of_the_hand_over_whatever_the_snapshot(
    club, post_office, monkeypatch, snapshot_first
):
    path = club.start()
    work(club)
    if snapshot_first:
        rebuild(club.service, game_id(path))
        monkeypatch.setattr(
            GameRepository, "fold", lambda *_: pytest.fail("it replayed the whole log")
        )
    club.order("anna", path, SET_UP + "cyber 5")
    handed_over = club.seq(path)
    club.order("anna", path, "note An afterthought.")
    if not snapshot_first:
        rebuild(club.service, game_id(path))
    work(club)
    (mail,) = post_office.to(BELA, "Your move")
    assert "afterthought" not in text_of(mail)
    assert deliveries(club, path, "bela")[-2]["seq"] == handed_over


def test_tries_end_and_the_inbox_is_right_without_any_notice(club, post_office, later):
    post_office.answers["DATA"] = f"451 Not now, {BELA}"
    path = club.create().headers["Location"]
    for day in range(notify.TRIES + 2):
        later(day)
    assert len(deliveries(club, path)) == notify.TRIES
    assert club.store.redis.zcard(keys.DUE) == 0
    assert len(club.get("bela", "/v1/games?waiting=me").json["games"]) == 1


def test_a_webhook_is_signed_and_does_not_repeat_a_mail_that_went(club, post_office, hook):
    url = f"http://{hook.host}/turns"
    secret = club.call("PUT", "bela", "/v1/me/webhook", {"url": url}).json["secret"]
    hook.status = 307
    path = club.create().headers["Location"]
    work(club)
    assert [call[0] for call in hook.calls] == ["/turns"]
    hook.status = 204
    club.store.redis.zadd(keys.DUE, dict.fromkeys(club.store.redis.zrange(keys.DUE, 0, -1), 0))
    work(club)
    _, headers, body = hook.calls[1]
    assert Webhook(secret).verify(body, headers)["data"]["player"] == "bela"
    assert [(each["channel"], each["delivered"]) for each in deliveries(club, path)] == [
        ("mail", True),
        ("webhook", False),
        ("webhook", True),
    ]


def test_only_hosts_on_the_list_are_called(club, hook, monkeypatch):
    def set_hook(url):
        return club.call("PUT", "bela", "/v1/me/webhook", {"url": url})

    port = hook.host.partition(":")[2]
    assert problem(set_hook(f"http://localhost:{port}/")) == (422, "webhook-not-allowed")
    assert problem(set_hook(f"http://user@{hook.host}/")) == (422, "bad-webhook")
    assert set_hook(f"http://{hook.host}/").status_code == 200
    monkeypatch.delenv("HEXLOG_WEBHOOK_HOSTS")
    path = club.create().headers["Location"]
    work(club)
    assert hook.calls == [] and "not allowed" in deliveries(club, path)[-1]["detail"]
    club.restart()
    assert problem(set_hook(f"http://{hook.host}/")) == (422, "webhook-not-allowed")


def time_outs(club, path):
    entries = club.get("anna", f"{path}/events").json["entries"]
    return [entry for entry in entries if entry["body"].get("via") == "clock"]


def test_a_reminder_then_one_time_out_then_a_claim(club, post_office, later):
    path = club.start(clock={"answer": "3d", "reminder": "1d"})
    later(1.9)
    assert not post_office.to(ANNA, "Your time")
    later(2.1)
    club.order("anna", path, "deploy RU-25 in 1318")
    later(2.2)
    assert len(post_office.to(ANNA, "Your time is running out")) == 1
    assert time_outs(club, path) == []
    later(3.1)
    later(4)
    assert len(time_outs(club, path)) == 1
    assert post_office.to(BELA, "Your opponent is out of time")
    assert club.order("bela", path, "claim").status_code == 200
    assert club.get("anna", path).json["result"]["winner"] == "allies"


def test_a_late_move_cannot_slip_in_before_the_worker(club, monkeypatch):
    path = club.start(clock={"bank": "1h", "timeout": "forfeit"})
    monkeypatch.setattr(writer, "now", lambda: stamp(int(time.time()) + 3700))
    assert problem(club.order("anna", path, "deploy RU-25 in 1318")) == (409, "stale")
    assert club.get("anna", path).json["result"]["reason"] == "timeout"
    assert len(time_outs(club, path)) == 1


def inbox(club, player):
    return [game["id"] for game in club.get(player, "/v1/games?waiting=me").json["games"]]


def test_news_starts_from_what_the_player_has_been_shown(club, post_office):
    path = club.start(title="freeform")
    for country in "Libya", "Egypt":
        work(club)
        club.order("anna", path, f'move "I take {country}"')
        club.order("bela", path, "roll d6 for luck")
        club.order("anna", path, "pass")
        work(club)
        club.order("bela", path, 'move "I hold Chad"\npass')
    first, second = map(text_of, post_office.to(BELA, "Your move"))
    assert "Libya" in first and "Egypt" in second
    assert "Libya" not in second and "Chad" not in second
    club.order("anna", path, 'move "I take Sudan"')
    club.call("PUT", "bela", f"{path}/seen", {"seq": (seq := club.seq(path))})
    assert club.call("PUT", "bela", f"{path}/seen", {"seq": 1}).json == {"seq": seq}
    club.order("anna", path, "pass")
    work(club)
    assert "Sudan" not in text_of(post_office.to(BELA, "Your move")[-1])


@pytest.mark.parametrize(
    "order, subject",
    [("note Is that legal?", "A note"), ("seal bid 5 points", "An order was sealed")],
)
def test_a_note_or_a_sealed_order_is_mailed_and_waits_in_the_inbox(
    club, post_office, order, subject
):
    path = club.start(title="freeform")
    for answer in "seen", "note Yes.":
        club.order("anna", path, order.replace("bid", f"bid{len(answer)}"))
        work(club)
        assert inbox(club, "bela") == [game_id(path)]
        assert "5 points" not in text_of(post_office.to(BELA, subject)[-1])
        if answer == "seen":
            club.call("PUT", "bela", f"{path}/seen", {"seq": club.seq(path)})
        else:
            club.order("bela", path, answer)
        assert inbox(club, "bela") == []


def test_a_flood_of_notes_delays_no_hand_over_and_ends_in_one_mail(
    club, post_office, later, monkeypatch
):
    monkeypatch.setattr(writer, "TALK_AN_HOUR", 2)
    later(0)
    path = club.start(title="freeform")
    for n in range(6):
        club.order("anna", path, f"note Question {n}?")
    club.order("anna", path, "note Question 6?\npass")
    club.order("anna", path, "note Question 7?")
    work(club)
    assert [len(post_office.to(BELA, each)) for each in ("A note", "Your move")] == [2, 1]
    later(0.05)
    [_, _, last] = post_office.to(BELA, "A note")
    assert all(f"Question {n}?" in text_of(last) for n in range(8))
