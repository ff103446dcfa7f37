"""Verify a tournament: its bag, its log, each game, its tables and its pages."""

import csv
from collections.abc import Iterator, Sequence
from functools import partial
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.record.file import Record, Unreadable, read_log, read_record
from engine.record.findings import Finding, doubt
from engine.record.proof import check_receipt
from engine.record.receipts import Receipt
from engine.record.signatures import fingerprint
from engine.table.verify.remarks import Remark
from engine.table.verify.trust import Trust
from engine.table.verify.verdict import Verdict, verify
from engine.titles import TITLES
from engine.tournament.events import Fixture
from engine.tournament.proof import check_game, check_log
from engine.tournament.state import Tournament
from engine.tournament.trust import combined
from reports.edition import Edition, Progress, part
from reports.pdf import make_report
from reports.pdf.archival import Source, source_of
from reports.pdf.page_check import PageCheck, altered
from reports.pdf.signing import BLANK, is_signed_by
from reports.processes import side_by_side
from reports.tournament.archive import BOOK, LOG, files_of
from reports.tournament.book import make_book
from reports.tournament.enclosures import NAMES as ENCLOSED
from reports.tournament.tables import TABLES
from reports.tournament.unpacking import check_bag, is_litter, unpacked


def verify_log(
    log: Record,
    key: str | None,
    receipts: Sequence[Receipt],
    book: tuple[Source, bytes] | None = None,
) -> Verdict:
    """By itself, or from its book, a log can only be held against its own signature."""
    verdict = Verdict(entries=len(log.entries))
    if tournament := _check_log(verdict, log, key, receipts, alone=True):
        message = "The games and the standings are checked only in the archive."
        verdict.add("games", [doubt(None, "no-games", message)])
        if book and book[0].signature != BLANK:
            issued = is_signed_by(tournament.created.key, book[0].signature, book[1])
            verdict.add("pages", [] if issued else [altered("The book")])
    return verdict.concluded()


def verify_archive(
    archive: Path, key: str | None, receipts: Sequence[Receipt], progress: Progress, cores: int = 1
) -> Verdict:
    forks = cores if cores > 1 else 0
    with unpacked(archive) as bag:
        data = bag / "data"
        if not (data / LOG).is_file():
            raise Unreadable(f"Its bag has no {LOG}.")
        log = read_log((data / LOG).read_bytes())
        verdict = Verdict(entries=len(log.entries))
        tournament = _check_log(verdict, log, key, receipts, alone=False)
        trusts: dict[str, Trust] = {}
        if tournament:
            fixtures = list(tournament.fixtures.values())
            with side_by_side(partial(_game, tournament, data, receipts), fixtures, forks) as found:
                games = [*_games(verdict, fixtures, found, trusts, part(progress, 0, 0.4))]
            verdict.add("games", [*games, *_strays(tournament, data)])
            verdict.add("standings", _tables(tournament, data))
        verdict.add("bag", check_bag(bag))
        printable = tournament and verdict.concluded().verdict != "unsound"
        check = PageCheck(verdict.key or "")
        pages = _pages(check, log, data, part(progress, 0.4, 1), forks)
        verdict.add("pages", pages if printable and verdict.title in TITLES else None)
    if verdict.concluded().verdict != "unsound":
        verdict.trust = combined(trusts)
        verdict.trust.sentences += check.caveats
    return verdict


def _check_log(
    verdict: Verdict, log: Record, key: str | None, receipts: Sequence[Receipt], alone: bool
) -> Tournament | None:
    if not verdict.add("log", check_log(log, key)):
        return None
    tournament = Tournament(log.entries)
    verdict.tournament, verdict.title = tournament.id, tournament.created.title
    verdict.key, verdict.fingerprint = tournament.created.key, fingerprint(tournament.created.key)
    own = [each for each in receipts if alone or each.game not in tournament.fixtures]
    found = (f for each in own for f in check_receipt(log, tournament.id, verdict.key, each))
    verdict.add("receipts", found if receipts else None)
    vouched = any(each.signed_by(verdict.key) for each in receipts)
    verdict.key_trusted = key is not None or vouched
    return tournament


class _Checked(NamedTuple):
    """One game."""

    findings: list[Finding]
    remarks: Sequence[Remark] = ()
    trust: Trust | None = None


def _games(
    verdict: Verdict,
    fixtures: Sequence[Fixture],
    checked: Iterator[_Checked],
    trusts: dict[str, Trust],
    progress: Progress,
) -> Iterator[Finding]:
    for n, fixture in enumerate(fixtures):
        progress("Checking the games", n / len(fixtures))
        name = f"Game {fixture.game}, {' against '.join(fixture.seats.values())}"
        findings, remarks, trust = next(checked)
        for each in findings:
            where = f", entry {each.seq}" * bool(each.seq)
            yield Finding(None, each.code, f"{name}{where}: {each.message}", each.fault)
        verdict.remarks += (Remark(r.seq, r.code, f"{name}. {r.message}") for r in remarks)
        if trust:
            trusts[fixture.game] = trust


def _game(
    tournament: Tournament, data: Path, receipts: Sequence[Receipt], fixture: Fixture
) -> _Checked:
    own, report = (data / name for name in files_of(fixture.game))
    if missing := [
        kind for kind, file in (("record", own), ("report", report)) if not file.is_file()
    ]:
        message = f"The archive lacks its {' and its '.join(missing)}."
        return _Checked([Finding(None, "missing-game", message)])
    try:
        record = read_record(own.read_bytes())
        attached = read_record(source_of(report.read_bytes()).content)
    except Unreadable as error:
        return _Checked([Finding(None, "unreadable-game", str(error))])
    found = verify(record, TITLES, receipts=[r for r in receipts if r.game == fixture.game])
    if found.verdict != "unsound":
        found.findings += check_game(tournament, fixture, record, TITLES)
        if replace(attached, attachments={}) != replace(record, attachments={}):
            found.findings.append(
                Finding(None, "swapped-report", "Its report is of another record.")
            )
    return _Checked(found.findings, found.remarks, found.trust)


def _strays(tournament: Tournament, data: Path) -> Iterator[Finding]:
    known = {LOG, BOOK, *TABLES, *(name for id in tournament.fixtures for name in files_of(id))}
    files = (path for path in data.rglob("*") if path.is_file() and not is_litter(path))
    present = {path.relative_to(data).as_posix() for path in files}
    for name in sorted(each for each in present - known if not ENCLOSED.fullmatch(each)):
        yield doubt(None, "stray-file", f"{name} is no part of this tournament.")
    for name in sorted({BOOK, *TABLES} - present):
        yield Finding(None, "missing-file", f"The archive lacks {name}.")


def _tables(tournament: Tournament, data: Path) -> Iterator[Finding]:
    """By the columns that the archive has, since a later version may add some."""
    for name, table in TABLES.items():
        if not (data / name).is_file():
            continue
        try:
            kept, made = _rows((data / name).read_bytes()), _rows(table(tournament))
        except (csv.Error, UnicodeError):
            kept, made = [], [{}]
        same = [a.items() <= b.items() for a, b in zip(kept, made, strict=False)]
        if len(kept) != len(made) or not all(same):
            row = [*same, False].index(False) + 2
            message = f"{name} does not follow from the games, from row {row}."
            yield Finding(None, "other-standings", message)


def _rows(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def _pages(
    pages: PageCheck, log: Record, data: Path, progress: Progress, forks: int
) -> Iterator[Finding]:
    book, fixtures = (data / BOOK).read_bytes(), Tournament(log.entries).fixtures
    try:
        attached = read_log((source := source_of(book)).content)
    except Unreadable as error:
        yield Finding(None, "unreadable-book", f"{BOOK}: {error}")
        return
    if attached != log:
        yield Finding(None, "swapped-book", f"{BOOK} is of another log.")
        return

    def record(id: str) -> Record:
        return read_record((data / files_of(id)[0]).read_bytes())

    def printing(stage: str, share: float) -> None:
        progress("Printing the pages again", share / 2)

    def check_report(id: str) -> tuple[list[Finding], set[str]]:
        pdf = (data / (name := files_of(id)[1])).read_bytes()
        again = partial(make_report, record(id), Edition(paper, font=font))
        return [*pages.check(name, pdf, source_of(pdf), again)], pages.caveats

    paper, font = source.edition.paper, source.edition.font
    with side_by_side(check_report, list(fixtures), forks) as reports:
        again = partial(make_book, log, map(record, fixtures), paper, printing, font)
        yield from pages.check(BOOK, book, source, again)
        for n, (findings, caveats) in enumerate(reports, 1):
            printing("", 1 + n / len(fixtures))
            pages.caveats |= caveats
            yield from findings
