"""What must hold of every game once the faults are over."""

from collections import Counter

import msgspec

from engine.record.file import read_record
from engine.record.receipts import Receipt
from engine.table.verify.verdict import verify
from engine.titles import TITLES


def undone(line, match):
    """What the workers still owe it. Reading a game never records a time-out."""
    if line.call("GET", match.path, match.token).json()["status"] != "ended":
        return f"the time-out of {match.path}"
    if not line.call("GET", f"{match.path}/report.pdf", match.token).content.startswith(b"%PDF"):
        return f"the final report of {match.path}"
    for path in match.jobs:
        job = line.call("GET", path, match.token).json()
        assert job["status"] != "failed", job
        if job["status"] != "done":
            return f"{path}, which is {job['status']}"
    return None


def check_record(line, match, key):
    """Returns counts of what was checked."""
    record = read_record(line.call("GET", f"{match.path}/record", match.token).content)
    verdict = verify(record, TITLES, key, msgspec.convert(match.receipts, list[Receipt]))
    assert verdict.verdict == "sound", (match.path, verdict.findings)

    # Between the joining and a time-out, the log is the players' answers and nothing else.
    told = [(entry["seq"], entry["hash"]) for each in match.answers for entry in each["entries"]]
    time_outs = [entry.seq for entry in record.entries if entry.body.get("via") == "clock"]
    played = record.entries[match.began : time_outs[0] - 1 if time_outs else None]
    assert [(entry.seq, entry.hash) for entry in played] == told, match.path
    assert len(time_outs) <= match.clocked, match.path
    return Counter(
        games=1,
        submissions=len(match.answers),
        entries=len(record.entries),
        rolls=sum(entry.kind == "roll" for entry in record.entries),
        jobs=len(match.jobs),
        time_outs=len(time_outs),
    )
