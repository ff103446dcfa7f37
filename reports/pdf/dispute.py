"""The pages of a dispute report: the claims, the moment itself, the audit and the ruling."""

from collections.abc import Iterator

from msgspec.structs import replace
from reportlab.platypus import Flowable, KeepTogether

from engine.table.narration.explanation import explain, span_of
from engine.table.narration.narrator import Narrator
from engine.table.rules.disputes import DisputeHeard
from engine.table.title.presentation import capital
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.judging import explanation_parts
from reports.pdf.chapters import Chapter
from reports.pdf.maps import MapPrinter
from reports.pdf.proceedings import minutes
from reports.pdf.story import Story
from reports.pdf.typeset import CAPTION, heading, paragraph, subheading, table
from reports.text import ANSWERS, CHECKS, HEADLINES

_MAP_HEIGHT = 290


def dispute_pages(
    story: Story, map_printer: MapPrinter | None, dispute: DisputeHeard
) -> Iterator[Flowable]:
    last = dispute.closed or story.table.seq
    said = [each for each in story.proceedings if dispute.seq <= each.entry.seq <= last]
    pleas = [m for m in said if m.entry.body and "text" in m.entry.body.get("command", ())]
    yield from heading("The claims")
    yield from minutes(pleas)
    if story.record.entries[dispute.against - 1].body is None:
        yield from heading("The explanation")
        yield paragraph(f"Entry {dispute.against} is sealed in this view; the judge's has it.")
    else:
        if map_printer:
            span = span_of(story.narrator.title, story.record.entries, dispute.against)
            yield from _maps(story, map_printer, *span)
        yield from _explanation(story, dispute.against)
    yield from _audit(story)
    yield from heading("The ruling", room=90)
    yield from minutes(each for each in said if each not in pleas)
    if dispute.closed is None:
        yield paragraph("The dispute is still open.")


def _maps(story: Story, map_printer: MapPrinter, first: int, last: int) -> Iterator[Flowable]:
    narrator = Narrator(TITLES, story.record, last)
    before, after = Chapter(f"Before entry {first}"), Chapter(f"After entry {last}")
    for moment in narrator:
        if moment.entry.seq == first:
            before.close(narrator)
        if moment.entry.seq >= first and moment.told:
            after.add(narrator, moment, moment.told)
    after.close(narrator)
    changed = {piece.hex for piece in {*before.pieces} ^ {*after.pieces}}
    hexes = sorted({*changed, *after.marks, *(hex for t in after.trails for hex in t.hexes)})
    yield from heading("Before and after", room=_MAP_HEIGHT + 80)
    for each in before, after:
        caption = paragraph(f"{each.heading}. {each.stage}.", CAPTION)
        yield KeepTogether([*map_printer.close_up(each, hexes, _MAP_HEIGHT), caption])
    yield map_printer.legend(after.trails)


def _explanation(story: Story, seq: int) -> Iterator[Flowable]:
    yield from heading("The explanation")
    # The report's last section says whom the record asks its reader to trust.
    for title, lines in explanation_parts(replace(explain(TITLES, story.record, seq), trust=[])):
        yield from subheading(title, room=50) if title else ()
        yield from map(paragraph, lines)


def _audit(story: Story) -> Iterator[Flowable]:
    verdict = verify(story.record, TITLES)
    made = {name: outcome for name, outcome in verdict.checks.items() if name != "receipts"}
    rows = [(CHECKS[name], capital(ANSWERS[outcome])) for name, outcome in made.items()]
    yield from heading("The audit", room=170)
    yield paragraph(HEADLINES[verdict.verdict])
    yield table(("Check", "Answer"), rows, (4, 1))
    for finding in verdict.findings:
        yield paragraph(f"Entry {finding.seq}: " * bool(finding.seq) + finding.message)
