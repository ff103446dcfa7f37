"""`hexlog serve`, `worker` and `demo`, as real processes."""

import re
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest
from pypdf import PdfReader

from tests.service.processes import HEXLOG, environment, eventually, has_ended, hexlog

README = Path(__file__).parents[3] / "README.md"


def open_game(server):
    token = server.call("POST", "/v1/players", body={"name": "anna"}).json()["token"]
    body = {"title": "visegrad", "seats": {"russia": "anna", "allies": None}}
    path = server.call("POST", "/v1/games", token, body).headers["Location"]
    server.call("POST", f"{path}/join", token, {"side": "russia", "seed": "s"})
    return token, path


@pytest.mark.long
def test_games_and_the_key_survive_a_kill(serve, tmp_path):
    data = tmp_path / ("a folder whose name is too long for a socket " * 3)
    first = serve("--workers", "0", data=data)
    token, path = open_game(first)
    record = first.call("GET", f"{path}/record", token).content
    rival = hexlog("serve", "--data", data, "--port", "0")
    assert rival.returncode == 1 and "Another hexlog is using" in rival.stderr

    first.process.kill()
    second = serve("--workers", "0", data=data)
    assert second.call("GET", f"{path}/record", token).content == record
    note = {"after": 2, "commands": [{"type": "note", "text": "Still here."}]}
    assert second.call("POST", f"{path}/commands", token, note).json()["receipt"]["seq"] == 3
    assert stat.S_IMODE((data / "signing.key").stat().st_mode) == 0o600
    assert second.stop() == 0
    assert not (data / "redis.sock").exists()


@pytest.mark.long
def test_children_that_die_are_restarted_and_none_outlives_a_kill(serve):
    server = serve()
    token, path = open_game(server)
    parent = psutil.Process(server.process.pid)
    first = parent.children(recursive=True)
    for child in parent.children():
        if child.name() != "sh":  # Those are the watchdogs.
            child.kill()
    eventually(lambda: all(map(has_ended, first)))

    def asked():
        with suppress(httpx.TimeoutException):
            return server.call("POST", f"{path}/audits", token).headers.get("Location")

    job = eventually(asked)
    assert eventually(lambda: server.call("GET", job, token).json()["result"])["verdict"] == "sound"
    second = parent.children(recursive=True)
    server.process.kill()
    eventually(lambda: all(map(has_ended, second)))


@pytest.mark.long
def test_an_api_and_a_worker_share_a_given_redis(serve, real_store, redis_url, tmp_path):
    server = serve("--workers", "0", HEXLOG_REDIS_URL=redis_url)
    token, path = open_game(server)
    job = server.call("POST", f"{path}/audits", token).headers["Location"]
    health = server.call("GET", "/healthz").json()
    assert (health["status"], health["workers"], health["queued"]) == ("ok", 0, 1)
    assert [file.name for file in (tmp_path / "data").iterdir()] == ["signing.key"]
    assert hexlog("worker", "--check", HEXLOG_REDIS_URL=redis_url).returncode == 1
    with subprocess.Popen(
        [HEXLOG, "worker"], env=environment(HEXLOG_REDIS_URL=redis_url)
    ) as worker:
        try:
            result = eventually(lambda: server.call("GET", job, token).json()["result"])
            assert hexlog("worker", "--check", HEXLOG_REDIS_URL=redis_url).returncode == 0
        finally:
            worker.terminate()
    assert (result["verdict"], worker.returncode) == ("sound", 0)


@pytest.mark.long
def test_it_starts_on_a_full_redis_and_says_so(serve, real_store, redis_url):
    real_store.redis.config_set("maxmemory", 1)
    try:
        server = serve("--workers", "0", HEXLOG_REDIS_URL=redis_url)
        assert server.call("GET", "/healthz").json()["code"] == "store-full"
        assert server.call("GET", "/v1/games").status_code == 200
    finally:
        real_store.redis.config_set("maxmemory", 0)


def test_the_readme_walk_through(serve, tmp_path):
    section = README.read_text().partition("## A game by curl")[2].partition("\n## ")[0]
    script = "\n".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    script = script.replace("http://127.0.0.1:8000", serve().url)
    (tmp_path / ".venv").symlink_to(Path(HEXLOG).parents[1])
    command = ["bash", "-euo", "pipefail", "-c", script]
    ran = subprocess.run(
        command, cwd=tmp_path, env=environment(no_proxy="*"), capture_output=True, timeout=120
    )
    assert ran.returncode == 0, ran.stderr.decode()
    assert b"sound" in ran.stdout.lower()
    assert PdfReader(tmp_path / "report.pdf").pages


@pytest.mark.long
def test_a_chunked_body_past_the_limit_is_refused_and_not_cut_short(serve):
    url = serve("--workers", "0").url + "/v1/players"
    name = b'{"name": "anna"}'
    long = httpx.post(url, content=iter([name, b" " * 2**20]), trust_env=False)
    short = httpx.post(url, content=iter([name]), trust_env=False)
    assert (long.status_code, short.status_code) == (413, 201)


@pytest.mark.long
def test_the_demo_plays_a_whole_game(tmp_path):
    (tmp_path / "service").mkdir()
    (tmp_path / "service" / "__init__.py").write_text("raise SystemExit('shadowed')")
    ran = hexlog("demo", "--out", "out", cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "")
    [record], [report] = tmp_path.glob("out/*.hexlog.jsonl"), tmp_path.glob("out/*.pdf")
    assert '"type":"ended"' in record.read_text()
    assert len(PdfReader(report).pages) > 2
    assert hexlog("verify", record).returncode == 0
    assert "fakeredis" not in ran.stdout


@pytest.mark.long
def test_without_redis_the_demo_runs_and_serve_says_what_to_install(tmp_path):
    ran = hexlog("demo", "--title", "freeform", "--out", tmp_path, PATH="")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "nothing is kept" in ran.stdout and "Winner: nobody (agreed" in ran.stdout
    assert hexlog("verify", *tmp_path.glob("*.pdf")).returncode == 0
    refused = hexlog("serve", "--data", tmp_path / "data", PATH="")
    assert refused.returncode == 1 and "install redis" in refused.stderr


def test_redis_6_is_refused_before_it_touches_the_folder(tmp_path):
    old = tmp_path / "redis-server"
    old.write_text("#!/bin/sh\necho Redis server v=6.2.14\n")
    old.chmod(0o755)
    refused = hexlog("serve", "--data", tmp_path / "data", PATH=str(tmp_path))
    assert refused.returncode == 1 and "needs Redis 7" in refused.stderr


@pytest.mark.long
def test_the_demo_tournament_leaves_an_archive_that_verifies(tmp_path):
    played = hexlog("demo", "--tournament", "--title", "freeform", "--out", tmp_path)
    assert played.returncode == 0, played.stderr
    assert "Round 3" in played.stdout
    assert hexlog("verify", *tmp_path.glob("*.zip")).returncode == 0


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        (["--title", "freeform"], {}),
        pytest.param(["--title", "freeform"], {"PATH": ""}, marks=pytest.mark.long),
        pytest.param(["--title", "freeform", "--tournament"], {}, marks=pytest.mark.long),
        pytest.param(["--title", "visegrad"], {}, marks=pytest.mark.long),
        pytest.param(["--title", "beartrap"], {}, marks=pytest.mark.long),
    ],
)
def test_the_witnessed_demo_has_a_second_service_and_bots_that_sign(tmp_path, options, changes):
    ran = hexlog("demo", "--witnessed", *options, "--out", tmp_path, **changes)
    assert (ran.returncode, ran.stderr) == (0, "")
    second = ran.stdout.partition("A second service, at ")[2].partition(",")[0]
    assert f"Witness to the dice: {second}, with the key" in ran.stdout
    assert "orders signed by the key" in ran.stdout and "unsigned" not in ran.stdout
