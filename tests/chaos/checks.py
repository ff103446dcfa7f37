"""What must hold of every game once the faults are over."""

import json
import re
from collections import Counter

import msgspec
from rq.job import Job
from rq.serializers import JSONSerializer

from engine.record.file import read_record
from engine.record.receipts import Receipt
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.store import keys
from tests.service.club import game_id

_KILLED = re.compile(r"terminated unexpectedly|Abandoned|intermediate queue|redis\.exceptions")


def undone(line, match, redis):
    """What the workers still owe it. Reading a game never records a time-out."""
    if line.call("GET", match.path, match.token).json()["status"] != "ended":
        return f"the time-out of {match.path}"
    if not line.call("GET", f"{match.path}/report.pdf", match.token).content.startswith(b"%PDF"):
        return f"the final report of {match.path}"
    for path in match.jobs:
        job = line.call("GET", path, match.token).json()
        if job["status"] == "failed":  # It may, if each of its three tries met a kill.
            failed = Job.fetch(job["id"], redis, JSONSerializer)
            why = failed.latest_result().exc_string
            assert failed.retries_left == 0 and _KILLED.search(why), why
            match.ask(line, match.jobs.pop(path))
            match.asked_again += 1
        if job["status"] != "done":
            return f"{path}, which is {job['status']}"
    return None


def still_due(redis):
    return redis.zrange(keys.DUE, 0, -1)


def problems(line):
    return line.call("GET", "/healthz").json()["problems"]


def check_notices(matches, hooked, hook):
    """Each player with a webhook was told of every turn. A notice may come twice, with one id."""
    calls = [(head["webhook-id"], json.loads(body)["data"]) for _, head, body in hook.calls]
    told = {(data["game"], data["player"], data["seq"]): id for id, data in calls}
    assert len(told) == len({id for id, _ in calls})
    owed = {(game_id(m.path), *each) for m in matches for each in m.hand_overs if each[0] in hooked}
    assert not owed - told.keys()
    return Counter({"notices": len(told), "notices that came again": len(calls) - len(told)})


def check_record(line, match, key):
    """Returns counts of what was checked."""
    record = read_record(line.call("GET", f"{match.path}/record", match.token).content)
    verdict = verify(record, TITLES, key, msgspec.convert(match.receipts, list[Receipt]))
    assert verdict.verdict == "sound", (match.path, verdict.findings)

    # After the joining, the log is the players' answers, what the clock wrote, and nothing else.
    told = [(entry["seq"], entry["hash"]) for each in match.answers for entry in each["entries"]]
    played, by_the_clock, via = [], Counter(), None
    for entry in record.entries[match.began :]:
        if entry.kind == "command" and (via := entry.body.get("via")) == "clock":
            by_the_clock[entry.body["command"]["type"]] += 1
        if via != "clock":
            played.append((entry.seq, entry.hash))
    assert played == told, match.path
    assert by_the_clock["time-out"] <= match.clocked, match.path
    return Counter(
        games=1,
        submissions=len(match.answers),
        entries=len(record.entries),
        rolls=sum(entry.kind == "roll" for entry in record.entries),
        jobs=len(match.jobs),
        jobs_asked_for_again=match.asked_again,
        time_outs=by_the_clock["time-out"],
        outages=by_the_clock["outage"],
    )
