"""How the game was conducted: the time used, and every take-back, dispute and ruling."""

from collections import Counter
from collections.abc import Iterable, Iterator

from reportlab.platypus import CondPageBreak, Flowable

from engine.record.entries import Commanded, NewDice
from engine.table.narration.narrator import Moment
from engine.table.narration.wording import span
from engine.table.rules.take_backs import is_move
from engine.table.title.presentation import capital, when
from reports.pdf.story import Story
from reports.pdf.typeset import heading, paragraph, quotation, table


def time_used(story: Story) -> Iterator[Flowable]:
    game = story.table
    orders = Counter(e.body["side"] for e in story.record.entries if e.body and is_move(e))
    rows = [
        (
            capital(story.presentation.name(side)),
            game.players.get(side, ""),
            orders[side],
            capital(span(time.used)),
            "No limit" if time.left is None else capital(span(max(time.left, 0))),
        )
        for side, time in game.times.items()
    ]
    yield from heading("Time used")
    yield table(("Side", "Player", "Orders", "Time used", "Time left"), rows, (2, 3, 1, 3, 3))


def proceedings(story: Story) -> Iterator[Flowable]:
    yield from heading("Take-backs and rulings", room=80)
    if not story.proceedings:
        yield paragraph("Nothing was taken back, disputed or ruled on.")
    yield from minutes(story.proceedings)


def minutes(moments: Iterable[Moment]) -> Iterator[Flowable]:
    for moment in moments:
        assert moment.told and isinstance(moment.body, Commanded | NewDice)
        yield CondPageBreak(32)
        words = "[Taken back] " * moment.cancelled + moment.told.text
        yield paragraph(f"Entry {moment.entry.seq}, {when(moment.body.at)}. {words}")
        yield from quotation(moment.note or "")
