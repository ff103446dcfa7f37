"""The position in a mail, in the middle of a game: its text, HTML and pictures"""

from functools import partial
from time import process_time
from timeit import repeat

from msgspec.structs import replace

from engine.record.entries import seen_by
from engine.titles import TITLES
from reports.mail import as_html, as_text
from reports.mail.position import position_sections
from tests.bench.games import usual


def composed(record, side):
    glance, detail = position_sections(record, side, max(len(record.entries) - 100, 0), "game")
    pictures = [picture.content for each in glance for picture in each.pictures]
    return [as_text(glance + detail), as_html("", glance + detail), *pictures]


def measure():
    for id, title in TITLES.items():
        whole, side = usual(id), title.sides[0]
        record = replace(whole, entries=seen_by(whole.entries[: len(whole.entries) // 2], side, 0))
        work = partial(composed, record, side)
        what = f"{title.name}, after {len(record.entries):,} entries"
        seconds = min(repeat(work, timer=process_time, repeat=3, number=1))
        yield what, f"{seconds:.2f} s of CPU, {sum(map(len, work())) / 1e3:.0f} KB"
