"""A game's report, as a PDF."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, PageBreak

from engine.record.file import SUFFIX, Record, write_record
from engine.table.rules.disputes import find_dispute
from reports.edition import USUAL, Edition, Progress, part, unwatched
from reports.pdf.appendix import appendix
from reports.pdf.archival import Source, archived
from reports.pdf.charts import charts
from reports.pdf.contents import Contents
from reports.pdf.covers import evidence, masthead, particulars
from reports.pdf.dice import statistics
from reports.pdf.dispute import dispute_pages
from reports.pdf.fates import fates
from reports.pdf.fonts import own_font
from reports.pdf.journal import journal, ledger
from reports.pdf.maps import MapPrinter
from reports.pdf.notes import comments, post_mortem, printed
from reports.pdf.overview import overview
from reports.pdf.pagination import bind, page_height
from reports.pdf.pictures import with_files_that_fit
from reports.pdf.proceedings import proceedings, time_used
from reports.pdf.story import Story
from reports.pdf.summary import summary
from reports.pdf.turning_points import turning_point_pages
from reports.pdf.turns import turn_pages
from reports.pdf.typeset import LEAD, depth, heading, prose, subheading

_LEAST_MAP, _MAP_CAPTION = 200, 50


def make_report(
    record: Record,
    edition: Edition = USUAL,
    progress: Progress = unwatched,
    backdrop: bytes | None = None,
) -> bytes:
    """The same record, edition and backdrop give the same bytes."""
    with own_font(edition.font):
        return _report(with_files_that_fit(record), edition, progress, backdrop)


def _report(record: Record, edition: Edition, progress: Progress, backdrop: bytes | None) -> bytes:
    story = Story(record, part(progress, 0, 0.15), backdrop)
    kind = "after-action report" if story.table.result else "interim report"
    if edition.dispute is not None:
        kind = "dispute report"
    pages = [*masthead(story, kind), *_pages(story, kind, edition), *evidence(story)]
    pages += appendix(story) if edition.log else ()
    name = f"{story.narrator.title.name}: {kind}, game {record.created.game[:60]}"
    pdf = bind(pages, name, edition.paper, part(progress, 0.2, 0.95))
    progress("Attaching the record", 0.95)
    source = Source(f"game{SUFFIX}", write_record(record), edition)
    return archived(pdf, name, story.table.at, source)


def _pages(story: Story, kind: str, edition: Edition) -> Iterator[Flowable]:
    map_printer = map_printer_for(story)
    if edition.dispute is not None:
        dispute = find_dispute(story.record.entries, edition.dispute)
        yield from (*particulars(story), Contents(), *dispute_pages(story, map_printer, dispute))
        return
    front = [prose(summary(story), LEAD), *particulars(story)]
    yield from front
    notes = comments(story)
    if not story.played:
        if notes:
            yield from (*heading("Notes", room=90), *printed(notes))
        yield from proceedings(story) if story.proceedings else ()
        return
    if map_printer:
        last = story.chapters[-1]
        room = page_height(edition.paper) - depth([*masthead(story, kind), *front]) - _MAP_CAPTION
        if last.pieces and last.turn:
            yield from (*map_printer.position(last, max(room, _LEAST_MAP)), PageBreak())
        yield from (Contents(), *overview(story), *charts(story))
        yield from turning_point_pages(story, map_printer)
        trails = [trail for turn in story.chapters for trail in turn.trails]
        yield from (*subheading("Key to the maps", room=130), map_printer.legend(trails))
        for turn in story.chapters:
            yield from turn_pages(story, turn, notes, map_printer)
        yield from (*post_mortem(notes), *fates(story))
    else:
        yield from (Contents(), *charts(story), *journal(story, notes))
        yield from (*post_mortem(notes), *ledger(story))
    yield from statistics(story.dice.statistics(), story.presentation)
    yield from (*time_used(story), *proceedings(story))


def map_printer_for(story: Story) -> MapPrinter | None:
    return MapPrinter(story.base_map, story.presentation.parties) if story.base_map else None
