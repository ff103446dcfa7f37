"""Exit 1 means unsound, and nothing else."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from redis import ConnectionError

from engine.table.verify import verdict
from service.cli import main
from service.games import judging
from service.store.logs import Logs
from tests.engine.test_fuzzed_readers import record_of
from tests.service.club import game_id


@pytest.fixture
def record(tmp_path):
    (file := tmp_path / "game.hexlog.jsonl").write_bytes(record_of("freeform"))
    return str(file)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
@pytest.mark.parametrize("piped", [False, True])
def test_a_small_record_needs_little_memory(record, piped):
    capped = ["sh", "-c", 'ulimit -v 800000; exec "$@"', "sh", sys.executable, "-m", "service.cli"]
    file = "/dev/stdin" if piped else record
    ran = subprocess.run(
        [*capped, "verify", file], input=record_of("freeform"), capture_output=True
    )
    assert (ran.returncode, ran.stderr) == (3, b"")  # It has sealed entries.


def test_output_that_nobody_reads_is_no_verdict(record):
    unread, pipe = os.pipe()
    os.close(unread)
    command = [sys.executable, "-m", "service.cli", "replay", record]
    ran = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (ran.returncode, ran.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [(MemoryError, 2, "memory"), (KeyError, 2, "KeyError"), (KeyboardInterrupt, 130, "Interr")],
)
@pytest.mark.parametrize("command", ["verify", "replay", "dice", "explain 2", "report -o r.pdf"])
def test_a_failure_to_check_is_no_verdict(record, monkeypatch, command, error, status, said):
    monkeypatch.setattr(verdict, "verify", raising(error))
    name, *more = command.split()
    result = CliRunner().invoke(main, [name, record, *more])
    assert result.exit_code == status and said in result.stderr and "no verdict" in result.stderr


def test_nor_is_a_failure_to_print_a_sound_record(record, monkeypatch, tmp_path):
    monkeypatch.setattr("reports.pdf.make_report", raising(MemoryError))
    assert CliRunner().invoke(main, ["report", record, "-o", f"{tmp_path}/r.pdf"]).exit_code == 2


def audit(url):
    return CliRunner().invoke(main, ["audit"], env={"HEXLOG_REDIS_URL": url})


def test_a_full_redis_is_audited_all_the_same(club, redis_url):
    id = game_id(club.start(title="freeform"))
    club.store.redis.config_set("maxmemory", 1)
    try:
        result = audit(redis_url)
    finally:
        club.store.redis.config_set("maxmemory", 0)
    assert result.exit_code == 0 and f"{id} sound" in result.stdout
    assert "not stored" in result.stderr


def test_an_audit_that_fails_calls_no_game_unsound(club, redis_url, monkeypatch, tmp_path):
    id = game_id(club.start(title="freeform"))
    assert audit(f"unix://{tmp_path}/none").exit_code == 2
    monkeypatch.setattr(judging, "verify", raising(KeyError))
    result = audit(redis_url)
    assert result.exit_code == 2 and f"{id} unchecked" in result.stdout
    for error in MemoryError, ConnectionError:
        monkeypatch.setattr(Logs, "read", raising(error))
        result = audit(redis_url)
        assert result.exit_code == 2 and "unsound" not in result.output
