"""What is urgent waits for nothing that is slow, with the processes as they really run."""

import json
import socket
import subprocess
from contextlib import ExitStack, suppress

import psutil
import pytest

from service.hosting.folder import DataFolder
from service.store import Store
from service.store.sending import MAILS_AT_ONCE
from service.store.work import Later
from tests.service.club import game_id
from tests.service.cup import Cup
from tests.service.hosting.test_compose import SERVICES
from tests.service.processes import HEXLOG, environment, eventually, jobs_of


class Silent(ExitStack):
    """A server that takes calls and never answers."""

    def __init__(self):
        super().__init__()
        self._listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._listener.settimeout(30)
        self.host = f"127.0.0.1:{self._listener.getsockname()[1]}"

    def await_call(self):
        self.enter_context(self._listener.accept()[0])


def stall(club, worker, route, stack):
    """Ask for a job, and stop its process in the middle. Returns a way to read its status."""

    def status():
        return club.get("judit", job).json["status"]

    def resume(process):
        with suppress(psutil.NoSuchProcess):
            process.resume()

    while True:
        job = club.post("judit", route).headers["Location"]
        eventually(lambda: status() != "queued")
        with ExitStack() as stopped, suppress(psutil.NoSuchProcess):
            for process in jobs_of(worker):
                if process.status() != psutil.STATUS_STOPPED:
                    process.suspend()
                    stopped.callback(resume, process)
            if status() == "running":
                stack.push(stopped.pop_all())
                return status


@pytest.mark.parametrize("how", ["serve", pytest.param("compose", marks=pytest.mark.long)])
def test_behind_a_report_an_archive_a_webhook_and_a_mail(how, serve, hook, tmp_path, monkeypatch):
    with ExitStack() as stack, Silent() as mail, Silent() as slow:
        settings = {
            "HEXLOG_DATA": str(data := tmp_path / "data"),
            "HEXLOG_SMTP_URL": f"smtp://{mail.host}",
            "HEXLOG_MAIL_FROM": "umpire@example.org",
            "HEXLOG_WEBHOOK_HOSTS": f"{hook.host},{slow.host}",
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        if how == "serve":
            family = psutil.Process(serve(**settings).process.pid).children()
            [worker] = [each for each in family if "worker" in each.cmdline()]
        else:
            serve(*SERVICES["api"]["command"][-2:], **settings)
            command = [HEXLOG, *SERVICES["worker"]["command"]]
            worker = psutil.Popen(command, env=environment(**settings), stderr=subprocess.DEVNULL)
            stack.enter_context(worker)
            stack.callback(worker.terminate)
        store = Store.at(stack.enter_context(DataFolder(data).redis_url()))
        cup = Cup(store, data, ("anna", "bela"), title="freeform")
        club, [fixture] = cup.club, cup.start()
        eventually(lambda: not store.work.backlog() and not jobs_of(worker))
        report = stall(club, worker, f"{cup.join(fixture)}/reports", stack)
        archive = stall(club, worker, f"{cup.path}/archives", stack)

        def invite(player):
            seats = {"russia": "judit", "allies": player}
            return game_id(club.create("judit", seats=seats, judge=None).headers["Location"])

        club.call("PUT", "sam", "/v1/me/webhook", {"url": f"http://{slow.host}/"})
        club.call("PUT", "bela", "/v1/me/webhook", {"url": f"http://{hook.host}/"})
        store.contacts.change("bela", email="bela@example.org")
        held_up = invite("sam")
        slow.await_call()
        told = invite("bela")
        mail.await_call()
        eventually(lambda: told in [json.loads(c[2])["data"].get("game") for c in hook.calls])
        assert not store.deliveries.of(held_up) and not store.deliveries.of(told)
        store.contacts.change("bela", email=None)

        cup.send("anna", fixture, type="resign")
        created = club.create(title="freeform", clock={"answer": 1, "timeout": "forfeit"})
        clocked = created.headers["Location"]
        club.post("anna", f"{clocked}/join", {"side": "russia", "seed": "s"})
        seats = {"russia": "@bot", "allies": "anna"}
        against_bot = club.create(title="freeform", seats=seats, judge=None).headers["Location"]
        joined = club.post("anna", f"{against_bot}/join", {"side": "allies", "seed": "s"})
        eventually(lambda: club.seq(against_bot) > joined.json["receipt"]["seq"])
        eventually(lambda: club.get("anna", clocked).json["status"] == "ended")
        eventually(lambda: any(row["points"] for row in cup.get().json["standings"]))
        assert (report(), archive()) == ("running", "running")


def test_a_stalled_mail_server_leaves_room_for_webhooks(fake_store):
    turn = fake_store.sending.turn
    with ExitStack() as stalled:
        for number in range(MAILS_AT_ONCE):
            stalled.enter_context(turn("mail", f"player {number}"))
        for player in "player 0", "another":
            with pytest.raises(Later), turn("mail", player):
                pass
            stalled.enter_context(turn("webhook", player))
    with turn("mail", "another"):
        assert len(fake_store.redis.keys()) == 2
