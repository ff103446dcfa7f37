"""A tournament's archive: a zipped BagIt bag."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import bagit

from engine.record.file import SUFFIX, Record, write_record
from engine.record.signatures import Signer
from engine.tournament.state import Tournament
from reports.edition import Edition, Paper, Progress, part
from reports.pdf import make_report
from reports.pdf.archival import PRODUCER
from reports.pdf.signing import signed
from reports.tournament.book import make_book
from reports.tournament.enclosures import enclosures
from reports.tournament.tables import TABLES

LOG, BOOK = f"tournament{SUFFIX}", "book.pdf"


def files_of(game: str) -> tuple[str, str]:
    """Its record and its report, within the payload."""
    return f"games/{game}{SUFFIX}", f"games/{game}.pdf"


def write_archive(
    file: Path,
    log: Record,
    records: Iterable[Record],
    paper: Paper,
    progress: Progress,
    signer: Signer | None,
    font: str = "",
) -> bytes:
    """Returns the book, which is made on the way."""
    tournament = Tournament(log.entries)
    with TemporaryDirectory(prefix="hexlog-") as scratch:
        bag = Path(scratch, tournament.id)
        (bag / "games").mkdir(parents=True)

        rules: set[int] = set()

        def filed() -> Iterator[Record]:
            for record in records:
                own, report = files_of(record.created.game)
                (bag / own).write_bytes(write_record(record))
                (bag / report).write_bytes(
                    signed(make_report(record, Edition(paper, font=font)), signer)
                )
                rules.update(
                    e.body["rules"] for e in record.entries if e.body and "rules" in e.body
                )
                yield record

        book = signed(make_book(log, filed(), paper, part(progress, 0, 0.9), font), signer)
        tables = {name: table(tournament) for name, table in TABLES.items()}
        guides = enclosures(tournament, rules)
        for name, content in {LOG: write_record(log), BOOK: book, **tables, **guides}.items():
            (bag / name).write_bytes(content)
        about = {
            "External-Identifier": tournament.id,
            "External-Description": "A hexlog tournament. Begin with data/README.txt",
            "Bag-Software-Agent": PRODUCER,
        }
        progress("Packing the archive", 0.9)
        bagit.make_bag(str(bag), about, checksums=["sha256"])
        # The library declares 0.97, though with these names of files it writes what RFC 8493 asks.
        (bag / "bagit.txt").write_bytes(b"BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n")
        bagit.Bag(str(bag)).save()
        paths = sorted(path for path in bag.rglob("*") if path.is_file())
        with ZipFile(file, "w", ZIP_DEFLATED) as packed:
            for n, path in enumerate(paths):
                progress("Packing the archive", 0.9 + 0.1 * n / len(paths))
                packed.write(path, path.relative_to(scratch))
    return book
