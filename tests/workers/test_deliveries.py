"""What comes of each answer from a mail server or a webhook, and what a notice may not tell."""

import json
import re
from random import Random

import pytest
from standardwebhooks import Webhook

from engine.record.canon import plain
from engine.table.live.actions import bot_player
from reports.mail import maps
from reports.png import png
from reports.svg import page_svg
from service.errors import CannotHost
from service.notices import mail, webhook
from service.notices.attempts import notice_id
from service.settings import Settings
from service.store import keys
from service.store.work import Due
from tests.service.club import game_id, of_type
from tests.service.cup import Cup
from tests.service.receivers import SlowServer, html_of, pictures_of, text_of
from tests.workers import test_notices
from tests.workers.test_notices import ANNA, BELA, deliveries, work
from workers import notify

club, later = test_notices.club, test_notices.later
NAMES = "Mary Ann", "Mary-Ann", "Anna Jr.", "Ж" * 64


def set_webhook(club, player, host):
    url = f"http://{host}/{player}"
    return club.call("PUT", player, "/v1/me/webhook", {"url": url}).json["secret"]


def outcomes(club, path, channel):
    attempts = [each for each in deliveries(club, path) if each["channel"] == channel]
    return [(each["delivered"], each["code"], each["permanent"]) for each in attempts]


@pytest.mark.parametrize(
    ("step", "code"), [("RCPT", 450), ("MAIL", 550), ("RCPT", 550), ("DATA", 550)]
)
def test_only_a_passing_refusal_of_a_mail_is_tried_again(club, post_office, later, step, code):
    post_office.answers[step] = f"{code} Not for {BELA}"
    path = club.create().headers["Location"]
    work(club)
    post_office.answers.clear()
    later(1)
    expected = {450: [(False, 450, False), (True, None, False)], 550: [(False, 550, True)]}
    assert outcomes(club, path, "mail") == expected[code]
    detail = deliveries(club, path)[0]["detail"]
    assert str(code) in detail and BELA not in detail


def test_a_retry_is_the_same_call_and_spares_the_mail_that_was_refused(
    club, post_office, hook, later
):
    secret = set_webhook(club, "bela", hook.host)
    post_office.answers["RCPT"], hook.status = "550 No", 429
    hook.headers["Retry-After"] = "3600"
    path = club.create().headers["Location"]
    later(0.01)
    later(0.04)
    assert len(hook.calls) == 1
    hook.status = 204
    later(0.06)
    (_, first, body), (_, second, again) = hook.calls
    assert (first["webhook-id"], body) == (second["webhook-id"], again)
    created = club.get("bela", f"{path}/events").json["entries"][0]["body"]
    assert Webhook(secret).verify(again, second)["timestamp"] == created["at"]
    assert outcomes(club, path, "mail") == [(False, 550, True)]


def test_a_body_has_the_map_unless_its_owner_asks_otherwise(club, hook):
    asked = {"url": f"http://{hook.host}/"}
    for choice, wanted in ({"map": False}, False), ({}, True):
        assert club.call("PUT", "bela", "/v1/me/webhook", asked | choice).json["map"] is wanted
        assert club.get("bela", "/v1/me").json["webhook_map"] is wanted
        club.create()
        work(club)
    without, usual = (json.loads(body)["data"] for _, _, body in hook.calls)
    fields = "kind game title player side seq headline happened wanted deadline link receipt"
    assert " ".join(without) == fields and " ".join(usual) == f"{fields} map_svg"
    assert usual["map_svg"].startswith("<svg")


def test_a_webhook_that_is_gone_is_removed(club, hook, later):
    set_webhook(club, "bela", hook.host)
    hook.status = 410
    path = club.create().headers["Location"]
    work(club)
    club.create()
    later(1)
    assert outcomes(club, path, "webhook") == [(False, 410, True)]
    assert len(hook.calls) == 1 and club.get("bela", "/v1/me").json["webhook"] is None


def test_but_not_one_that_was_set_during_the_call(club, hook, monkeypatch):
    def call_webhook(*arguments):
        set_webhook(club, "bela", hook.host)
        webhook.call_webhook(*arguments)

    monkeypatch.setattr(notify, "call_webhook", call_webhook)
    set_webhook(club, "bela", hook.host)
    hook.status = 410
    club.create()
    work(club)
    assert len(hook.calls) == 1 and club.get("bela", "/v1/me").json["webhook"]


@pytest.mark.parametrize(
    ("first", "again", "detail"),
    [
        (b"", b"", "The webhook failed: TimeoutError"),
        (b"HTTP/1.1 200 OK\r\n", b"Slow: yes\r\n", "The webhook failed: TimeoutError"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n", b".", "Accepted."),
    ],
)
def test_a_webhooks_limit_is_on_all_up_to_its_body(club, monkeypatch, first, again, detail):
    monkeypatch.setattr(webhook, "SECONDS", 3 if detail == "Accepted." else 0.3)
    with SlowServer(first, again) as server:
        monkeypatch.setenv("HEXLOG_WEBHOOK_HOSTS", server.host)
        club.restart()
        set_webhook(club, "bela", server.host)
        path = club.create().headers["Location"]
        work(club)
    assert deliveries(club, path)[-1]["detail"] == detail


@pytest.mark.parametrize("fault", ["hangs", "raises"])
def test_the_webhook_is_called_whatever_befalls_the_mail(club, hook, monkeypatch, fault):
    set_webhook(club, "bela", hook.host)
    monkeypatch.setattr(mail, "SECONDS", 0.2)
    if fault == "raises":
        monkeypatch.setattr(notify, "mail_message", lambda *_: "ä".encode("ascii"))
    with SlowServer() as server:
        monkeypatch.setenv("HEXLOG_SMTP_URL", f"smtp://{server.host}")
        path = club.create().headers["Location"]
        work(club)
    assert [each["delivered"] for each in deliveries(club, path)] == [False, True]


@pytest.mark.parametrize("hosts", ["https://example.org", "example.org/x", "example.org:99999"])
def test_a_webhook_host_that_could_never_match_is_refused_at_the_start(hosts):
    with pytest.raises(CannotHost, match="HEXLOG_WEBHOOK_HOSTS"):
        Settings.read({"HEXLOG_WEBHOOK_HOSTS": hosts})


def test_a_webhook_host_may_be_listed_with_its_usual_port():
    settings = Settings.read({"HEXLOG_WEBHOOK_HOSTS": "Example.org:443"})
    assert webhook.check_webhook(settings, "https://example.org/x").host == "example.org"


def code_mail(club):
    return club.get("sam", "/v1/me").json["confirmation"]


def ask_for_code(club):
    return club.call("PUT", "sam", "/v1/me/email", {"email": "sam@example.org"}).json


def test_a_code_is_called_sent_only_when_it_is(club, post_office, later):
    post_office.answers["RCPT"] = "450 Greylisted"
    assert ask_for_code(club)["confirmation"]["status"] == "queued"
    work(club)
    assert code_mail(club)["status"] == "retrying" and "450" in code_mail(club)["detail"]
    post_office.answers.clear()
    later(0.001)
    assert code_mail(club) == {"status": "sent", "detail": "A code was sent to sam@example.org."}
    code = post_office.code_for("sam@example.org")
    assert club.post("sam", "/v1/me/email/confirmation", {"code": code}).json["email"]
    assert code_mail(club) is None


@pytest.mark.parametrize(("answer", "tries"), [("550 Unknown", 1), ("421 Down", notify.CODE_TRIES)])
def test_a_code_that_cannot_go_is_given_up_until_asked_for_again(
    club, post_office, later, answer, tries
):
    post_office.answers["RCPT"] = answer
    ask_for_code(club)
    for day in range(tries):
        assert code_mail(club)["status"] != "failed"
        later(day)
    assert code_mail(club)["status"] == "failed" and club.store.redis.zcard(keys.DUE) == 0
    post_office.answers.clear()
    ask_for_code(club), ask_for_code(club)
    work(club)
    assert code_mail(club)["status"] == "sent" and len(post_office.mail) == 1


@pytest.fixture
def cup(club, hook, tmp_path):
    """Its first round has begun, and no notice of it has gone."""
    for number, name in enumerate(NAMES):
        club.tokens[name] = club.post(None, "/v1/players", {"name": name}).json["token"]
        club.store.contacts.change(name, email=f"p{number}@example.org")
        set_webhook(club, name, hook.host)
    cup = Cup(club.store, tmp_path, NAMES, club, title="freeform")
    cup.start()
    return cup


def test_every_player_has_an_id_of_their_own_that_fits_a_header(cup, post_office, hook):
    work(cup.club)
    ids = {headers["webhook-id"] for _, headers, _ in hook.calls}
    assert len(ids) == len(NAMES) and all(re.fullmatch("[a-z0-9-]{1,64}", id) for id in ids)
    mailed = {each["Message-ID"].strip() for each in post_office.mail}
    assert mailed == {f"<{id}@example.org>" for id in ids}


def test_a_notice_that_went_under_its_former_id_does_not_go_again(cup, post_office):
    id = game_id(cup.path)
    for player, former in ("Mary Ann", "Mary-Ann"), ("Anna Jr.", "Anna-Jr."):
        stored = {
            "notice": f"round-notice-{id}-1-{former}",
            "kind": "round-notice",
            "player": player,
            "seq": 6,
            "at": "2026-01-01T00:00:00Z",
            "channel": "mail",
            "delivered": True,
            "detail": "Accepted.",
        }
        cup.club.store.redis.rpush(keys.deliveries(id), json.dumps(stored))
    work(cup.club)
    assert sorted(each["To"] for each in post_office.mail) == ["p1@example.org", "p3@example.org"]
    assert notice_id(Due("notice", "ab", 7, "allies")) == "notice-ab-7-allies"
    assert notice_id(Due("notice", "ab", 7, "*")) == "notice-ab-7-judge"


def test_a_rounds_timestamp_stays_while_the_tournament_goes_on(cup, hook, later):
    hook.status = 503
    work(cup.club)
    later(1)
    calls = [(headers["webhook-id"], json.loads(body)) for _, headers, body in hook.calls]
    assert len(calls) == 2 * len(NAMES)
    assert len({(id, body["timestamp"]) for id, body in calls}) == len(NAMES)


@pytest.fixture
def drawn(monkeypatch):
    """The shapes that went into each picture, as SVG, by the picture's content."""
    pictures = {}

    def noting(box, shapes, scale):
        content = png(box, shapes, scale)
        pictures[content] = page_svg("", box, shapes).decode()
        return content

    monkeypatch.setattr(maps, "png", noting)
    return pictures


def told(post_office, hook, drawn, player, address):
    """The words and the map of each mail and each call."""
    mails = [
        (
            f"{text_of(mail)}\n{html_of(mail)}",
            "".join(drawn[each.get_content()] for each in pictures_of(mail)),
        )
        for mail in post_office.to(address)
    ]
    calls = [json.loads(body)["data"] for path, _, body in hook.calls if path == f"/{player}"]
    assert len(mails) == len(calls) > 0
    return mails, [("\n".join([*c["happened"], c["wanted"]]), c["map_svg"]) for c in calls]


def test_no_notice_tells_a_sealed_choice(club, post_office, hook, drawn):
    set_webhook(club, "bela", hook.host)
    path = club.start()
    club.play_until(path, of_type("cyber"))
    club.send("anna", path, {"type": "cyber", "level": 3})
    work(club)
    assert "Cyberwar Level of 3" in club.get("judit", f"{path}/story").text
    texts = [text for each in told(post_office, hook, drawn, "bela", BELA) for text, _ in each]
    assert not any("Level of 3" in text for text in texts)
    assert sum("Seal your Cyberwar Level" in text for text in texts) == 2


@pytest.mark.long
def test_no_notice_tells_what_a_hidden_piece_is(club, post_office, hook, drawn):
    seats = {"russia": "anna", "chechens": "bela"}
    path = club.create(title="beartrap", seats=seats).headers["Location"]
    for side, player in seats.items():
        set_webhook(club, player, hook.host)
        club.post(player, f"{path}/join", {"side": side, "seed": player})
    while True:
        with club.service.repository.open(game_id(path)) as game:
            side, truth = game.waiting_for[0], game.state
            if hidden := {
                id: truth.counter(id).name
                for id, piece in truth.pieces.items()
                if piece.side == "chechens" and piece.hex and not piece.shown
            }:
                break
            command = plain(bot_player(game, side, Random(game.table.seq)))
        assert club.send(seats[side], path, command).status_code == 200
    club.order("bela", path, 'dispute 1 "So that anna is written to."')
    club.order("anna", path, 'answer-dispute "And bela."')
    work(club)

    def known(notices):
        """The pieces that are named in any text, and those with a type on any map."""
        texts, svg = map("\n".join, zip(*notices, strict=True))
        assert all(f'data-unit="{id}"' in svg for id in hidden)
        typed = r'data-unit="{}"[^>]* data-type="(?!unknown)'
        return (
            {id for id, name in hidden.items() if re.search(rf"\b{id}\b.*{name}", texts)},
            {id for id in hidden if re.search(typed.format(id), svg)},
        )

    for player, address, ids in ("anna", ANNA, set()), ("bela", BELA, set(hidden)):
        mails, calls = told(post_office, hook, drawn, player, address)
        assert known(mails) == known(calls) == (ids, ids)
