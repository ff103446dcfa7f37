"""Everything that can be checked in a record, and what it comes to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal

from msgspec import Struct

from engine.record import proof
from engine.record.dice_proof import check_dice
from engine.record.file import Record
from engine.record.findings import Finding, doubt
from engine.record.receipts import Receipt, fingerprint
from engine.table.audit import audit
from engine.table.remarks import Remark, remarks
from engine.table.title import Title

Check = Literal["passed", "failed", "unconfirmed", "skipped"]


class Verdict(Struct, kw_only=True):
    verdict: Literal["sound", "unsound", "unconfirmed"] = "sound"
    #: format, chain, signature, receipts, dice and rules; for a report, pages too.
    checks: dict[str, Check] = {}
    #: Faults first, each kind in the order of the log.
    findings: list[Finding] = []
    #: Rulings, new dice and the like: no faults, but not to be missed.
    remarks: list[Remark] = []
    entries: int
    game: str | None = None
    title: str | None = None
    key: str | None = None
    fingerprint: str | None = None
    #: Whether the reader brought a key or a receipt that the record's key matches.
    key_trusted: bool = False


def verify(
    record: Record,
    titles: Mapping[str, Title[Any]],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
) -> Verdict:
    result = Verdict(entries=len(record.entries))

    def run(name: str, check: Callable[[], Iterable[Finding]], possible: bool = True) -> bool:
        findings = list(check()) if possible else []
        failed = any(finding.fault for finding in findings)
        outcome: Check = "failed" if failed else "unconfirmed" if findings else "passed"
        result.checks[name] = outcome if possible else "skipped"
        result.findings += findings
        return possible and not failed

    formed = run("format", lambda: proof.check_form(record.entries))
    whole = run("chain", lambda: proof.check_chain(record.entries)) and formed
    signed = run(
        "signature",
        lambda: chain(
            proof.check_components(record),
            proof.check_attachments(record),
            proof.check_signature(record, key),
        ),
        whole,
    )
    held = run(
        "receipts",
        lambda: chain.from_iterable(proof.check_receipt(record, each) for each in receipts),
        whole and bool(receipts),
    )
    run("dice", lambda: check_dice(record.created, record.entries), whole)
    run("rules", lambda: _rules(record, titles), whole and not _has(result, "bad-components"))
    if result.checks["rules"] == "passed" and _has(result, "sealed"):
        result.checks["rules"] = "unconfirmed"
    if whole:
        created = record.created
        result.game, result.title, result.key = created.game, created.title, created.key
        result.remarks = list(remarks(record.entries))
        result.fingerprint = fingerprint(created.key)
        result.key_trusted = signed and (key is not None or held)
    result.findings.sort(key=lambda finding: (not finding.fault, finding.seq or 0))
    if result.findings:
        result.verdict = "unsound" if result.findings[0].fault else "unconfirmed"
    return result


def _has(result: Verdict, code: str) -> bool:
    return any(finding.code == code for finding in result.findings)


def _rules(record: Record, titles: Mapping[str, Title[Any]]) -> Iterable[Finding]:
    name = record.created.title
    if name not in titles:
        return [doubt(1, "unknown-title", f"This hexlog does not have the rules of {name!r}.")]
    return audit(titles[name], record)
