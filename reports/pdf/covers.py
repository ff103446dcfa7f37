"""The first page of a report, and its last words."""

from collections.abc import Iterable, Iterator

from reportlab.platypus import Flowable, KeepTogether

from engine.record.file import Record
from engine.record.receipts import fingerprint
from engine.table.chronicle import Chronicle
from engine.table.components import sheets
from engine.table.remarks import remarks
from engine.table.table_talk import span
from engine.table.telling import capital, counted, listed, when
from reports.pdf.typeset import (
    FIELD,
    FIELD_NAME,
    RESULT,
    SUBHEADING,
    SUBTITLE,
    TITLE,
    paragraph,
    ruled,
)

#: A row of a table cannot be higher than a page, and only a forged record comes near this.
_LONGEST_FIELD = 1500


def kind_of_report(chronicle: Chronicle) -> str:
    return "after-action report" if chronicle.game.table.result else "interim report"


def front_page(record: Record, chronicle: Chronicle) -> Iterator[Flowable]:
    """For a chronicle that has been walked to its end."""
    title, table = chronicle.title, chronicle.game.table
    yield paragraph(title.name, TITLE)
    yield paragraph(capital(kind_of_report(chronicle)), SUBTITLE)
    yield paragraph(chronicle.outcome(), RESULT)
    if not table.result:
        yield paragraph(f"This interim report shows the game as it stood at entry {table.seq}.")
    if sealed := sum(entry.body is None for entry in record.entries):
        yield paragraph(
            f"This copy of the record has {counted(sealed, 'sealed entry', 'sealed entries')}, "
            "and the report shows only what its reader may know."
        )
    for remark in remarks(record.entries):
        yield paragraph(f"Take note, entry {remark.seq}. {remark.message[:400]}", FIELD_NAME)
    yield _fields(_particulars(record, chronicle))
    if stand_ins := record.components.get("stand_ins"):
        yield paragraph(
            f"This game used stand-ins for these components: {listed(stand_ins)}. They are "
            f"hexlog's own, not those published by {title.publisher}, to whom {title.name} "
            "belongs, so the game may have gone otherwise than it would on the printed map."
        )


def _particulars(record: Record, chronicle: Chronicle) -> Iterator[tuple[str, str]]:
    title, table = chronicle.title, chronicle.game.table
    created = table.created
    for side in table.sides:
        kept = f"kept for {created.seats[side]}" if side in created.seats else "open"
        yield capital(chronicle.teller.name(side)), table.players.get(side, f"The seat is {kept}.")
    if table.judge:
        yield "Judge", table.judge
    yield "Scenario", f"{created.scenario}. {title.scenarios.get(created.scenario, '')}"
    options = [f"{name}: {value}" for name, value in sorted(created.options.items())]
    yield "Options", "; ".join(options) or "none"
    if title.kit:
        own = record.components.get("stand_ins") != list(sheets(title.kit.shape))
        name = record.components["settings"]["name"]
        edited = ", edited" if own and name == title.stand_ins()["settings"]["name"] else ""
        yield "Components", f"{name}{edited}, with the digest {created.components}"
    used = (
        f"{chronicle.teller.name(side)} {span(time.used)}" for side, time in table.times.items()
    )
    yield "Time used", capital("; ".join(used))
    yield "Dates", f"Created {when(created.at)}; last entry {when(table.at)}"


def evidence(record: Record) -> Iterator[Flowable]:
    created, last = record.created, record.entries[-1]
    fields = {
        "Game": created.game,
        "Entries": str(last.seq),
        "Final hash": last.hash,
        "Key": created.key,
        "Fingerprint": fingerprint(created.key),
    }
    advice = (
        "These pages were made from the game's record, which is attached to this file. To check "
        "every order, every roll and the pages themselves, run “hexlog verify” on the file. It is "
        "the same record if its last entry has this hash, and the same signer if the key matches."
    )
    heading = paragraph("Checking this game", SUBHEADING)
    yield KeepTogether([heading, paragraph(advice), _fields(fields.items())])


def _fields(fields: Iterable[tuple[str, str]]) -> Flowable:
    rows = [
        [paragraph(name, FIELD_NAME), paragraph(value[:_LONGEST_FIELD], FIELD)]
        for name, value in fields
    ]
    return ruled(rows, (1, 7))
