"""The operator's log is JSON, names requests and jobs, and holds no secret."""

import json
import logging
import socket
from urllib.parse import urlsplit

import pytest
from redis import ResponseError

from service.json_log import JsonLines
from service.store import Store
from tests.service.club import SEATS, note, problem
from tests.service.processes import eventually

PASSWORD = "correct-horse"
#: As short as a game's id, so that no pattern can tell it for a secret.
CONFIRMATION = "0123456789abcdef"


def lines_of(text):
    return [json.loads(line) for line in text.splitlines() if line.startswith("{")]


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(JsonLines([PASSWORD]))
    caplog.set_level(logging.INFO, "service")
    return caplog


def test_a_failure_names_its_request_and_its_place_but_not_its_words(club, log, monkeypatch):
    path = club.start()

    def fail(*_):
        try:
            raise ResponseError(f"Command (HSET {CONFIRMATION}) caused an error")
        except ResponseError as error:
            raise ValueError(club.tokens["anna"], CONFIRMATION) from error

    monkeypatch.setattr(club.service.submissions, "submit", fail)
    log.clear()
    answer = club.send("anna", path, note())
    assert problem(answer) == (500, "internal-error")
    failure, access = lines_of(log.text)
    ids = {each["request_id"] for each in (failure, access, answer.json)}
    assert ids == {answer.headers["X-Request-Id"]}
    assert [each["type"] for each in failure["errors"]] == ["ValueError", "ResponseError"]
    assert failure["errors"][0]["frames"][-1].endswith(" fail")
    assert (access["player"], access["status"], access["id"]) == ("anna", 500, path[-16:])
    assert CONFIRMATION not in log.text + answer.text and club.tokens["anna"] not in log.text


def test_a_poll_gets_no_line_and_a_path_is_never_quoted(club, log):
    path = club.start()
    log.clear()
    assert club.get("anna", path).headers["X-Request-Id"]
    club.get("anna", f"{path}?code={CONFIRMATION}")
    club.get(None, f"/{CONFIRMATION}")
    assert [each["message"] for each in lines_of(log.text)] == [
        "GET /v1/games/<id>",
        "GET (no route)",
    ]
    assert CONFIRMATION not in log.text


def test_what_looks_like_a_secret_is_blotted_out(club, log):
    secrets = club.tokens["anna"], "whsec_YWJj+/=", "ab" * 12, "CD" * 32, PASSWORD
    logger = logging.getLogger("service.careless")
    for secret in secrets:
        logger.warning("It is %s now", secret)
    logger.warning("It is %s now", KeyError(CONFIRMATION))
    logger.warning("It is smtp://me:other@host now")
    log.handler.handle(
        logger.makeRecord(logger.name, 30, "", 0, "It is %d now", (CONFIRMATION,), None)
    )
    assert [each["message"] for each in lines_of(log.text)] == [
        *["It is [hidden] now"] * len(secrets),
        "It is KeyError now",
        "It is smtp://[hidden]@host now",
        "It is %d now (Its arguments do not fit.)",
    ]


@pytest.mark.long
def test_real_processes_log_no_secret_however_they_fail(real_store, redis_url, serve, capfd, hook):
    redis, secrets = real_store.redis, [PASSWORD, CONFIRMATION]
    redis.execute_command("ACL", "SETUSER", "planted", "on", f">{PASSWORD}", "~*", "&*", "+@all")
    url = redis_url.replace("://", f"://planted:{PASSWORD}@")
    assert Store.at(url).redis.acl_whoami() == "planted"
    server = serve(
        HEXLOG_REDIS_URL=url,
        HEXLOG_LOG_LEVEL="debug",
        HEXLOG_WEBHOOK_HOSTS=hook.host,
        HEXLOG_SMTP_URL=f"smtp://me:{PASSWORD}-mail@{hook.host}",
        HEXLOG_MAIL_FROM="hexlog@example.org",
    )
    anna, bela = (
        server.call("POST", "/v1/players", body={"name": name}).json()["token"]
        for name in SEATS.values()
    )
    terms = {"title": "visegrad", "seats": {"russia": "anna", "allies": None}}
    game = server.call("POST", "/v1/games", anna, terms).json()
    secrets += anna, bela, game["invitations"]["allies"]
    secrets += [real_store.logs.dice(game["id"])[0].secret.hex()]

    redis.set("hexlog:contact:bela", "Of the wrong type, so that Redis quotes the command.")
    refused = server.call("PUT", "/v1/me/webhook", bela, {"url": f"http://{hook.host}/"})
    assert refused.status_code == 503
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as careless:
        careless.sendall(f"GET / HTTP/1.1\r\nBearer {anna}\r\n\r\n".encode())
        assert b" 400 " in careless.recv(100)
    queue = real_store.work.queues["reports"]
    job = queue.enqueue_call("builtins.float", [repr(secrets)], description="x")
    eventually(lambda: job.get_status() == "failed")
    server.stop()

    text = capfd.readouterr().err
    lines = lines_of(text)
    assert len(lines) == len(text.splitlines()), text
    assert [each for each in [*secrets, "whsec_"] if each in text] == []
    assert {"gunicorn.error", "rq.worker", "service.api.problems"} <= {e["logger"] for e in lines}
    assert refused.json()["request_id"] in {each.get("request_id") for each in lines}
    [failure] = [each for each in lines if each.get("job_id") == job.id and "errors" in each]
    assert failure["errors"][0]["type"] == "ValueError"
