"""The first page of a report, and its last words."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, Spacer

from engine.record.entries import Created
from engine.record.signatures import fingerprint
from engine.table.components import sheets
from engine.table.core.state import JUDGES
from engine.table.narration.bidding import house_rule
from engine.table.title.definition import Options
from engine.table.title.presentation import capital, counted, listed, when
from engine.table.verify.remarks import remarks
from engine.table.verify.trust import trust
from reports.judging import TRUST_HEADING
from reports.pdf.archival import PRODUCER
from reports.pdf.story import Story
from reports.pdf.typeset import (
    CAPTION,
    FIELD_NAME,
    RESULT,
    SUBTITLE,
    TITLE,
    WARNING,
    fields,
    heading,
    paragraph,
    subheading,
)

_REMARKS_IN_FRONT = 3
_FLAGS: dict[object, str] = {True: "yes", False: "no"}


def masthead(story: Story, kind: str) -> Iterator[Flowable]:
    yield paragraph(story.narrator.title.name, TITLE)
    created = story.table.created
    event = f": {_event(created)}" if created.tournament else ""
    yield paragraph(capital(kind) + event, SUBTITLE)
    yield paragraph(story.narrator.outcome(), RESULT)
    if not story.table.result:
        yield from _whose_view(story)


def particulars(story: Story) -> Iterator[Flowable]:
    title, record = story.narrator.title, story.record
    yield fields(_particulars(story))
    found = list(remarks(record.entries))
    for remark in found[:_REMARKS_IN_FRONT]:
        words = remark.message.partition(" Reasons: ")[0][:200]
        yield paragraph(f"Take note, entry {remark.seq}. {words}", FIELD_NAME)
    if more := len(found[_REMARKS_IN_FRONT:]):
        yield paragraph(f"And {more} more, under Take-backs and rulings.", FIELD_NAME)
    if stand_ins := record.components.get("stand_ins"):
        yield paragraph(
            f"This game used stand-ins for these components: {listed(stand_ins)}. They are "
            f"hexlog's own, not those published by {title.publisher}, to whom {title.name} "
            "belongs, so the game may have gone otherwise than it would on the printed map.",
            CAPTION,
        )
    if "backdrop" in record.components:
        yield paragraph(
            "The set has a picture of the printed map, which the record does not hold. A report "
            "drawn on it is for the players and the judge; the public edition leaves it out.",
            CAPTION,
        )
    yield Spacer(0, 4)


def _whose_view(story: Story) -> Iterator[Flowable]:
    table = story.table
    secret = [each for each in story.record.entries[table.opened_at :] if each.audience is not None]
    read = {side for each in secret if each.body for side in each.audience or ()}
    words = f"This report shows the game as it stood at entry {table.seq}"
    if sealed := sum(each.body is None for each in secret):
        words += (
            f", in its reader's view: {counted(sealed, 'sealed entry', 'sealed entries')} "
            "could not be read"
        )
    if not read:
        yield paragraph(f"Public edition. {words}. It holds no side's secrets.")
        return
    owners = [story.presentation.name(side) for side in table.sides if side in read]
    owners += ["the judge"] * (JUDGES in read)
    yield paragraph(
        f"DO NOT PASS THIS FILE ON. It holds secrets of {listed(owners)}, in its pages and in the "
        "attached record. For a copy that anyone may see, print the public edition (--public).",
        WARNING,
    )
    yield paragraph(f"{words}.")


def _event(created: Created) -> str:
    """A game from before tournaments gave their names has only the id."""
    name = (created.tournament_name or f"Tournament {created.tournament}")[:200]
    return f"{name}, round {created.round}" if created.round else name


def _particulars(story: Story) -> Iterator[tuple[str, str]]:
    title, table = story.narrator.title, story.table
    created = table.created
    for side in table.sides:
        kept = f"kept for {created.seats[side]}" if side in created.seats else "open"
        yield (
            capital(story.presentation.name(side)),
            table.players.get(side, f"The seat is {kept}."),
        )
    if table.judge:
        yield "Judge", table.judge
    yield "Scenario", f"{created.scenario}. {title.scenarios.get(created.scenario, '')}"
    yield "Options", options_in_words(created.options)
    if created.bids:
        yield "Bids", house_rule(story.narrator.game, created.bids)
    yield "Dates", f"Created {when(created.at)}; last entry {when(table.at)}"


def options_in_words(options: Options) -> str:
    named = (f"{name}: {_FLAGS.get(value, value)}" for name, value in sorted(options.items()))
    return "; ".join(named) or "none"


def evidence(story: Story) -> Iterator[Flowable]:
    record, component_format = story.record, story.narrator.title.component_format
    created, last = record.created, record.entries[-1]
    named = {"Game": created.game}
    if created.tournament:
        named["Tournament"] = created.tournament
    if component_format:
        own = record.components.get("stand_ins") != list(sheets(component_format.shape))
        name = record.components["settings"]["name"]
        same_name = name == story.narrator.title.stand_ins()["settings"]["name"]
        edited = ", edited" if own and same_name else ""
        named["Components"] = f"{name}{edited}, with the digest {created.components}"
    named |= {f"Hash of entry {last.seq}": last.hash, "Key": created.key}
    named |= {"Fingerprint": fingerprint(created.key), "Printed by": PRODUCER}
    yield from heading("Checking this game", room=220)
    yield paragraph(
        "These pages were made from the game's record, which is attached to this file. To check "
        "every order, every roll and the pages themselves, run “hexlog verify” on the file. It is "
        "the same record if its last entry has this hash, and the same signer if the key matches."
    )
    yield fields(named.items())
    yield from subheading(TRUST_HEADING, room=110)
    yield from map(paragraph, trust(record.entries).sentences)
