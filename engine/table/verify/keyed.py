"""The checks that a record needs only if it has players' keys or a witness."""

from collections.abc import Iterable, Iterator, Sequence

from engine.record.canon import Json
from engine.record.entries import Entry
from engine.record.findings import Finding
from engine.table.verify.shares import check_shares
from engine.table.verify.signatures import check_signatures

#: What the table raises on a forged fact.
FORGED = LookupError, TypeError, ValueError


def keyed_checks(entries: Sequence[Entry]) -> dict[str, list[Finding]]:
    """By the name of each check that applies."""
    checks = {"orders": (_has_keys, check_signatures), "shares": (_has_shares, check_shares)}
    bodies = [entry.body for entry in entries if entry.body]
    return {
        name: list(guarded(check(entries)))
        for name, (applies, check) in checks.items()
        if any(map(applies, bodies))
    }


def guarded(findings: Iterable[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except FORGED as error:
        message = f"The game cannot be replayed ({type(error).__name__}: {error})."
        yield Finding(None, "cannot-replay", message)


def _has_keys(body: Json) -> bool:
    if (kind := body.get("kind")) == "command":
        return "signed" in body or "key" in body["command"]
    return "key" in body if kind == "joined" else "signed" in body or "judge_key" in body


def _has_shares(body: Json) -> bool:
    return body.get("kind") in ("share", "unwitnessed") or "witness" in body or "rolls" in body
