"""The demo's game, from registration to a verified record."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from engine.record.file import SUFFIX, read_record
from engine.table.core.state import Table
from engine.table.title.definition import Title
from engine.table.verify.verdict import Verdict, verify
from service.client import Trouble
from service.client.remote import Declined, Remote
from service.demo.bot import Bot, register, trust_terms
from service.hosting.stack import Hosted

_REPORT_SECONDS = 120


def play_match(
    hosted: Hosted, witness: str | None, title: Title[Any], out: Path, say: Callable[[str], None]
) -> Verdict:
    """Leaves the record and the report in `out`, and returns the verdict on the saved record."""
    seats = {side: f"{side}-bot" for side in title.sides}
    accounts = {side: register(hosted.url, name, bool(witness)) for side, name in seats.items()}
    host, terms = accounts[title.sides[0]].remote, {"title": title.id, "seats": seats}
    id = host.send("POST", "/v1/games", terms | trust_terms(witness))["id"]
    say(f"{' and '.join(seats.values())} play {title.name} at {hosted.url}/v1/games/{id}")
    bots = [Bot(account, title, id, side) for side, account in accounts.items()]
    _play(bots, hosted, say)
    record, report = out / f"{id}{SUFFIX}", out / f"{id}.pdf"
    record.write_bytes(host.download(f"/v1/games/{id}/record"))
    say(f"Record: {record}")
    report.write_bytes(when_made(host, f"/v1/games/{id}/report.pdf", hosted))
    say(f"Report: {report} (by an rq worker, from the log)")
    key = host.get("/v1/key")["key"]
    receipts = [bot.receipt for bot in bots]
    return verify(read_record(record.read_bytes()), {title.id: title}, key, receipts)


def play_out(bots: list[Bot], hosted: Hosted) -> Table:
    turns = cycle(bots)
    while True:
        (bot := next(turns)).play()
        if bot.game.table.result:
            return bot.game.table
        if bot.game.table.pending:  # The witness was slow, so a worker finishes the roll.
            hosted.tend()
            time.sleep(0.1)


def _play(bots: list[Bot], hosted: Hosted, say: Callable[[str], None]) -> None:
    started, table = time.monotonic(), play_out(bots, hosted)
    sent, seconds = sum(each.submissions for each in bots), time.monotonic() - started
    say(f"{sent} submissions made {table.seq} entries in {seconds:.1f} s.")
    if result := table.result:
        say(f"Winner: {result.winner or 'nobody'} ({result.reason}, rule {result.rule}).")


def when_made(remote: Remote, path: str, hosted: Hosted) -> bytes:
    deadline = time.monotonic() + _REPORT_SECONDS
    while time.monotonic() < deadline:
        with suppress(Declined):
            return remote.download(path)
        hosted.tend()
        time.sleep(0.1)
    raise Trouble(f"No worker made {path} in {_REPORT_SECONDS} seconds.")
