"""Everything that can be checked in a record, and what it comes to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, Literal

from msgspec import Struct

from engine.record import proof
from engine.record.dice_proof import check_dice
from engine.record.file import Record
from engine.record.findings import Finding, doubt
from engine.record.receipts import Receipt
from engine.record.signatures import fingerprint
from engine.table.title.definition import Title
from engine.table.verify.audit import Rest, audit
from engine.table.verify.keyed import FORGED, keyed_checks
from engine.table.verify.remarks import Remark, remarks
from engine.table.verify.trust import Trust, trust

Check = Literal["passed", "failed", "unconfirmed", "skipped"]


class Verdict(Struct, kw_only=True):
    verdict: Literal["sound", "unsound", "unconfirmed"] = "sound"
    #: format, chain, signature, receipts, dice and rules; orders if any has a key, shares if there
    #: is a witness, and for a report pages. For a tournament: log, receipts, games, standings,
    #: bag and pages.
    checks: dict[str, Check] = {}
    #: Faults first, each kind in the order of the log.
    findings: list[Finding] = []
    #: Rulings, new dice and the like: no faults, but not to be missed.
    remarks: list[Remark] = []
    entries: int
    game: str | None = None
    tournament: str | None = None
    title: str | None = None
    key: str | None = None
    fingerprint: str | None = None
    #: Whether the reader brought a key or a receipt that the record's key matches.
    key_trusted: bool = False
    #: For a game, unless it is unsound: who signed, who witnessed, and what rests on the host.
    trust: Trust | None = None

    def add(self, check: str, found: Iterable[Finding] | None) -> bool:
        """None for a check that cannot be made. Returns whether it was made, and found no fault."""
        findings = list(found or ())
        failed = any(finding.fault for finding in findings)
        outcome: Check = "failed" if failed else "unconfirmed" if findings else "passed"
        self.checks[check] = "skipped" if found is None else outcome
        self.findings += findings
        return found is not None and not failed

    def concluded(self) -> "Verdict":
        self.findings.sort(key=lambda finding: (not finding.fault, finding.seq or 0))
        if self.findings:
            self.verdict = "unsound" if self.findings[0].fault else "unconfirmed"
        return self


def verify(
    record: Record,
    titles: Mapping[str, Title[Any]],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    audited: int = 1,
    rest: Rest | None = None,
) -> Verdict:
    """The rules are checked after entry `audited`, which must be the last of a submission."""
    result = Verdict(entries=len(record.entries))

    def run(name: str, check: Callable[[], Iterable[Finding]], possible: bool = True) -> bool:
        return result.add(name, check() if possible else None)

    formed = run("format", lambda: proof.check_form(record.entries))
    whole = run("chain", lambda: proof.check_chain(record.entries)) and formed
    signed = run(
        "signature",
        lambda: chain(
            proof.check_components(record),
            proof.check_attachments(record),
            proof.check_signature(record, *_names(record), key),
        ),
        whole,
    )
    held = run(
        "receipts",
        lambda: chain.from_iterable(
            proof.check_receipt(record, *_names(record), each) for each in receipts
        ),
        whole and bool(receipts),
    )
    for name, found in keyed_checks(record.entries).items() if whole else ():
        result.add(name, found)
    run("dice", lambda: check_dice(record.created, record.entries), whole)
    playable = whole and not _has(result, "bad-components")
    run("rules", lambda: _rules(record, titles, audited, rest), playable)
    for check in "orders", "rules":
        if result.checks.get(check) == "passed" and _has(result, "sealed"):
            result.checks[check] = "unconfirmed"
    if whole:
        created = record.created
        result.game, result.title, result.key = created.game, created.title, created.key
        result.remarks = list(remarks(record.entries))
        result.fingerprint = fingerprint(created.key)
        result.key_trusted = signed and (key is not None or held)
    if result.concluded().verdict != "unsound":
        with suppress(*FORGED):  # Only with a title unknown, so that no audit has seen it.
            result.trust = trust(record.entries, result.findings)
    return result


def _names(record: Record) -> tuple[str, str]:
    return record.created.game, record.created.key


def _has(result: Verdict, code: str) -> bool:
    return any(finding.code == code for finding in result.findings)


def _rules(
    record: Record, titles: Mapping[str, Title[Any]], audited: int, rest: Rest | None
) -> Iterable[Finding]:
    name = record.created.title
    if name not in titles:
        return [doubt(1, "unknown-title", f"This hexlog does not have the rules of {name!r}.")]
    return audit(titles[name], record, audited, rest)
